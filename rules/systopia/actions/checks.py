"""Rolling a skill or a stat check."""

from collections.abc import Iterator
from fractions import Fraction

from rules.catalog import Entry
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.sheet import Stat
from rules.systopia.combat.attack import D20
from rules.systopia.combat.checks import check_bonus, skill_bonus
from rules.systopia.combat.fighter import Fighter
from rules.wording import number


# Ruling: reaching-a-dc.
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


def checks(user: Fighter) -> Iterator[Check]:
    for key, stat in user.catalog.stats.items():
        yield Check(f"check.{key}", stat, check_bonus(user, key))
    for key, skill in user.catalog.skills.items():
        yield Check(f"skill.{key}", skill, skill_bonus(user, key))
