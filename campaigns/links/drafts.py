"""Markdown as HTML with a gap for each link. A draft comes from its text alone, so it tells a reader nothing more."""

import re
from collections.abc import Callable
from secrets import token_hex
from sys import getsizeof
from typing import NamedTuple
from uuid import UUID

from markupsafe import Markup

from campaigns.links.formatting import SECRET_ENDS, SECRET_STARTS, decorate, gather_links
from campaigns.world.secrets import secret_spans, unwrapped
from questhall.http.markdown import BYTES_PER_ENTRY, afford, as_html, as_typed, digest, parsed, remembered
from questhall.http.memory_cache import MemoryCache
from questhall.http.wikilinks import WikiLink

STEPS_PER_PASSAGE = 200
PICTURE_NAME = re.compile(r"\.(png|jpe?g|gif|webp|svg|bmp|avif)$", re.IGNORECASE)
SECRET = Markup('<div class="secret"><p class="eyebrow">GM only</p>{}</div>')
MARK = token_hex()
"""It never leaves the server, so no text can hold it."""
GAP = re.compile(rf"<(?:div|a){MARK}(\d+);")


class Draft(NamedTuple):
    pieces: tuple[str, ...]
    links: tuple[WikiLink, ...]
    """One goes between each piece and the next."""

    def filled(self, show: Callable[[WikiLink], Markup]) -> Markup:
        after_links = (f"{show(link)}{piece}" for link, piece in zip(self.links, self.pieces[1:], strict=True))
        # Marks are left over in a link's words, and in a text that was too costly to format.
        return Markup((self.pieces[0] + "".join(after_links)).replace(SECRET_STARTS, "%%").replace(SECRET_ENDS, "%%"))

    def size(self) -> int:
        texts = (*self.pieces, *(part for link in self.links for part in link))
        return BYTES_PER_ENTRY + sum(map(getsizeof, texts))


_DRAFTS = MemoryCache[tuple[Draft, int]](4, lambda kept: kept[0].size())


def draft_of(text: str, campaign: UUID | None, *, anchors: bool, marks_secrets: bool) -> Draft:
    """With `marks_secrets`, it is a page for a GM, and marks exactly what players don't get."""

    def make() -> Draft:
        plain = text.replace(SECRET_STARTS, " ").replace(SECRET_ENDS, " ")
        return _draft(_apart_from_secrets(plain) if marks_secrets else [plain], campaign, anchors)

    return remembered(_DRAFTS, (digest(text), campaign, anchors, marks_secrets), make)


def _apart_from_secrets(text: str) -> list[str]:
    """Split a text, so that every second piece is a secret that has a box of its own."""
    pieces, plain, position = [], "", 0
    for start, end in secret_spans(text):
        passage = text[start:end]
        plain, position = plain + text[position:start], end
        is_own_line = not plain.rpartition("\n")[2].strip() and not text[end : end + 80].partition("\n")[0].strip()
        if (is_own_line or "\n" in passage) and afford(STEPS_PER_PASSAGE):
            pieces += [plain, unwrapped(passage)]
            plain = ""
        else:
            plain += f"{SECRET_STARTS}{unwrapped(passage)}{SECRET_ENDS}"
    return [*pieces, plain + text[position:]]


def _draft(texts: list[str], campaign: UUID | None, anchors: bool) -> Draft:
    links: list[WikiLink] = []

    def gap(link: WikiLink) -> Markup:
        links.append(link)
        # What may become a card starts as one does, so that it isn't put in a paragraph.
        start = "<div" if link.embed and not PICTURE_NAME.search(link.address) else "<a"
        return Markup(f"{start}{MARK}{len(links) - 1};")

    pieces = [(text, parsed(text)) for text in texts]
    for _, tokens in pieces:
        gather_links(tokens or [])
        decorate(tokens or [], gap, campaign, anchors=anchors)
    drawn = enumerate(as_typed(text) if tokens is None else as_html(tokens) for text, tokens in pieces)
    whole = "".join(SECRET.format(html) if place % 2 else html for place, html in drawn)
    parts = GAP.split(whole)
    return Draft(tuple(parts[::2]), tuple(links[int(place)] for place in parts[1::2]))
