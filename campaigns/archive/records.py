"""The archive's format. A record's fields are named as its model's columns, and an import trusts none of them.

A field that the first release lacked has a default, so that its archives still import.
"""

from typing import Annotated, Any, Literal, NamedTuple

from django.db import models
from pydantic import ConfigDict, Field

from campaigns.awards.rewards import Share
from campaigns.bestiary.operations import NewNpc
from campaigns.clans.operations import MAX_CLANS, ClanFields
from campaigns.encounters.opening import NpcCopy
from campaigns.home.operations import NewCampaign
from campaigns.missions.operations import MAX_MISSIONS
from campaigns.missions.plans import MissionPlan
from campaigns.models import (
    Award,
    BinItem,
    Binnable,
    Clan,
    ClanEntry,
    ClanMember,
    Encounter,
    GameSession,
    JournalEntry,
    Mission,
    Npc,
    Signup,
)
from campaigns.sessions.journal import JournalFields
from campaigns.shapes import Title
from questhall.http.bodies import MAX_DEPTH
from rules.battle.state import BattleState
from rules.documents import Document
from rules.fields import MAX_ENTRIES, MAX_NUMBER, Amount, Key, Keyed, Model, Moment, Name, Text
from rules.play.actors import Report
from sheets.characters.shapes import Id
from sheets.files.exporting import CharacterExport, Sum, Summary
from sheets.models import Character, LoggedRoll, NewsItem, Revision

ARCHIVE_VERSION = 1
MAX_ARCHIVE = 50 * 1024 * 1024
MAX_RECORDS = 250_000
MAX_CHANGES = 20_000

Version = Annotated[int, Field(ge=1, le=MAX_NUMBER)]


class Record(Model):
    model_config = ConfigDict(strict=False)


class PartRecord(Record):
    id: Id
    created_at: Moment


class AuthoredRecord(Record):
    author: Name | None = None
    """A name only, as accounts stay behind."""


class CampaignRecord(NewCampaign):
    respec: bool
    has_starter: bool
    house_rules: Document
    homebrew: dict[Key, Keyed[Document]]


class Waiver(Record):
    size: Sum
    reason: Name
    by: Name


class CharacterRecord(Record):
    id: Id
    player: Name
    is_npc: bool
    approved: bool
    review_comment: Text
    waivers: dict[Text, Waiver]
    sheet: CharacterExport
    version: Version = 1
    approved_version: Version | None = None
    sent_back_version: Version | None = None
    approved_at: Moment | None = None
    created_at: Moment | None = None
    ledger_authors: Annotated[list[Name | None], Field(max_length=MAX_ENTRIES)] = []
    """Of the last lines of the sheet's ledger."""


class RevisionRecord(AuthoredRecord):
    character_id: Id
    version: Version
    kind: Revision.Kind
    by_player: bool
    summary: Summary
    money: Sum
    batch: Id | None
    undone: bool
    created_at: Moment
    changes: Annotated[list[tuple[Annotated[list[Key], Field(min_length=1)], Any, Any]], Field(max_length=MAX_CHANGES)]


class NpcRecord(NewNpc):
    id: Id
    character_id: Id | None
    created_at: Moment | None = None


class ClanRecord(PartRecord, ClanFields):
    rival: bool
    party_exp: Sum


class ClanMemberRecord(Record):
    clan_id: Id
    character_id: Id | None
    npc_id: Id | None
    leader: bool
    accepted: bool = True


class ClanEntryRecord(Record):
    clan_id: Id
    mission_id: Id | None
    amount: Sum
    reason: Summary
    won: bool | None
    created_at: Moment


class MissionRecord(PartRecord):
    rival_won: bool
    plan: MissionPlan


class SignupRecord(Record):
    mission_id: Id
    character_id: Id | None
    attended: bool | None
    character_name: Name
    player_name: Name


class AwardRecord(PartRecord, AuthoredRecord):
    reason: Summary
    mission_id: Id | None
    shares: list[Share]
    reversed_at: Moment | None


class SessionRecord(PartRecord):
    number: Amount
    attendance: dict[Id, Name]
    ended_at: Moment | None


class JournalRecord(PartRecord, AuthoredRecord, JournalFields):
    pass


class EncounterRecord(PartRecord):
    name: Title
    status: Literal["preparing", "running", "ended"]
    mission_id: Id | None
    award_id: Id | None
    state: BattleState
    npcs: Keyed[NpcCopy]


class NewsRecord(Record):
    text: Summary
    created_at: Moment


class RollRecord(AuthoredRecord):
    name: Name
    gm_only: bool
    taken_back: bool
    report: Report
    gm_report: Report | None = None
    character_id: Id | None = None
    created_at: Moment


class BinContents(Record):
    """Each type of bin item fills in some of these."""

    links: dict[Name, list[Id]] | None = None
    build: Document | None = None
    path: Annotated[list[Key], Field(min_length=2, max_length=MAX_DEPTH)] | None = None
    kind: Key | None = None
    key: Key | None = None
    entry: Document | None = None


class BinRecord(PartRecord):
    type: Literal["mission", "npc", "clan", "journal_entry", "encounter", "homebrew", "scene", "list_entry"]
    name: Name
    holder: Id | None
    contents: BinContents
    part: Document | None
    """A binned mission, NPC, clan, journal entry or encounter, as it would stand in its own list."""


class Section(NamedTuple):
    """One of the archive's lists."""

    record: type[Model]
    model: type[models.Model]
    most: int = MAX_RECORDS
    required: bool = True


SECTIONS = {
    "characters": Section(CharacterRecord, Character, 2 * MAX_ENTRIES),
    "npcs": Section(NpcRecord, Npc, MAX_ENTRIES),
    "clans": Section(ClanRecord, Clan, 2 * MAX_CLANS),
    "missions": Section(MissionRecord, Mission, MAX_MISSIONS),
    "signups": Section(SignupRecord, Signup),
    "clan_members": Section(ClanMemberRecord, ClanMember),
    "clan_entries": Section(ClanEntryRecord, ClanEntry),
    "awards": Section(AwardRecord, Award),
    "sessions": Section(SessionRecord, GameSession),
    "journal": Section(JournalRecord, JournalEntry),
    "encounters": Section(EncounterRecord, Encounter),
    "bin": Section(BinRecord, BinItem, required=False),
    "news": Section(NewsRecord, NewsItem),
    "rolls": Section(RollRecord, LoggedRoll),
    "revisions": Section(RevisionRecord, Revision, required=False),
}
BINNABLE = {each.model.type_name(): name for name, each in SECTIONS.items() if issubclass(each.model, Binnable)}
"""The section for each type of part that can be in the bin."""


class Heading(Record):
    """The fields of an archive that aren't lists."""

    format: Literal["questhall-campaign"]
    format_version: Literal[1]
    campaign: CampaignRecord
    left_out: dict[Key, Amount] = {}
    """By section: how many of its oldest records there was no room for."""
