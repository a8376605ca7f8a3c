"""An attack, spell or item reaching its targets: its rolls, its odds, and the effects that a hit brings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Any, NamedTuple

from rules.crystallix.catalog.effects import Effect
from rules.crystallix.catalog.formulas import values
from rules.crystallix.catalog.modifiers import STATUS_NUMBERS
from rules.crystallix.catalog.modules import UNREMOVABLE
from rules.crystallix.catalog.types import CrystallixCatalog, SuperBar
from rules.crystallix.combat.attack import AttackRoll, RollResult, roll_attack, roll_odds
from rules.crystallix.combat.defence import chosen_defences, in_words, resolve_attack, roll_needed, typed_defence
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import give_status
from rules.crystallix.combat.supers import fill_super_bar
from rules.crystallix.sheet.attacks import BuiltAttack, module_numbers
from rules.crystallix.sheet.chronomentia import band_of
from rules.modifiers import Modifiers, Source
from rules.play.actions import Answers, Odds
from rules.play.actors import Actor, Scene
from rules.sheet import Stat
from rules.wording import number

# Book: Items.
MUSHROOM_ROLL = 50
# Book: Normal Modules.
SHARED_BY_TARGETS = ("ongoing_damage", "agi_lost")
MOST_QUOTED = 300


class HitEffect(NamedTuple):
    """Something that a good enough hit brings with it, such as a status."""

    name: str
    effect: Effect
    numbers: Mapping[str, int]
    levels: int = 1
    unremovable: bool = False

    def lands_with(self, result: RollResult) -> bool:
        good_enough = {"top-half": result.in_top_half, "roll-50": result.roll >= MUSHROOM_ROLL}
        return result.hits > 0 and good_enough.get(self.effect.lands or "hit", True)


@dataclass(frozen=True, slots=True)
class DeclaredAttack:
    """The same attack roll at each of `targets`. Those that the scene lacks have the typed defence."""

    roll: AttackRoll
    targets: int = 1
    effects: Sequence[HitEffect] = ()
    repeats: int = 1
    bar: SuperBar | None = None
    """Set for the super that emptied the bar, as it fills it faster."""

    def roll_at(self, defender: Fighter | None) -> AttackRoll:
        return self.roll.scaled(at_vehicle=bool(defender and defender.vehicle))


def made_by(user: Fighter, roll: AttackRoll) -> AttackRoll:
    """Apply what the attacker's statuses, gear and vehicle do to any attack roll."""
    return replace(roll.modified(user.modifiers), damage=max(roll.damage, 0), fired_from=user.vehicle)


def roll_of(attack: BuiltAttack, stats: Mapping[str, Stat], accuracy: int, damage: int) -> AttackRoll:
    """Apply what an attack's modules do to its roll."""
    roll = AttackRoll(
        accuracy,
        damage,
        extra_hits_in_top=attack.extra_hits_in_top,
        in_melee=attack.is_close,
        carries_status=any(module.inflicts for module, _ in attack.modules),
    )
    return roll.modified(attack.modifiers_at_the_roll(stats))


