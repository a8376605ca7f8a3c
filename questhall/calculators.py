"""A page for each calculator. Its form comes from the calculator's question."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from pydantic.fields import FieldInfo

from questhall.http.patches import PatchForm
from questhall.http.throttles import CalculationThrottle
from questhall.http.typed_values import as_fields, as_text
from rules.documents import Document, merge, split
from rules.game import AnyGame
from rules.odds import Calculator
from rules.options import Pick
from rules.schema import bare
from rules.validation import Malformed, parse
from rules.wording import spaced
from sheets.characters.loading import calculator_named, game_named

COUNT = re.compile("[0-9]{1,3}")


@dataclass(frozen=True)
class Question:
    name: str
    label: str
    hint: str
    placeholder: str
    choices: list[tuple[str, str]]
    several: bool


@dataclass(frozen=True)
class PickList:
    """A list of keys, some with counts, as its menus and ticks stand."""

    picks: list[Pick]
    chosen: list[Pick]
    counts: dict[str, str]

    @classmethod
    def read(cls, name: str, picks: list[Pick], text: str, query: Mapping[str, Any]) -> "PickList":
        """Read the chosen keys. Any that aren't offered are left over from another task or item, and are dropped."""
        given = dict(each.strip().partition(":")[::2] for each in text.split(","))
        chosen = [pick for pick in picks if pick.key in given]
        for pick in picks:
            if pick.required and not any(each.group == pick.group for each in chosen):
                chosen.append(pick)
        counts = {
            pick.key: str(given.get(pick.key) or query.get(f"{name}.{pick.key}") or pick.usual_count).strip()
            for pick in picks
            if pick.usual_count is not None
        }
        return cls(picks, chosen, counts)

    def as_text(self) -> str:
        usable = (pick.key for pick in self.chosen if self._is_usable(pick))
        return ",".join(f"{key}:{self.counts[key]}" if key in self.counts else key for key in usable)

    def mistakes(self) -> list[str]:
        return [f"{pick.count_label} must be from 0 to 999." for pick in self.chosen if not self._is_usable(pick)]

    def _is_usable(self, pick: Pick) -> bool:
        return COUNT.fullmatch(self.counts.get(pick.key, "1")) is not None


@require_safe
def calculator_page(request: HttpRequest, system: str, name: str) -> HttpResponse:
    CalculationThrottle.check(request)
    game = game_named(system)
    calculator = calculator_named(game, name)
    fields = calculator.question.model_fields
    typed = {name: ",".join(request.GET.getlist(name)) for name in fields if name in request.GET}
    typed = typed or as_fields(calculator.example)
    offered = calculator.question.picks(typed, game.ruleset()) if hasattr(calculator.question, "picks") else {}
    lists = {name: PickList.read(name, picks, typed.get(name, ""), request.GET) for name, picks in offered.items()}
    form = PatchForm(typed | {name: each.as_text() for name, each in lists.items()}, calculator.question)
    for name, each in lists.items():
        for mistake in each.mistakes():
            form.add_message(name, mistake)
    context = {
        "game": game,
        "calculator": calculator,
        "questions": [_question(game, name, field) for name, field in fields.items()],
        "typed": typed,
        "lists": lists,
        "answer": _answer(game, calculator, form),
        "errors": form.errors,
    }
    return render(request, "compendium/calculator.html", context)


def _answer(game: AnyGame, calculator: Calculator, form: PatchForm) -> Document | None:
    if form.errors:
        return None
    try:
        return calculator.answer(parse(calculator.question, merge({}, form.patch)), game.ruleset())
    except Malformed as malformed:
        for path, message in malformed.errors.items():
            form.add_message(split(path)[0], message)
        return None


def _question(game: AnyGame, name: str, field: FieldInfo) -> Question:
    kind = bare(field.annotation)
    several = get_origin(kind) is list
    default = None if field.is_required() else field.get_default(call_default_factory=True)
    return Question(
        name,
        label=field.title or spaced(name).capitalize(),
        hint=(field.description or "").replace("`", ""),
        placeholder=as_text(default),
        choices=_choices(game, bare(get_args(kind)[0]) if several else kind, field.json_schema_extra),
        several=several,
    )


def _choices(game: AnyGame, kind: Any, extra: Any) -> list[tuple[str, str]]:
    if kind is bool:
        return [("true", "Yes"), ("false", "No")]
    if get_origin(kind) is Literal:
        return [(str(value), spaced(str(value)).capitalize()) for value in get_args(kind)]
    if isinstance(extra, Mapping) and "section" in extra:
        return [(key, entry.name) for key, entry in game.ruleset().catalog.sections()[extra["section"]].items()]
    return []
