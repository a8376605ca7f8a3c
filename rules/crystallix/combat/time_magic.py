"""The spells that borrow, replay or turn back what happens in a battle."""

from dataclasses import replace

from rules.crystallix.catalog.modifiers import DEFENCES
from rules.crystallix.catalog.types import Spell
from rules.crystallix.combat.attack import AttackRoll
from rules.crystallix.combat.damage import hurt
from rules.crystallix.combat.declared import DeclaredAttack
from rules.crystallix.combat.defence import chosen_option, in_words
from rules.crystallix.combat.effects import pay, strike, take_attack
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.notes import note
from rules.fields import MAX_NUMBER
from rules.play.actions import Answers
from rules.play.actors import Scene
from rules.wording import counted, number


# Book: Time Cop Magic.
# Ruling: parallax.
def gain_a_turn(scene: Scene, user: Fighter, spell: Spell) -> None:
    """A full-turn spell trades the whole turn away. A half-turn one keeps half of it beside the new one."""
    actor, agi, actions = scene.actor, user.sheet["agi"], user.sheet["actions"]
    if spell.agi != "full-turn":
        agi, actions = agi + actor.pools["agi"], actions + min(actor.pools["actions"], actions // 2)
    actor.set("agi", agi)
    actor.set("actions", min(actions, user.most_actions or actions))


# Book: Time Cop Magic.
# Ruling: re-do.
def redo(scene: Scene, user: Fighter, choice: str) -> None:
    actor, taken, field = scene.actor, user.notes.last_taken, scene.battlefield
    assert taken
    assert field
    note(actor, last_taken=None)
    actor.change("hp", taken.lost)
    for pool in taken.paid.keys() & actor.pools.keys():
        actor.change(pool, taken.paid[pool])
    denies = frozenset(kind for kind in DEFENCES if kind in taken.denies)
    roll = AttackRoll(taken.accuracy, taken.damage, denies, opposed=taken.resisted)
    option = chosen_option(user, actor.pools, roll, choice)
    pay(actor, option)
    attacker = field.actor(taken.by) if taken.by and taken.by in field else None
    result = take_attack(scene, roll, option, user, actor, attacker, taken.roll)
    if not result.hits:
        actor.end_statuses(lambda active: active.status in taken.statuses)
    scene.conclude(f"This time: {in_words(option.defence, result)}", not result.hits, result.damage)


# Book: Appendix II: World Destroying Spells.
def reverse(scene: Scene, user: Fighter, declared: DeclaredAttack, answers: Answers) -> None:
    """Send back each attack that the target has made. Any that was sent back before comes at the caster."""
    target = scene.target
    assert target
    notes, dealt = user.other(target).notes, 0
    made = list(notes.attacks_made.values())
    for place, damage in enumerate(made, 1):
        aside = scene.aimed_at(target)
        results = strike(aside, user, replace(declared, roll=replace(declared.roll, damage=damage)), answers)
        dealt += sum(each.damage for each in results)
        scene.retell(f"Attack {place}", aside)
    hurt(scene, scene.actor, "Reversing an attack twice", notes.attacks_reversed or 0)
    note(target, attacks_made=None, attacks_reversed=min(sum(made), MAX_NUMBER) or None)
    scene.conclude(f"{counted(len(made), 'attack')} sent back, for {number(dealt)} in all", dealt > 0, dealt)
