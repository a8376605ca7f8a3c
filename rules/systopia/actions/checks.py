"""Rolling a skill or a stat check."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.catalog import Entry
from rules.play.actions import Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.sheet import Stat
from rules.systopia.actions.base import SystopiaAction
from rules.systopia.actions.prompts import lucky_prompt
from rules.systopia.combat.attack import D20
from rules.systopia.combat.checks import REROLLS, check_bonus, roll_d20, skill_bonus
from rules.systopia.combat.fighter import Fighter
from rules.wording import number

DC = Prompt("dc", "DC", 15, shared=True)


# Ruling: reaching-a-dc.
class Check(SystopiaAction):
    group = "Checks"

    def __init__(self, user: Fighter, key: str, entry: Entry, bonus: Stat) -> None:
        self.user, self.key, self.name, self.description = user, key, entry.name, entry.description
        self.bonus, self.figures = bonus.value, [bonus]
        self.asks = [DC, *(replace(prompt, shared=True) for prompt in lucky_prompt(user))]

    def odds(self, answers: Answers) -> Odds:
        fails = Fraction(sum(die + self.bonus < answers["dc"] for die in D20), 20)
        return Odds(1 - (fails**2 if answers.get("lucky") == "yes" and self.user.pool(REROLLS) else fails))

    def perform(self, scene: Scene, answers: Answers) -> None:
        needed, lucky = answers["dc"] - self.bonus, answers.get("lucky") == "yes"
        die = roll_d20(scene, scene.actor, "", lambda die: die < needed, lucky=lucky)
        total, success = die + self.bonus, die >= needed
        scene.conclude(f"{'Success' if success else 'Failure'} with {number(total)}", success, total)
        scene.say(f"Against DC {number(answers['dc'])}.")


def checks(user: Fighter) -> Iterator[Check]:
    for key, stat in user.catalog.stats.items():
        yield Check(user, f"check.{key}", stat, check_bonus(user, key))
    for key, skill in user.catalog.skills.items():
        yield Check(user, f"skill.{key}", skill, skill_bonus(user, key))
