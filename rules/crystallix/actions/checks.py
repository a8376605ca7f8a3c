"""Rolls that cost nothing: skills, initiative, and the free roller's `a40d20`."""

import re
from collections.abc import Iterator
from fractions import Fraction

from rules.crystallix.combat.attack import D100, SIDES, miss_line, raised
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.sheet.skills import own_skill_key, skill_key
from rules.fields import MAX_NUMBER, in_order
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.sheet import Stat
from rules.validation import Malformed
from rules.wording import number

NOTATION = re.compile(r"a(?P<accuracy>[+-]?[0-9]+)d(?P<defense>[+-]?[0-9]+)")


# Book: Skills.
class SkillRoll(Action):
    group = "Skills"
    asks = (Prompt("difficulty", "Difficulty", 50, least=0, shared=True),)

    def __init__(self, key: str, skill: Stat, bonus: int, description: str = "") -> None:
        self.key, self.name, self.description = key, skill.label, description
        self.skill, self.bonus, self.figures = skill.value, bonus, [Stat("Skill").include(skill.parts)]

    def odds(self, answers: Answers) -> Odds:
        line = miss_line(self.skill, answers["difficulty"])
        return Odds(Fraction(sum(raised(roll, self.bonus) > line for roll in D100), SIDES))

    def perform(self, scene: Scene, answers: Answers) -> None:
        roll, line = raised(scene.dice.total(1, SIDES), self.bonus), miss_line(self.skill, answers["difficulty"])
        scene.conclude(f"{'Success' if roll > line else 'Failure'} with {roll}", roll > line, roll)
        scene.say(
            f"Skill {number(self.skill)} against difficulty {number(answers['difficulty'])} succeeds above {line}."
        )


# Book: Stage 1: The Initiative.
class Initiative(Action):
    key, name, group = "initiative", "Initiative", "Other"
    description = "The highest goes first. In a tie, whoever rolled first does."

    def __init__(self, user: Fighter) -> None:
        self.sides, self.bonus = user.sheet["initiative"], user.modifiers.value("roll")
        self.figures = [user.sheet.stats["initiative"]]

    def odds(self, answers: Answers) -> Odds:
        return Odds(mean=Fraction(self.sides + 1, 2) + self.bonus, mean_of="roll")

    def perform(self, scene: Scene, answers: Answers) -> None:
        total = scene.dice.total(1, self.sides) + self.bonus
        scene.conclude(number(total), total=total)


# Book: Dice Rolls.
class AccuracyRoll(Action):
    """A number below 0 counts as 0, as it does on a sheet."""

    key = "free"

    def __init__(self, text: str, accuracy: int, defense: int) -> None:
        self.name, self.line = text, miss_line(max(accuracy, 0), max(defense, 0))
        self.description = f"Hits on a d100 above {self.line}."

    def odds(self, answers: Answers) -> Odds:
        return Odds(Fraction(SIDES - self.line, SIDES), chance_of="to hit")

    def perform(self, scene: Scene, answers: Answers) -> None:
        roll = scene.dice.total(1, SIDES)
        scene.conclude(f"{'Hit' if roll > self.line else 'Miss'} with {roll}", roll > self.line, roll)
        scene.say(self.description if roll > self.line else f"A dodge lets {roll}% of the damage through.")


def skill_rolls(user: Fighter) -> Iterator[SkillRoll]:
    stats, bonus = user.sheet.stats, user.modifiers.value("roll")
    for key, skill in user.catalog.skills.items():
        yield SkillRoll(f"skill.{key}", stats[skill_key(key)], bonus, skill.description)
    for key, _ in in_order(user.character.build.own_skills):
        yield SkillRoll(f"own-skill.{key}", stats[own_skill_key(key)], bonus)


def accuracy_roll(text: str) -> AccuracyRoll | None:
    match = NOTATION.fullmatch(text)
    if match is None:
        return None
    accuracy, defense = int(match["accuracy"]), int(match["defense"])
    if max(abs(accuracy), abs(defense)) > MAX_NUMBER:
        raise Malformed({"roll": f"Accuracy and defense must be within ±{MAX_NUMBER:,}."})
    return AccuracyRoll(text, accuracy, defense)
