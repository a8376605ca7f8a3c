"""Joins a game's models, its hints and a ruleset into the labels and fields of its sheet."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from rules.documents import Document, Path, dotted, value_at
from rules.fields import KEY_PATTERN, MAX_TEXT, Mark, Model, Ordered
from rules.game import AnyGame
from rules.ruleset import AnyRuleset
from rules.text.form import ALL_ITEMS, ATTACKS, GEAR, GEAR_BONUSES, GEAR_KINDS, LEVELS, SHARED_HINTS, Hint
from rules.text.kinds import ByKey, Choice, Choices, Figures, Flag, Kind, Places, Prose, Tally, Whole, Words
from rules.text.lines import StepLimit
from rules.text.records import STATED, Entries, Field, Record
from rules.text.words import Vocabulary, fold
from rules.wording import titled_key

ATTACKS_PATH = ("build", "attacks")
GROUPS = "stats, statistics, attributes, totals, derived stats, secondary stats, primary stats, info, in play"
MONEY = "money, coins, coin, credits, cash, gold, funds"
LEVEL = "level, lvl, lv, character level"
NEXT_LEVEL = "exp next level, next level, xp next level, exp next, exp for next level"


@dataclass(frozen=True)
class Heading:
    field: Field | None
    """The field is None for a heading that only groups other lines."""
    presets: Document


@dataclass(frozen=True)
class Total:
    key: str
    minor: bool = False
    """A minor total gives way to a skill of the same name."""


class Layout:
    def __init__(self, game: AnyGame, ruleset: AnyRuleset, document: Document, most_steps: float = math.inf) -> None:
        """The document gives the names by which attacks refer to gear and to each other."""
        self.game, self.ruleset, self.document = game, ruleset, document
        self.step_limit = StepLimit(most_steps)
        self.form = game.text_form(ruleset)
        self.blank = game.evaluate(game.parse({}), ruleset)
        self._hints = {**SHARED_HINTS, **self.form.hints}
        self.money = Field(("money",), self.form.money, Whole(), Hint(also=MONEY))
        self.system = Field(("system",), "Game", Words(), Hint(also="system"))
        self.fields = list(self._flattened(game.character_model, ()))
        self.labels: dict[str, Field | Heading | Total] = dict(self._labels())

    def could_be_a_total(self, field: Field, key: str, count: int) -> bool:
        """Tell whether a name and number could be a total: Evasion 2 is the ability, and Evasion 14 the stat."""
        label = self.labels.get(fold(field.kind.names.names.get(key, ""))) if isinstance(field.kind, Tally) else None
        return isinstance(label, Total) and not label.minor and count > field.hint.most

    def _labels(self) -> Iterator[tuple[str, Field | Heading | Total]]:
        """List every label with its meaning. Where two meanings share a label, the later wins."""
        named = {key: each.label for group in (self.blank.budgets, self.blank.stats) for key, each in group.items()}
        yield from ((fold(label), Total(key, minor=True)) for key, label in named.items())
        yield from ((label, Heading(None, {})) for label in _listed(f"{GROUPS}, {self.form.groups}"))
        shared = {key: also for key, also in (("level", LEVEL), ("exp_next", NEXT_LEVEL)) if key in named}
        pools = {key: f"{pool.label}, max {pool.label}, maximum {pool.label}" for key, pool in self.blank.pools.items()}
        for totals in (shared, pools, self.form.other_totals, self.form.totals):
            for key, also in totals.items():
                yield from ((label, Total(key)) for label in _listed(f"{named.get(key, '')}, {also}"))
        for field in (self.money, self.system, *self.fields):
            is_heading = isinstance(field.kind, ByKey | Choices | Prose)
            yield from ((label, Heading(field, {}) if is_heading else field) for label in field.labels)
            for labels, presets in field.hint.headings.items():
                yield from ((label, Heading(field, presets)) for label in _listed(labels))

    def _flattened(self, model: type[Model], path: Path) -> Iterator[Field]:
        for name, info in model.model_fields.items():
            if isinstance(info.default, Model):
                yield from self._flattened(type(info.default), (*path, name))
            else:
                yield self._field(model, (*path, name))

    def _field(self, model: type[Model], path: Path) -> Field:
        info, hint = model.model_fields[path[-1]], self._hints.get(dotted(path), Hint())
        annotation, limits = _unwrapped(info.annotation, tuple(info.metadata))
        label = hint.label or info.title or titled_key(path[-1])
        if path == ("play", path[-1]) and annotation is int and info.default is None:
            label = f"Current {label}"
        kind = hint.kind or self._kind(annotation, limits, path, hint)
        return Field(path, label, kind, hint, info.default, Mark.PRIVATE in info.metadata)

    def _kind(self, annotation: Any, limits: tuple[Any, ...], path: Path, hint: Hint) -> Kind:
        origin, args = get_origin(annotation), get_args(annotation)
        if origin is Literal:
            return Choice(Vocabulary({key: titled_key(key) for key in args}, hint.spellings, closed=True))
        if origin is list:
            return Choices(self._vocabulary(hint))
        if origin is dict:
            member, _ = _unwrapped(args[1], ())
            if member in (int, str):
                return Tally(self._vocabulary(hint), hint.alone) if member is int else Places(self._vocabulary(hint))
            return Entries(self._record(member, path), None if issubclass(member, Ordered) else self._vocabulary(hint))
        if annotation in (int, bool):
            return Whole() if annotation is int else Flag()
        if annotation is not str:
            return self._record(annotation, path)
        if any(getattr(limit, "pattern", None) == KEY_PATTERN for limit in limits):
            return Choice(self._vocabulary(hint))
        return Prose() if any(getattr(limit, "max_length", None) == MAX_TEXT for limit in limits) else Words()

    def _record(self, model: type[Model], path: Path) -> Record:
        fields = [self._field(model, (*path, name)) for name in model.model_fields if name != "order"]
        if path == ATTACKS_PATH:
            labels = {label: key for key, also in self.form.attack_totals.items() for label in _listed(also)}
            tallies = [field.kind for field in fields if isinstance(field.kind, Tally)]
            figures = Figures(Vocabulary({}, labels, closed=True), tallies)
            fields.insert(0, Field((*path, STATED), "Total", figures, Hint(bare=True)))
        return Record(fields, self.step_limit)

    def _vocabulary(self, hint: Hint) -> Vocabulary:
        if hint.names == (LEVELS,):
            return _levels()
        names: dict[str, str] = {}
        also: dict[str, str] = {}
        for source in hint.names:
            found = self._names(source)
            names = {**names, **found}
            if source not in (GEAR, ATTACKS):
                also |= {key: key for key in found}
            # Homebrew keeps its name on old sheets after it is marked.
            also |= {name.removesuffix(" (retired)"): key for key, name in found.items()}
            if source == ALL_ITEMS:
                also |= {f"{name}s": key for key, name in found.items()}
        return Vocabulary(names, also | {word: key for word, key in hint.spellings.items() if key in names})

    def _names(self, source: str) -> Mapping[str, str]:
        if source in (GEAR, ATTACKS):
            entries, items = (
                value_at(self.document, ("gear",) if source == GEAR else ATTACKS_PATH),
                self._names(ALL_ITEMS),
            )
            # Of two with one name, the first by id is meant, however their lines are ordered.
            by_id = sorted((entries or {}).items())
            return {key: each.get("name") or items.get(each.get("item"), "") for key, each in by_id}
        if source in (GEAR_KINDS, GEAR_BONUSES):
            return self.game.gear_kinds if source == GEAR_KINDS else self.game.gear_bonuses
        section = self.ruleset.items if source == ALL_ITEMS else getattr(self.ruleset.catalog, source, {})
        return {key: entry.name for key, entry in section.items()}


@cache
def _levels() -> Vocabulary:
    levels = [str(level) for level in range(1, 1000)]
    also = {f"{word}{level}": level for level in levels for word in ("", "lv", "lvl")}
    return Vocabulary({level: f"Level {level}" for level in levels}, also, closed=True)


def _listed(labels: str) -> list[str]:
    return [label for label in map(fold, labels.split(",")) if label]


def _unwrapped(annotation: Any, limits: tuple[Any, ...]) -> tuple[Any, tuple[Any, ...]]:
    """Find the type inside `Annotated` and `| None`, and its constraints."""
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _unwrapped(args[0], (*limits, *args[1:]))
    return _unwrapped(args[0], limits) if origin in (Union, UnionType) else (annotation, limits)
