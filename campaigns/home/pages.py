from datetime import timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaigns.access import Access
from campaigns.clans import rivals
from campaigns.home import party
from campaigns.home.clock import away, clock_periods
from campaigns.home.operations import list_campaigns
from campaigns.home.roster import Roster, RosterQuery
from campaigns.missions import operations as missions
from campaigns.models import Mission
from campaigns.pages import SHEETS_A_PAGE, Context, PageQuery, frame, numbered
from campaigns.queries import MemberQuery
from campaigns.shapes import by_name
from campaigns.visibility import visible_missions
from questhall.accounts.models import User
from questhall.databases.compiled_queries import MOMENT
from questhall.http.patches import Patch
from rules.registry import games
from rules.validation import Malformed
from sheets.characters.loading import own_characters

LINES_A_PAGE = 50
_RIVALS = MemberQuery(lambda access: access.campaign.clans.filter(rival=True))
_NEWS = MemberQuery(lambda access: access.campaign.news.order_by("-id")[:10])


def campaigns(user: User) -> Context:
    return {"campaigns": list_campaigns(user).part(), "games": games()}


def roster(access: Access, address: Patch[Any]) -> Context:
    """A filter that is mistyped is answered beside the form, which doesn't go through the API."""
    try:
        query, fault = address.onto(RosterQuery), ""
    except Malformed as malformed:
        query, fault = RosterQuery(), str(malformed).replace("_", " ").capitalize()
    listed = Roster(access)
    shown = numbered(listed.chosen(query), PageQuery(page=query.page), LINES_A_PAGE)
    return frame(access) | {
        "page": shown["page"],
        "rows": listed.lines(shown["rows"]),
        "asked": dict(address.typed),
        "query": query,
        "fault": fault,
        "clans": by_name(listed.clan_names.items()),
    }


def home(access: Access, query: PageQuery) -> Context:
    rival_clans = _RIVALS.all(access) if access.is_gm else []
    growing = rivals.proposals(access, rival_clans)
    shown = numbered([each.id for each in access.party], query, SHEETS_A_PAGE)
    following = _next_mission.all(access, moment=timezone.now() - timedelta(days=1))
    return (
        frame(access)
        | shown
        | {
            "party": party.party_members(access, party.party_rows(access, shown["rows"])),
            "has_a_character": any(each.yours for each in access.party),
            "next_missions": missions.mission_views(access, following, with_scenes=False),
            "news": _NEWS.all(access),
            "spare": by_name(_spare.all(access, access.campaign.system)),
            "growing": [clan for clan in rival_clans if clan.pk in growing],
            "clock": clock_periods(access),
            "anyone_away": access.is_gm and bool(away(access)),
        }
    )


@MemberQuery
def _next_mission(access: Access) -> QuerySet[Mission]:
    coming = visible_missions(access).filter(status__in=(Mission.Status.OPEN, Mission.Status.UNDER_WAY))
    coming = coming.filter(Q(starts_at=None) | Q(starts_at__gte=MOMENT) | Q(status=Mission.Status.UNDER_WAY))
    return coming.order_by("-status", F("starts_at").asc(nulls_last=True), "number")[:1]


@MemberQuery
def _spare(access: Access, system: str) -> QuerySet[Any, Any]:
    return own_characters(access.user, system=system).filter(table=None).values_list("pk", "name")[:50]
