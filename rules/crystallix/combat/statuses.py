"""Giving and curing statuses, and what each does as its bearer acts and as a round passes."""

from collections.abc import Mapping
from typing import Any

from rules.character import ActiveStatus
from rules.crystallix.catalog.effects import Cure
from rules.crystallix.catalog.formulas import values
from rules.crystallix.catalog.types import CrystallixCatalog, Status
from rules.crystallix.character import CrystallixStatus
from rules.crystallix.combat.damage import hurt, hurt_by
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.statuses import CharacterModifiers, Statuses, StatusInForce
from rules.fields import MAX_NUMBER, next_order, unused_key
from rules.modifiers import Modifiers
from rules.play.actors import Actor, Scene
from rules.sheet import Stat
from rules.stat_blocks import within_limits
from rules.wording import counted, number

# Book: Magical Modules.
LEAST_WHEN_SLOWED = {"agi": 3, "actions": 1}
POISON, RADIANCE = "poison", "radiance-of-the-soul"


def current_modifiers(actor: Actor[Any], rules: CrystallixRules) -> CharacterModifiers:
    """Gather the modifiers in force at this point of an action, which the sheet may not show yet."""
    return CharacterModifiers(Statuses.of(actor.statuses, rules.catalog), actor.gear, rules)


def give_status(
    actor: Actor[Any],
    status: Status,
    numbers: Mapping[str, int] = {},
    *,
    rounds: int | None = None,
    levels: int = 1,
    attack_id: str | None = None,
    unremovable: bool = False,
) -> None:
    """Give a status, in place of any of the same kind."""
    same = (key for key, old in actor.statuses.items() if (old.status, old.choice) == (status.key, attack_id))
    status_id = next(same, None) or unused_key(status.key, actor.statuses)
    rounds = status.rounds if rounds is None else min(rounds, MAX_NUMBER)
    actor.statuses[status_id] = given = CrystallixStatus(
        status=status.key,
        rounds=rounds,
        levels=min(levels, status.most_levels),
        choice=attack_id,
        order=next_order(actor.statuses),
        numbers={key: within_limits(numbers.get(key, usual)) for key, usual in status.numbers.items()},
        unremovable=unremovable,
    )
    if extra := Modifiers([StatusInForce(given, status).source]).value("extra_blocks"):
        # Written, not changed, as the pool may not exist until the sheet is evaluated again.
        actor.write(("play", "extra_blocks"), actor.pools.get("extra_blocks", 0) + extra)


# Ruling: buffs-on-attacks.
def give_buff(
    scene: Scene, friend: Actor[Any] | None, status: Status, numbers: Mapping[str, Stat], *, late: bool = False
) -> None:
    """A second dose of the same thing adds a level, where it has levels. A `late` one skips its first countdown."""
    if friend:
        levels = sum(active.levels for active in friend.statuses.values() if active.status == status.key)
        rounds = status.rounds and status.rounds + late
        give_status(friend, status, values(numbers), rounds=rounds, levels=levels + 1)
    figures = ", ".join(f"{stat.label} {stat}" for key, stat in numbers.items() if key in status.numbers)
    lasting = f" for {counted(status.rounds, 'round')}" if status.rounds else ""
    scene.say(f"{status.name}{lasting}{f': {figures}' if figures else ''}.")


def curable(cure: Cure, statuses: Statuses) -> list[StatusInForce]:
    named = (each for each in statuses if not cure.statuses or each.status.key in cure.statuses)
    return [each for each in named if each.is_curable]


def apply_cure(scene: Scene, patient: Actor[Any], cure: Cure, catalog: CrystallixCatalog, first: str = "") -> bool:
    """Cure what can be cured, starting with the status `first`. Return whether there was anything."""
    found = curable(cure, Statuses.of(patient.statuses, catalog))
    found = sorted(found, key=lambda each: each.status.key != first)[: cure.kinds]
    for _, status in found:
        for status_id, active in list(patient.statuses.items()):
            if active.status == status.key and cure.stacks and active.levels > cure.stacks:
                patient.statuses[status_id] = active.model_copy(update={"levels": active.levels - cure.stacks})
            elif active.status == status.key:
                del patient.statuses[status_id]
        scene.say(f"{status.name} {'eases' if patient.has_status(status.key) else 'is cured'}.")
    return bool(found)


