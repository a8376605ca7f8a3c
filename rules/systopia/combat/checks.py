"""Skill rolls, stat checks and saves: a d20 and a bonus, against a DC."""

from collections.abc import Callable
from typing import Any

from rules.play.actors import Actor, Scene
from rules.sheet import Stat
from rules.systopia.catalog.modifiers import skill_key
from rules.systopia.combat.fighter import Fighter
from rules.wording import number

REROLLS = "uses.rerolls"


# Book: Abilities.
# Ruling: checks-and-saves.
def check_bonus(fighter: Fighter, stat: str) -> Stat:
    stats = fighter.sheet.stats
    stat_mod = stats[f"{stat}_mod"]
    bonus = Stat("Bonus", signed=True).add(stat_mod.label, stat_mod.value)
    if fighter.chosen("enhanced-check").stat == stat and "check_bonus" in stats:
        bonus.include(stats["check_bonus"].parts)
    return bonus


# Ruling: skill-rolls.
def skill_bonus(fighter: Fighter, skill: str) -> Stat:
    bonus, roll = Stat("Bonus", signed=True), fighter.sheet.stats.get(skill_key(skill))
    return bonus.include(roll.parts) if roll else bonus.add("Ranks", 0, "default")


# Book: Abilities.
# Ruling: lucky.
def roll_d20(scene: Scene, who: Actor[Any] | None, label: str, fails: Callable[[int], bool], *, lucky: bool) -> int:
    """Roll someone's own d20. With `lucky`, a failure spends one of their rerolls, and the second roll stands."""
    dice = scene.dice_of(who)
    die = dice.total(1, 20, label)
    if lucky and who and who.pools.get(REROLLS) and fails(die):
        who.change(REROLLS, -1)
        scene.say("Lucky: that is rolled again.")
        return dice.total(1, 20, label)
    return die


def rerolls_saves(who: Actor[Any] | None) -> bool:
    return bool(who and who.character.play.notes.lucky_saves)


# Ruling: reaching-a-dc.
def saves(scene: Scene, who: Actor[Any], stat: str, dc: int, against: str) -> bool:
    bonus, save = who.sheet[f"{stat}_mod"], f"{stat.title()} save"
    total = roll_d20(scene, who, save, lambda die: die + bonus < dc, lucky=rerolls_saves(who)) + bonus
    contest = f"{number(total)} against DC {number(dc)}"
    scene.say(
        f"{save} against {against}: {contest}.", numbers_of=(scene.actor, who), otherwise=f"{save} against {against}."
    )
    return total >= dc


def contest(scene: Scene, title: str, labels: tuple[str, str], bonuses: tuple[int, int], other: Actor[Any]) -> int:
    """Roll a check for the scene's actor and one for another, and give the first's lead."""
    own = scene.dice.total(1, 20, labels[0]) + bonuses[0]
    theirs = scene.dice.theirs.total(1, 20, labels[1]) + bonuses[1]
    scene.say(f"{title}: {number(own)} against their {number(theirs)}.", numbers_of=(scene.actor, other))
    return own - theirs
