"""Respells a page's links so that Obsidian takes each to the file that it reaches here."""

import re
from collections.abc import Mapping
from posixpath import dirname, join, normpath, relpath
from urllib.parse import quote
from uuid import UUID

from campaigns.links.syntax import links_in
from campaigns.vaults.files import FileNames
from questhall.http.wikilinks import WikiLink

WIKI_ADDRESS = re.compile(r"!?\[\[(?P<address>.*?)(?:#|\\?\||\]\])")
HREF = re.compile(r"!?\[[^\]]*\]\(<?(?P<address>.*?)(?:#| \"|>?\)\Z)")
TABLE_ROW = re.compile(r"^[ \t>]*+\||(?<!\\) \| ")
LONGEST_ROW = 1000


class Rewriter:
    def __init__(self, campaign_id: UUID, notes: Mapping[UUID, str], pictures: Mapping[UUID, str]) -> None:
        """Both have paths by id. A note's has no ending."""
        self.paths, self.pictures, self.names = {**notes, **pictures}, pictures, FileNames(campaign_id)
        for key, path in self.paths.items():
            self.names.add(key, "picture" if key in pictures else "page", path)

    def rewritten(self, source: UUID, text: str, reached: Mapping[str, UUID]) -> tuple[str, dict[int, str]]:
        """Give the new text, and the links that it replaces by where each replacement starts."""
        spelt = {typed: self._address(source, typed, key) for typed, key in reached.items() if key in self.paths}
        pieces, originals, position, growth = [], {}, 0, 0
        for (start, end), link in links_in(text):
            if (address := spelt.get(link.address, link.address)) != link.address:
                typed, is_picture = text[start:end], reached[link.address] in self.pictures
                new = _respelt(typed, link, address, is_picture=is_picture, in_table=_in_table(text, start, end))
                pieces += [text[position:start], new]
                originals[start + growth] = typed
                position, growth = end, growth + len(new) - len(typed)
        return "".join(pieces) + text[position:], originals

    def _address(self, source: UUID, typed: str, target: UUID) -> str:
        """Keep what was typed if it leaves no doubt. Otherwise, give the name alone, or else the whole path."""
        path, here = self.paths[target], dirname(self.paths[source])
        for address in (typed, path.rpartition("/")[2], path):
            meanings = [name.target for name in self.names.meanings(address, source, by_gm=True)]
            # Obsidian ignores only case, where a campaign also ignores accents and punctuation.
            spelling = normpath(join(here, address)) if address.startswith(".") else address
            is_spelt = f"/{path}".lower().endswith(f"/{spelling}".lower())
            if is_spelt and meanings[:1] == [target] and (len(meanings) == 1 or address == path):
                return address
        # A note at the top has no longer path to tell it from one beside the source.
        return relpath(f"/{path}", f"/{here}")


def _respelt(typed: str, link: WikiLink, address: str, *, is_picture: bool, in_table: bool) -> str:
    is_wiki = typed.endswith("]]")
    found = (WIKI_ADDRESS if is_wiki else HREF).match(typed)
    assert found
    before, after = typed[: found.start("address")], typed[found.end("address") :]
    if not is_wiki:
        return before + quote(address if is_picture else f"{address}.md") + after
    if "|" not in after and not link.embed:
        bar = "\\|" if in_table else "|"
        after = f"{after[:-2]}{bar}{link.words}]]"
    return before + address + (".md" if address.endswith(".md") else "") + after


def _in_table(text: str, start: int, end: int) -> bool:
    before = text[max(start - LONGEST_ROW, 0) : start].rpartition("\n")[2]
    after = text[end : end + LONGEST_ROW].partition("\n")[0]
    return bool(TABLE_ROW.search(f"{before}link{after}"))
