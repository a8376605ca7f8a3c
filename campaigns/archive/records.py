"""The archive's format. A record's fields are named as its model's columns, and an import trusts none of them."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from campaigns.bestiary import NewNpc
from campaigns.clans import ClanFields
from campaigns.encounters.opening import NpcCopy
from campaigns.journal import JournalFields
from campaigns.lifecycle import NewCampaign
from campaigns.mission_plans import MissionPlan
from campaigns.missions import MAX_MISSIONS
from campaigns.rewards import Share
from campaigns.shapes import Title
from rules.battle.state import BattleState
from rules.documents import Document
from rules.fields import MAX_ENTRIES, Amount, Key, Keyed, Model, Moment, Name, Text
from rules.play.actors import Report
from sheets.api.shapes import Id
from sheets.exporting import CharacterExport, Sum, Summary

ARCHIVE_VERSION = 1


class Record(Model):
    model_config = ConfigDict(strict=False)


class PartRecord(Record):
    id: Id
    created_at: Moment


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


class NpcRecord(NewNpc):
    id: Id
    character_id: Id | None


class ClanRecord(PartRecord, ClanFields):
    rival: bool
    party_exp: Sum


class ClanMemberRecord(Record):
    clan_id: Id
    character_id: Id | None
    npc_id: Id | None
    leader: bool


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


class AwardRecord(PartRecord):
    reason: Summary
    mission_id: Id | None
    shares: list[Share]
    reversed_at: Moment | None


class SessionRecord(PartRecord):
    number: Amount
    attendance: dict[Id, Name]
    ended_at: Moment | None


class JournalRecord(PartRecord, JournalFields):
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


class RollRecord(Record):
    name: Name
    gm_only: bool
    taken_back: bool
    report: Report
    created_at: Moment


class Archive(Record):
    format: Literal["questhall-campaign"]
    format_version: Literal[1]
    campaign: CampaignRecord
    characters: Annotated[list[CharacterRecord], Field(max_length=2 * MAX_ENTRIES)]
    npcs: Annotated[list[NpcRecord], Field(max_length=MAX_ENTRIES)]
    clans: Annotated[list[ClanRecord], Field(max_length=100)]
    missions: Annotated[list[MissionRecord], Field(max_length=MAX_MISSIONS)]
    signups: list[SignupRecord]
    clan_members: list[ClanMemberRecord]
    clan_entries: list[ClanEntryRecord]
    awards: list[AwardRecord]
    sessions: list[SessionRecord]
    journal: list[JournalRecord]
    encounters: list[EncounterRecord]
    news: list[NewsRecord]
    rolls: list[RollRecord]
