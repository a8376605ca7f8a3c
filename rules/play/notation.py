"""The free roller: sums of dice and numbers, such as `3d6+2`, and each game's own notation."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.character import Character
from rules.collation import DASHES
from rules.fields import MAX_NAME, MAX_NUMBER
from rules.play.actions import Action, Answers, Odds
from rules.play.actors import Actor, Combatant, Report, Scene
from rules.play.rolling import MAX_DICE, MAX_SIDES, Dice
from rules.registry import games
from rules.sheet import Sheet
from rules.validation import Malformed
from rules.wording import number

TERM = re.compile(r"(?P<sign>[+-]?)(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)|(?P<flat>[0-9]+))")
SPLIT_NUMBER = re.compile(r"[0-9]\s+[0-9]")
CHAT_COMMAND = re.compile(r"^[/!.]?(?:roll|r)(?![a-ce-z]):?")
THOUSANDS = re.compile(r"(?<![0-9,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9,])")
# The minus sign before a bracket reaches every term inside it.
BRACKETS = re.compile(r"(?:^|(?<=[(\[])|(?P<sign>[-+]))[(\[](?P<inside>[^()\[\]]+)[)\]](?=$|[-+)\]])")
SIGNS = re.compile(r"[-+]{2,}")
OPPOSITE_SIGNS = str.maketrans("+-", "-+")


class Term(NamedTuple):
    """A term is a number of dice or, if it has no sides, a plain number."""

    sign: int
    amount: int
    sides: int


class DiceSum(Action):
    key = "free"

    def __init__(self, text: str, terms: Sequence[Term]) -> None:
        self.name, self.terms = text, terms
        ends = [sorted((sign * count, sign * count * (sides or 1))) for sign, count, sides in terms]
        self.low, self.high = sum(low for low, _ in ends), sum(high for _, high in ends)
        self.description = f"From {number(self.low)} to {number(self.high)}."

    def odds(self, answers: Answers) -> Odds:
        return Odds(mean=Fraction(self.low + self.high, 2), mean_of="total")

    def perform(self, scene: Scene, answers: Answers) -> None:
        total = 0
        for sign, count, sides in self.terms:
            label = "Less" if sign < 0 else ""
            total += sign * (scene.dice.total(count, sides, label) if sides else count)
        scene.conclude(number(total), total=total)


def _tidied(typed: str) -> str:
    """Normalise a roll's case, spacing, minus signs, doubled signs and brackets, and drop a chat's "/roll"."""
    if len(typed) > MAX_NAME:
        raise _refusal(f"A roll can be {MAX_NAME} characters long at most.")
    # NFKC would turn 2d6² into 2d62, and ½ into 1⁄2.
    if odd := next((sign for sign in typed if unicodedata.category(sign) == "No"), None):
        raise _not_a_roll(odd)
    visible = "".join(letter for letter in typed if unicodedata.category(letter) != "Cf")
    plain = re.sub(f"[{DASHES}]", "-", unicodedata.normalize("NFKC", visible).lower())
    if SPLIT_NUMBER.search(plain):
        raise _refusal("Put + or − between the parts of a roll, as in 2d6 + 3.")
    text = CHAT_COMMAND.sub("", "".join(plain.split()).strip("`"))
    text = THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)
    while (simpler := BRACKETS.sub(_unbracketed, SIGNS.sub(_one_sign, text))) != text:
        text = simpler
    return text


def _one_sign(signs: re.Match[str]) -> str:
    return "-" if signs[0].count("-") % 2 else "+"


def _unbracketed(brackets: re.Match[str]) -> str:
    sign, inside = brackets["sign"] or "", brackets["inside"]
    if sign != "-":
        return sign + inside
    return (inside if inside[0] in "+-" else f"+{inside}").translate(OPPOSITE_SIGNS)


def read_roll(typed: str) -> Action:
    text = _tidied(typed)
    own = (game.playbook(game.ruleset()).free_roll(text) for game in games().values())
    return next(filter(None, own), None) or DiceSum(text, _terms(text))


def read_count(typed: str) -> DiceSum:
    """Read a quantity, which is a plain number or a roll."""
    text = _tidied(typed)
    return DiceSum(text, [Term(1, int(text), 0)] if re.fullmatch("[0-9]{1,9}", text) else _terms(text))


def roll_count(typed: str, dice: Dice) -> int:
    return max(_rolled(read_count(typed), dice).total or 0, 0)


def roll_freely(typed: str, dice: Dice) -> Report:
    return _rolled(read_roll(typed), dice)


def _rolled(action: Action, dice: Dice) -> Report:
    scene = Scene(Actor(Combatant("", Character(), Sheet())), None, dice, Report(action.name))
    action.perform(scene, {})
    dice.check_all_used()
    scene.report.rolls = dice.rolls
    return scene.report


def _terms(text: str) -> list[Term]:
    terms: list[Term] = []
    position = 0
    while position < len(text):
        match = TERM.match(text, position)
        if match is None or (terms and not match["sign"]):
            raise _not_a_roll(text[position:])
        terms.append(_term(match))
        position = match.end()
    count = sum(count for _, count, sides in terms if sides)
    if not count:
        raise _refusal("There are no dice in that. Write a roll like 3d6+2 or d100.")
    if count > MAX_DICE:
        raise _refusal(f"A roll can have {MAX_DICE} dice at most.")
    return terms


def _term(match: re.Match[str]) -> Term:
    sign = -1 if match["sign"] == "-" else 1
    if match["flat"]:
        if int(match["flat"]) > MAX_NUMBER:
            raise _refusal(f"A number must be within ±{MAX_NUMBER:,}.")
        return Term(sign, int(match["flat"]), 0)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if not 1 <= sides <= MAX_SIDES:
        raise _refusal(f"A die has 1 to {MAX_SIDES:,} sides.")
    return Term(sign, int(match["count"] or 1), sides)


def _not_a_roll(text: str) -> Malformed:
    return _refusal(f"“{text[:20]}” isn't part of a roll. Write one like 3d6+2 or d100.")


def _refusal(message: str) -> Malformed:
    return Malformed({"roll": message})
