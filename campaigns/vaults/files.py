"""A vault's files: what they can be called, and which of them a link means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from itertools import count
from uuid import UUID

from campaigns.links.naming import Names, Path, path_of
from campaigns.links.syntax import key_of
from campaigns.models import LinkName
from rules.collation import folded

LONGEST_NAME = 120
"""In bytes, which leaves room for a few folders within Windows's limit on a path."""
BREAKS_LINKS = re.compile(r"[#^\[\]|:/\\]|%%+|[\s\x00-\x1f\x7f-\x9f]")


def safe_name(title: str) -> str:
    """Make a name that Windows, macOS, Linux and Obsidian's links all accept, and that none of them hides."""
    # Only an import or an export needs the library.
    from pathvalidate import sanitize_filename

    words = " ".join(BREAKS_LINKS.sub(" ", unicodedata.normalize("NFC", title)).split())
    short = words.encode()[:LONGEST_NAME].decode(errors="ignore").strip(". ")
    name = " ".join(str(sanitize_filename(short, " ", "universal")).split()).strip(". ") if short else ""
    return name if folded(name) and name != "__MACOSX" else "Untitled"


def is_named_for(name: str, title: str) -> bool:
    """Say whether an export could have given this name to a page with this title."""
    return safe_name(title) in (name, re.sub(r" \d+$", "", name))


class Folder:
    """Gives out the names in one folder, so that no two are alike to a file system or to a link."""

    def __init__(self, unwritten: Collection[str] = ()) -> None:
        """`unwritten` has the keys of links to nothing, which a numbered name mustn't answer to."""
        self.unwritten = unwritten
        self.taken: set[str] = set()
        self.namesakes: Counter[str] = Counter()

    def is_free(self, name: str, ending: str = ".md") -> bool:
        """A name counts both with and without its ending, as a page can be a note and a folder."""
        return not self.taken & {folded(name), folded(name + ending)}

    def take(self, wanted: str, ending: str = ".md") -> str:
        name, key = wanted, folded(wanted)
        while not self.is_free(name, ending) or (name != wanted and folded(name) in self.unwritten):
            self.namesakes[key] += 1
            name = f"{wanted} {self.namesakes[key] + 1}"
        self.taken |= {folded(name), folded(name + ending)}
        return name


class FileNames(Names):
    """Ranks what a link could mean among a vault's files, as it is ranked among a campaign's pages."""

    def __init__(self, campaign_id: UUID) -> None:
        super().__init__(campaign_id, ())
        self.folders: dict[UUID | None, Path] = {}
        self.order = count(1)

    def add(self, target: UUID, kind: str, path: str, aliases: tuple[str, ...] = ()) -> None:
        """Add every file before asking for any meanings. A note's path has no ending."""
        self.place(target, path)
        for place, name in enumerate((path.rpartition("/")[2], *aliases)):
            row = LinkName(next(self.order), name=name, is_alias=place > 0, target=target, target_type=kind)
            self.by_key[key_of(name)].append(row)

    def place(self, key: UUID, path: str) -> None:
        """Note where a file is, for the links in it."""
        self.folders[key] = path_of(path)[:-1]

    def _folders(self, page: UUID | None, by_gm: bool) -> Path:
        return self.folders.get(page, ())
