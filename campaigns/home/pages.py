from datetime import timedelta
from typing import Any

from django.db.models import F, Q
from django.utils import timezone

from campaigns.access import Access
from campaigns.clans import rivals
from campaigns.home import party
from campaigns.home.clock import away, clock_periods
from campaigns.home.operations import list_campaigns, list_news
from campaigns.home.roster import RosterQuery, list_roster
from campaigns.missions import operations as missions
from campaigns.models import Mission
from campaigns.pages import SHEETS_A_PAGE, Context, PageQuery, frame, numbered
from campaigns.shapes import by_name
from questhall.accounts.models import User
from questhall.http.patches import Patch
from rules.registry import games
from rules.validation import Malformed
from sheets.characters.loading import own_characters
from sheets.characters.tables import party_at

LINES_A_PAGE = 100


def campaigns(user: User) -> Context:
    return {"campaigns": list_campaigns(user).part(), "games": games()}


def roster(access: Access, address: Patch[Any]) -> Context:
    """A filter that is mistyped is answered beside the form, which doesn't go through the API."""
    try:
        query, fault = address.onto(RosterQuery), ""
    except Malformed as malformed:
        query, fault = RosterQuery(), str(malformed).replace("_", " ").capitalize()
    return (
        frame(access)
        | numbered(list_roster(access, query), PageQuery(page=query.page), LINES_A_PAGE)
        | {
            "asked": dict(address.typed),
            "query": query,
            "fault": fault,
            "clans": by_name(access.campaign.clans.filter(rival=False).values_list("pk", "name")),
        }
    )


def home(access: Access, query: PageQuery) -> Context:
    campaign = access.campaign
    coming = missions.visible_missions(access).filter(status__in=(Mission.Status.OPEN, Mission.Status.UNDER_WAY))
    coming = coming.exclude(Q(starts_at__lt=timezone.now() - timedelta(days=1)) & Q(status=Mission.Status.OPEN))
    first = coming.order_by("-status", F("starts_at").asc(nulls_last=True), "number")[:1]
    rival_clans = list(campaign.clans.filter(rival=True)) if access.is_gm else []
    growing = rivals.proposals(access, rival_clans) if access.is_gm else {}
    names = party.party_names(access)
    shown = numbered([each.id for each in names], query, SHEETS_A_PAGE)
    spare = own_characters(access.user, system=campaign.system).filter(table=None).values_list("pk", "name")[:50]
    return (
        frame(access)
        | shown
        | {
            "party": party.party_members(access, party_at(campaign.pk).filter(pk__in=shown["rows"])),
            "has_a_character": any(each.yours for each in names),
            "next_missions": missions.mission_views(access, list(first)),
            "news": list_news(access).part(0, 10),
            "spare": by_name(spare),
            "growing": [clan for clan in rival_clans if clan.pk in growing],
            "clock": clock_periods(access),
            "anyone_away": access.is_gm and bool(away(access)),
        }
    )
