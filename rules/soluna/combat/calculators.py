"""The check, task, craft and EXP calculators."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from rules.advancement import MAX_LEVEL, battle_exp
from rules.dice_pools import DiceCount, DicePool
from rules.documents import Document
from rules.fields import MAX_ENTRIES, Amount, Model, Number
from rules.odds import Calculator
from rules.soluna.combat.checks import Check, Faces
from rules.soluna.combat.crafting import CraftQuestion, plan
from rules.soluna.combat.tasks import TaskQuestion, attempt
from rules.soluna.house_rules import SolunaRules
from rules.validation import Malformed


class CheckQuestion(Model):
    base: DiceCount
    """How many d6 you roll."""
    bonus: Number = 0
    challenge: Number
    dice: Faces | None = None
    """The faces, if you have rolled."""


def check_odds(question: CheckQuestion, rules: SolunaRules) -> Document:
    check = Check.against(question.challenge, DicePool(question.base, question.bonus), rules)
    if question.dice is None:
        return check.document()
    return check.document() | {"result": check.result(check.roll.total(question.dice), question.challenge)._asdict()}


CHECK = Calculator(
    "check",
    "Check",
    "The chance that a skill or perimeter beats a challenge.",
    CheckQuestion,
    check_odds,
    example={"base": 3, "bonus": 1, "challenge": 10},
)


def task_odds(question: TaskQuestion, rules: SolunaRules) -> Document:
    tried = attempt(question, rules)
    stats = {"challenge": tried.challenge, "bonus": tried.bonus}
    stats |= {"opposing_bonus": tried.opposing_bonus} if tried.opposing_roll else {}
    answer = tried.check().document() | {key: stat.value for key, stat in stats.items()}
    answer["stats"] = {key: asdict(stat) for key, stat in stats.items()}
    if question.dice is not None:
        answer["result"] = tried.result(question.dice, question.opposing_dice)._asdict()
    return answer


TASK = Calculator(
    "task",
    "Task",
    "The challenge of any task in the book, and the chance of beating it.",
    TaskQuestion,
    task_odds,
    example={"task": "climb", "circumstances": ["plain-rope", "double-speed"], "base": 3},
)


def craft_odds(question: CraftQuestion, rules: SolunaRules) -> Document:
    project = plan(question, rules)
    if project.misfits:
        reasons = (f"{rules.catalog.augments[key].name}: {reason}" for key, reason in project.misfits.items())
        raise Malformed({"augments": " ".join(reasons)})
    answer: Document = {key: stat.value for key, stat in project.stats.items()} | project.check.document()
    answer |= {
        "double_chance": float(project.progress_chances[2]),
        "likely_days": project.likely_days,
        "bonuses": project.bonuses,
        "stats": {key: asdict(stat) for key, stat in project.stats.items()},
    }
    if question.dice is not None:
        total = project.check.roll.total(question.dice)
        result = project.check.result(total, project.stats["challenge"].value)
        answer["result"] = result._asdict() | {"progress": project.progress(total)}
    return answer


CRAFT = Calculator(
    "craft",
    "Craft",
    "The challenge, the cost of materials, the days of work and each day's chance. Unless you type the price, "
    "it and what follows from it are defaults.",
    CraftQuestion,
    craft_odds,
    example={"item": "melee-weapon", "augments": ["parrying"], "base": 4},
)


class BattleQuestion(Model):
    level: Annotated[int, Field(ge=1, le=MAX_LEVEL)]
    foes: Annotated[list[Amount], Field(max_length=MAX_ENTRIES)]
    """Their levels, such as 3, 5, 5."""


# Ruling: battle-exp.
BATTLE_EXP = Calculator(
    "exp",
    "Battle EXP",
    "What a won battle is worth to one character.",
    BattleQuestion,
    lambda battle, _rules: {"exp": battle_exp(battle.level, battle.foes)},
    example={"level": 3, "foes": [5, 5, 8]},
)
