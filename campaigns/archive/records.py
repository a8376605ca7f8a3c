"""The archive's format. A record's fields are named as its model's columns, and an import trusts none of them.

A field that the first release lacked has a default, so that its archives still import.
"""

from typing import Annotated, Any, Literal, NamedTuple
from uuid import UUID

from django.db import models
from pydantic import ConfigDict, Field, StringConstraints

from campaigns.awards.rewards import Share
from campaigns.bestiary.operations import NewNpc
from campaigns.clans.members import Rank
from campaigns.clans.operations import MAX_CLANS, ClanFields
from campaigns.clans.stash import MOST_STACKS
from campaigns.encounters.opening import NpcCopy
from campaigns.encounters.settings import TurnLimit
from campaigns.home.operations import NewCampaign
from campaigns.maps.pictures import MOST_PICTURES
from campaigns.missions.operations import MAX_MISSIONS
from campaigns.missions.plans import MOST_TIMES, MissionPlan
from campaigns.missions.proposals import NewProposal
from campaigns.models import (
    Award,
    BinItem,
    Binnable,
    Clan,
    ClanEntry,
    ClanInvitation,
    ClanMember,
    Encounter,
    GameSession,
    JournalEntry,
    Link,
    MapPicture,
    Mission,
    Npc,
    Page,
    Picture,
    Pin,
    Post,
    Proposal,
    Signup,
    Thread,
    WorldMap,
)
from campaigns.pictures.storing import FOR_A_CAMPAIGN
from campaigns.posts.commands import MOST_ROLLS, PostRoll
from campaigns.posts.writing import PostText
from campaigns.sessions.journal import JournalFields
from campaigns.shapes import Title
from campaigns.world.shapes import Kind, PageText, Words
from campaigns.world_maps.shapes import MOST_MAPS, Coordinate
from questhall.http.bodies import MAX_DEPTH
from rules.battle.state import BattleState
from rules.documents import Document
from rules.fields import MAX_ENTRIES, MAX_NUMBER, TEXT_PATTERN, Amount, Key, Keyed, Model, Moment, Name, Text
from rules.play.actors import Report
from sheets.characters.shapes import Id
from sheets.files.exporting import CharacterExport, Sum, Summary
from sheets.models import Character, LoggedRoll, NewsItem, Revision

ARCHIVE_VERSION = 1
MAX_ARCHIVE = 50 * 1024 * 1024
MAX_RECORDS = 250_000
MAX_CHANGES = 20_000
MOST_TARGETS = 50

Version = Annotated[int, Field(ge=1, le=MAX_NUMBER)]
Address = Annotated[str, StringConstraints(min_length=1, max_length=1000, pattern=TEXT_PATTERN)]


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
    accepts_spending: bool = False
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
    stash: Annotated[Keyed[Document], Field(max_length=MOST_STACKS)] = {}


class ClanMemberRecord(Record):
    clan_id: Id
    character_id: Id | None
    npc_id: Id | None
    leader: bool
    accepted: bool = True
    rank: Rank = "member"
    title: Name = ""


class ClanInvitationRecord(Record):
    clan_id: Id
    character_id: Id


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
    ended_at: Moment | None = None
    times: Annotated[list[Name], Field(max_length=MOST_TIMES)] | None = None
    holds_place: bool = False
    waited: bool = False


class ProposalRecord(PartRecord, AuthoredRecord, NewProposal):
    pass


class AwardRecord(PartRecord, AuthoredRecord):
    reason: Summary
    mission_id: Id | None
    shares: list[Share]
    reversed_at: Moment | None


class SessionRecord(PartRecord):
    number: Amount
    mission_id: Id | None = None
    attendance: dict[Id, Name]
    ended_at: Moment | None


class JournalRecord(PartRecord, AuthoredRecord, JournalFields):
    pass


class EncounterRecord(PartRecord):
    name: Title
    status: Literal["preparing", "running", "ended"]
    mission_id: Id | None
    scene: Key | Literal[""] = ""
    award_id: Id | None
    state: BattleState
    npcs: Keyed[NpcCopy]
    auto_foes: bool = False
    turn_limit: TurnLimit | None = None
    """The clock starts again with the first step after an import."""


