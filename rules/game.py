"""What a game gives the rest of Questhall."""

import inspect
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path as FilePath
from typing import Any, Generic, Literal

from rules.catalog import Chart
from rules.character import CharacterT
from rules.documents import Document, Path
from rules.fields import Mark, marked
from rules.odds import Calculator
from rules.options import Option, gear_options
from rules.play.playbook import AnyPlaybook, Playbook
from rules.ruleset import CatalogT, HouseRulesT, Ruleset, RulesetT
from rules.sheet import Sheet
from rules.validation import parse

Accent = Literal["ember", "amethyst", "tide", "moss", "gold"]


class Game(ABC, Generic[CharacterT, CatalogT, HouseRulesT]):
    """Subclass this in a package under `rules/`, beside its `catalog/` and `samples/` folders."""

    key: str
    name: str
    description: str
    credit: str
    accent: Accent
    format_version = 1
    """Of the stored build. Raise it together with a migration that rewrites stored characters."""

    character_model: type[CharacterT]
    catalog_model: type[CatalogT]
    house_rules_model: type[HouseRulesT]

    highlights: tuple[str, ...]
    """The stats that stay in view."""
    main_budgets: tuple[str, ...]
    """The budgets that stay in view."""
    gear_kinds: Mapping[str, str]
    gear_bonuses: Mapping[str, str]
    calculators: tuple[Calculator, ...] = ()
    playbook: type[AnyPlaybook] = Playbook

    @abstractmethod
    def evaluate(self, character: CharacterT, ruleset: Ruleset[CatalogT, HouseRulesT]) -> Sheet:
        """Pure, and never raises: an illegal build still gets its numbers."""

    @abstractmethod
    def guide(self, character: CharacterT, ruleset: Ruleset[CatalogT, HouseRulesT], sheet: Sheet) -> "Guide[Any, Any]":
        """What the builder needs beside the sheet."""

    def earned(self, character: CharacterT, ruleset: Ruleset[CatalogT, HouseRulesT]) -> dict[Path, Any]:
        """What only a GM changes after approval. Extend it where that depends on the catalog."""
        return marked(character, Mark.EARNED)

    def records(self, before: CharacterT, after: CharacterT) -> Document:
        """A patch of what the rules write down by themselves when a ready character changes."""
        return {}

    def charts(self) -> list[Chart]:
        """For the compendium: the book's tables that are formulas here, and so aren't in the catalog."""
        return []

    def parse(self, document: Any) -> CharacterT:
        return parse(self.character_model, document)

    def ruleset(self, house_rules: Any = None, homebrew: Document | None = None) -> Ruleset[CatalogT, HouseRulesT]:
        if not house_rules and not homebrew:
            return self._book_ruleset
        catalog = self._book_ruleset.catalog
        house = parse(self.house_rules_model, house_rules or {}, ("house_rules",))
        return Ruleset(catalog.with_homebrew(homebrew) if homebrew else catalog, house)

    @cached_property
    def samples(self) -> dict[str, CharacterT]:
        """Ready-made legal characters."""
        files = sorted((self._folder / "samples").glob("*.toml"))
        return {file.stem: self.parse(tomllib.loads(file.read_text("utf-8"))) for file in files}

    @cached_property
    def _book_ruleset(self) -> Ruleset[CatalogT, HouseRulesT]:
        return Ruleset(self.catalog_model.load(self._folder / "catalog"), self.house_rules_model())

    @property
    def _folder(self) -> FilePath:
        return FilePath(inspect.getfile(type(self))).parent


AnyGame = Game[Any, Any, Any]


class Guide(Generic[CharacterT, RulesetT]):
    """Answers the builder's questions about one character. A game adds what its templates ask."""

    def __init__(self, game: AnyGame, character: CharacterT, ruleset: RulesetT, sheet: Sheet) -> None:
        self.game, self.character, self.ruleset, self.sheet = game, character, ruleset, sheet

    def options(self, path: str) -> list[Option] | None:
        """What could be chosen at a path of the kind that problems have. None if there is no such list."""
        if path == "gear":
            return gear_options(self.character.gear, self.ruleset.wares, self.game.gear_kinds, self.game.gear_bonuses)
        if path == "play.statuses":
            return self.game.playbook(self.ruleset).status_options(self.character)
        return None
