"""Turns a zipped vault into pages in their tree, and pictures. It stores nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from campaigns.access import Access
from campaigns.links.naming import DEEPEST
from campaigns.links.syntax import links_in
from campaigns.models import Page, Picture
from campaigns.vaults.files import FileNames, is_named_for
from campaigns.vaults.front_matter import Note, read_note
from campaigns.vaults.originals import EXPORTED, Original, original_of
from campaigns.vaults.unzipping import Entry, Zip
from campaigns.world.secrets import split
from campaigns.world.shapes import LONGEST_TEXT, MOST_PAGES, MOST_TAGS
from campaigns.world.tags import inline_tags, tidied
from questhall.http.errors import TooLarge
from questhall.http.json_files import MB
from rules.fields import MAX_NAME
from sheets.portraits.picture_process import EMBEDDED

MOST_TEXT = 30 * MB
LARGEST_NOTE = MB
LONGEST_PATH = 1000
NOTE = re.compile(r"\.(md|markdown)\Z", re.IGNORECASE)
PICTURE = re.compile(r"\.(png|jpe?g|gif|webp)\Z", re.IGNORECASE)
HIDDEN = re.compile(r"(^|/)(\.|__MACOSX(/|$)|(thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
TOO_LONG = f"A page can have {LONGEST_TEXT:,} characters, and as many again in secret passages. Split the note."


class Skipped(NamedTuple):
    path: str
    reason: str


@dataclass
class NoteFile:
    entry: Entry
    page: Page
    addresses: dict[str, str] = field(default_factory=dict)
    """How the file spells the addresses that an export rewrote."""


class Vault:
    def __init__(self, access: Access, zipped: Zip, check_time: Callable[[], None]) -> None:
        self.access, self.zip, self.check_time = access, zipped, check_time
        self.pages: list[Page] = []
        self.notes: dict[UUID, NoteFile] = {}
        self.pictures: dict[UUID, tuple[Entry, Picture]] = {}
        """They have no images yet."""
        self.skipped: list[Skipped] = []
        self.remarks: list[tuple[str, str]] = []
        """By path: what came in, but not quite as it was."""
        self.names = FileNames(access.campaign.pk)
        self._now = timezone.now()
        self._holders: dict[str, Page] = {}
        """The page that stands for each folder."""

        files = [entry for entry in zipped.entries if not entry.is_folder and self._is_wanted(entry)]
        notes = [entry for entry in files if NOTE.search(entry.path)]
        if sum(entry.header.file_size for entry in notes) > MOST_TEXT:
            raise TooLarge(f"A vault's notes can be {MOST_TEXT // MB} MB in all. Import it a folder at a time.")
        for entry in notes:
            self._read(entry)
        self._wrapper = self._wrapping_folder()
        self._plant()
        for entry in files:
            if PICTURE.search(entry.path):
                self._add_picture(entry)

    def _is_wanted(self, entry: Entry) -> bool:
        if reason := _reason_to_skip(entry):
            self.skipped.append(Skipped(entry.path, reason))
        return not reason

    def _read(self, entry: Entry) -> None:
        self.check_time()
        whole = _text_of(self.zip.read(entry))
        if whole is None:
            self.skipped.append(Skipped(entry.path, "It isn't UTF-8 text. Save it as that."))
            return
        note, original = read_note(whole), original_of(entry.header)
        text, addresses = _as_typed(note.text, original) if original else (note.text, {})
        players_text = split(text).players_text
        if len(players_text) > LONGEST_TEXT or len(text) > 2 * LONGEST_TEXT:
            self.skipped.append(Skipped(entry.path, TOO_LONG))
            return
        if note.trouble:
            self.remarks.append((entry.path, note.trouble))
        # Whoever can read a page sees its tags, so none comes from a secret passage.
        tags = note.tags if original else tidied([*note.tags, *inline_tags(players_text)])
        page = self._new_page(_title_of(entry, note), note.kind)
        page.text, page.aliases, page.properties = text, note.aliases, note.properties
        page.tags = [tag for tag in tags if len(tag) <= MAX_NAME][:MOST_TAGS]
        self.notes[page.pk] = NoteFile(entry, page, addresses)

    def _new_page(self, title: str, kind: str) -> Page:
        if len(self.pages) >= MOST_PAGES:
            raise TooLarge(f"A campaign can have {MOST_PAGES:,} pages and folders at most.")
        page = Page(campaign=self.access.campaign, author=self.access.user, kind=kind)
        page.title = title.strip()[:MAX_NAME].strip() or "Untitled"
        # Pages that share a title are listed oldest first.
        page.created_at = self._now + timedelta(microseconds=len(self.pages))
        self.pages.append(page)
        return page

    def _wrapping_folder(self) -> str:
        """Find the one folder that all is in, unless links name it, which shows it to be inside the vault."""
        paths = [entry.path + "/" * entry.is_folder for entry in self.zip.entries]
        tops = {
            "".join(path.partition("/")[:2])
            for path in paths
            if path.startswith(".obsidian/") or not HIDDEN.match(path)
        }
        top = tops.pop() if len(tops) == 1 else ""
        if self.zip.comment == EXPORTED or not top.endswith("/"):
            return ""
        if any(path.startswith((f"{top}.obsidian/", top + top)) for path in paths):
            return top
        return "" if any(f"[[{top}" in each.page.text for each in self.notes.values()) else top

    def _plant(self) -> None:
        """A note that is named as the folder beside it holds that folder's pages."""
        paths = {key: NOTE.sub("", each.entry.path.removeprefix(self._wrapper)) for key, each in self.notes.items()}
        for key, path in paths.items():
            if path.count("/") < DEEPEST - 1:
                self._holders.setdefault(path, self.notes[key].page)
        for key, path in paths.items():
            page, folders = self.notes[key].page, path.split("/")[:-1]
            page.parent = self._holder(folders)
            if len(folders) >= DEEPEST:
                self.remarks.append((self.notes[key].entry.path, f"Pages can be {DEEPEST} deep, so it is higher up."))
            if page.kind != Page.Kind.FOLDER:
                true_title = [] if page.title == path.rpartition("/")[2] else [page.title]
                self.names.add(key, "page", path, (*true_title, *page.aliases))
            else:
                self.names.place(key, path)
        for path in self._empty_folders():
            self._holder(path.removeprefix(self._wrapper).split("/"))

    def _holder(self, folders: list[str]) -> Page | None:
        if not (folders := folders[: DEEPEST - 1]):
            return None
        path = "/".join(folders)
        if path not in self._holders:
            self._holders[path] = self._new_page(folders[-1], Page.Kind.FOLDER)
            self._holders[path].parent = self._holder(folders[:-1])
        return self._holders[path]

    def _empty_folders(self) -> list[str]:
        """A folder of nothing but attachments makes no page."""
        paths = sorted(entry.path + "/" * entry.is_folder for entry in self.zip.entries)
        return [
            path[:-1]
            for path, following in zip(paths, [*paths[1:], ""], strict=False)
            if path.endswith("/") and not following.startswith(path) and path != self._wrapper
            if len(path) <= LONGEST_PATH and not HIDDEN.search(path)
        ]

    def _add_picture(self, entry: Entry) -> None:
        path, original = entry.path.removeprefix(self._wrapper), original_of(entry.header)
        picture = Picture(campaign=self.access.campaign, author=self.access.user)
        picture.path = (original and original.path) or path
        self.pictures[picture.pk] = entry, picture
        self.names.add(picture.pk, "picture", path)


