"""The Suggestions view: what is new, the best uses of points, spending the rest, and fixing a problem."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, takewhile
from typing import TypeVar

from questhall.http.errors import Refusal
from rules.documents import Document, split
from rules.fields import Mark
from rules.options import stat_changes
from rules.roles import ALL_ROUNDER, CharacterRole
from rules.schema import is_marked
from rules.sheet import Problem
from rules.suggesting.suggester import Reason
from rules.suggesting.suggestions import Suggestion
from rules.wording import number
from sheets.builder.forms import field_name
from sheets.builder.sheet_page import SheetPage
from sheets.history.revisions import changes_of
from sheets.suggestions.applying import Preview, preview, summary_of
from sheets.suggestions.asking import Question, role_named
from sheets.suggestions.operations import FixRequest, suggest_fix

REVISIONS_SEARCHED = 40
EXP = ("build", "exp")
HEADLINED = ("level", "exp_next")

T = TypeVar("T")


@dataclass(frozen=True)
class Offer:
    patch: str
    """This is JSON, for the form that applies it."""
    reasons: list[Reason]
    preview: Preview


@dataclass(frozen=True)
class Growth:
    before: str
    after: str
    points: list[str]
    numbers: list[str]


class SuggestTab:
    def __init__(self, page: SheetPage) -> None:
        self.page, self.opened = page, page.stored
        self.trouble = ""
        """This says why the search that was last asked for gave no answer."""

    @property
    def unspent(self) -> list[str]:
        return self.page.game.unspent(self.page.sheet)

    @property
    def is_unfinished(self) -> bool:
        """Tell whether the player has anything left to choose. What waits for a GM doesn't count."""
        paths = (note.path for note in self.page.sheet.notes if note.code in ("unfinished", "missing_choice"))
        model = self.page.game.character_model
        return bool(self.unspent) or any(not is_marked(model, split(field_name(path)), Mark.EARNED) for path in paths)

    @property
    def was_just_readied(self) -> bool:
        latest = self.opened.row.just_stored
        return bool(latest and any(path == ("status",) and after == "ready" for path, _, after in latest.changes))

    @property
    def roles(self) -> list[CharacterRole]:
        game = self.page.game
        return [role_named(game, ALL_ROUNDER), *game.roles.values()] if game.roles else []

    @property
    def role_choices(self) -> list[tuple[str, str]]:
        return [(each.key, each.name) for each in self.roles]

    @cached_property
    def role(self) -> CharacterRole:
        asked = self.page.asked("view.role", self._role_last_taken)
        return next((each for each in self.roles if each.key == asked), self.roles[0])

    @property
    def summary(self) -> str:
        return summary_of(self.role)

    @cached_property
    def seed(self) -> int:
        seed: int = self.page.asked("view.seed", 0)
        return seed

    @cached_property
    def problem(self) -> Problem | None:
        return next((each for each in self.opened.sheet.problems if each.id == self.page.view.get("fix")), None)

    def fix(self, problem: Problem) -> Offer | None:
        found = self.answered(lambda: suggest_fix(self.opened, FixRequest(problem=problem.id)))
        return self._offer(found.patch, []) if found else None

    def uses(self) -> list[Offer]:
        found: list[Suggestion] = self.answered(Question.about(self.opened, self.role.key).best_uses) or []
        return [self._offer(each.patch, each.reasons) for each in found]

    def rest(self) -> Offer | None:
        found = self.answered(Question.about(self.opened, self.role.key, self.seed).finish)
        return self._offer(found.patch, found.reasons) if found and found.patch else None

    @cached_property
    def growth(self) -> Growth | None:
        """Say what the latest rise in EXP brought. Rises with nothing between them count as one."""
        recent = self.opened.row.revisions.order_by("-version").defer("snapshot")[:REVISIONS_SEARCHED]
        earlier = (next((each.before for each in changes_of(row) if each.path == EXP), None) for row in recent)
        rises = list(takewhile(lambda exp: exp is not None, dropwhile(lambda exp: exp is None, earlier)))
        exp, now = self.opened.state["build"]["exp"], self.opened.sheet
        if not rises or (was := rises[-1] or 0) >= exp:
            return None
        then = self.opened.patched({"build": {"exp": was}}).sheet
        points = [
            f"{budget.label}: {number(gain)} more"
            for key, budget in now.budgets.items()
            if (gain := budget.total - (then.budgets[key].total if key in then.budgets else 0)) > 0
        ]
        numbers = stat_changes(then.stats, {key: stat for key, stat in now.stats.items() if key not in HEADLINED})
        if then.headline == now.headline:
            return Growth(f"{number(was)} EXP", f"{number(exp)} EXP", points, numbers)
        return Growth(then.headline, now.headline, points, numbers)

    def answered(self, search: Callable[[], T]) -> T | None:
        """Run a search, and keep any refusal for the page to show. The rest of the sheet still works."""
        self.trouble = ""
        try:
            return search()
        except Refusal as refusal:
            self.trouble = refusal.message
            return None

    @property
    def _role_last_taken(self) -> str:
        """History names the role of each suggestion that was taken, so a healer levels up as a healer."""
        keys = {summary_of(each): each.key for each in self.roles}
        taken = self.opened.row.revisions.filter(summary__in=keys).order_by("-version")
        return keys.get(taken.values_list("summary", flat=True).first() or "", ALL_ROUNDER)

    def _offer(self, patch: Document, reasons: list[Reason]) -> Offer:
        return Offer(json.dumps(patch), reasons, preview(self.opened, patch))
