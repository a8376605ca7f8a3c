"""A book's own NPCs, clans and missions, from its game's `starter.toml`."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from campaigns.access import Access
from campaigns.bestiary.operations import NewNpc, create_npc
from campaigns.clans.operations import NewClan, Recruit, create_clan, join_clan
from campaigns.missions.operations import create_mission
from campaigns.missions.plans import MissionPlan
from campaigns.models import Clan
from campaigns.shapes import View
from questhall.http.errors import Conflict
from rules.space.layouts import drawn
from rules.validation import parse


class StarterContent(View):
    npcs: list[UUID]
    clans: list[UUID]
    missions: list[UUID]


def add_starter(access: Access) -> StarterContent:
    """Add the book's own NPCs, clans and missions, all hidden from players."""
    campaign, starter = access.campaign, access.game.starter
    if starter is None:
        raise Conflict(f"{access.game.name}'s book has no missions or NPCs.")
    if campaign.has_starter:
        raise Conflict("The starter content has been added already.")
    npcs = {key: create_npc(access, parse(NewNpc, fields)).id for key, fields in starter["npcs"].items()}
    clans = [_add_clan(access, fields, npcs) for fields in starter["clans"]]
    missions = []
    for fields in starter["missions"]:
        taken = campaign.missions.filter(number=fields["number"]).exists()
        plan = _with_ids(fields, npcs) | {"status": "draft"} | ({"number": None} if taken else {})
        for scene in plan.get("scenes", {}).values():
            if "map" in scene:
                scene["board"] = drawn(scene.pop("map"))
        missions.append(create_mission(access, parse(MissionPlan, plan)).id)
    campaign.has_starter = True
    # Not a new version of the campaign, which would tell the players.
    campaign.save(update_fields=["has_starter"])
    return StarterContent(npcs=list(npcs.values()), clans=clans, missions=missions)


def _add_clan(access: Access, fields: Mapping[str, Any], npcs: Mapping[str, UUID]) -> UUID:
    """Add one of the book's clans, led by the first of its `members`."""
    details = {name: value for name, value in fields.items() if name != "members"}
    clan = Clan.objects.get(pk=create_clan(access, parse(NewClan, details | {"rival": True, "revealed": False})).id)
    for key in fields["members"]:
        join_clan(access, clan, Recruit(member=npcs[key]))
    return clan.pk


def _with_ids(fields: Any, npcs: Mapping[str, UUID]) -> Any:
    if not isinstance(fields, dict):
        return fields
    return {name: npcs[value] if name == "npc" else _with_ids(value, npcs) for name, value in fields.items()}
