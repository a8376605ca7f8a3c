"""The mission roster: writing missions, and what each role sees of them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.db.models import Max
from django.urls import reverse
from pydantic import Field

from campaigns.access import Access
from campaigns.awards.rewards import Goods
from campaigns.bin.operations import bin_removed_entries
from campaigns.expeditions import gm_ids
from campaigns.maps.pictures import has_its_picture
from campaigns.missions.plans import COLUMNS, Group, MissionPlan, MissionReward, OfferedTime, Scene, plan_of
from campaigns.missions.rosters import Place, rosters_of, settle
from campaigns.models import Mission
from campaigns.queries import MemberQuery
from campaigns.saving import changing, check_room, delete
from campaigns.shapes import GmOnly, View
from campaigns.versions import VersionedPatch
from campaigns.visibility import visible_clans, visible_missions, visible_npcs
from campaigns.webhooks import causes
from questhall.databases.compiled_queries import IDS
from questhall.http.errors import Conflict
from questhall.http.paging import Listing
from questhall.http.patches import Patch
from rules.documents import with_values
from rules.fields import MAX_NUMBER, in_order
from rules.space.board import Board
from rules.validation import Malformed, parse
from sheets.characters.storing import check_size
from sheets.models import Seat
from sheets.news import announce

MAX_MISSIONS = 2000
OPENED = "is open for sign-ups."
MAX_MAPS_KB = 512
"""For all of a mission's boards, without their pictures. It keeps a mission within one entry of an archive."""
Names = Mapping[UUID, str]

MISSIONS_BY_ID = MemberQuery(lambda access: visible_missions(access).filter(pk__in=IDS).order_by("number"))
_NPCS = MemberQuery(lambda access: visible_npcs(access).values_list("pk", "name", "character__name"))
_CLANS = MemberQuery(lambda access: visible_clans(access).values_list("pk", "name"))
_GMS = MemberQuery(lambda access: access.campaign.seats.filter(role=Seat.Role.GM).values_list("user", "user__username"))


class GroupView(View):
    npc: UUID
    name: str
    count: str


class LootView(View):
    item: str | None
    name: str
    count: str


class SceneView(View):
    name: str
    text: str
    gm_notes: GmOnly
    revealed: bool
    order: int
    foes: dict[str, GroupView]
    allies: dict[str, GroupView]
    loot: dict[str, LootView]
    board: Annotated[Board | None, Field(exclude_if=lambda value: value is None)] = None
    """Only GMs get it, and only if the scene has a map."""


class MissionView(View):
    id: UUID
    campaign: UUID
    version: int
    number: int
    name: str
    status: str
    giver: str
    level: int
    capacity: int | None
    starts_at: datetime | None
    times: dict[str, OfferedTime]
    waitlist: str
    gm: UUID | None
    gm_name: str
    reward: MissionReward
    reward_in_words: list[str]
    briefing: str
    dossier: str
    gm_notes: GmOnly
    scenes: dict[str, SceneView]
    """Players get only the revealed ones, and in those only revealed NPCs."""
    rival: UUID | None
    rival_name: str
    rival_won: bool
    signups: list[Place]


def list_missions(access: Access) -> Listing[MissionView]:
    """List the missions, by number."""
    return Listing(visible_missions(access), "number", lambda missions: mission_views(access, missions))


def create_mission(access: Access, plan: MissionPlan) -> MissionView:
    """Add a mission, open for sign-ups unless it is a draft."""
    check_room(access.campaign.missions.all(), "missions", MAX_MISSIONS)
    _check_npcs(access, plan, set())
    _check_pictures(access, plan, {})
    return _write(access, Mission(campaign=access.campaign, status=Mission.Status.DRAFT, number=0), plan)


def copy_mission(access: Access, mission: Mission) -> MissionView:
    """Copy a mission as a draft, without its roster, its times or what has been revealed and handed out."""
    document = plan_of(mission).model_dump(
        mode="json", exclude={"number", "starts_at", "times", "gm"}, exclude_none=True
    )
    for scene in document["scenes"].values():
        scene["revealed"] = False
        for loot in scene["loot"].values():
            loot.pop("award", None)
    check_room(access.campaign.missions.all(), "missions", MAX_MISSIONS)
    plan = parse(MissionPlan, document | {"status": "draft"})
    return _write(access, Mission(campaign=access.campaign, status=Mission.Status.DRAFT, number=0), plan)


def read_mission(access: Access, mission: Mission) -> MissionView:
    """Read a mission."""
    return mission_views(access, [mission])[0]


