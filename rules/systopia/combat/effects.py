"""What a move does to one target, whoever sent it and however it came: an attack, an item, a backfire or a return."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.play.actions import Answers
from rules.play.actors import Actor, Scene
from rules.systopia.character import Effect
from rules.systopia.combat.attack import AttackRoll, RollResult, is_in_the_blast
from rules.systopia.combat.charging import lose_charge
from rules.systopia.combat.costs import charge_overdrives
from rules.systopia.combat.damage import hurt, resisted
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.movement import grab, knock_back
from rules.systopia.combat.moves import Move
from rules.systopia.combat.statuses import MoveStatus
from rules.wording import counted, number

WRITTEN_EFFECT = "written-effect"
NOTHING, NEVER, KNOCKBACK = "nothing", "never", "knockback"


class Landing(NamedTuple):
    results: Sequence[RollResult]
    statuses: Sequence[Effect] = ()
    """These took hold."""
    knocked: int = 0


def strike(scene: Scene, user: Fighter, move: Move, roll: AttackRoll, answers: Answers) -> Landing:
    """Roll a move's strikes at the scene's target, and apply them. With no target, only report them."""
    target, results = scene.target, [roll.roll(scene, move.sp_basis, is_first=not n) for n in range(roll.strikes)]
    landed, damage = sum(each.hit for each in results), sum(each.damage for each in results)
    scene.conclude(_in_words(move, roll, landed, damage), success=landed > 0, total=damage)
    if target is None:
        charge_overdrives(scene.actor, max(damage, 0))
    else:
        if (landed or damage > 0) and target is not scene.actor:
            lose_charge(scene, target)
        hurt(scene, target, damage, user.rules, scene.actor)
    if "sp_damage" in move.numbers:
        _drain_sp(scene, user, move, results)
    if not landed:
        return Landing(results)
    is_spared = target is not None and _keeps_form(scene, user, move, target)
    statuses = [] if is_spared else _inflict(scene, user, move, landed)
    holds = target is not None and _on_hits(scene, user, move, target, results, answers)
    slot = user.catalog.slots.get(move.attack.design.slot or "")
    spaces = 0 if holds else move.numbers.get("knockback", 0)
    knocked = knock_back(scene, spaces, user.rules, backwards=bool(slot and slot.backwards)) if spaces else 0
    if not is_spared:
        _put_written_effect(scene, user, move)
    if target is None and "area_dc" in move.numbers and not move.bursts:
        scene.say(f"Area DC {number(move.numbers['area_dc'])}.")
    return Landing(results, statuses, knocked)


def _in_words(move: Move, roll: AttackRoll, landed: int, damage: int) -> str:
    if damage < 0:
        return f"It heals them by {number(-damage)}"
    if roll.strikes > 1:
        return f"{landed} of {roll.strikes} hit, for {number(damage)}"
    if landed:
        return f"Hit for {number(damage)}"
    if move.is_item:
        return "They escape it"
    return f"They save, and take {number(damage)}" if roll.is_save else "Miss"


# Book: Benefits.
def _drain_sp(scene: Scene, user: Fighter, move: Move, results: Sequence[RollResult]) -> None:
    drained = sum(move.attack.value("sp_damage", user.sheet, max(each.sp_basis, 0)) for each in results)
    if drained > 0:
        scene.say(f"SP damage {number(drained)}.")
        if scene.target:
            scene.target.change("sp", -drained)


# Book: Abilities.
def _keeps_form(scene: Scene, user: Fighter, move: Move, target: Actor[Any]) -> bool:
    morphs = not move.is_item and move.id in user.traits.creature.morphing.values()
    if spared := morphs and Fighter(target, user.rules).value("keeps_form") > 0:
        scene.say("Form-Keeper: they keep their shape.")
    return spared


# Ruling: flurries.
def _inflict(scene: Scene, user: Fighter, move: Move, strikes: int) -> list[Effect]:
    """Try the status once for each strike that landed, until it takes."""
    for _ in range(strikes if move.bad else 0):
        if landed := MoveStatus(user, move, move.bad).land(scene, scene.target):
            return landed
    return []


def _on_hits(
    scene: Scene, user: Fighter, move: Move, target: Actor[Any], results: Sequence[RollResult], answers: Answers
) -> bool:
    """Apply what answers each hit, and any grab. Tell whether the user now has hold of the target."""
    victim, hits = Fighter(target, user.rules), sum(each.hits for each in results)
    # Book: Abilities.
    if coins := victim.stat("coins_per_hit") * hits:
        target.money += coins
        scene.say(f"Money Finder: they gain {counted(coins, 'coin')}.")
    if target is scene.actor or answers.get("is_returned") or is_in_the_blast(move, answers):
        return False
    if answers.get("spikes") == "break" and victim.spikes:
        scene.say("Their spikes break off.")
        note(target, spikes_broken=True)
    if answers.get("multi") == "all":
        return False
    if move.reach is not None and not move.attack.type.spell:
        _touch(scene, user, victim, target, hits, armed=bool(move.weapon and move.weapon.equipped))
    # Ruling: throw-attacks-tp.
    tries = sum(each.hit for each in results) if move.has("grab") and not move.attack.always_lands else 0
    return any(grab(scene, user, move, target) for _ in range(tries))


# Book: Abilities.
# Ruling: touching-an-aura.
def harms_of_touching(user: Fighter, owner: Fighter, *, armed: bool) -> list[tuple[str, int]]:
    """List what hurts whoever lands one hit at close range, each with its damage."""
    harms = []
    if (aura := owner.stat("aura_damage")) > 0 and (not armed or owner.value("aura_through_weapons") > 0):
        element = owner.chosen("elemental-aura").element
        harms.append(("aura", resisted(aura, user.resistance_to(owner.elements([element] if element else [])))))
    # Ruling: spikes.
    if owner.spikes and user.value("spike_proof") <= 0:
        harms.append(("spiked hide", owner.spikes))
    # Ruling: deflecting.
    shield = owner.traits.moves.get(owner.notes.shield_up) if owner.notes.shield_up else None
    if shield and (damage := shield.numbers.get("shield_damage", 0)) > 0:
        harms.append(("Damage Shield", resisted(damage, user.resistance_to(owner.elements(shield.elements)))))
    return harms


def _touch(scene: Scene, user: Fighter, owner: Fighter, target: Actor[Any], hits: int, *, armed: bool) -> None:
    for name, each in harms_of_touching(user, owner, armed=armed):
        if damage := hits * each:
            scene.say(f"Their {name} {'hurts' if damage > 0 else 'heals'} you for {number(abs(damage))}.")
            hurt(scene, scene.actor, damage, user.rules, target)


# Ruling: written-effects.
def _put_written_effect(scene: Scene, user: Fighter, move: Move) -> None:
    """Report what a GM wrote on a weapon or a stat block's attack, and in an encounter ask what comes of it."""
    if not (move.weapon and (written := move.weapon.entry.description)):
        return
    if scene.battlefield and scene.target and not user.notes.plain_weapons:
        effects = user.catalog.status_effects.values()
        choices = {NOTHING: "Nothing", NEVER: "Nothing, for the rest of the fight", KNOCKBACK: "Knockback"}
        choices |= {effect.key: effect.name for effect in effects if not (effect.positive or effect.choice)}
        scene.ask_gm(WRITTEN_EFFECT, move.title, "What else does the hit do?", choices)
    scene.say(written[:200], numbers_of=[scene.actor])