class MapPictureRecord(Record):
    digest: Key
    image: str
    """In base64."""


class PageRecord(PartRecord, AuthoredRecord):
    title: Title
    kind: Kind
    parent_id: Id | None
    shown_to: Literal["gms", "all"]
    tags: Words
    aliases: Words
    properties: Text
    text: PageText
    updated_at: Moment


class PictureRecord(PartRecord, AuthoredRecord):
    path: Address
    pasted: bool
    image: str
    """In base64."""


class WorldMapRecord(PartRecord):
    title: Title
    shown_to: Literal["gms", "all"]
    picture_id: Id | None


class PinRecord(PartRecord):
    world_map_id: Id
    x: Coordinate
    y: Coordinate
    label: Name
    shown_to: Literal["gms", "all"]
    page_id: Id | None
    mission_id: Id | None
    other_map_id: Id | None


class LinkRecord(Record):
    """Where a link leads, if its words wouldn't say."""

    source_id: Id | None
    """Without one, it is in the campaign's description."""
    secret: bool
    address: Address
    targets: Annotated[list[Id], Field(max_length=MOST_TARGETS)]


class ThreadRecord(PartRecord):
    """With none of these ids, it is the campaign's own."""

    mission_id: Id | None
    encounter_id: Id | None
    character_id: Id | None
    clan_id: Id | None
    locked: bool

    @property
    def links(self) -> list[UUID]:
        return [key for key in (self.mission_id, self.encounter_id, self.character_id, self.clan_id) if key]


class PostRecord(PartRecord, AuthoredRecord):
    """After an import only GMs see a whisper, as its readers' accounts stay behind."""

    thread_id: Id
    text: PostText
    character_id: Id | None
    character_name: Name
    whisper: bool
    to_names: Annotated[list[Name], Field(max_length=MAX_ENTRIES)]
    rolls: Annotated[list[PostRoll], Field(max_length=MOST_ROLLS + 1)]
    edited_at: Moment | None
    removed_by: Literal["", "author", "gm"]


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
    type: Literal[
        "mission", "npc", "clan", "journal_entry", "encounter", "page", "world_map", "homebrew", "scene", "list_entry"
    ]
    name: Name
    holder: Id | None
    contents: BinContents
    part: Document | None
    """A binned mission, NPC, clan, journal entry, encounter, page or map, as it would stand in its own list."""


class Section(NamedTuple):
    """One of the archive's lists."""

    record: type[Model]
    model: type[models.Model]
    most: int = MAX_RECORDS
    required: bool = True


SECTIONS = {
    "characters": Section(CharacterRecord, Character, 2 * MAX_ENTRIES),
    "map_pictures": Section(MapPictureRecord, MapPicture, MOST_PICTURES, required=False),
    "npcs": Section(NpcRecord, Npc, MAX_ENTRIES),
    "clans": Section(ClanRecord, Clan, 2 * MAX_CLANS),
    "missions": Section(MissionRecord, Mission, MAX_MISSIONS),
    "signups": Section(SignupRecord, Signup),
    "clan_members": Section(ClanMemberRecord, ClanMember),
    "clan_entries": Section(ClanEntryRecord, ClanEntry),
    "clan_invitations": Section(ClanInvitationRecord, ClanInvitation, required=False),
    "proposals": Section(ProposalRecord, Proposal, MAX_ENTRIES, required=False),
    "awards": Section(AwardRecord, Award),
    "sessions": Section(SessionRecord, GameSession),
    "journal": Section(JournalRecord, JournalEntry),
    "encounters": Section(EncounterRecord, Encounter),
    "pages": Section(PageRecord, Page, required=False),
    "pictures": Section(PictureRecord, Picture, 2 * FOR_A_CAMPAIGN.pictures, required=False),
    "world_maps": Section(WorldMapRecord, WorldMap, MOST_MAPS, required=False),
    "pins": Section(PinRecord, Pin, required=False),
    "bin": Section(BinRecord, BinItem, required=False),
    "threads": Section(ThreadRecord, Thread, required=False),
    "posts": Section(PostRecord, Post, required=False),
    "links": Section(LinkRecord, Link, required=False),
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