def after_attacking(scene: Scene, user: Fighter) -> None:
    """Follow an attack or a spell. A thrown item gains nothing from these statuses, so it doesn't pay for them."""
    hurt_by(scene, scene.actor, user.modifiers.parts("damage_per_attack"))
    known = user.catalog.statuses
    scene.actor.end_statuses(lambda active: active.status in known and known[active.status].ends_on == "attacking")


def after_being_hit(scene: Scene, defender: Fighter, victim: Actor[Any]) -> None:
    ending = {each.status.key: each.status for each in defender.statuses if each.status.ends_on == "being-hit"}
    ended = {active.status for active in victim.end_statuses(lambda active: active.status in ending)}
    for key, status in ending.items():
        if key in ended:
            scene.say(f"{status.name} ends.")


def after_spending_an_action(scene: Scene, rules: CrystallixRules) -> None:
    hurt_by(scene, scene.actor, current_modifiers(scene.actor, rules).parts("damage_per_action"))


# Book: Solarian Magic.
def end_on_falling(actor: Actor[Any]) -> list[ActiveStatus]:
    return actor.end_statuses(lambda active: active.status == RADIANCE)


# Ruling: a-round.
def apply_ongoing_effects(scene: Scene, statuses: Statuses, modifiers: CharacterModifiers) -> None:
    """Apply ongoing damage, such as Corrode's and Poison's, and then ongoing healing."""
    actor = scene.actor
    hurt_by(scene, actor, modifiers.parts("damage_each_round"))
    if poison := statuses.get(POISON):
        _worsen_poison(scene, poison)
    if radiance := statuses.get(RADIANCE):
        _burn_with_radiance(scene, radiance)
    for part in modifiers.parts("healing_each_round"):
        # It doesn't raise the fallen.
        if actor.pools["hp"] and (healed := actor.change("hp", max(part.value, 0))):
            scene.say(f"{part.label} restores {number(healed)} HP.")


def begin_round(actor: Actor[Any], last_round: CharacterModifiers, most_actions: int | None) -> None:
    """Change the AGI and actions that have just been refilled."""
    if (bonus := last_round.value("next_turn_actions")) > 0:
        actions = actor.pools["actions"] + bonus
        actor.set("actions", actions if most_actions is None else min(actions, most_actions))
    if last_round.forbidden_by("next_turn"):
        actor.set("agi", 0)
        actor.set("actions", 0)


def slow_down(actor: Actor[Any], modifiers: CharacterModifiers) -> list[str]:
    """Take AGI and actions from the turn that is about to be played. Return the names of what took them."""
    causes = []
    for pool, least in LEAST_WHEN_SLOWED.items():
        parts = modifiers.parts(f"{pool}_lost")
        if (lost := sum(part.value for part in parts)) > 0:
            actor.set(pool, max(actor.pools[pool] - lost, min(least, actor.pools[pool])))
            causes += [part.label for part in parts]
    return list(dict.fromkeys(causes))


def forget_extra_blocks(actor: Actor[Any], rules: CrystallixRules) -> None:
    """Clear the pool once its status has ended, or the next Defend or Ward that is typed in would start out spent."""
    if actor.character.play.extra_blocks is not None and "extra_blocks" not in current_modifiers(actor, rules):
        actor.write(("play", "extra_blocks"), None)


# Book: Nintendus Magic.
def _worsen_poison(scene: Scene, poison: StatusInForce) -> None:
    numbers = poison.numbers
    numbers["rounds_suffered"] += 1
    hurt(scene, scene.actor, poison.status.name, numbers["ongoing_damage"] * numbers["rounds_suffered"])
    give_status(scene.actor, poison.status, numbers, rounds=poison.active.rounds, unremovable=not poison.is_curable)


# Book: Solarian Magic.
def _burn_with_radiance(scene: Scene, radiance: StatusInForce) -> None:
    burned = scene.actor.pools["hp"] * radiance.numbers["self_damage_percent"] // 100
    hurt(scene, scene.actor, radiance.status.name, burned - radiance.numbers["self_damage_spared"])
