"""A perimeter's dice against a number."""

from collections.abc import Sequence

from rules.dice import MAX_POOL
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.saluna.actions.prompts import has_luck
from rules.saluna.combat.dice import Rerolls, chance_of_at_most, roll_pool
from rules.saluna.combat.fighter import Fighter
from rules.sheet import Stat
from rules.wording import number

DIFFICULTY = Prompt("difficulty", "Difficulty", 7, shared=True)
WHEN = Prompt("when", "In battle", "outside", (Choice("outside", "No"), Choice("battle", "Yes")), shared=True)


# Ruling: checks.
class Check(Action):
    group, passed, failed = "Checks", "Success", "Failure"
    asks: Sequence[Prompt] = (DIFFICULTY, WHEN)

    def __init__(self, user: Fighter, perimeter: str) -> None:
        self.user, self.perimeter, self.dice = user, perimeter, user.dice(perimeter)
        entry = user.catalog.perimeters[perimeter]
        self.key, self.name, self.description = f"check.{perimeter}", f"{entry.name} check", entry.description
        self.asks = [prompt for prompt in self.asks if not (user.in_battle and prompt is WHEN)]
        self.figures = user.figures(perimeter, self.bonus(self.usual_answers()))

    def in_battle(self, answers: Answers) -> bool:
        return self.user.in_battle or answers.get("when") == "battle"

    # Book: Jobs.
    def bonus(self, answers: Answers) -> Stat:
        if self.in_battle(answers):
            return Stat("Bonus", signed=True).include(self.user.on_every_total(self.perimeter))
        bonus = self.user.bonus(f"{self.perimeter}_check", self.perimeter)
        bonus.label = "Outside battle"
        return bonus

    def needed(self, answers: Answers) -> int:
        return int(answers["difficulty"])

    def obstacle(self, answers: Answers) -> str:
        return "You have no Mind dice to roll." if self.perimeter == "mind" and not self.dice else ""

    def odds(self, answers: Answers) -> Odds | None:
        if self.dice > MAX_POOL:
            return None
        short = self.needed(answers) - self.bonus(answers).value - 1
        return Odds(1 - chance_of_at_most(short, self.dice, Rerolls.of(self.user, luck=has_luck(answers))))

    def perform(self, scene: Scene, answers: Answers) -> None:
        faces = roll_pool(scene, scene.actor, self.user.rules, self.dice, luck=has_luck(answers))
        total, needed = sum(faces) + self.bonus(answers).value, self.needed(answers)
        result = self.passed if total >= needed else self.failed
        scene.conclude(
            f"{result} with {number(total)}", total >= needed, total, numbers_of=[scene.actor], otherwise=result
        )
        scene.say(f"It took {number(needed)}.", numbers_of=[scene.target])
