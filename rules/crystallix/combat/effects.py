"""An attack, spell or item reaching its targets: the rolls, the reply of a parry, and what follows for the attacker."""

from dataclasses import replace
from textwrap import shorten
from typing import Any

from rules.crystallix.catalog.effects import Effect
from rules.crystallix.character import Exchange
from rules.crystallix.combat.attack import SIDES, AttackRoll, Defence, RollResult, highest_miss, land, roll_attack
from rules.crystallix.combat.damage import heal, hurt_by, wound
from rules.crystallix.combat.declared import HAS_COVER, DeclaredAttack, plain_attack
from rules.crystallix.combat.defence import (
    TEIWAZ,
    USUAL,
    DefenceOption,
    chosen_option,
    in_words,
    roll_needed,
    typed_defence,
)
from rules.crystallix.combat.fighter import Fighter, abilities_of
from rules.crystallix.combat.hits import IS_FRIEND, Hit, apply_hit
from rules.crystallix.combat.movement import CLOSE
from rules.crystallix.combat.notes import note
from rules.crystallix.combat.statuses import after_attacking, after_being_hit
from rules.crystallix.combat.supers import fill_super_bar
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.fields import MAX_NUMBER
from rules.play.actions import Answers
from rules.play.actors import Actor, Report, Scene
from rules.wording import number

MOST_QUOTED = 300
MOST_REMEMBERED = 30
"""Reversal returns only this many attacks, the latest, which keeps its dice within bounds."""


# Ruling: what-is-an-attack.
def make_attack(scene: Scene, user: Fighter, declared: DeclaredAttack, answers: Answers) -> list[RollResult]:
    """Attack on one's own turn, with an attack, a spell or an item, and pay for the statuses that helped."""
    modifiers = user.modifiers
    if declared.repeat_die:
        declared = replace(declared, repeats=scene.dice.total(1, declared.repeat_die, "Times, less 1") - 1)
    results = strike(scene, user, declared, answers)
    hurt_by(scene, scene.actor, modifiers.parts("damage_per_hit"), sum(each.hits for each in results))
    for part in modifiers.parts("stray_attack_percent"):
        if scene.dice.total(1, SIDES, part.label) <= part.value:
            _lash_out(scene, user)
    after_attacking(scene, user, deals_damage=declared.roll.damage > 0)
    if declared.roll.damage and is_watched(scene, user, "reverse"):
        made = [*user.notes.attacks_made.values(), min(declared.roll.damage, MAX_NUMBER)]
        note(scene.actor, attacks_made={f"{place:02}": damage for place, damage in enumerate(made[-MOST_REMEMBERED:])})
    return results


# Book: Stage 3a: The Attack Action.
def strike(scene: Scene, user: Fighter, declared: DeclaredAttack, answers: Answers) -> list[RollResult]:
    """Make every roll of an attack, apply what follows, and conclude the scene."""
    results: list[RollResult] = []
    each = replace(declared, targets=1) if len(scene.aimed) > 1 else declared
    scene.at_each_target(answers, lambda own, its_answers: results.extend(_strike(own, user, each, its_answers)))
    if declared.roll.damage:
        fill_super_bar(scene.actor, user, results, declared.bar)
    return results


def strike_unasked(
    scene: Scene, heading: str, attacker: Actor[Any], user: Fighter, declared: DeclaredAttack, victim: Actor[Any]
) -> list[RollResult]:
    """Attack someone who has no time to choose, and so makes their usual defence. It takes one line of the report."""
    aside = Scene(attacker, victim, scene.dice_of(attacker), Report(""), battlefield=scene.battlefield)
    results = strike(aside, user, declared, {"defense": USUAL})
    scene.retell(heading, aside)
    return results


# Book: Stage 4: The Defense Phase.
def take_attack(
    scene: Scene,
    attack_roll: AttackRoll,
    option: DefenceOption,
    defender: Fighter,
    victim: Actor[Any],
    attacker: Actor[Any] | None,
    d100: int | None = None,
) -> RollResult:
    """Roll an attack against a defence that has been paid for, and apply what follows to both sides."""
    # Teiwaz stops one hit, even if the same attack strikes again.
    defence = option.defence._replace(warded=victim.has_status(TEIWAZ)) if option.defence.warded else option.defence
    result = roll_attack(attack_roll, defence, scene.dice, d100)
    _suffer(scene, attack_roll, result, defender, victim, attacker)
    if defence.blocks and defender.has_full_turn_spell:
        note(victim, blocked=True)
    if option.counter:
        defender.draw_weapons(victim, option.counter)
        reply = Scene(victim, attacker, scene.dice_of(victim), Report(""), battlefield=scene.battlefield)
        if not result.hits and not result.warded_off:
            _strike_back(reply, defender, option.counter, result.roll, highest_miss(attack_roll, defence))
        after_attacking(reply, defender, deals_damage=True, was_rolled=False)
        scene.report.lines += reply.report.lines
        scene.public_lines += reply.public_lines
    if defence.hp_cost:
        hurt_by(scene, victim, defender.modifiers.parts("damage_per_defence"))
    return result


def pay(victim: Actor[Any], option: DefenceOption) -> None:
    for pool, cost in option.costs.items():
        victim.change(pool, -cost)


def recipient(scene: Scene, effect: Effect, answers: Answers) -> Actor[Any] | None:
    """Find whom a helpful effect is for. An ally who isn't at this table is None, and gets only the figures."""
    if effect.target == "self":
        return scene.actor
    return scene.target or (None if answers.get("recipient") == "ally" else scene.actor)


