"""Refusals in the name of a game's rules: 422, with the problems and the sheet as it would be."""

from dataclasses import asdict

from questhall.http.errors import AgainstRules
from rules.sheet import Problem, ProblemCode, Sheet
from sheets.characters.loading import OpenCharacter


def refuse_unless_legal(sheet: Sheet, reason: str = "A character with problems can't be marked ready.") -> None:
    _refuse(sheet.problems, sheet, reason)


def refuse_if_worse(before: OpenCharacter, after: OpenCharacter, reason: str = "") -> None:
    if after.status == "ready" and after.sheet.problems:
        reason = reason or "A ready character can't take a change that breaks a rule."
        _refuse(after.sheet.worse_than(before.sheet), after.sheet, reason)


def against_rules(opened: OpenCharacter, code: ProblemCode, path: str, message: str, size: int = 1) -> AgainstRules:
    """Make the refusal of an action that the rules forbid. Its problem never shows on the sheet."""
    problem = Problem(f"{code}:{path}", code, path, message, size)
    return AgainstRules(message, problems=[asdict(problem)], sheet=opened.sheet.document())


def refuse_unless_affordable(opened: OpenCharacter, cost: int) -> None:
    if cost > 0 and cost > opened.money:
        money = opened.playbook.money
        message = f"That takes {money(cost)}, and {opened.row.name} has {money(opened.money)}."
        raise against_rules(opened, "over_budget", "money", message, cost - opened.money)


def _refuse(problems: list[Problem], sheet: Sheet, reason: str) -> None:
    if problems:
        shown = [asdict(problem) for problem in problems]
        raise AgainstRules(f"{reason} {problems[0].message}", problems=shown, sheet=sheet.document())