def _reason_to_skip(entry: Entry) -> str:
    size = entry.header.file_size
    if HIDDEN.search(entry.path):
        return "It is a hidden file, such as Obsidian's settings or its trash."
    if entry.is_shortcut:
        return "It is only a link to another file."
    if len(entry.path) > LONGEST_PATH:
        return f"Its path is over {LONGEST_PATH:,} characters."
    if NOTE.search(entry.path):
        return TOO_LONG if size > LARGEST_NOTE else ""
    if PICTURE.search(entry.path):
        return f"A picture can be {EMBEDDED.upload_bytes // MB} MB at most." if size > EMBEDDED.upload_bytes else ""
    return "It is neither a Markdown note nor a JPEG, PNG, WebP or GIF picture."


def _text_of(file: bytes) -> str | None:
    try:
        text = file.decode("utf-8-sig")
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text.replace("\r\n", "\n").replace("\r", "\n")


def _title_of(entry: Entry, note: Note) -> str:
    """An exported page's true title holds until its file is renamed."""
    name = NOTE.sub("", entry.path.rpartition("/")[2])
    return note.title if note.title and is_named_for(name, note.title) else name


def _as_typed(text: str, original: Original) -> tuple[str, dict[str, str]]:
    """Put back the links that an export rewrote, and say how it had spelt their addresses."""
    addresses: dict[str, str] = {}
    pieces, position = [], 0
    for (start, end), link in links_in(text) if original.links else ():
        if typed := original.links.get(start):
            addresses |= {each.address: link.address for _, each in links_in(typed)}
            pieces += [text[position:start], typed]
            position = end
    return "".join(pieces) + text[position:], addresses
