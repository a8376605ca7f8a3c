"""The least change that mends a problem. It needs nothing from a game but its `evaluate`."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, get_args, get_origin

from rules.character import Character
from rules.checkpoints import checkpoint
from rules.documents import Document, Path, differences, leaves, patch_of, split, value_at, with_value
from rules.fields import MAX_NUMBER, Mark
from rules.game import AnyGame
from rules.ruleset import AnyRuleset
from rules.schema import bare, is_marked, type_at
from rules.sheet import Problem, Sheet
from rules.validation import Malformed

MOST_TRIALS = 800
NO_RULE_READS = {"story", "name", "description", "order"}
# How large each kind of change is. Taking a number all the way to zero counts as 1.
SWITCH, OTHER_CHOICE, REMOVAL, LOST_GEAR = 0.5, 0.75, 0.99, 100


class Attempt(NamedTuple):
    document: Document
    sheet: Sheet
    left: int
    """The problem still has this size."""
    change: float


def least_fix(game: AnyGame, ruleset: AnyRuleset, character: Character, problem_id: str) -> Document | None:
    """Find a patch that ends the problem, and makes no other worse. It looks near the problem first."""
    sheet = game.evaluate(character, ruleset)
    problem = next((each for each in sheet.problems if each.id == problem_id), None)
    if problem is None:
        return None
    search, start = _Search(game, ruleset, problem), Attempt(character.document(), sheet, problem.size, 0)
    places = [[search.path[:depth]] for depth in range(len(search.path), 1, -1)] + [[("build",), ("gear",)]]
    for paths in places:
        if fixed := search.mend(start, paths):
            return patch_of(differences(start.document, fixed.document))
    return None


class _Search:
    def __init__(self, game: AnyGame, ruleset: AnyRuleset, problem: Problem) -> None:
        self.game, self.ruleset, self.problem, self.trials = game, ruleset, problem, 0
        path = split(problem.path)
        self.path = path if path[0] in ("gear", "play") else ("build", *path)

    def mend(self, now: Attempt, paths: list[Path]) -> Attempt | None:
        """Make the change that mends most for its size, until one change can mend the rest."""
        while now.left:
            attempts = [each for path in paths for each in self._attempts(now, path) if each and each.left < now.left]
            if not attempts:
                return None
            size = now.left
            mended = [each for each in attempts if not each.left]
            least = min(mended, key=lambda each: each.change, default=None)
            thrifty = min(attempts, key=lambda each: each.change / (size - each.left))
            now = least if least and least.change <= thrifty.change * size / (size - thrifty.left) else thrifty
        return now

    def _attempts(self, now: Attempt, path: Path) -> Iterator[Attempt | None]:
        value, model = value_at(now.document, path), self.game.character_model
        # What is earned is never a way out, unless it is itself what is wrong.
        is_earned = path != self.path and is_marked(model, path, Mark.EARNED)
        if value is None or path[-1] in NO_RULE_READS or (is_earned and path[: len(self.path)] != self.path):
            return
        if path[::2] == ("gear", "item") and not value_at(now.document, (*path[:2], "name")):
            # Without its item it would be a nameless thing, so the whole entry goes instead.
            return
        if isinstance(value, bool):
            yield self._with(now, path, not value, SWITCH)
            return
        if len(path) > (1 if path[0] == "gear" else 2) or not isinstance(value, dict | int):
            yield self._with(now, path, None, _size_of_removal(path, value))
        if isinstance(value, dict):
            for key in value:
                yield from self._attempts(now, (*path, key))
        elif isinstance(value, int):
            yield self._stepped(now, path, value, -1)
            yield None if is_earned else self._stepped(now, path, value, 1)
        elif isinstance(value, list):
            yield from (self._with(now, path, value[:at] + value[at + 1 :], REMOVAL) for at in range(len(value)))
        elif get_origin(choices := bare(type_at(model, path))) is Literal:
            yield from (self._with(now, path, other, OTHER_CHOICE) for other in get_args(choices) if other != value)

    def _stepped(self, now: Attempt, path: Path, value: int, sign: int) -> Attempt | None:
        """Move a number the least that mends the problem or, failing that, as far as helps."""

        def moved(by: int) -> Attempt | None:
            return self._with(now, path, value + sign * by, by / max(abs(value), by))

        best = moved(1)
        if best is None or best.left >= now.left:
            return moved(now.left) if now.left > 1 else None
        low, high = 1, min(abs(value) + now.left, MAX_NUMBER) + 1
        while best.left and high - low > 1:
            middle = (low + high) // 2
            attempt = moved(middle)
            if attempt and 0 < attempt.left < best.left:
                low, best = middle, attempt
            else:
                high = middle
        beyond = moved(high) if best.left else None
        return beyond if beyond and not beyond.left else best

    def _with(self, now: Attempt, path: Path, value: Any, change: float) -> Attempt | None:
        self.trials += 1
        if self.trials > MOST_TRIALS:
            return None
        checkpoint()
        try:
            character = self.game.parse(with_value(now.document, path, value))
        except Malformed:
            return None
        sheet = self.game.evaluate(character, self.ruleset)
        left = sum(each.size for each in sheet.problems if each.id == self.problem.id)
        return None if sheet.worse_than(now.sheet) else Attempt(character.document(), sheet, left, change)


def _size_of_removal(path: Path, value: Any) -> float:
    if path[0] == "gear" and len(path) == 2:
        return LOST_GEAR
    return REMOVAL * max(sum(1 for _, each in leaves(value) if each), 1)
