"""What the encounter pages show."""

from typing import Any

from django.urls import reverse

from campaigns import bestiary, party, roll_log
from campaigns.access import Access
from campaigns.awards import award_view
from campaigns.encounters import board, ending, forecasts, offers, undoing
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.turns import Aimed
from campaigns.models import Encounter
from campaigns.pages import Context, View, frame, paged
from campaigns.shapes import Patch
from questhall.http.errors import Conflict
from rules.battle.deeds import Plan
from rules.controls import controls
from rules.play.playbook import NotNow
from rules.validation import Malformed


def encounter_list(access: Access, view: View) -> Context:
    return frame(access) | paged(board.list_encounters(access), view)


def running_encounter(access: Access) -> str:
    """A sheet knows that one is running, but not which."""
    fight = frame(access)["fight"]
    return reverse("encounter", args=[fight[0]]) if fight else reverse("encounters", args=[access.campaign.pk])


def rolls(access: Access, view: View) -> Context:
    return frame(access) | paged(roll_log.list_rolls(access), view)


def one_encounter(access: Access, encounter: Encounter, address: Patch[Any]) -> Context:
    """The address holds `as` (who acts), `group` and `do` (with what), and its answers.

    A GM's may hold `open` (whom they edit) and `forecast`.
    """
    opened = OpenEncounter.of(access, encounter)
    shown, asked = board.board(opened), dict(address.typed)
    log = roll_log.visible_rolls(access).filter(steps__encounter=encounter)
    context = frame(access) | {
        "encounter": shown,
        "asked": asked,
        "log": roll_log.listing(log).part(0, 12),
        "award": award_view(encounter.award) if encounter.award else None,
        "actor": None,
    }
    mine = [each for each in shown.combatants if each.yours or access.is_gm]
    actor = next((each for key in (asked.get("as"), shown.turn) for each in mine if each.id == key), None)
    if shown.status == "running" and (actor := actor or (None if access.is_gm else next(iter(mine), None))):
        context |= {"actor": actor, **_choices(opened, actor.id, asked)}
    return context | (_for_the_gm(opened, asked.get("open", "")) if access.is_gm else {})


def forecast(access: Access, encounter: Encounter, asked: forecasts.Batch) -> Context:
    try:
        return {"forecast": forecasts.read_forecast(access, encounter, asked)}
    except Conflict as reason:
        return {"forecast": None, "reason": reason.message}


def _choices(opened: OpenEncounter, unit: str, asked: dict[str, str]) -> Context:
    actions = offers.actions_of(opened, unit)
    groups = sorted(dict.fromkeys(action.group for action in actions), key=lambda group: group == offers.OTHER)
    group = asked["group"] if asked.get("group") in groups else next(iter(groups), "")
    listed = [action for action in actions if action.group == group]
    chosen = next((action for action in listed if action.key == asked.get("do")), None)
    if "do" not in asked:
        chosen = next((action for action in listed if not action.unavailable), None)
    context = {
        "groups": groups,
        "group": group,
        "actions": listed,
        "moves": offers.reachable(opened, unit),
        "aimed": None,
        "fault": "",
    }
    if chosen:
        keys = {f"{'choices' if ask.choices else 'numbers'}.{ask.key}" for ask in (*chosen.asks, *chosen.overrides)}
        # Each try drops more of the address, which may be left over from another combatant.
        for answers in ({name: asked[name] for name in keys & asked.keys()}, {}):
            try:
                intent = Patch[Aimed]({"action": chosen.key}, answers).onto(Aimed).checked(opened, unit)
                return context | {"aimed": offers.aimed(opened, Plan.of(opened.battle, unit, intent, []))}
            except (Malformed, NotNow) as fault:
                context["fault"] = str(fault)
    return context


def _for_the_gm(opened: OpenEncounter, editing: str) -> Context:
    access, copy = opened.access, opened.npcs.get(editing)
    fields = controls(bestiary.block_model(access, copy.kind), copy.block, access.ruleset, "block.") if copy else []
    ended = access.campaign.encounters.filter(status=Encounter.Status.ENDED)
    return {
        "npcs": {npc.pk: str(npc) for npc in access.campaign.npcs.select_related("character").order_by("name")},
        "benched": [each for each in party.list_party(access) if str(each.id) not in opened.battle.members],
        "earlier": dict(ended.order_by("-created_at").values_list("pk", "name")[:20]),
        "steps": undoing.list_steps(access, opened.row).part(0, 30),
        "spoils": ending.spoils_of(opened),
        "no_forecast": forecasts.no_forecast(opened),
        "matchup": forecasts.matchup_of(opened).digest,
        "has_tactic": opened.battle.rules.has_forecast,
        "block_controls": fields,
    }
