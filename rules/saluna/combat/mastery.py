"""Abilities gained in a fight: EXP for one in training, and what Monster Skill borrows."""

from typing import Any

from rules.advancement import MASTERY
from rules.play.actors import Actor, Scene
from rules.saluna.catalog.types import Ability, Spell
from rules.saluna.character import Borrowed
from rules.saluna.combat.fighter import Fighter, is_down
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.abilities import exp_gained

MONSTER_SKILL, MARKED = "monster-skill", "marked"
BORROWED = ("play", "borrowed")


# Book: Abilities.
def train(scene: Scene, learner: Actor[Any], ability: Ability, rules: SalunaRules, battle_exp: int = 0) -> None:
    user = Fighter(learner.combatant, rules)
    gain = exp_gained(ability, user.job, battle_exp)
    if gain and user.abilities.gains_exp(ability.key):
        exp = min(user.abilities.exp(ability.key) + gain, MASTERY)
        learner.write(("build", "abilities", ability.key, "exp"), exp)
        line = f"{ability.name} is mastered." if exp == MASTERY else f"{ability.name} gains {gain} EXP, to {exp}."
        scene.say(line, numbers_of=[learner])


# Book: Monster Skill.
# Ruling: monster-skill.
def lend(scene: Scene, user: Actor[Any], skill: Ability | Spell, rules: SalunaRules) -> None:
    """Give a skill that has just been used to whoever marked its user, if they lack it."""
    field = scene.battlefield
    for status_id, mark in list(user.statuses.items()):
        if not (field and mark.status == MARKED and mark.choice and mark.choice in field):
            continue
        marker = field.actor(mark.choice)
        known, kind = Fighter(marker.combatant, rules), "spells" if isinstance(skill, Spell) else "abilities"
        if is_down(marker) or (skill.key in known.spells if kind == "spells" else known.knows(skill.key)):
            continue
        marker.write((*BORROWED, kind), [*getattr(marker.character.play.borrowed or Borrowed(), kind), skill.key])
        del user.statuses[status_id]
        scene.say(f"{marker.character.name} borrows {skill.name}.")
        train(scene, marker, rules.catalog.abilities[MONSTER_SKILL], rules)
