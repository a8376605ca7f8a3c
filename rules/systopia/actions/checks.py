"""Skill rolls and stat checks: a d20 and a bonus, against a DC."""

from collections.abc import Iterator
from fractions import Fraction

from rules.catalog import Entry
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Combatant, Scene
from rules.sheet import Stat
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import SystopiaCharacter
from rules.systopia.combat.calculators import D20
from rules.systopia.sheet.skills import skill_key
from rules.wording import number


class Check(Action):
    group = "Checks"
    asks = (Prompt("dc", "DC", 15, shared=True),)

    def __init__(self, key: str, entry: Entry, bonus: Stat) -> None:
        self.key, self.name, self.description = key, entry.name, entry.description
        self.bonus, self.figures = bonus.value, [bonus]

    def odds(self, answers: Answers) -> Odds:
        return Odds(Fraction(sum(die + self.bonus >= answers["dc"] for die in D20), 20))

    def perform(self, scene: Scene, answers: Answers) -> None:
        total = scene.dice.total(1, 20) + self.bonus
        success = total >= answers["dc"]
        scene.conclude(f"{'Success' if success else 'Failure'} with {number(total)}", success, total)
        scene.say(f"Against DC {number(answers['dc'])}.")


def checks(user: Combatant[SystopiaCharacter], catalog: SystopiaCatalog) -> Iterator[Check]:
    sheet, enhanced = user.sheet, user.character.build.ability_choices.get("enhanced-check")
    for key, stat in catalog.stats.items():
        bonus = Stat("Bonus", signed=True).add(f"{stat.name} mod", sheet[f"{key}_mod"])
        if enhanced and enhanced.stat == key and "check_bonus" in sheet.stats:
            bonus.include(sheet.stats["check_bonus"].parts)
        yield Check(f"check.{key}", stat, bonus)
    for key, skill in catalog.skills.items():
        roll = sheet.stats.get(skill_key(key)) or Stat("").add("Ranks", 0, "default")
        yield Check(f"skill.{key}", skill, Stat("Bonus", signed=True).include(roll.parts))
