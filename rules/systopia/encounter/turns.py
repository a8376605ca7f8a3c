"""What happens to a combatant as its turn in an encounter begins and ends, and as it falls.

Ruling: when-a-round-passes.
"""

from collections.abc import Sequence

from rules.modifiers import Modifiers
from rules.play.actors import Scene
from rules.play.playbook import NotNow
from rules.sheet import Sheet
from rules.stat_blocks import within_limits
from rules.systopia.actions.items import SHIELD_TP
from rules.systopia.actions.playbook import SystopiaPlaybook
from rules.systopia.catalog.types import Consumable
from rules.systopia.combat.charging import keep_charging
from rules.systopia.combat.costs import burn_gauges, pay
from rules.systopia.combat.damage import COMEBACK_PERCENT, share
from rules.systopia.combat.fighter import Fighter, forget, note
from rules.systopia.combat.movement import loosen_holds, run_in_fear, struggle
from rules.systopia.combat.statuses import apply_ongoing_effects, regain_tp, remind, roll_breaks, roll_paralysis
from rules.systopia.encounter.judgements import ask_about_loot, ask_about_specialist
from rules.systopia.sheet.evaluation import evaluate
from rules.systopia.sheet.statuses import status_sources
from rules.wording import number

WITHIN_A_TURN = ("opener", "knocked", "free_items")
UNTIL_THE_NEXT = ("free_items", "stationary", "paralysed", "hovering")
WHILE_STANDING = (*WITHIN_A_TURN, "stationary", "hovering", "charge", "shield_up")


def begin_turn(scene: Scene, playbook: SystopiaPlaybook) -> None:
    actor, fighter = scene.actor, Fighter(scene.actor, playbook.rules)
    play = fighter.character.play
    if play.turn:
        forget(actor, UNTIL_THE_NEXT)
    if fighter.notes.had_one:
        regain_tp(actor, play.round, playbook.rules)
    else:
        ask_about_specialist(scene, fighter)
        # The first turn's TP came with the battle, before any status could change it.
        if hastened := max(actor.sheet["tp_regen"], 0) - actor.sheet.pools["tp"].start:
            actor.change("tp", hastened)
    apply_ongoing_effects(actor)
    for pool in ("hp", "sp"):
        if change := actor.pools[pool] - actor.sheet.pools[pool].current:
            scene.say(f"{'Regains' if change > 0 else 'Loses'} {abs(change):,} {pool.upper()}.", numbers_of=[actor])
    is_paralysed = False
    if play.statuses:
        for status_id, active in play.statuses.items():
            if active.fresh:
                actor.statuses[status_id] = active.model_copy(update={"fresh": None})
        follow_initiative(scene, playbook)
        remind(scene, playbook.rules.catalog)
        is_paralysed = roll_paralysis(scene)
    # The last turn's Paralysis is over, though the notes don't show that yet.
    fighter.notes = fighter.notes.model_copy(update={"paralysed": is_paralysed}) if play.statuses else fighter.notes
    if not fighter.refusal():
        struggle(scene, fighter)
        if fighter.notes.charge:
            burn_gauges(scene, keep_charging(scene, fighter))


def end_turn(scene: Scene, playbook: SystopiaPlaybook) -> None:
    actor, fighter = scene.actor, Fighter(scene.actor, playbook.rules)
    if fighter.notes.shield_up:
        _keep_shield_up(scene, fighter)
    if actor.statuses and (tp := run_in_fear(scene, fighter)):
        pay(scene, None, {"tp": tp})
    forget(actor, WITHIN_A_TURN)
    if not fighter.notes.had_one:
        note(actor, had_one=True)
    # This turn was under way when these arrived, so it isn't one of theirs.
    fresh = {key: active for key, active in fighter.character.play.statuses.items() if active.fresh}
    for key in fresh:
        del actor.statuses[key]
    playbook.count_round(scene)
    roll_breaks(scene, playbook)
    actor.statuses |= {key: active.model_copy(update={"fresh": None}) for key, active in fresh.items()}


# Ruling: keeping-a-shield-up.
def _keep_shield_up(scene: Scene, fighter: Fighter) -> None:
    shield = fighter.traits.moves.get(fighter.notes.shield_up or "")
    costs = {"sp": shield.numbers["sp"]} if shield else {}
    if shield and fighter.can_pay(costs) and not fighter.refusal():
        pay(scene, shield, costs)
        scene.say(f"Keeps {shield.title} up, for {number(costs['sp'])} SP.")
    else:
        note(scene.actor, shield_up=None)
        scene.say("The shield drops.")


# Ruling: stat-statuses.
def follow_initiative(scene: Scene, playbook: SystopiaPlaybook) -> None:
    """Move a combatant in the order as a status changes their initiative, unless a GM has typed their own."""
    actor, field = scene.actor, scene.battlefield
    noted = actor.character.play.notes.initiative
    if field is None or not (actor.statuses or noted is not None):
        return
    stat, placed = actor.sheet.stats["initiative"], field.unit(actor.id).initiative
    unchanged = actor.combatant.remembered("initiative", lambda: _initiative_without_statuses(scene, playbook))
    if placed in (unchanged, noted, stat.value):
        if placed != stat.value:
            field.change_unit(actor.id, initiative=stat.value)
        if (shifted := None if stat.value == unchanged else within_limits(stat.value)) != noted:
            note(actor, initiative=shifted)


def _initiative_without_statuses(scene: Scene, playbook: SystopiaPlaybook) -> int:
    character, sheet = scene.actor.character, scene.actor.sheet
    statuses = Modifiers(status_sources(Sheet(), character.play, playbook.rules.catalog))
    if any(key in statuses for key in ("initiative", "agility", "agility_percent")):
        play = character.play.model_copy(update={"statuses": {}})
        sheet = evaluate(character.model_copy(update={"play": play}), playbook.rules)
    return sheet["initiative"]


def fell(scene: Scene, playbook: SystopiaPlaybook) -> None:
    """React to the scene's actor having gone down or fled."""
    actor, fighter = scene.actor, Fighter(scene.actor, playbook.rules)
    forget(actor, WHILE_STANDING)
    if scene.battlefield:
        loosen_holds(scene.battlefield, actor.id, wherever=True)
    if actor.pools["hp"] > 0:
        return
    # Book: Abilities.
    if "vengeance_damage" in actor.sheet.stats and not (fighter.notes.came_back or fighter.notes.looted):
        actor.change("hp", max(share(actor.sheet["hp"], COMEBACK_PERCENT), 1))
        note(actor, came_back=True)
        scene.say("Vengeful: comes back, with a tenth of their HP.")
    else:
        ask_about_loot(scene, fighter)


# Book: Shields.
# Book: The Items.
def pay_for_gear(scene: Scene, gear_ids: Sequence[str], playbook: SystopiaPlaybook) -> None:
    """Charge for shields and Force Fields that were switched on the Gear tab, as their actions would."""
    fighter = Fighter(scene.actor, playbook.rules)
    if reason := fighter.refusal():
        raise NotNow(reason)
    tp = 0
    for each in filter(None, map(fighter.traits.gear.get, gear_ids)):
        is_a_field = isinstance(each.item, Consumable) and each.item.absorbs
        tp += SHIELD_TP if each.kind == "shield" or is_a_field else 0
    if tp > fighter.pool("tp"):
        raise NotNow(f"TP: this takes {number(tp)}, and you have {number(fighter.pool('tp'))}.")
    if tp:
        pay(scene, None, {"tp": tp})
        scene.say(f"That takes {number(tp)} TP.")
