"""A new campaign from an archive. Its players have no accounts here, so the importer holds their characters."""

from collections.abc import Iterable
from typing import Any

from django.db import models, transaction
from django.utils import timezone
from pydantic import BaseModel

from campaigns.access import Access
from campaigns.archive.checking import read_archive
from campaigns.archive.records import Archive, CharacterRecord
from campaigns.lifecycle import CampaignView, read_campaign, require_account
from campaigns.mission_plans import COLUMNS
from campaigns.models import (
    Award,
    Campaign,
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
from campaigns.saving import save_campaign
from questhall.accounts.models import User
from rules.documents import Document
from rules.validation import Malformed
from sheets.importing import read_export, save_import
from sheets.models import Character, LoggedRoll, NewsItem, Seat


@transaction.atomic
def import_campaign(user: User, given: Document) -> CampaignView:
    require_account(user)
    archive = read_archive(given)
    campaign = Campaign(owner=user, **archive.campaign.document())
    campaign.in_session = any(each.ended_at is None for each in archive.sessions)
    campaign.in_encounter = any(each.status == "running" for each in archive.encounters)
    campaign.save()
    seat = campaign.seats.create(user=user, role=Seat.Role.GM)
    for place, record in enumerate(archive.characters):
        try:
            _add_character(user, campaign, record)
        except Malformed as malformed:
            raise Malformed(
                {f"characters.{place}.sheet.{path}": words for path, words in malformed.errors.items()}
            ) from None
    campaign.news.all().delete()
    _add_parts(campaign, archive)
    save_campaign(campaign)
    return read_campaign(Access(user, campaign, seat))


def _add_character(user: User, campaign: Campaign, record: CharacterRecord) -> None:
    row = save_import(user, read_export(record.sheet, campaign), campaign.pk, record.id, is_npc=record.is_npc).row
    # It stands as its GM left it, even with a problem.
    standing = record.model_dump(include={"review_comment", "waivers"}) | {"status": record.sheet.status}
    approval = {"approved_at": timezone.now(), "approved_version": row.version} if record.approved else {}
    Character.objects.filter(pk=row.pk).update(**standing, **approval)
    row.revisions.update(summary=f"Imported with its campaign, where {record.player} played it")


def _add_parts(campaign: Campaign, archive: Archive) -> None:
    own, at_table = {"campaign": campaign, "version": 1}, {"table_id": campaign.pk}
    _add(Npc, _fields(archive.npcs), own)
    _add(Clan, _fields(archive.clans), own)
    missions = [
        {**dict(each), **each.plan.model_dump(include=COLUMNS - {"rival"}), "rival_id": each.plan.rival}
        | {"plan": each.plan.model_dump(mode="json", exclude=COLUMNS, exclude_none=True)}
        for each in archive.missions
    ]
    _add(Mission, missions, own)
    for model, records, shared in (
        (Signup, archive.signups, {}),
        (ClanMember, archive.clan_members, {}),
        (ClanEntry, archive.clan_entries, {}),
        (Award, archive.awards, own),
        (GameSession, archive.sessions, own),
        (JournalEntry, archive.journal, own),
        (Encounter, archive.encounters, own),
        (NewsItem, archive.news, at_table),
        (LoggedRoll, archive.rolls, at_table),
    ):
        _add(model, _fields(records), shared)


def _fields(records: Iterable[BaseModel]) -> list[Document]:
    return [record.model_dump(mode="json") for record in records]


def _add(model: type[models.Model], rows: list[Document], shared: dict[str, Any]) -> None:
    model._default_manager.bulk_create((model(**fields, **shared) for fields in rows), batch_size=500)
