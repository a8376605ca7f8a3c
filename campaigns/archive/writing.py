"""Exports: the party as CSV, and the whole campaign."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.db.models import Q
from pydantic import BaseModel

from campaigns.access import Access
from campaigns.archive import records
from campaigns.clans import current_members
from campaigns.mission_plans import plan_of
from campaigns.models import ClanEntry, Signup
from campaigns.party import list_party
from campaigns.rosters import STILL_HERE
from campaigns.saving import fields_of
from questhall.http.downloads import CsvDownload, JsonDownload
from questhall.http.snapshots import snapshot
from rules.documents import Document
from rules.validation import parse
from sheets.exporting import export_character
from sheets.loading import OpenCharacter
from sheets.roles import Role
from sheets.tables import open_all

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
    """Export the whole campaign, secrets included.

    It leaves out accounts, invites, private notes, each sheet's history and each encounter's undo steps.
    """
    with snapshot():
        return JsonDownload(access.campaign.name, archive_of(access), indent=None)


def archive_of(access: Access) -> records.Archive:
    campaign = access.campaign
    characters = open_all(access.user, Role.GM, campaign.characters.filter(binned_at=None).order_by("created_at"))
    here = {opened.row.pk for opened in characters}
    signups = Signup.objects.filter(
        Q(STILL_HERE, character__in=here) | Q(attended__isnull=False), mission__campaign=campaign
    )
    missions = [
        {**fields_of(mission, records.MissionRecord), "plan": plan_of(mission)}
        for mission in campaign.missions.order_by("number")
    ]
    rolls = campaign.rolls.select_related("revision").order_by("id")
    return parse(
        records.Archive,
        {
            "format": "questhall-campaign",
            "format_version": records.ARCHIVE_VERSION,
            "campaign": fields_of(campaign, records.CampaignRecord),
            "characters": [_character(opened) for opened in characters],
            "npcs": _rows(campaign.npcs.order_by("created_at"), records.NpcRecord),
            "clans": _rows(campaign.clans.order_by("created_at"), records.ClanRecord),
            "missions": missions,
            "signups": [
                each | {"character_id": each["character_id"] if each["character_id"] in here else None}
                for each in _rows(signups.order_by("id"), records.SignupRecord)
            ],
            "clan_members": _rows(current_members(access), records.ClanMemberRecord),
            "clan_entries": _rows(
                ClanEntry.objects.filter(clan__campaign=campaign).order_by("id"), records.ClanEntryRecord
            ),
            "awards": _rows(campaign.awards.order_by("created_at"), records.AwardRecord),
            "sessions": _rows(campaign.gamesessions.order_by("number"), records.SessionRecord),
            "journal": _rows(campaign.journal.order_by("created_at"), records.JournalRecord),
            "encounters": _rows(campaign.encounters.order_by("created_at"), records.EncounterRecord),
            "news": _rows(campaign.news.order_by("id"), records.NewsRecord),
            "rolls": [fields_of(roll, records.RollRecord) | {"taken_back": roll.undone} for roll in rolls],
        },
    )


def _rows(rows: Iterable[Any], record: type[BaseModel]) -> list[Document]:
    return [fields_of(row, record) for row in rows]


def _character(opened: OpenCharacter) -> Document:
    row = opened.row
    # As a GM and no more, so that the exporter's own private notes stay out of a file that gets passed on.
    sheet = export_character(replace(opened, role=Role.GM))
    own = {name: getattr(row, name) for name in ("id", "is_npc", "review_comment", "waivers")}
    return own | {"player": row.owner.shown_name, "approved": row.approved_at is not None, "sheet": sheet}
