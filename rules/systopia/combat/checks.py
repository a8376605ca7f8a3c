"""Skill rolls and stat checks: a d20 and a bonus, against a DC."""

from rules.sheet import Stat
from rules.systopia.catalog.modifiers import skill_key
from rules.systopia.combat.fighter import Fighter


# Book: Abilities.
# Ruling: checks-and-saves.
def check_bonus(fighter: Fighter, stat: str) -> Stat:
    stats, enhanced = fighter.sheet.stats, fighter.character.build.ability_choices.get("enhanced-check")
    stat_mod = stats[f"{stat}_mod"]
    bonus = Stat("Bonus", signed=True).add(stat_mod.label, stat_mod.value)
    if enhanced and enhanced.stat == stat and "check_bonus" in stats:
        bonus.include(stats["check_bonus"].parts)
    return bonus


# Ruling: skill-rolls.
def skill_bonus(fighter: Fighter, skill: str) -> Stat:
    bonus, roll = Stat("Bonus", signed=True), fighter.sheet.stats.get(skill_key(skill))
    return bonus.include(roll.parts) if roll else bonus.add("Ranks", 0, "default")
