"""The start of a turn, what binds it, and what changing gear takes from it."""

from collections.abc import Sequence

from rules.battle.actions import lacking
from rules.battle.battle_rules import AnyCombatant, Redirection
from rules.battle.battlefield import Battlefield
from rules.play.actors import Scene
from rules.play.playbook import NotNow
from rules.play.rolling import Dice
from rules.soluna.actions.turns import battlefield_of
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.grapples import captive_of, settle_grapples
from rules.soluna.combat.rounds import apply_ongoing_effects
from rules.soluna.house_rules import SolunaRules

# Ruling: a-turn.
ACTS = {"main": 1, "move": 1}
LIMITS_NOTE = (
    "By default, a turn has one main action and one move, and reach counts. A GM can enforce this in the house rules."
)


def begin_turn(scene: Scene, rules: SolunaRules) -> None:
    if rules.house.enforcement("limited_turns") is None and _opens_the_fight(scene):
        scene.say(LIMITS_NOTE)
    apply_ongoing_effects(scene, rules)
    settle_grapples(scene, rules)
    if captive_of(scene.actor):
        scene.say("Grapple again this turn, or the hold is lost.")


def _opens_the_fight(scene: Scene) -> bool:
    state = battlefield_of(scene).state
    return state.round == 1 and not any(unit.last_turn for key, unit in state.units.items() if key != scene.actor.id)


# Ruling: statuses.
def go_astray(
    combatant: AnyCombatant, targets: Sequence[str], battlefield: Battlefield, dice: Dice, rules: SolunaRules
) -> Redirection | None:
    """Send a confused attack at the nearest in sight, friend or foe. A die chooses between the equally near."""
    statuses = Fighter.of(combatant, rules).statuses
    status = next(
        (each for key, each in rules.catalog.statuses.items() if key in statuses and each.strikes_nearest), None
    )
    others = battlefield.around(combatant.id, battlefield.length)
    if status is None or not others or captive_of(combatant):
        return None
    least = battlefield.distance(combatant.id, others[0])
    if any(battlefield.distance(combatant.id, key) < least for key in targets):
        return None
    nearest = [key for key in others if battlefield.distance(combatant.id, key) == least]
    victim = nearest[dice.total(1, len(nearest), "Whom") - 1] if len(nearest) > 1 else nearest[0]
    if victim in targets and not dice.rolls:
        return None
    return Redirection([victim], f"{status.name}: it goes at {battlefield.unit(victim).name}.")


# Book: Deft.
def pay_for_equipping(scene: Scene, gear_ids: Sequence[str], rules: SolunaRules) -> None:
    """Putting something down is free. Taking it out is a main action, or a move from a slot."""
    actor, battlefield = scene.actor, scene.battlefield
    taken_out = {key: actor.gear[key] for key in gear_ids if key in actor.gear and actor.gear[key].equipped}
    if battlefield is None or not taken_out:
        return
    if any(getattr(entry, "dropped_at", None) is not None for entry in taken_out.values()):
        raise NotNow("It is on the ground. Pick it up on the encounter's page.")
    stowed = {key: entry.model_copy(update={"equipped": False}) for key, entry in taken_out.items()}
    before = Fighter.made(actor.character.model_copy(update={"gear": actor.gear | stowed}), actor.sheet, rules)
    if not before.can_act(actor):
        raise NotNow("You are in no state to change your gear.")
    if rules.house.enforces_turns:
        unit, from_slots = battlefield.unit(actor.id), len(before.at_hand & taken_out.keys())
        costs = {"move": from_slots, "main": len(taken_out) - from_slots}
        if reason := lacking(unit, costs):
            raise NotNow(reason)
        battlefield.change_unit(actor.id, acts={key: left - costs.get(key, 0) for key, left in unit.acts.items()})
