"""Giving and curing statuses, and what each does as its bearer acts and as a round passes."""

from collections.abc import Mapping
from typing import Any

from rules.character import ActiveStatus, Until
from rules.crystallix.catalog.effects import Cure
from rules.crystallix.catalog.formulas import values
from rules.crystallix.catalog.types import CrystallixCatalog, Status
from rules.crystallix.character import CrystallixStatus
from rules.crystallix.combat.damage import hurt, hurt_by
from rules.crystallix.combat.fighter import DELETE, Fighter
from rules.crystallix.combat.notes import note
from rules.crystallix.combat.turn_order import change_place
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.gear import first_to_drop
from rules.crystallix.sheet.statuses import DISARM, CharacterModifiers, Statuses, StatusInForce
from rules.fields import MAX_NUMBER, in_order, next_order, unused_key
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
    if actor.statuses == actor.character.play.statuses and actor.gear == actor.character.gear:
        return Fighter(actor.combatant, rules).modifiers
    return CharacterModifiers(Statuses.of(actor.statuses, rules.catalog), actor.gear, rules)


def give_status(
    actor: Actor[Any],
    status: Status,
    numbers: Mapping[str, int] = {},
    *,
    rounds: int | None = None,
    levels: int = 1,
    choice: str | None = None,
    unremovable: bool = False,
    until: Until | None = None,
    for_the_battle: bool = False,
) -> None:
    """Give a status, in place of any of the same kind. Each attack has its own of one that belongs to attacks."""
    replaced = actor.end_statuses(
        lambda old: old.status == status.key and (old.choice == choice or not status.of_an_attack)
    )
    status_id = unused_key(status.key, actor.statuses)
    rounds = status.rounds if rounds is None else min(rounds, MAX_NUMBER)
    actor.statuses[status_id] = given = CrystallixStatus(
        status=status.key,
        rounds=None if for_the_battle else rounds,
        levels=min(levels, status.most_levels),
        choice=choice,
        order=replaced[0].order if replaced else next_order(actor.statuses),
        numbers={key: within_limits(numbers.get(key, usual)) for key, usual in status.numbers.items()},
        unremovable=unremovable,
        until=until,
    )
    if status.changes("extra_blocks") and (
        extra := Modifiers([StatusInForce(given, status).source]).value("extra_blocks")
    ):
        # Written, not changed, as the pool may not exist until the sheet is evaluated again.
        actor.write(("play", "extra_blocks"), actor.pools.get("extra_blocks", 0) + extra)


# Ruling: a-round-in-an-encounter.
def timed(scene: Scene, status: Status, bearer: Actor[Any], levels: int = 1) -> Until | None:
    """Name the turn that counts a status's rounds, unless the usual rule does. The scene's actor gives it."""
    timing, field = status.timing_at(levels), scene.battlefield
    if timing in ("giver-start", "giver-end"):
        return scene.until(scene.actor, "start" if timing == "giver-start" else "end")
    is_under_way = field is not None and field.state.turn == bearer.id
    # What arrives in mid-turn, as from a parry, still spoils a whole one. Corrode would bite twice.
    if status.bad and is_under_way and not status.changes("damage_each_round"):
        return scene.until(bearer, "end")
    return None


# Book: Normal Modules.
# Ruling: repeated-statuses.
def inflict(
    scene: Scene,
    bearer: Fighter,
    victim: Actor[Any],
    status: Status,
    numbers: Mapping[str, int] = {},
    rounds: int | None = None,
    levels: int = 1,
    unremovable: bool = False,
) -> None:
    """Have the scene's actor put a harmful status on someone. A second renews the first, and eases nothing."""
    old, choice = Statuses.of(victim.statuses, bearer.catalog).get(status.key), None
    if old:
        numbers = {key: max(numbers.get(key, kept), kept, key=abs) for key, kept in old.numbers.items()}
        levels, unremovable = max(levels, old.active.levels), unremovable or (status.bad and not old.is_curable)
        choice = old.active.choice
    elif places := numbers.get("places_lost"):
        change_place(scene, victim, -places)
    if status.key == DELETE and choice is None:
        choice = draw_deleted(scene, bearer)
    if status.key == DISARM and choice is None:
        if (dropped := first_to_drop(bearer.gear)) is None:
            scene.say("They have nothing to drop.")
            return
        choice = dropped.id
        scene.say(f"{dropped.name} is knocked away.")
    until = timed(scene, status, victim, levels)
    give_status(
        victim, status, numbers, rounds=rounds, levels=levels, choice=choice, unremovable=unremovable, until=until
    )
    if scene.battlefield and status.magical:
        note(victim, enchanted_by=scene.actor.id)
    if scene.battlefield and status.forbids("moving"):
        note(victim, grabbed_by=scene.actor.id)
        note(scene.actor, has_grabbed=True)


