"""A vault's pages and pictures, linked and made ready outside the write lock, and then stored all at once."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.access import Access, enter_again
from campaigns.links.indexing import LinkId, PreparedIndex, links_of
from campaigns.links.naming import MOST_MEANINGS, Names
from campaigns.links.syntax import key_of
from campaigns.links.texts import Written, written
from campaigns.models import LinkName, Page, PageRevision, Picture
from campaigns.pictures.storing import check_room
from campaigns.search import indexing as search
from campaigns.vaults.reading import PICTURE, Skipped, Vault
from campaigns.vaults.shapes import ImportReport, PlannedPage, SkippedFile, VaultPreview
from campaigns.vaults.unzipping import Zip, quoted
from campaigns.world.shapes import MOST_PAGES
from campaigns.world.storing import first_revision
from questhall.databases.prepared_rows import PreparedRows
from questhall.http.errors import BadInput, Conflict, TooLarge
from questhall.live.publishing import publish
from rules.checkpoints import cpu_timer
from sheets.portraits.picture_process import EMBEDDED
from sheets.portraits.pictures import all_re_encoded, size_of
from sheets.roles import Role

MOST_LINKS = 100_000
MOST_SECONDS_ON_NOTES, MOST_SECONDS_ON_PICTURES = 20, 35
IN_PARTS = "Import it a folder at a time."


class VaultImport:
    def __init__(self, access: Access, zipped: Zip) -> None:
        self.access, self._is_late = access, cpu_timer(MOST_SECONDS_ON_NOTES)
        self.vault = Vault(access, zipped, self._check_time)
        self.revisions: list[PageRevision] = []
        self.texts: list[Written] = []
        self.meanings: dict[LinkId, list[LinkName]] = {}
        self.pictures: list[Picture] = []
        self.rows, self.index = PreparedRows(), PreparedIndex(access.campaign.pk)

    def read(self) -> None:
        if not self.vault.pages:
            skipped = "".join(f" {_warning(each)}" for each in self.vault.skipped[:3])
            raise BadInput(f"This zip has no Markdown notes to import.{skipped}")
        links: list[LinkId] = []
        for page in self.vault.pages:
            self._check_time()
            self.revisions.append(first_revision(page, timezone.now()))
            self.texts.append(written(page, by_gm=True))
            links += links_of(self.texts[-1])
            if len(links) > MOST_LINKS:
                raise TooLarge(f"A vault can have {MOST_LINKS:,} links at most. {IN_PARTS}")
        self.meanings = dict(self._meanings(links))
        self.pictures = self._pictures()

    def preview(self) -> VaultPreview:
        self._check_room(self.access)
        vault, here = self.vault, self._already_here()
        return VaultPreview(
            **vars(self._report()),
            pages=[
                PlannedPage(title=page.title, kind=page.kind, depth=depth, already_here=page.pk in here)
                for page, depth in _in_tree_order(vault.pages)
            ],
            pictures=sorted(picture.path for picture in self.pictures),
            skipped=[SkippedFile(path=path, reason=reason) for path, reason in sorted(vault.skipped)],
            remarks=self._remarks(),
            already_here=sum(page.pk in here and page.kind != Page.Kind.FOLDER for page in vault.pages),
        )

    def prepared(self) -> AbstractContextManager[None]:
        """Do all of storing that needs no lock. Call `save` inside it."""
        for row in (*self.pictures, *self.vault.pages, *self.revisions):
            self.rows.add(row)
        self.texts += map(written, self.pictures)
        self.index.prepare(self.texts, self.meanings)
        return search.prepared(self.access.campaign.pk, self.texts)

    @transaction.atomic
    def save(self) -> ImportReport:
        """The vault was read without the lock, so the caller's place is checked again."""
        access = enter_again(self.access, Role.GM)
        self._check_room(access)
        self.rows.insert()
        self.index.store()
        publish(Page.type_name(), access.campaign.pk, 0, access.campaign.pk, secret=True)
        return self._report()

    def close(self) -> None:
        self.rows.close()
        self.index.close()

    def _check_time(self) -> None:
        if self._is_late():
            raise TooLarge(f"This vault's notes take too long to read. {IN_PARTS}")

    def _check_room(self, access: Access) -> None:
        room = MOST_PAGES - access.campaign.pages.count()
        if len(self.vault.pages) > room:
            raise Conflict(f"There can be {MOST_PAGES:,} pages at most, so there is room for {max(room, 0):,} more.")
        check_room(access, len(self.pictures), sum(len(picture.image) for picture in self.pictures))

    def _meanings(self, links: list[LinkId]) -> Iterator[tuple[LinkId, list[LinkName]]]:
        """A link means one of the vault's own files, if it can, before anything that the campaign had."""
        stored = Names(self.access.campaign.pk, (address for _, _, address in links))
        for link in links:
            self._check_time()
            source, _, address = link
            in_file = self.vault.notes[source].addresses.get(address, address)
            both = self.vault.names.meanings(in_file, source, by_gm=True) + stored.meanings(address, None, by_gm=True)
            both.sort(key=lambda name: name.is_alias)
            # Whoever may read the page may see each picture that it links to, so a namesake is no second choice.
            others = [name for name in both[1:] if name.target_type != "picture"]
            yield link, [*both[:1], *others][:MOST_MEANINGS]

    def _pictures(self) -> list[Picture]:
        """Re-encode the pictures that notes use. Links to any that can't be read are left leading nowhere."""
        vault, pictures = self.vault, []
        used = {name.target for names in self.meanings.values() for name in names}
        wanted = [each for key, each in vault.pictures.items() if key in used]
        vault.skipped += [
            Skipped(entry.path, "No note embeds it or links to it.")
            for key, (entry, _) in vault.pictures.items()
            if key not in used
        ]
        try:
            images = all_re_encoded((vault.zip.read(entry) for entry, _ in wanted), EMBEDDED, MOST_SECONDS_ON_PICTURES)
        except TimeoutError:
            raise TooLarge(f"This vault's pictures take too long to read. {IN_PARTS}") from None
        for (entry, picture), image in zip(wanted, images, strict=True):
            if isinstance(image, str):
                vault.skipped.append(Skipped(entry.path, image))
                used.remove(picture.pk)
            else:
                picture.image, (picture.width, picture.height) = image, size_of(image)
                pictures.append(picture)
        for names in self.meanings.values():
            names[:] = [name for name in names if name.target in used]
        return pictures

    def _report(self) -> ImportReport:
        created = sum(page.kind != Page.Kind.FOLDER for page in self.vault.pages)
        return ImportReport(created=created, warnings=[*self._remarks(), *map(_warning, sorted(self.vault.skipped))])

    def _remarks(self) -> list[str]:
        in_zip = {key_of(path) for path, _ in self.vault.skipped}
        lost = (link for link, names in self.meanings.items() if not names and PICTURE.search(link[2]))
        missing = {address: source for source, _, address in lost if key_of(address) not in in_zip}
        remarks = self.vault.remarks + [
            (self.vault.notes[source].entry.path, f"Its picture {quoted(address)} isn't in the zip.")
            for address, source in missing.items()
        ]
        return [f"{quoted(path)}: {words}" for path, words in sorted(remarks)]

    def _already_here(self) -> set[UUID]:
        """Find the new pages that have the title and the place of one that the campaign has."""
        stored = list(self.access.campaign.pages.only("campaign", "title", "sort_name", "parent"))
        taken = set(_places(stored).values())
        return {key for key, place in _places(self.vault.pages).items() if key and place in taken}


def _warning(skipped: Skipped) -> str:
    return f"{quoted(skipped.path)} was skipped. {skipped.reason}"


def _in_tree_order(pages: list[Page]) -> Iterator[tuple[Page, int]]:
    """Yield each page with its depth, straight after the one that it is under."""
    under: defaultdict[UUID | None, list[Page]] = defaultdict(list)
    for page in sorted(pages, key=lambda page: page.sort_name, reverse=True):
        under[page.parent_id].append(page)
    waiting = [(page, 0) for page in under[None]]
    while waiting:
        page, depth = waiting.pop()
        yield page, depth
        waiting += [(child, depth + 1) for child in under[page.pk]]


def _places(pages: list[Page]) -> dict[UUID | None, tuple[str, ...]]:
    places: dict[UUID | None, tuple[str, ...]] = {}
    for page, _ in _in_tree_order(pages):
        places[page.pk] = (*places.get(page.parent_id, ()), page.title)
    return places