# Book: Normal Modules.
def hit_effects_of(attack: BuiltAttack, stats: Mapping[str, Stat], targets: int) -> list[HitEffect]:
    effects, unremovable_left = [], attack.copies(UNREMOVABLE)
    for module, copies in attack.modules:
        if module.lands:
            numbers = values(module_numbers(module, stats))
            numbers |= {key: numbers[key] // targets for key in SHARED_BY_TARGETS if key in numbers}
            is_unremovable = unremovable_left > 0 and module.rounds is not None
            if is_unremovable:
                unremovable_left -= 1
            effects.append(HitEffect(module.name, module, numbers, copies, is_unremovable))
    return effects


# Ruling: spells-that-attack.
def declare_effect(
    user: Fighter, name: str, effect: Effect, numbers: Mapping[str, int], targets: int = 1
) -> DeclaredAttack:
    """Make an attack of a spell or a thrown item."""
    roll = AttackRoll(
        numbers.get("accuracy", 0),
        numbers.get("damage", 0),
        opposed=effect.opposed,
        carries_status=effect.inflicts is not None,
    ).modified(Modifiers([Source(name, effect.modifiers)]))
    return DeclaredAttack(made_by(user, roll), targets, [HitEffect(name, effect, numbers)] if effect.inflicts else [])


def declared_odds(declared: DeclaredAttack, answers: Answers, defender: Fighter | None) -> Odds:
    """Work out the odds against this defender or, without one, against each typed target."""
    roll = declared.roll_at(defender)
    if defender:
        defences = chosen_defences(defender, roll, answers.get("defense", "dodge"), declared.repeats)
    else:
        defences = [typed_defence(roll, answers)] * declared.repeats
    odds = Odds.of_attack(roll_odds(roll, defences))
    if (kind := answers.get("defense")) in roll.denies:
        # Otherwise the certain hit looks like a mistake.
        odds = replace(odds, chance_of=f"to hit, as they can't {kind}")
    if not declared.roll.damage:
        return Odds(odds.chance, chance_of=odds.chance_of)
    return replace(odds, mean_of="damage to each") if declared.targets > 1 and not defender else odds


# Book: Stage 3a: The Attack Action.
def strike(scene: Scene, user: Fighter, declared: DeclaredAttack, answers: Answers) -> list[RollResult]:
    """Make every roll of an attack, apply what follows, and conclude the scene."""
    results: list[RollResult] = []
    each = replace(declared, targets=1) if len(scene.aimed) > 1 else declared
    scene.at_each_target(answers, lambda own, its_answers: results.extend(_strike(own, user, each, its_answers)))
    if declared.roll.damage:
        fill_super_bar(scene.actor, user, results, declared.bar)
    return results


def recipient(scene: Scene, effect: Effect, answers: Answers) -> Actor[Any] | None:
    """Find whom a helpful effect is for. An ally who isn't at this table is None, and gets only the figures."""
    if effect.target == "self":
        return scene.actor
    return scene.target or (None if answers.get("recipient") == "ally" else scene.actor)


def quote(scene: Scene, words: str, source: str = "") -> None:
    """Report a written effect, for the table to settle. A GM's own can be pages long."""
    if words := shorten(words[: 2 * MOST_QUOTED], MOST_QUOTED, placeholder="…"):
        scene.say(f"{source}: {words}" if source else words, numbers_of=[scene.actor])


def mention_element(scene: Scene, effect: Effect) -> None:
    if effect.element:
        element = "of your choice" if effect.element == "chosen" else effect.element
        scene.say(f"Its element is {element}. The GM applies any weakness or resistance.")


# Book: Chronomentia.
def set_chronomentia(scene: Scene, points: int, catalog: CrystallixCatalog) -> None:
    before = scene.actor.character.build.chronomentia
    if points != before:
        scene.actor.write(("build", "chronomentia"), points)
        scene.say(f"Chronomentia {number(before)} → {number(points)}: {band_of(points, catalog).name}.")


def _strike(scene: Scene, user: Fighter, declared: DeclaredAttack, answers: Answers) -> list[RollResult]:
    target = scene.target
    defender = Fighter(target.character, target.sheet, user.rules) if target else None
    results: list[RollResult] = []
    verdicts = []
    for place in range(declared.targets):
        victim = None if place else target
        roll = declared.roll_at(None if place else defender)
        for _ in range(declared.repeats):
            if victim and defender:
                defence, result = resolve_attack(scene, roll, defender, answers.get("defense", "dodge"))
            else:
                defence = typed_defence(roll, answers)
                result = roll_attack(roll, defence, scene.dice)
            if not results and result.roll:
                scene.say(roll_needed(roll, defence), numbers_of=(scene.actor, victim))
            results.append(result)
            verdicts.append(in_words(defence, result))
            if declared.targets > 1:
                scene.say(f"Target {place + 1}: {verdicts[-1]}.")
            elif declared.repeats > 1:
                scene.say(f"{verdicts[-1]}.")
            for effect in declared.effects:
                if effect.lands_with(result):
                    _inflict(scene, user, victim, effect)
    hits, damage = sum(each.hits > 0 for each in results), sum(each.damage for each in results)
    summary = f"{hits} of {len(results)} hit, for {number(damage)} in all" if results else "It never happens"
    scene.conclude(verdicts[0] if len(verdicts) == 1 else summary, hits > 0, damage)
    return results


def _inflict(scene: Scene, user: Fighter, victim: Actor[Any] | None, landed: HitEffect) -> None:
    effect, numbers = landed.effect, landed.numbers
    status = user.catalog.statuses.get(effect.inflicts or "")
    rounds = numbers.get("rounds", effect.rounds)
    if status and rounds is not None and rounds <= 0:
        return
    figures = [
        f"{STATUS_NUMBERS[key]} {number(numbers[key])}" for key in (status.numbers if status else ()) if key in numbers
    ]
    scene.say(f"{status.name if status else landed.name} takes effect{': ' if figures else ''}{', '.join(figures)}.")
    if victim and status:
        give_status(victim, status, numbers, rounds=rounds, levels=landed.levels, unremovable=landed.unremovable)
    if victim and "block_points_lost" in numbers:
        victim.change("block_points", -numbers["block_points_lost"])
