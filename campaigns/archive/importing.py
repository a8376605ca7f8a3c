"""A new campaign from an archive. Its players have no accounts here, so the importer holds their characters."""

import time
from base64 import b64decode
from datetime import datetime
from typing import IO, Any
from uuid import UUID, uuid4

from django.db import models, transaction
from django.utils import timezone

from campaigns.access import Access
from campaigns.archive import records
from campaigns.archive.checking import Checker, checked_game, inside
from campaigns.archive.history import read_revisions
from campaigns.archive.reading import ArchiveFile
from campaigns.archive.world import DAMAGED, WorldImport
from campaigns.archive.world_maps import with_its_picture
from campaigns.home.operations import CampaignView, read_campaign
from campaigns.links.indexing import index_campaign, index_names, unindex
from campaigns.missions.plans import COLUMNS
from campaigns.models import Campaign, MapPicture, Part
from campaigns.saving import save_campaign
from questhall.accounts.models import User
from questhall.databases.prepared_rows import PreparedRows
from questhall.http.errors import TooLarge
from questhall.http.json_files import MB
from rules.battle.state import BattleState
from rules.documents import Document, Path, dotted
from rules.fields import Model
from rules.validation import Malformed, parse
from sheets.characters.loading import OpenCharacter
from sheets.characters.readers import Notice, tell_readers
from sheets.characters.storing import fill_row
from sheets.files.importing import read_content
from sheets.models import Character, GearItem, LedgerEntry, Portrait, Revision, Seat
from sheets.portraits.operations import digest_of
from sheets.portraits.picture_process import MAP
from sheets.portraits.pictures import is_stored, looks_stored, re_encoded
from sheets.roles import Role

# An export spells out every default, so its rows are about its own size. A file without them can be far smaller.
GROWTH, SPARE_BYTES = 3, 8 * MB
MOST_SECONDS_ON_PICTURES = 2