def change_mission(access: Access, mission: Mission, patch: VersionedPatch[MissionPlan]) -> MissionView:
    """Change a mission, with a merge patch."""
    before, plan = plan_of(mission), patch.merged(mission, MissionPlan, lambda row: plan_of(row).document())
    _check_npcs(access, plan, _placed(before))
    _check_pictures(access, plan, before.scenes)
    _check_record_stands(access, mission, before, plan)
    bin_removed_entries(mission, before, plan)
    return _write(access, mission, plan)


def set_scene_board(access: Access, mission: Mission, key: str, board: Board) -> MissionView:
    plan = plan_of(mission)
    if key not in plan.scenes:
        raise Malformed({"scene": "That mission has no such scene."})
    scenes = plan.scenes | {key: plan.scenes[key].model_copy(update={"board": board})}
    return _write(access, mission, plan.model_copy(update={"scenes": scenes}))


def put_back(access: Access, mission: Mission, patch: Patch[MissionPlan]) -> None:
    """Add a scene or a line from the bin. Like any scene, it may name NPCs that have been deleted since."""
    before = plan_of(mission)
    plan = patch.onto(MissionPlan, before.document())
    _check_record_stands(access, mission, before, plan)
    _write(access, mission, plan)


def delete_mission(access: Access, mission: Mission) -> None:
    """Put a mission that isn't over in the bin."""
    if mission.is_over:
        raise Conflict("This mission is part of the record. Void it first.")
    delete(mission)


def mission_views(access: Access, missions: Sequence[Mission], *, with_scenes: bool = True) -> list[MissionView]:
    """A poster or a line of the chronicle shows no scene, and is much quicker to make without them."""
    names = {npc_id: built or name for npc_id, name, built in _NPCS.all(access)} if with_scenes else {}
    if any(mission.rival_id for mission in missions):
        names |= dict(_CLANS.all(access))
    if any("gm" in mission.plan for mission in missions):
        names |= dict(_GMS.all(access))
    rosters = rosters_of(access, missions)
    return [_view(access, each, plan_of(each, with_scenes=with_scenes), names, rosters[each.pk]) for each in missions]


def next_number(access: Access) -> int:
    highest: int = access.campaign.missions.aggregate(highest=Max("number"))["highest"] or 0
    if highest >= MAX_NUMBER:
        raise Malformed({"number": "The numbers have run out. Give this mission a free one."})
    return highest + 1


def reward_is_paid(mission: Mission) -> bool:
    return mission.status == Mission.Status.COMPLETED or mission.rival_won


def check_maps_size(plan: MissionPlan) -> None:
    check_size({key: scene.board for key, scene in plan.scenes.items()}, "A mission's maps together", MAX_MAPS_KB)


def announce_mission(mission: Mission, news: str) -> None:
    announce(mission.campaign_id, f"Mission {mission} {news}", reverse("mission", args=[mission.pk]))
    # A webhook hears of an opening from the mission's own notice.
    if news != OPENED:
        causes.mission_announced(mission, news)


def _write(access: Access, mission: Mission, plan: MissionPlan) -> MissionView:
    status_before, others = mission.status, access.campaign.missions.exclude(pk=mission.pk)
    if plan.status != status_before and (mission.is_over or plan.status in ("completed", "failed")):
        raise Conflict("A mission ends through complete/ or fail/, and is reopened through void/.", field="status")
    if plan.number and others.filter(number=plan.number).exists():
        raise Conflict(f"There is a mission {plan.number} already.", field="number")
    _check_references(access, plan)
    if plan.gm and str(plan.gm) != (mission.plan or {}).get("gm") and plan.gm not in gm_ids(access.campaign.pk):
        raise Malformed({"gm": "They aren't one of this campaign's GMs."})
    if plan.gm is None and plan.status == "under_way" and status_before != plan.status:
        plan = plan.model_copy(update={"gm": access.user.pk})
    if mission.version:
        settle(mission)
    with changing(mission):
        mission.number = plan.number or mission.number or next_number(access)
        mission.status, mission.starts_at, mission.rival_id = plan.status, plan.starts_at, plan.rival
        mission.plan = plan.model_dump(mode="json", exclude=COLUMNS, exclude_none=True)
        check_size(with_values(mission.plan, ((("scenes", key, "board"), None) for key in plan.scenes)), "A mission")
        check_maps_size(plan)
    settle(mission)
    if plan.status != status_before and plan.status != "draft":
        announce_mission(mission, OPENED if plan.status == "open" else "is under way.")
    return read_mission(access, mission)


