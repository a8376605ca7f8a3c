"""Rolling a perimeter or a skill: against a challenge, or against someone else's roll."""

from abc import abstractmethod
from collections.abc import Iterator

from rules.catalog import Entry
from rules.dice_pools import DicePool
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.sheet import Sheet, Stat
from rules.soluna.actions.prompts import USUAL_OPPOSING_BASE, opposing_prompts
from rules.soluna.actions.turns import TurnAction
from rules.soluna.catalog.types import Act
from rules.soluna.combat.checks import CheckRoll, Contest, odds_of, roll_contest, roll_of
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.stats import bonus_key, dice_key

CHALLENGE = Prompt("challenge", "Challenge to beat", 5, shared=True)


def roll_figures(sheet: Sheet, key: str) -> list[Stat]:
    dice, bonus = sheet.stats[dice_key(key)], sheet.stats[bonus_key(key)]
    figures = [Stat("Dice", unit=dice.unit).include(dice.parts)]
    return [*figures, Stat("Bonus", signed=True).include(bonus.parts)] if bonus.value else figures


class ContestAction(TurnAction):
    """The odds and the roll come from one contest, so they can't disagree."""

    takes: Act | None = None

    def __init__(self, sheet: Sheet, rules: SolunaRules) -> None:
        self.sheet, self.rules, self.ties_succeed = sheet, rules, rules.house.ties_succeed

    @abstractmethod
    def contest(self, answers: Answers) -> Contest: ...

    def odds(self, answers: Answers) -> Odds | None:
        return odds_of(self.contest(answers))

    def perform(self, scene: Scene, answers: Answers) -> None:
        self.apply_result(scene, answers, roll_contest(scene, self.contest(answers)))

    def apply_result(self, scene: Scene, answers: Answers, rolled: CheckRoll) -> None:
        """Apply whatever comes of the roll, beyond its report."""


class PlainCheck(ContestAction):
    """The GM calls for these, so they take nothing from a turn."""

    group, takes = "Checks", "free"

    def __init__(self, sheet: Sheet, rules: SolunaRules, entry: Entry) -> None:
        super().__init__(sheet, rules)
        self.key, self.name, self.description = f"check.{entry.key}", entry.name, entry.description
        self.roll, self.figures, self.asks = roll_of(sheet, entry.key), roll_figures(sheet, entry.key), [CHALLENGE]

    def contest(self, answers: Answers) -> Contest:
        return Contest(self.roll, answers["challenge"], self.ties_succeed)


class OpposedCheck(PlainCheck):
    group, at = "Opposed", "foe"

    def __init__(self, sheet: Sheet, rules: SolunaRules, entry: Entry, against: Entry) -> None:
        super().__init__(sheet, rules, entry)
        self.key, self.name = f"opposed.{entry.key}", f"Opposed {entry.name}"
        self.stock = "" if against == entry else f"Against {against.name}"
        self.asks = opposing_prompts(against.key, USUAL_OPPOSING_BASE, shared=True)

    def contest(self, answers: Answers) -> Contest:
        return Contest(self.roll, 0, self.ties_succeed, DicePool(answers["opposing_base"], answers["opposing_bonus"]))


def check_actions(sheet: Sheet, rules: SolunaRules) -> Iterator[Action]:
    rollable = rules.catalog.rollable
    # Like is opposed by like, unless one of the skill's tasks names another.
    opposites = {
        task.rolls: task.opposing_skill for task in reversed([*rules.catalog.tasks.values()]) if task.opposing_skill
    }
    yield from (PlainCheck(sheet, rules, entry) for entry in rollable.values())
    yield from (OpposedCheck(sheet, rules, entry, rollable[opposites.get(key, key)]) for key, entry in rollable.items())
