"""Exports: the party as CSV, and the whole campaign."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, cast
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Length

from campaigns.access import Access
from campaigns.archive import records
from campaigns.archive.history import newest_revisions, revision_record
from campaigns.archive.room import Room
from campaigns.archive.world import link_records, picture_record, without_members
from campaigns.archive.world_maps import pins_within
from campaigns.bin.operations import in_bin
from campaigns.clans.members import open_invitations
from campaigns.home.party import list_party
from campaigns.maps.pictures import digests_on_boards, pictures_of
from campaigns.missions.plans import plan_of
from campaigns.missions.rosters import STILL_HERE
from campaigns.models import BinItem, Binnable, ClanEntry, ClanMember, Encounter, HasAudience, Mission, Post, Signup
from campaigns.saving import fields_of
from questhall.http.downloads import CsvDownload, JsonDownload
from questhall.http.heavy_work import heavy_work
from questhall.http.json_files import MB, LazyObject, encoded, large_download
from questhall.http.snapshots import snapshot
from rules.battle.state import BattleState
from rules.documents import Document
from rules.fields import MAX_ENTRIES
from sheets.files.whole_characters import ROWS_AT_ONCE, RowsByCharacter, WholeCharacter, whole_characters
from sheets.models import Authored, LoggedRoll, Revision
from sheets.roles import Role, as_seen_by

# Rolls and news leave this much for history, and history leaves the last for the heading and for folded revisions.
HISTORY_ROOM, LAST_ROOM = Room(4 * MB, 10_000), Room(MB, 2 * MAX_ENTRIES + 10)
MAX_REVISIONS = 100_000

PARTY_COLUMNS = {
    "name": "Character",
    "player": "Player",
    "headline": "Level",
    "exp": "EXP",
    "health": "HP",
    "full_health": "Full HP",
    "money": "Money",
    "problems": "Problems",
    "standing": "Standing",
}


def export_party(access: Access) -> CsvDownload:
    """Export the party as CSV."""
    rows = ([getattr(member, column) for column in PARTY_COLUMNS] for member in list_party(access))
    return CsvDownload(f"{access.campaign} party", list(PARTY_COLUMNS.values()), rows)


def export_campaign(access: Access) -> JsonDownload:
    """Export the whole campaign, with its secrets, its bin and each sheet's history.

    It leaves out accounts, invites, private notes, pages' history, removed pins and each encounter's undo steps. If it
    would be too large to import, it also leaves out some history, rolls, news, pictures and posts, and `left_out`
    counts those.
    """
    with heavy_work(), snapshot():
        return cast(JsonDownload, large_download(access.campaign.name, archive_of(access)))


def archive_of(access: Access) -> LazyObject:
    return LazyObject(_ArchiveWriter(access).fields())


class _ArchiveWriter:
    """Writes an archive a list at a time, so that only one list is in memory."""

    def __init__(self, access: Access) -> None:
        self.access, self.campaign = access, access.campaign
        self.characters = self.campaign.characters.filter(binned_at=None)
        self.room = Room(records.MAX_ARCHIVE - LAST_ROOM.size, records.MAX_RECORDS - LAST_ROOM.records)
        self.written: dict[UUID, None] = {}
        """The ids in the archive so far, in its order."""
        self.history: list[bytes] | None = []
        """None once it is known not to fit."""
        self.left_out: dict[str, int] = {}

    def fields(self) -> Iterator[tuple[str, Any]]:
        campaign = self.campaign
        yield from {"format": "questhall-campaign", "format_version": records.ARCHIVE_VERSION}.items()
        yield "campaign", self._counted(fields_of(campaign, records.CampaignRecord))
        yield "characters", map(self._counted, self._characters())
        for name, rows in self._parts().items():
            yield name, map(self._counted, self._records(name, rows))
        if (pages := campaign.pages.select_related("author").order_by("created_at", "sort_name", "pk")).exists():
            yield "pages", map(self._counted, self._records("pages", pages))
        if (maps := campaign.worldmaps.order_by("created_at", "pk")).exists():
            yield "world_maps", map(self._counted, self._records("world_maps", maps))
        if binned := next(items := self._bin(), None):
            yield "bin", map(self._counted, chain([binned], items))
        if (pins := pins_within(campaign.pk, self.written)).exists():
            yield "pins", map(self._counted, self._records("pins", pins))
        threads = campaign.threads.filter(subject__in=self._subjects())
        yield "threads", map(self._counted, self._records("threads", threads.order_by("created_at", "pk")))
        posts = campaign.posts.filter(thread__in=threads).select_related("author", "revision")
        yield "posts", self._newest("posts", posts.prefetch_related("addressees__user"), "-created_at")
        if digests := digests_on_boards(campaign.pk):
            yield "map_pictures", self._map_pictures(digests)
        if campaign.pictures.exists():
            yield "pictures", self._pictures()
        if link := next(links := link_records(campaign.pk, self.written), None):
            yield "links", map(self._counted, chain([link], links))
        yield "news", self._newest("news", campaign.news.all())
        rolls = campaign.rolls.select_related("author", "revision").defer("revision__changes", "revision__snapshot")
        yield "rolls", self._newest("rolls", rolls)
        yield "revisions", iter(self._revisions())
        if self.left_out:
            yield "left_out", self.left_out

    def _subjects(self) -> list[UUID]:
        """List the threads' subjects that are in the archive. A character that has left isn't."""
        subjects = self.campaign.threads.values_list("subject", flat=True)
        return [key for key in subjects if key in self.written or key == self.campaign.pk]

    def _counted(self, record: Document) -> bytes:
        self.room.take(text := encoded(record))
        return text

    def _characters(self) -> Iterator[Document]:
        revisions = RowsByCharacter(
            Revision.objects.select_related("author").defer("snapshot"), self.characters, "version"
        )
        room = Room(self.room.size, MAX_REVISIONS)
        for whole in self._whole_characters():
            self.written[whole.opened.row.pk] = None
            yield _character(whole)
            for revision in revisions.of(whole.opened.row.pk) if self.history is not None else ():
                if self.history is None or not room.take(record := revision_record(whole.opened, revision)):
                    self.history = None
                    break
                self.history.append(record)

    def _whole_characters(self) -> Iterator[WholeCharacter]:
        # As a GM and no more, so that the exporter's own private notes stay out of a file that gets passed on.
        return whole_characters(self.access.user, Role.GM, self.characters)

    def _parts(self) -> dict[str, QuerySet[Any]]:
        campaign = self.campaign
        present = Q(STILL_HERE, character__table=campaign.pk)
        # The bin keeps a part for a while after it has stopped offering it.
        offered = in_bin(self.access).values("pk")

        def kept(name: str) -> Q:
            return Q(**{f"{name}__binned_at": None}) | Q(**{f"{name}__in": offered})

        signups = Signup.objects.filter(
            present | Q(attended__isnull=False), kept("mission"), mission__campaign=campaign
        )
        members = ClanMember.with_binned.filter(present | Q(npc__isnull=False), kept("clan"), kept("npc"))
        return {
            "npcs": campaign.npcs.order_by("created_at", "pk"),
            "clans": campaign.clans.order_by("created_at", "pk"),
            "missions": campaign.missions.order_by("number"),
            "signups": signups.order_by("id"),
            "clan_members": members.filter(clan__campaign=campaign).order_by("id"),
            "clan_entries": ClanEntry.objects.filter(kept("clan"), clan__campaign=campaign).order_by("id"),
            "clan_invitations": open_invitations().filter(clan__campaign=campaign).order_by("id"),
            "proposals": campaign.proposals.select_related("author").order_by("created_at", "pk"),
            "awards": campaign.awards.select_related("author").order_by("created_at", "pk"),
            "sessions": campaign.gamesessions.order_by("number"),
            "journal": campaign.journal.select_related("author").order_by("created_at", "pk"),
            "encounters": campaign.encounters.order_by("created_at", "pk"),
        }

    def _records(self, section: str, rows: QuerySet[Any]) -> Iterator[Document]:
        for row in rows.iterator(ROWS_AT_ONCE):
            record = fields_of(row, records.SECTIONS[section].record)
            if "id" in record:
                self.written[row.pk] = None
            if "character_id" in record and record["character_id"] not in self.written:
                record["character_id"] = None
            if isinstance(row, Authored):
                record["author"] = row.author_name
            if isinstance(row, HasAudience):
                record["shown_to"] = without_members(row.shown_to)
            if isinstance(row, Mission):
                record["plan"] = plan_of(row)
            if isinstance(row, Encounter):
                record["state"] = BattleState.model_validate(row.state)
            if isinstance(row, Post):
                record["rolls"] = row.marked_rolls
                record["to_names"] = row.to_names + [
                    each.user.username for each in row.addressees.all() if each.whispered
                ]
            if isinstance(row, LoggedRoll):
                record["taken_back"] = row.undone
            yield record

    def _bin(self) -> Iterator[Document]:
        items, parts = in_bin(self.access).exclude(type="pin"), {}
        self.written |= dict.fromkeys(items.order_by("created_at", "pk").values_list("pk", flat=True))
        binned_at = Subquery(BinItem.objects.filter(pk=OuterRef("pk")).values("created_at"))
        for kind, section in records.BINNABLE.items():
            model = cast(type[Binnable], records.SECTIONS[section].model)
            rows: QuerySet[Any] = model.with_binned.filter(pk__in=items.values("pk")).order_by(binned_at, "pk")
            parts[kind] = self._records(section, rows.select_related("author") if issubclass(model, Authored) else rows)
        for item in items.order_by("created_at", "pk").iterator(ROWS_AT_ONCE):
            if item.holder is None or item.holder in self.written:
                shared = {name: getattr(item, name) for name in ("id", "type", "name", "holder", "created_at")}
                part = next(parts[item.type]) if item.type in parts else None
                yield shared | {"contents": self._bin_contents(item), "part": part}

    def _bin_contents(self, item: BinItem) -> Document:
        contents = {name: value for name, value in item.contents.items() if name in records.BinContents.model_fields}
        if "links" in contents:
            links = contents["links"].items()
            contents["links"] = {name: [key for key in keys if self._has(key)] for name, keys in links}
        if "build" in contents:
            contents["build"] = as_seen_by(Role.GM, self.access.game, contents["build"])
        return contents

    def _has(self, key: str) -> bool:
        return not key.isdecimal() and UUID(key) in self.written

    def _newest(self, section: str, rows: QuerySet[Any], newest_first: str = "-id") -> Iterator[bytes]:
        room = Room(self.room.size - HISTORY_ROOM.size, self.room.records - HISTORY_ROOM.records)
        known = len(self.written)
        kept = room.fill(map(encoded, self._records(section, rows.order_by(newest_first))))
        while len(self.written) > known + len(kept):
            # The one that didn't fit had been noted too.
            self.written.popitem()
        self.room = Room(room.size + HISTORY_ROOM.size, room.records + HISTORY_ROOM.records)
        self._note_left_out(section, rows.count() - len(kept))
        return reversed(kept)

    def _map_pictures(self, digests: set[str]) -> Iterator[bytes]:
        """Write the newest pictures that fit, holding only one at a time."""
        pictures = pictures_of(self.campaign.pk).filter(digest__in=digests).order_by("-pk")
        left_out = 0
        for digest in list(pictures.values_list("digest", flat=True)):
            record = encoded({"digest": digest, "image": b64encode(pictures.get(digest=digest).image).decode()})
            if len(record) < self.room.size - HISTORY_ROOM.size and self.room.take(record):
                yield record
            else:
                left_out += 1
        self._note_left_out("map_pictures", left_out)

    def _pictures(self) -> Iterator[bytes]:
        """Write the oldest pictures that fit, holding only one at a time."""
        pictures, left_out = self.campaign.pictures.select_related("author").order_by("created_at", "path"), 0
        for key, size in list(pictures.values_list("pk", Length("image"))):
            # Base64 adds a third.
            if size * 4 // 3 < self.room.size - HISTORY_ROOM.size:
                self.written[key] = None
                yield self._counted(picture_record(pictures.get(pk=key)))
            else:
                left_out += 1
        self._note_left_out("pictures", left_out)

    def _revisions(self) -> Iterable[bytes]:
        size, count = self.room.size, min(self.room.records, MAX_REVISIONS)
        if self.history is not None and len(Room(size, count).fill(self.history)) == len(self.history):
            return self.history
        self.history, shares = [], self.characters.count()
        for whole in self._whole_characters():
            kept = newest_revisions(whole.opened, Room(size // shares, count // shares))
            self.history += kept
            size, count, shares = size - sum(map(len, kept)) - len(kept), count - len(kept), shares - 1
        stored = Revision.objects.filter(character__in=self.characters).count()
        self._note_left_out("revisions", stored - len(self.history))
        return self.history

    def _note_left_out(self, section: str, count: int) -> None:
        if count > 0:
            self.left_out[section] = count


def _character(whole: WholeCharacter) -> Document:
    row = whole.opened.row
    same = records.CharacterRecord.model_fields.keys() - {"player", "approved", "sheet", "ledger_authors"}
    return {name: getattr(row, name) for name in same} | {
        "player": row.owner.shown_name,
        "approved": row.approved_at is not None,
        "sheet": whole.export,
        # Past that many lines, the first stands for all the earlier ones.
        "ledger_authors": [line.author_name for line in whole.ledger[1 - MAX_ENTRIES :]],
    }
