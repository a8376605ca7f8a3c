from rules.soluna import GAME
from rules.soluna.combat.crafting import CraftQuestion, plan
from rules.soluna.combat.tasks import TaskQuestion, attempt
from rules.validation import parse

CATALOG = GAME.ruleset().catalog


def answer(name, house_rules=None, **question):
    calculator = next(calculator for calculator in GAME.calculators if calculator.key == name)
    return calculator.answer(parse(calculator.question, question), GAME.ruleset(house_rules))


def tried(task, *circumstances, house_rules=None, **question):
    question = {"task": task, "circumstances": list(circumstances), "base": 3} | question
    return attempt(parse(TaskQuestion, question), GAME.ruleset(house_rules))


def project(item, *augments, house_rules=None, **question):
    question = {"item": item, "augments": list(augments), "base": 4} | question
    return plan(parse(CraftQuestion, question), GAME.ruleset(house_rules))
