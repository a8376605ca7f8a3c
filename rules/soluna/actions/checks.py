"""Rolling a perimeter or a skill: against a challenge, or against someone else's roll."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from rules.catalog import Entry
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.sheet import Sheet, Stat
from rules.soluna.actions.tasks import USUAL_OPPOSING_BASE, opposing_asks
from rules.soluna.catalog.types import SolunaRules
from rules.soluna.combat.checks import SIDES, Contest, Roll, roll_of
from rules.soluna.sheet.stats import bonus_key, dice_key
from rules.wording import number, percent

CHALLENGE = Prompt("challenge", "Challenge to beat", 5, shared=True)


class Verdict(NamedTuple):
    success: bool
    extreme_failure: bool
    total: int


def roll_figures(sheet: Sheet, key: str) -> list[Stat]:
    dice, bonus = sheet.stats[dice_key(key)], sheet.stats[bonus_key(key)]
    figures = [Stat("Dice", unit=dice.unit).include(dice.parts)]
    return [*figures, Stat("Bonus", signed=True).include(bonus.parts)] if bonus.value else figures


def odds_of(contest: Contest) -> Odds | None:
    if not contest.has_exact_odds:
        return None
    check = contest.check()
    risk = check.extreme_failure_chance
    aim = "to win" if contest.opposing_roll else f"against {number(contest.challenge)}"
    return Odds(check.chance, chance_of=aim + (f", {percent(risk)} extreme failure" if risk else ""))


def settle(scene: Scene, contest: Contest) -> Verdict:
    """Rolls it, and reports how it went."""
    total, opposing_total = scene.dice.total(contest.roll.base, SIDES) + contest.roll.bonus, 0
    if opposing := contest.opposing_roll:
        opposing_total = scene.dice.theirs.total(opposing.base, SIDES, "Their roll") + opposing.bonus
    success, extreme_failure = contest.result(total, opposing_total)
    word = "Success" if success else "Extreme failure" if extreme_failure else "Failure"
    scene.conclude(f"{word} with {number(total)}", success, total, numbers_of=[scene.actor], otherwise=word)
    to_beat = contest.to_beat(opposing_total)
    margin = f", beaten by {number(total - to_beat)}" if total > to_beat else ""
    scene.say(f"{contest.roll} against {number(to_beat)}{margin}.", numbers_of=(scene.actor, scene.target))
    if opposing:
        scene.say(f"Their {opposing} made {number(opposing_total)}.", numbers_of=[scene.target])
    return Verdict(success, extreme_failure, total)


class ContestAction(Action):
    """The odds and the roll come from one contest, so they can't disagree."""

    def __init__(self, sheet: Sheet, rules: SolunaRules) -> None:
        self.sheet, self.rules, self.ties_succeed = sheet, rules, rules.house.ties_succeed

    @abstractmethod
    def contest(self, answers: Answers) -> Contest: ...

    def odds(self, answers: Answers) -> Odds | None:
        return odds_of(self.contest(answers))

    def perform(self, scene: Scene, answers: Answers) -> None:
        self.follow(scene, answers, settle(scene, self.contest(answers)))

    def follow(self, scene: Scene, answers: Answers, verdict: Verdict) -> None:
        """What comes of the roll, beyond its report."""


class PlainCheck(ContestAction):
    group = "Checks"

    def __init__(self, sheet: Sheet, rules: SolunaRules, entry: Entry) -> None:
        super().__init__(sheet, rules)
        self.key, self.name, self.description = f"check.{entry.key}", entry.name, entry.description
        self.roll, self.figures, self.asks = roll_of(sheet, entry.key), roll_figures(sheet, entry.key), [CHALLENGE]

    def contest(self, answers: Answers) -> Contest:
        return Contest(self.roll, answers["challenge"], self.ties_succeed)


class OpposedCheck(PlainCheck):
    group = "Opposed"

    def __init__(self, sheet: Sheet, rules: SolunaRules, entry: Entry, against: Entry) -> None:
        super().__init__(sheet, rules, entry)
        self.key, self.name = f"opposed.{entry.key}", f"Opposed {entry.name}"
        self.stock = "" if against == entry else f"Against {against.name}"
        self.asks = opposing_asks(against.key, USUAL_OPPOSING_BASE, shared=True)

    def contest(self, answers: Answers) -> Contest:
        return Contest(self.roll, 0, self.ties_succeed, Roll(answers["opposing_base"], answers["opposing_bonus"]))


def check_actions(sheet: Sheet, rules: SolunaRules) -> Iterator[Action]:
    rollable = rules.catalog.rollable
    # Like is opposed by like, unless one of the skill's tasks names another.
    opposites = {
        task.rolls: task.opposing_skill for task in reversed([*rules.catalog.tasks.values()]) if task.opposing_skill
    }
    yield from (PlainCheck(sheet, rules, entry) for entry in rollable.values())
    yield from (OpposedCheck(sheet, rules, entry, rollable[opposites.get(key, key)]) for key, entry in rollable.items())
