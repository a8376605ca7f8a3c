"""What the encounter pages show."""

from dataclasses import replace
from functools import reduce
from typing import Any

from django.urls import reverse

from campaigns.access import Access, as_any_player
from campaigns.awards.operations import award_view
from campaigns.bestiary import operations as bestiary
from campaigns.encounters import balancing, drawing, ending, forecasts, offers, reading, targeting
from campaigns.encounters.building import usual_party
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.outlines import outline
from campaigns.encounters.shapes import CombatantView, EncounterView
from campaigns.encounters.turns import Aimed
from campaigns.maps.pages import map_card
from campaigns.models import Encounter, Step
from campaigns.pages import Context, PageQuery, frame, paged
from campaigns.posts.pages import thread_on_page
from campaigns.rolls import operations as rolls
from campaigns.shapes import by_name
from questhall.databases.compiled_queries import ID, CompiledQuery
from questhall.http.errors import Conflict
from questhall.http.patches import Patch
from rules.battle.actions import Plan
from rules.battle.laying import can_reach_door
from rules.controls import controls
from rules.play.playbook import NotNow
from rules.space.squares import square_name, square_of
from rules.validation import Malformed
from sheets.characters.tables import party_at

STORY_SHOWN = 15
NEAREST_WITH_ODDS = 10
NOTHING_CHOSEN: Context = dict.fromkeys(
    ("actor", "aimed", "ticked", "move_to", "has_area", "area", "bands", "bearings", "against", "options", "is_shared")
)
_ENDED = CompiledQuery(
    lambda: (
        Encounter.objects.filter(campaign=ID, status=Encounter.Status.ENDED).only("name").order_by("-created_at")[:20]
    )
)
_STEPS = CompiledQuery(
    lambda: Step.objects.filter(encounter=ID, undone=False).only("number", "summary").order_by("-number")[:30]
)


def encounter_list(access: Access, query: PageQuery) -> Context:
    choice = {"party": access.party, "usual": usual_party(access, None)} if access.is_gm else {}
    return frame(access) | paged(reading.list_encounters(access), query) | choice


def running_encounter(access: Access) -> str:
    """Send the visitor to a running encounter: their own, if they are in one."""
    fights = frame(access)["fights"]
    return reverse("encounter", args=[fights[0].pk]) if fights else reverse("encounters", args=[access.campaign.pk])


def one_encounter(access: Access, encounter: Encounter, address: Patch[Any]) -> Context:
    """The address holds `as` (who acts), `group` and `do` (with what), its answers, and the `targets` ticked.

    On a board it may hold `against` (whom they tapped), and `move_to` (where they would act from).
    A GM's may hold `open` (whom they edit), `forecast`, and the `npc` and `chance` to balance it by.
    """
    opened = OpenEncounter.of(access, encounter)
    shown, asked = reading.encounter_view(opened), dict(address.typed)
    context = frame(access) | {
        **_in_view(opened, shown),
        "asked": asked,
        **thread_on_page(access, encounter, address.typed, STORY_SHOWN),
        "award": award_view(encounter.award) if encounter.award and not encounter.award.reversed_at else None,
    }
    mine = [each for each in shown.combatants if each.yours or access.is_gm]
    defending = [each.combatant for each in shown.declared.waiting] if shown.declared and not access.is_gm else []
    actor = next((each for key in (asked.get("as"), shown.turn, *defending) for each in mine if each.id == key), None)
    if shown.status == "running" and (actor := actor or (None if access.is_gm else next(iter(mine), None))):
        context |= {"actor": actor, **_choices(opened, actor.id, asked)}
        context |= _on_the_board(opened, actor, asked.get("against", ""), context) if shown.board else {}
    return context | (_for_the_gm(opened, asked.get("open", "")) if access.is_gm else {})


def shared_screen(access: Access, encounter: Encounter) -> Context:
    """Whoever opens it, it shows what a player with no character would see."""
    onlooker = as_any_player(access.campaign)
    context = {"access": onlooker, "campaign": {"id": access.campaign.pk}, "game": access.game, "encounter": None}
    if encounter.is_secret:
        return context
    opened = OpenEncounter.of(onlooker, encounter)
    return context | _in_view(opened, reading.encounter_view(opened)) | {"is_shared": True}


def forecast(access: Access, encounter: Encounter, asked: forecasts.Batch) -> Context:
    try:
        return {"forecast": forecasts.read_forecast(access, encounter, asked)}
    except Conflict as reason:
        return {"forecast": None, "reason": reason.message}


