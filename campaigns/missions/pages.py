from typing import Any

from django.db.models import QuerySet

from campaigns.access import Access
from campaigns.awards import operations as awards
from campaigns.bestiary import operations as bestiary
from campaigns.encounters.reading import list_encounters
from campaigns.expeditions import fights_under_way, running_sessions
from campaigns.home.clock import clock_periods
from campaigns.missions import loot
from campaigns.missions import operations as missions
from campaigns.missions.plans import plan_of
from campaigns.missions.proposals import list_proposals
from campaigns.missions.times import read_times
from campaigns.models import Award, Encounter, Mission
from campaigns.pages import A_PAGE, Context, PageQuery, frame, numbered
from campaigns.posts.pages import BESIDE_ITS_SUBJECT, thread_on_page
from campaigns.queries import MemberQuery
from campaigns.shapes import by_name
from campaigns.visibility import visible_missions
from campaigns.world.backlinks import linked_from
from campaigns.world_maps.reading import pinned_on
from questhall.databases.compiled_queries import ID, CompiledQuery
from questhall.http.patches import Patch
from rules.collation import sort_key
from sheets.models import Seat

MOST_ENEMIES = 40
OVER = (Mission.Status.COMPLETED, Mission.Status.FAILED)
OVER_A_PAGE = 5
_STATUSES = MemberQuery(lambda access: visible_missions(access).order_by("number").values_list("pk", "status"))
_AWARD = CompiledQuery(lambda: Award.objects.filter(mission=ID).select_related("author").order_by("-created_at")[:1])
_SESSION = MemberQuery(lambda access: running_sessions(access.campaign).filter(mission=ID))


def mission_board(access: Access, query: PageQuery) -> Context:
    """`open` is the status whose column is turned to `page`. Missions that are over are listed latest first."""
    rows = _STATUSES.all(access)
    columns = {}
    for status in Mission.Status.values:
        ids = [key for key, its_status in rows if its_status == status]
        if status in OVER:
            ids.reverse()
        size = OVER_A_PAGE if status in OVER else A_PAGE
        columns[status] = numbered(ids, query if query.open == status else PageQuery(), size)
    shown = missions.MISSIONS_BY_ID.all(access, ids=[key for column in columns.values() for key in column["rows"]])
    posters = {each.id: each for each in missions.mission_views(access, shown, with_scenes=False)}
    return frame(access) | {"columns": columns, "posters": posters, "proposals": list_proposals(access)}


def one_mission(access: Access, mission: Mission, address: Patch[Any]) -> Context:
    shown = missions.read_mission(access, mission)
    foes = {group.npc for scene in shown.scenes.values() for group in scene.foes.values()}
    enemies = sorted(bestiary.NPCS_BY_ID.all(access, ids=foes), key=lambda npc: sort_key(npc.name))[:MOST_ENEMIES]
    award = _AWARD.first(id=mission.pk)
    return frame(access) | {
        **thread_on_page(access, mission, address.typed, BESIDE_ITS_SUBJECT),
        "mission": shown,
        "backlinks": linked_from(access, mission.pk),
        "pinned_on": pinned_on(access, mission.pk),
        "times": read_times(access, mission),
        "session": _SESSION.first(access, id=mission.pk),
        "clock": clock_periods(access),
        "party": access.speaks_for,
        "enemies": bestiary.npc_views(access, enemies),
        "award": awards.award_view(award) if award else None,
        "handed_out": loot.handed_out(access, mission) if access.is_gm else {},
        "encounters": _encounters.all(access, id=mission.pk),
        "unfinished": _unfinished_fights(access, shown) if access.is_gm and access.campaign.in_encounter else [],
    }


def _unfinished_fights(access: Access, mission: missions.MissionView) -> list[Encounter]:
    """List the fights that the mission can end in the middle of: its own, and its party's that belong to no mission.

    The API has always allowed that, so the page can only warn of it.
    """
    is_over = mission.status in (Mission.Status.COMPLETED, Mission.Status.FAILED)
    going = set() if is_over else {str(each.character) for each in mission.signups if each.status == "confirmed"}
    return [
        each
        for each in fights_under_way(access.campaign)
        if each.mission_id == mission.id or (not each.mission_id and going & each.state["units"].keys())
    ]


def mission_editor(access: Access, mission: Mission, query: PageQuery) -> Context:
    """`open` is the scene being edited."""
    rival_clans = access.campaign.clans.filter(rival=True).values_list("pk", "name")
    return frame(access) | {
        "id": mission.pk,
        "version": mission.version,
        "plan": plan_of(mission),
        "paid": missions.reward_is_paid(mission),
        "npcs": bestiary.npc_names(access),
        "gms": by_name(access.campaign.seats.filter(role=Seat.Role.GM).values_list("user", "user__username")),
        "rivals": by_name(rival_clans),
        "open": query.open,
    }


@MemberQuery
def _encounters(access: Access) -> QuerySet[Any, Any]:
    rows = list_encounters(access).rows.filter(mission=ID).order_by("created_at")
    return rows.values_list("id", "name", "status", named=True)[:50]