def quote(scene: Scene, words: str, source: str = "") -> None:
    """Report something that is written on a sheet. A GM's own can be pages long."""
    if words and (words := shorten(words[: 2 * MOST_QUOTED], MOST_QUOTED, placeholder="…")):
        scene.say(f"{source}: {words}" if source else words, numbers_of=[scene.actor])


def is_watched(scene: Scene, user: Fighter, ability: str) -> bool:
    """Tell whether anyone in the encounter has an ability that needs a record of what the others do."""
    field = scene.battlefield
    return field is not None and any(
        ability in abilities_of(field.combatant(key), user.rules) for key in field.state.units
    )


def _strike(scene: Scene, user: Fighter, declared: DeclaredAttack, answers: Answers) -> list[RollResult]:
    if declared.heals_friends and answers.get(IS_FRIEND):
        heal(scene, scene.target, declared.heals_friends)
        return []
    results: list[RollResult] = []
    verdicts = []
    for place in range(declared.targets):
        victim = None if place else scene.target
        defender = user.other(victim) if victim else None
        roll = declared.roll_at(defender, has_cover=HAS_COVER in answers)
        for _ in range(declared.repeats):
            if victim and defender:
                defence, result = _exchange(scene, declared, roll, defender, victim, answers.get("defense", "dodge"))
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
            apply_hit(Hit(scene, user, declared, victim, result, answers))
    if len(results) == 1:
        scene.conclude(verdicts[0], results[0].hits > 0, results[0].damage)
    else:
        hits, damage = sum(each.hits > 0 for each in results), sum(each.damage for each in results)
        summary = f"{hits} of {len(results)} hit, for {number(damage)} in all" if results else "It never happens"
        scene.conclude(summary, hits > 0, damage)
    return results


def _exchange(
    scene: Scene, declared: DeclaredAttack, roll: AttackRoll, defender: Fighter, victim: Actor[Any], choice: str
) -> tuple[Defence, RollResult]:
    """Roll against a target, who pays for the defence that they choose. Nobody defends against themselves."""
    option, hp = (
        chosen_option(defender, victim.pools, roll, "none" if victim is scene.actor else choice),
        victim.pools["hp"],
    )
    pay(victim, option)
    result = take_attack(scene, roll, option, defender, victim, scene.actor)
    if scene.battlefield and victim is not scene.actor:
        if declared.is_super and "feud" in defender.abilities:
            note(victim, feuds={scene.actor.id: 1})
        if result.hits and "redo" in defender.abilities:
            brought = (each.effect.inflicts for each in declared.effects if each.lands_with(result))
            taken = Exchange(
                by=scene.actor.id,
                accuracy=min(roll.accuracy, MAX_NUMBER),
                damage=min(roll.damage * result.hits, MAX_NUMBER),
                roll=result.roll,
                lost=hp - victim.pools["hp"],
                denies=dict.fromkeys(roll.denies, 1),
                paid={pool: cost for pool, cost in option.costs.items() if pool.endswith("_points")},
                statuses={key: 1 for key in brought if key and not victim.has_status(key)},
                resisted=roll.opposed,
            )
            note(victim, last_taken=taken)
    return option.defence, result


def _suffer(
    scene: Scene,
    roll: AttackRoll,
    result: RollResult,
    defender: Fighter,
    victim: Actor[Any],
    attacker: Actor[Any] | None,
) -> None:
    wound(scene, victim, result.damage, attacker)
    if result.warded_off:
        victim.end_statuses(lambda active: active.status == TEIWAZ)
    if result.hits:
        after_being_hit(scene, defender, victim)
        if attacker and attacker is not victim and roll.in_melee:
            hurt_by(scene, attacker, defender.modifiers.parts("contact_damage"))


# Ruling: parrying.
def _strike_back(scene: Scene, user: Fighter, attack: BuiltAttack, roll: int, line: int) -> None:
    """Hit with the attack that parried. Its rolls that succeed are the low ones, so the lowest is its best."""
    declared, victim = plain_attack(user, attack), scene.target
    defender = user.other(victim) if victim else None
    counter = replace(declared.roll_at(defender), roll_bonus=0)
    no_defence = Defence("none", warded=bool(victim and victim.has_status(TEIWAZ)))
    result = land(counter, no_defence, SIDES - (roll - 1) * SIDES // line, 0)
    outcome = ", but Teiwaz stops it" if result.warded_off else f" for {number(result.damage)}"
    scene.say(f"{attack.title} strikes back{outcome}.")
    if victim and defender:
        _suffer(scene, counter, result, defender, victim, scene.actor)
    apply_hit(Hit(scene, user, declared, victim, result, {}))
    fill_super_bar(scene.actor, user, [result], None)


# Book: Items.
# Ruling: fury-materia.
def _lash_out(scene: Scene, user: Fighter) -> None:
    field = scene.battlefield
    if field is None:
        scene.say("You also lash out at someone nearby, with one of your 1-AGI attacks.")
        return
    near = field.around(user.id, CLOSE)
    attack = next((each for each in user.attacks if each.is_normal and not user.attack_obstacle(each)), None)
    if near and attack and scene.actor.pools["hp"]:
        victim = field.actor(near[scene.dice.total(1, len(near), "Who is struck") - 1 if len(near) > 1 else 0])
        heading = f"{attack.title} lashes out at {victim.character.name}"
        strike_unasked(scene, heading, scene.actor, user, plain_attack(user, attack), victim)