# Book: Magical Modules.
def draw_deleted(scene: Scene, bearer: Fighter) -> str | None:
    build = bearer.character.build
    abilities = [(attack.id, attack.title) for attack in bearer.attacks]
    abilities += [(key, spell.name) for key, spell in bearer.catalog.spells.items() if key in build.spells]
    abilities += [(key, quirk.name or "A quirk") for key, quirk in in_order(build.quirks)]
    if not abilities:
        return None
    key, name = abilities[scene.dice.total(1, len(abilities), "Delete") - 1 if len(abilities) > 1 else 0]
    scene.say(f"Delete takes {name}.")
    return key


# Ruling: buffs-on-attacks.
def give_buff(scene: Scene, friend: Actor[Any] | None, status: Status, numbers: Mapping[str, Stat]) -> None:
    """A second dose of the same thing adds a level, where it has levels."""
    if friend:
        strengths = {**status.numbers, **values(numbers)}
        levels = sum(active.levels for active in friend.statuses.values() if active.status == status.key)
        give_status(friend, status, strengths, levels=levels + 1, until=timed(scene, status, friend))
    figures = ", ".join(f"{stat.label} {stat}" for key, stat in numbers.items() if key in status.numbers)
    said = status.name + (f" for {counted(status.rounds, 'round')}" if status.rounds else "")
    scene.say(f"{said}: {figures}." if figures else f"{said}.", numbers_of=[scene.actor], otherwise=f"{said}.")
    if friend and not levels:
        change_place(scene, friend, strengths.get("turn_order", 0))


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


def after_attacking(scene: Scene, user: Fighter, *, deals_damage: bool, was_rolled: bool = True) -> None:
    if deals_damage:
        hurt_by(scene, scene.actor, user.modifiers.parts("damage_per_attack"))
    use_up_buffs(scene.actor, user, on_damage=deals_damage, on_the_roll=was_rolled)


def use_up_buffs(actor: Actor[Any], user: Fighter, *, on_damage: bool, on_the_roll: bool) -> None:
    """Spend the buffs that last for one attack: on its damage, like Inguz, or on its roll, like the Lens of Time."""
    for _, status in user.statuses:
        if status.ends_on == "attacking" and (on_damage if status.changes("damage") else on_the_roll):
            lose_a_level(actor, status.key)


def lose_a_level(actor: Actor[Any], key: str) -> None:
    actor.end_statuses(lambda active: active.status == key and active.levels == 1)
    for status_id, active in actor.statuses.items():
        if active.status == key:
            actor.statuses[status_id] = active.model_copy(update={"levels": active.levels - 1})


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
            scene.say(f"{part.label} restores {number(healed)} HP.", numbers_of=[actor])


def begin_round(actor: Actor[Any], last_round: CharacterModifiers, most_actions: int | None) -> None:
    """Change the AGI and actions that have just been refilled."""
    if (bonus := last_round.value("next_turn_actions")) > 0:
        actions = actor.pools["actions"] + bonus
        actor.set("actions", actions if most_actions is None else min(actions, most_actions))


# Book: Time Cop Magic.
def lose_next_turn(scene: Scene) -> None:
    if scene.battlefield:
        scene.battlefield.skip_next_turn(scene.actor.id)
        scene.say(f"{scene.actor.character.name} has no turn next round.")
    else:
        scene.actor.set("agi", 0)
        scene.actor.set("actions", 0)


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
    hurt(
        scene,
        scene.actor,
        radiance.status.name,
        burned - radiance.numbers["self_damage_spared"],
        numbers_of=scene.actor,
    )