def _check_pictures(access: Access, plan: MissionPlan, before: Mapping[str, Scene]) -> None:
    for key, scene in plan.scenes.items():
        is_new = key not in before or scene.board != before[key].board
        if scene.board and is_new and not has_its_picture(access.campaign.pk, scene.board):
            raise Malformed({f"scenes.{key}.board.picture.digest": "This campaign has no such picture."})


def _check_record_stands(access: Access, mission: Mission, before: MissionPlan, plan: MissionPlan) -> None:
    """What a mission shows must go on matching what was paid, and what the clans' records say."""
    if reward_is_paid(mission) and plan.reward != before.reward:
        raise Conflict("This reward has been paid. Void the outcome first, to change it.", field="reward")
    if mission.is_over and plan.rival != before.rival:
        raise Conflict("This mission is in the clans' records. Void the outcome first.", field="rival")
    changed = {
        was.award: f"scenes.{key}.loot.{line}"
        for key in before.scenes.keys() & plan.scenes.keys()
        for line, was in before.scenes[key].loot.items()
        if was.award and (now := plan.scenes[key].loot.get(line)) and now.model_copy(update={"order": was.order}) != was
    }
    if changed and (award := access.campaign.awards.filter(pk__in=changed, reversed_at=None).first()):
        raise Conflict("That loot has been handed out. Add another line for more.", field=changed[award.pk])


def _check_references(access: Access, plan: MissionPlan) -> None:
    if plan.rival and not access.campaign.clans.filter(pk=plan.rival, rival=True).exists():
        raise Malformed({"rival": "This campaign has no such rival clan."})
    goods: dict[str, Goods] = {f"reward.items.{key}": item for key, item in plan.reward.items.items()}
    for key, scene in plan.scenes.items():
        goods |= {f"scenes.{key}.loot.{loot_id}": loot for loot_id, loot in scene.loot.items()}
    for path, each in goods.items():
        if each.item and each.item not in access.ruleset.items:
            raise Malformed({f"{path}.item": f"There is no item “{each.item}”."})


def _check_npcs(access: Access, plan: MissionPlan, placed_before: set[UUID | None]) -> None:
    """Refuse newly placed NPCs that aren't in the bestiary. One deleted after it was placed may stay."""
    known = {None, *access.campaign.npcs.values_list("pk", flat=True), *placed_before}
    for key, scene in plan.scenes.items():
        for side in ("foes", "allies"):
            for group_id, group in getattr(scene, side).items():
                if group.npc not in known:
                    raise Malformed({f"scenes.{key}.{side}.{group_id}.npc": "The bestiary has no such NPC."})


def _placed(plan: MissionPlan) -> set[UUID | None]:
    return {group.npc for scene in plan.scenes.values() for group in (*scene.foes.values(), *scene.allies.values())}


def _view(access: Access, mission: Mission, plan: MissionPlan, names: Names, roster: list[Place]) -> MissionView:
    rival = plan.rival if plan.rival in names else None
    scenes = {
        key: _scene_view(access, scene, names) for key, scene in in_order(plan.scenes) if scene.revealed or access.is_gm
    }
    return MissionView.model_validate(
        vars(plan)
        | {
            "id": mission.pk,
            "campaign": mission.campaign_id,
            "version": mission.version_seen(by_gm=access.is_gm),
            "reward_in_words": plan.reward.in_words(access) + [plan.reward.text] * bool(plan.reward.text),
            "gm_notes": plan.gm_notes if access.is_gm else None,
            "scenes": scenes,
            "gm": plan.gm if plan.gm in names else None,
            "gm_name": names.get(plan.gm, "") if plan.gm else "",
            "rival": rival,
            "rival_name": names[rival] if rival else "",
            "rival_won": mission.rival_won and rival is not None,
            "signups": roster,
        }
    )


def _scene_view(access: Access, scene: Scene, names: Names) -> SceneView:
    def groups(side: Mapping[str, Group]) -> dict[str, GroupView]:
        placed = ((key, group.npc, group.count) for key, group in in_order(side))
        return {
            key: GroupView(npc=npc, name=names[npc], count=count) for key, npc, count in placed if npc and npc in names
        }

    loot = {
        key: LootView(item=each.item, name=title, count=each.count)
        for key, each in in_order(scene.loot)
        if (title := each.title(access))
    }
    secrets = {} if access.is_gm else {"gm_notes": None, "board": None}
    return SceneView.model_validate(
        vars(scene) | secrets | {"foes": groups(scene.foes), "allies": groups(scene.allies), "loot": loot}
    )