class CampaignImport:
    """`read` does all the checking and computing, so that `save` holds the write lock only to insert rows."""

    def __init__(self, user: User, file: IO[bytes]) -> None:
        self.user, self.archive, self.now = user, ArchiveFile(file), timezone.now()
        self.game = checked_game(self.archive.heading.campaign)
        key = uuid4()
        self.campaign = Campaign(id=key, table_ptr_id=key, owner=user, **self.archive.heading.campaign.document())
        self.checker = Checker(self.game, self.archive.section_of)
        self.world = WorldImport(key, self.archive.section_of)
        self.characters: list[Character] = []
        self.map_pictures: set[str] = set()
        self.most_bytes = GROWTH * self.archive.size + SPARE_BYTES
        self.seconds_on_pictures = 0.0
        self.rows = PreparedRows()

    def read(self) -> None:
        for name, section in records.SECTIONS.items():
            for place in self.archive.places(name) if name != "revisions" else ():
                self._add_record(name, self.archive.record(section.record, name, place), (name, str(place)))
        for place in self.archive.stray_revisions():
            raise Malformed({f"revisions.{place}.character_id": "The archive's characters have no such id."})
        self.world.check_tree()
        self.campaign.in_session = "session" in self.checker.taken
        self.campaign.in_encounter = "encounter" in self.checker.taken

    @transaction.atomic
    def save(self) -> CampaignView:
        self.campaign.save()
        seat = self.campaign.seats.create(user=self.user, role=Seat.Role.GM)
        save_campaign(self.campaign)
        # Saving it indexed its description, before anything that it links to was here.
        unindex([self.campaign.pk])
        self.rows.insert()
        index_names(self.campaign.pk)
        tell_readers([Notice(row, created=True) for row in self.characters])
        return read_campaign(Access(self.user, self.campaign, seat))

    def index(self) -> None:
        """Link and index all that `save` stored, if it ran. This takes longer, so it follows that transaction.

        If it is cut short, the next start finishes it, as the campaign itself is indexed last.
        """
        index_campaign(self.campaign.pk)

    def close(self) -> None:
        self.rows.close()

    def _add(self, row: models.Model) -> None:
        self.rows.add(row)
        if self.rows.size > self.most_bytes:
            raise TooLarge("With its defaults filled in, this archive would be many times its size. Export it again.")

    def _add_record(self, section: str, record: Model, path: Path, **columns: Any) -> None:
        self.checker.check(record, path, binned="binned_at" in columns)
        match record:
            case records.CharacterRecord():
                self._add_character(record, path)
            case records.MapPictureRecord():
                self._add_map_picture(record, path)
            case records.PageRecord():
                for row in self.world.page_rows(record, path, **columns):
                    self._add(row)
            case records.PictureRecord():
                self._add(self.world.picture_row(record, path))
            case records.WorldMapRecord():
                self._add_plain_record(section, with_its_picture(record, self.archive.section_of), path, **columns)
            case records.LinkRecord():
                for link in self.world.link_rows(record, path):
                    self._add(link)
            case _:
                self._add_plain_record(section, record, path, **columns)

    def _add_plain_record(self, section: str, record: Model, path: Path, **columns: Any) -> None:
        if isinstance(record, records.EncounterRecord):
            self._drop_missing_picture(record.state)
        model = records.SECTIONS[section].model
        if issubclass(model, Part):
            columns |= {"campaign_id": self.campaign.pk, "version": 1}
        elif section in ("news", "rolls"):
            columns["table_id"] = self.campaign.pk
        if isinstance(record, records.ThreadRecord):
            columns["subject"] = next(iter(record.links), self.campaign.pk)
        self._add(model(**_columns(record), **columns))
        if isinstance(record, records.BinRecord) and (home := records.BINNABLE.get(record.type)):
            inner = (*path, "part")
            part = parse(records.SECTIONS[home].record, {**(record.part or {}), "id": record.id}, inner)
            self._add_record(home, part, inner, binned_at=record.created_at)

    def _add_map_picture(self, record: records.MapPictureRecord, path: Path) -> None:
        try:
            image = b64decode(record.image, validate=True)
        except ValueError:
            image = b""
        if not looks_stored(image, MAP) or digest_of(image) != record.digest:
            raise Malformed({dotted((*path, "image")): DAMAGED})
        if record.digest not in self.map_pictures:
            self.map_pictures.add(record.digest)
            self._add(MapPicture(campaign_id=self.campaign.pk, digest=record.digest, image=image))

    def _drop_missing_picture(self, state: BattleState) -> None:
        """The export may have had no room for it."""
        if state.board and state.board.picture and state.board.picture.digest not in self.map_pictures:
            state.board = state.board.changed(picture=None)

    def _add_character(self, record: records.CharacterRecord, path: Path) -> None:
        """Add a character with the status that it was exported with, even if its sheet has a problem."""
        with inside(*path, "sheet"):
            read = read_content(record.sheet, self.campaign)
            portrait = self._checked_portrait(read.picture) if read.picture else None
        row = Character(
            **record.model_dump(include={"id", "is_npc", "review_comment", "waivers", "version", "sent_back_version"}),
            owner=self.user,
            table=self.campaign,
            system=self.game.key,
            kept_homebrew=read.kept_homebrew,
            portrait_digest=digest_of(portrait),
            seated_at=self.now,
            created_at=record.created_at or timezone.now(),
        )
        if record.approved:
            row.approved_at = record.approved_at or self.now
            row.approved_version = record.approved_version or record.version
        opened = OpenCharacter(row, self.user, Role.GM, self.campaign, record.sheet.status, read.character, 0)
        fill_row(row, opened.state, self.game)
        self._add(row)
        if portrait:
            self._add(Portrait(character_id=row.pk, image=portrait))
        for key, entry in opened.state["gear"].items():
            self._add(GearItem(character_id=row.pk, key=key, entry=entry))
        first_named = len(record.sheet.ledger) - len(record.ledger_authors)
        authors = dict(enumerate(record.ledger_authors, first_named))
        for place, line in enumerate(read.ledger):
            self._add(LedgerEntry(character_id=row.pk, imported_author=authors.get(place) or "", **dict(line)))
        self._add_history(opened, record.player)
        # Only its standing is needed from here on, and a thousand builds would fill the memory.
        row.build = row.play = row.kept_homebrew = {}
        self.characters.append(row)

    def _add_history(self, opened: OpenCharacter, player: str) -> None:
        revision = None
        for revision in read_revisions(self.archive, opened):
            if self.rows.size > self.most_bytes // 2:
                # Snapshots only make rewinding quicker, so they mustn't get an archive refused.
                revision.snapshot = None
            self._add(revision)
        if revision is None:
            summary = f"Imported with its campaign, where {player} played it"
            row = opened.row
            first = Revision(character=row, version=row.version, kind=Revision.Kind.CREATE, changes=[], summary=summary)
            first.author = self.user
            self._add(first)

    def _checked_portrait(self, picture: bytes) -> bytes:
        if is_stored(picture):
            return picture
        if self.seconds_on_pictures > MOST_SECONDS_ON_PICTURES:
            raise Malformed({"portrait": "Too many portraits here weren't made by Questhall. Upload them afterwards."})
        start = time.monotonic()
        portrait = re_encoded(picture)
        self.seconds_on_pictures += time.monotonic() - start
        return portrait


def _columns(record: Model) -> Document:
    """Turn a record into the arguments of its model."""
    # As they are, ids and times needn't be parsed a second time.
    typed = {name: value for name, value in vars(record).items() if isinstance(value, (UUID, datetime))}
    columns = record.model_dump(mode="json", exclude={"part"}) | typed
    if isinstance(record, records.AuthoredRecord):
        columns["imported_author"] = columns.pop("author") or ""
    match record:
        case records.NpcRecord(created_at=None):
            del columns["created_at"]
        case records.MissionRecord(plan=plan):
            columns |= plan.model_dump(include=COLUMNS - {"rival"}) | {"rival_id": plan.rival}
            columns["plan"] = plan.model_dump(mode="json", exclude=COLUMNS, exclude_none=True)
        case records.BinRecord(contents=contents):
            # A binned build's own character stayed behind. With an id that nothing has, a copy is brought back.
            no_character = {"character": str(uuid4()), "version": 0} if contents.build is not None else {}
            columns["contents"] = contents.document() | no_character
    return columns
