"""Which of a campaign's missions, NPCs, clans and journal entries a member may see."""

from django.db.models import QuerySet

from campaigns.access import Access
from campaigns.models import Clan, JournalEntry, Mission, Npc


def visible_missions(access: Access) -> QuerySet[Mission]:
    missions = access.campaign.missions.all()
    return missions if access.is_gm else missions.exclude(status=Mission.Status.DRAFT)


def visible_npcs(access: Access) -> QuerySet[Npc]:
    return access.campaign.npcs.all() if access.is_gm else access.campaign.npcs.filter(revealed=True)


def visible_clans(access: Access) -> QuerySet[Clan]:
    return access.campaign.clans.all() if access.is_gm else access.campaign.clans.filter(revealed=True)


def visible_journal(access: Access) -> QuerySet[JournalEntry]:
    return access.campaign.journal.all() if access.is_gm else access.campaign.journal.filter(shared=True)
