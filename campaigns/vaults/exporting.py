"""The pages that one member may see, as a vault. The same pages always give the same bytes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo
from zlib import crc32

from campaigns.access import Access
from campaigns.links.following import follow
from campaigns.links.naming import batches
from campaigns.links.syntax import addresses_in, key_of
from campaigns.links.texts import written
from campaigns.models import Page, Picture
from campaigns.vaults.files import Folder, safe_name
from campaigns.vaults.front_matter import Note, written_note
from campaigns.vaults.originals import EXPORTED, Original
from campaigns.vaults.rewriting import Rewriter
from campaigns.world.reading import SUMMARY, text_seen, visible_pages

PICTURES = "Pictures"
"""They all go in one folder, as those that they came from may be named for secrets."""
PAGES_AT_ONCE = 100
FILE_MODE, FOLDER_MODE = 0o100644 << 16, 0o40755 << 16 | 0x10


class VaultExport:
    def __init__(self, access: Access) -> None:
        self.access = access
        self.pages = list(visible_pages(access).only(*SUMMARY).order_by("sort_name"))
        self.unwritten: set[str] = set()
        self.reached: defaultdict[UUID, dict[str, UUID]] = defaultdict(dict)
        self.pictures: dict[UUID, str] = {}
        """The path that each has here, in the order that pages first use them."""
        self._follow_links()
        self.folders: defaultdict[UUID | None, Folder] = defaultdict(lambda: Folder(self.unwritten))
        self.paths = self._paths()

    def write(self, file: IO[bytes]) -> None:
        picture_paths = self._picture_paths()
        rewriter = Rewriter(self.access.campaign.pk, self.paths, picture_paths)
        with ZipFile(file, "w") as zipped:
            zipped.comment = EXPORTED
            for page in self._whole_pages():
                self._write_page(zipped, page, rewriter)
            for key, path in picture_paths.items():
                image = bytes(Picture.objects.values_list("image", flat=True).get(pk=key))
                _write(zipped, path, image, Original(checksum=crc32(image), path=self.pictures[key]), ZIP_STORED)

    def _paths(self) -> dict[UUID, str]:
        """To a player, a page whose parent is hidden is at the top."""
        seen, under = {page.pk for page in self.pages}, defaultdict[UUID | None, list[Page]](list)
        for page in self.pages:
            under[page.parent_id if page.parent_id in seen else None].append(page)
        paths: dict[UUID, str] = {}
        waiting: list[tuple[UUID | None, str]] = [(None, "")]
        while waiting:
            parent, above = waiting.pop()
            folder, named = self.folders[parent], [(page, safe_name(page.title)) for page in under[parent]]
            # A title that needs no change has the first claim to its name.
            for page, name in named:
                if name == page.title and folder.is_free(name):
                    paths[page.pk] = above + folder.take(name)
            for page, name in named:
                if page.pk not in paths:
                    paths[page.pk] = above + folder.take(name)
                waiting.append((page.pk, f"{paths[page.pk]}/"))
        return paths

    def _whole_pages(self) -> Iterator[Page]:
        for keys in batches([page.pk for page in self.pages], PAGES_AT_ONCE):
            whole = Page.objects.in_bulk(keys)
            yield from (whole[key] for key in keys)

    def _follow_links(self) -> None:
        links = [(page.pk, address) for page in self._whole_pages() for address in self._addresses(page)]
        found = follow(self.access, links)
        for source, address in links:
            if (target := found.get((source, address))) is None:
                self.unwritten.add(key_of(address))
                continue
            self.reached[source][address] = target.id
            if target.type == "picture":
                self.pictures[target.id] = target.title if self.access.is_gm else target.title.rpartition("/")[2]

    def _addresses(self, page: Page) -> list[str]:
        secret = written(page).secret_text if self.access.is_gm else ""
        return addresses_in(page.players_text) + addresses_in(secret)

    def _picture_paths(self) -> dict[UUID, str]:
        """Every picture is stored as WebP, so `map.png` becomes `map.png.webp`."""
        folder, inside = self.folders[None].take(PICTURES), Folder()
        names = {key: re.sub(r"(?i)\.webp$", "", path.rpartition("/")[2]) for key, path in self.pictures.items()}
        return {key: f"{folder}/{inside.take(safe_name(name), '.webp')}.webp" for key, name in names.items()}

    def _write_page(self, zipped: ZipFile, page: Page, rewriter: Rewriter) -> None:
        path = self.paths[page.pk]
        text, links = rewriter.rewritten(page.pk, text_seen(self.access, page), self.reached[page.pk])
        title = "" if path.rpartition("/")[2] == page.title else page.title
        note = Note(text, title, page.kind, page.tags, page.aliases, page.properties if self.access.is_gm else "")
        if page.kind == Page.Kind.FOLDER:
            folder = ZipInfo(f"{path}/")
            folder.external_attr = FOLDER_MODE
            zipped.writestr(folder, b"")
        # A folder needs a note only to say what its name can't.
        if note != Note("", kind=Page.Kind.FOLDER):
            content = written_note(note).encode()
            _write(zipped, f"{path}.md", content, Original(checksum=crc32(content), links=links), ZIP_DEFLATED)


def _write(zipped: ZipFile, path: str, content: bytes, original: Original, method: int) -> None:
    """It gives no time, as that could tell a player when a secret was changed."""
    header = ZipInfo(path)
    header.comment, header.external_attr = original.comment(), FILE_MODE
    zipped.writestr(header, content, method)