def balance(access: Access, encounter: Encounter, address: Patch[Any]) -> Context:
    """A mistyped chance is answered in the card, as its form doesn't go through the API."""
    try:
        asked = address.onto(balancing.BalanceBatch)
        found = balancing.read_balance(access, encounter, asked)
    except Conflict as reason:
        return {"balance": None, "reason": reason.message}
    except Malformed as fault:
        return {"balance": None, "reason": str(fault).capitalize()}
    return frame(access) | {"balance": found, "wanted": asked.chance, "route": f"encounters/{encounter.pk}/"}


def _in_view(opened: OpenEncounter, shown: EncounterView) -> Context:
    log = rolls.latest_in_encounter(opened.access, opened.row.pk, 1)
    return NOTHING_CHOSEN | {
        "encounter": shown,
        "log": log,
        "drawing": drawing.draw(shown, log[0].report.title if log and not log[0].undone else ""),
        "name_at": drawing.name_at,
        "square_name": square_name,
        "square_of": square_of,
        "rules": opened.battle.rules,
    }


def _on_the_board(opened: OpenEncounter, actor: CombatantView, against: str, context: Context) -> Context:
    battle, board, aimed = opened.battle, context["encounter"].board, context["aimed"]
    bearings, moves = targeting.bearings(opened, actor.id), context["moves"]
    others = {each.id: each for each in context["encounter"].combatants if each.id in bearings}
    assert actor.at
    return {
        "bands": drawing.bands(moves, actor.at, board.width),
        "area": outline(map(tuple, aimed.area)) if aimed else "",
        "bearings": bearings,
        "against": others.get(against),
        "options": targeting.options_against(opened, actor.id, against, moves) if against in others else [],
        "near_doors": [key for key, door in board.doors.items() if can_reach_door(battle, actor.id, door)],
    }


def _choices(opened: OpenEncounter, unit: str, asked: dict[str, str]) -> Context:
    groups, group, listed = offers.one_group(opened, unit, asked.get("group", ""))
    chosen = next((action for action in listed if action.key == asked.get("do")), None)
    if not asked.keys() & {"do", "against"}:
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
        ticked = [key for key in asked.get("targets", "").split(",") if opened.sees(key)]
        keys = {
            f"{'choices' if prompt.choices else 'numbers'}.{prompt.key}" for prompt in (*chosen.asks, *chosen.overrides)
        }
        keys.add("move_to")
        # Each try drops more of the address, which may be left over from another combatant.
        for answers in ({name: asked[name] for name in keys & asked.keys()}, {}):
            try:
                wish = Patch[Aimed]({"action": chosen.key}, answers).onto(Aimed)
                intent, battle = wish.checked(opened, unit), wish.battle_after_moving(opened, unit)
                plan = reduce(Plan.with_target, ticked, Plan.of(battle, unit, intent, []))
                aimed = offers.aimed(
                    replace(opened, battle=battle), plan, NEAREST_WITH_ODDS if battle.state.board else None
                )
                has_area = any(plan.with_target(each.id).area() for each in aimed.targets[:1] if battle.state.board)
                return context | {"aimed": aimed, "ticked": plan.targets, "move_to": wish.move_to, "has_area": has_area}
            except (Malformed, NotNow) as fault:
                context["fault"] = str(fault)
    return context


def _for_the_gm(opened: OpenEncounter, editing: str) -> Context:
    access, copy = opened.access, opened.npcs.get(editing)
    fields = controls(bestiary.block_model(access, copy.kind), copy.block, access.ruleset, "block.") if copy else []
    benched = party_at(access.campaign.pk).exclude(pk__in=opened.heroes).values_list("pk", "name")
    return {
        "npcs": by_name((npc, entry.name) for npc, entry in opened.bestiary.items()),
        "benched": by_name(benched),
        "earlier": {row.pk: row.name for row in _ENDED.all(id=access.campaign.pk)},
        "steps": _STEPS.all(id=opened.row.pk),
        "spoils": ending.spoils_of(opened),
        "no_forecast": forecasts.no_forecast(opened),
        "no_balance": balancing.no_balance(opened),
        "first_foe": balancing.first_foe(opened),
        "matchup": forecasts.digest_of(opened),
        "has_tactic": opened.battle.rules.has_forecast,
        "block_controls": fields,
        **map_card(opened.row),
    }
