"""Giving and curing statuses, and what each does as a turn passes."""

from typing import Any

from rules.arithmetic import round_down
from rules.character import ActiveStatus, Until
from rules.fields import MAX_COUNT, next_order, unused_key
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
    scene: Scene,
    victim: Actor[Any] | None,
    status: Status,
    turns: int | None,
    rules: SalunaRules,
    levels: int = 1,
    until: Until | None = None,
) -> bool:
    """Give a status or a condition, and say whether it took hold. Without `until`, it counts its bearer's turns."""
    if victim and is_down(victim):
        return False
    if victim and status.key in rules.catalog.statuses:
        for ward, source in Fighter.now(victim, rules).modifiers_on("statuses"):
            scene.say(f"{ward.label.format(source.name)} keeps {status.name} off.")
            return False
    # Ruling: renewing.
    if (
        victim
        and status.ends_in
        and any(each.status == status.key and each.rounds for each in victim.statuses.values())
    ):
        scene.say(f"{status.name}'s count runs on.")
        return False
    scene.say(status.name + (f" for {counted(turns, 'turn')}." if turns else " takes hold."))
    if victim:
        # Ruling: status-turns.
        if turns and not until and scene.battlefield and scene.battlefield.state.turn == victim.id:
            until = scene.until(victim, "end")
        levels = 1 if status.grows else min(levels, status.most_levels)
        _add(victim, status, ActiveStatus(status=status.key, rounds=turns, levels=levels, until=until))
        if status.fells:
            fell(scene, victim, rules)
    return True


# Ruling: renewing.
def _add(victim: Actor[Any], status: Status, new: ActiveStatus) -> None:
    """Keep each casting that is stronger or longer than the others. The strongest is the one in force."""
    statuses = victim.statuses
    same = {key: each for key, each in statuses.items() if each.status == new.status}
    if status.grows:
        new = new.model_copy(update={"levels": max((each.levels for each in same.values()), default=1)})
    if any(_covers(each, new) and not _covers(new, each) for each in same.values()):
        return
    replaced = [key for key, each in same.items() if _covers(new, each)]
    order = same[replaced[0]].order if replaced else next_order(statuses)
    for key in replaced:
        del statuses[key]
    statuses[replaced[0] if replaced else unused_key(new.status, statuses)] = new.model_copy(update={"order": order})


def _covers(one: ActiveStatus, other: ActiveStatus) -> bool:
    """Tell whether one casting is at least as strong as another, for at least as long."""
    singers = {each.until.turn_of for each in (one, other) if each.until and each.until.edge == "start"}
    lasts = one.rounds is None or (other.rounds is not None and one.rounds >= other.rounds and len(singers) < 2)
    return lasts and one.levels >= other.levels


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
            if active.status != status.key or (active.until and active.until.under_way and scene.battlefield):
                continue
            if status.grows:
                actor.statuses[status_id] = active.model_copy(update={"levels": min(active.levels + 1, MAX_COUNT)})
            if status.ends_in and active.rounds == 1:
                sequel = rules.catalog.statuses[status.ends_in]
                give_status(scene, actor, sequel, usual_turns(sequel, rules), rules)
