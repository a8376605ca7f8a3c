"""Giving and curing statuses, and what each does as a turn passes."""

from typing import Any

from rules.arithmetic import round_down
from rules.fields import MAX_COUNT
from rules.play.actors import Actor, Scene
from rules.saluna.catalog.effects import Effect, Status
from rules.saluna.catalog.types import SalunaCatalog
from rules.saluna.combat.damage import fell, hurt
from rules.saluna.combat.fighter import Fighter, end_statuses, is_down, statuses_on
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import HEALTH
from rules.wording import counted, number


def usual_turns(status: Status, rules: SalunaRules) -> int | None:
    return rules.house.status_turns if status.lasts == "turns" else None


def give_status(
    scene: Scene, victim: Actor[Any] | None, status: Status, turns: int | None, rules: SalunaRules, levels: int = 1
) -> bool:
    """Give a status or a condition, and say whether it took hold."""
    if victim and status.key in rules.catalog.statuses:
        for ward, source in Fighter.now(victim, rules).modifiers_on("statuses"):
            scene.say(f"{ward.label.format(source.name)} keeps {status.name} off.")
            return False
    if victim and any(each.status == status.key and each.rounds is None for each in victim.statuses.values()):
        # Renewing it mustn't put a time on one that had none, such as an NPC's constant Berserk.
        turns = None
    scene.say(status.name + (f" for {counted(turns, 'turn')}." if turns else " takes hold."))
    if victim:
        victim.add_status(status.key, turns, 1 if status.grows else min(levels, status.most_levels))
        if status.fells:
            fell(scene, victim, rules)
    return True


# Ruling: cures.
def apply_cure(scene: Scene, patient: Actor[Any], effect: Effect, catalog: SalunaCatalog) -> None:
    def ends(status: Status) -> bool:
        cured = effect.cures == "all" or (effect.cures == "bad" and not status.good)
        named = status.key in effect.removes or (effect.revives and status.fells)
        return named or (cured and status.key in catalog.statuses)

    end_statuses(scene, patient, catalog, ends)


# Book: Status Effects.
# Ruling: shares-of-health.
def apply_ongoing_effects(scene: Scene, rules: SalunaRules) -> None:
    """Apply Poison, Burn and Regen."""
    actor = scene.actor
    for status in statuses_on(actor, rules):
        if is_down(actor):
            return
        if status.loses_each_turn:
            lost = hurt(scene, actor, round_down(status.loses_each_turn * actor.pools[HEALTH]), rules)
            scene.say(f"{status.name} takes {number(lost)}.")
        if dice := status.heals_each_turn:
            healed = actor.change(HEALTH, scene.dice.total(dice.count, dice.sides, status.name))
            scene.say(f"{status.name} restores {number(healed)}.")


# Ruling: status-turns.
def worsen_statuses(scene: Scene, rules: SalunaRules) -> None:
    """Deepen Gravity and run Doom out. It comes before the turns are counted down."""
    actor = scene.actor
    for status in statuses_on(actor, rules):
        if is_down(actor):
            return
        for status_id, active in list(actor.statuses.items()):
            if active.status == status.key and status.grows:
                actor.statuses[status_id] = active.model_copy(update={"levels": min(active.levels + 1, MAX_COUNT)})
            if active.status == status.key and status.ends_in and active.rounds == 1:
                sequel = rules.catalog.statuses[status.ends_in]
                give_status(scene, actor, sequel, usual_turns(sequel, rules), rules)
