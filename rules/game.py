"""What a game gives the rest of Questhall."""

import inspect
import json
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property, lru_cache
from pathlib import Path as FilePath
from typing import Any, Generic, Literal

from rules.battle.battle_rules import AnyBattleRules, BattleRules
from rules.catalog import Chart
from rules.character import CharacterT
from rules.documents import Document, Path
from rules.fields import Mark
from rules.gear import belongings
from rules.glossary import Term, load_glossary
from rules.homebrew import Recipes, as_sections, brewed, joined, keys_of
from rules.odds import Calculator
from rules.options import Option, gear_options
from rules.play.playbook import AnyPlaybook, Playbook
from rules.practice import Practice
from rules.roles import CharacterRole
from rules.ruleset import CatalogT, HouseRulesT, Ruleset, RulesetT
from rules.schema import marked
from rules.sheet import Sheet
from rules.stat_blocks import Profile, ReadyMade, StatBlock, labelled
from rules.text.form import TextForm
from rules.validation import parse
from rules.wording import times

Accent = Literal["ember", "amethyst", "tide", "moss", "gold"]


class Game(ABC, Generic[CharacterT, CatalogT, HouseRulesT]):
    """A game's subclass of this sits beside its `catalog/`, `samples/` and `templates/` folders."""

    key: str
    name: str
    description: str
    credit: str
    accent: Accent
    format_version = 1
    """This numbers the shape of the stored build. Raise it together with a migration that rewrites characters."""

    character_model: type[CharacterT]
    catalog_model: type[CatalogT]
    house_rules_model: type[HouseRulesT]

    highlights: tuple[str, ...]
    """The builder keeps these stats in view."""
    main_budgets: tuple[str, ...]
    """The builder keeps these budgets in view."""
    gear_kinds: Mapping[str, str]
    gear_bonuses: Mapping[str, str]
    calculators: tuple[Calculator, ...] = ()
    playbook: type[AnyPlaybook] = Playbook
    battle_rules: type[AnyBattleRules] = BattleRules
    text_form: type[TextForm] = TextForm
    suggester: type[Any] | None = None
    """A game's `Suggester` subclass finishes characters, for the roles in its `builder/roles.toml`."""
    recipes: Recipes = {}
    """A GM can make homebrew of these kinds."""
    stat_blocks: Mapping[str, type[StatBlock]] = {}
    bookkeeping: tuple[str, ...] = ()
    """The rules keep notes for themselves at these dotted paths. History doesn't list changes to them."""

    @abstractmethod
    def evaluate(self, character: CharacterT, ruleset: Ruleset[CatalogT, HouseRulesT]) -> Sheet:
        """Work out a character's sheet. This is pure and never raises, so an illegal build still gets its numbers."""

    @abstractmethod
    def guide(self, character: CharacterT, ruleset: Ruleset[CatalogT, HouseRulesT], sheet: Sheet) -> "Guide[Any, Any]":
        """Make the guide that answers the builder's questions about a character."""

    def earned(self, character: CharacterT, ruleset: Ruleset[CatalogT, HouseRulesT]) -> dict[Path, Any]:
        """List the values that only a GM changes after approval. Extend this where that depends on the catalog."""
        return marked(character, Mark.EARNED)

    def progress(self, character: CharacterT, ruleset: Ruleset[CatalogT, HouseRulesT]) -> dict[Path, Any]:
        """List the earned values that grow in play, such as EXP. Restoring a version never takes them away."""
        return self.earned(character, ruleset)

    def spent(self, character: CharacterT, ruleset: Ruleset[CatalogT, HouseRulesT], *, in_session: bool) -> Document:
        """List what points were spent on, shaped like the build.

        After approval no number falls and no choice changes.
        """
        return {}

    def unspent(self, sheet: Sheet) -> list[str]:
        """Say what is left in each main budget, as in "12 power points"."""
        budgets = (sheet.budgets[key] for key in self.main_budgets if key in sheet.budgets)
        return [each.in_words(each.left) for each in budgets if each.left > 0]

    def exp_bonus(self, sheet: Sheet, exp: int) -> int:
        """Work out the EXP that a character gains on top of an award."""
        return 0

    def profile(self, character: CharacterT, ruleset: Ruleset[CatalogT, HouseRulesT], sheet: Sheet) -> Profile:
        """Summarise a character as a bestiary entry."""
        named = getattr(character.build, "attacks", {})
        attacks = [
            (named[key].title, ", ".join(f"{stat.label} {stat}" for stat in list(attack.stats.values())[:4]))
            for key, attack in sheet.attacks.items()
            if key in named
        ]
        gear = (times(each.name, each.entry.quantity) for each in belongings(character.gear, ruleset.items).values())
        lines = labelled({"Gear": gear, **self.talents(character, ruleset)}.items())
        return Profile(sheet.headline, [sheet.stats[key] for key in self.highlights], attacks + lines)

    def talents(self, character: CharacterT, ruleset: Ruleset[CatalogT, HouseRulesT]) -> dict[str, list[str]]:
        """List, by label, what a bestiary entry shows beside attacks and gear."""
        return {}

    def records(self, before: CharacterT, after: CharacterT) -> Document:
        """Make a patch of the notes that the rules keep when a ready character changes."""
        return {}

    def charts(self) -> list[Chart]:
        """List the book's tables that are formulas here, so that the compendium can show them."""
        return []

    def parse(self, document: Any) -> CharacterT:
        return parse(self.character_model, document)

    def ruleset(
        self, house_rules: Any = None, homebrew: Document | None = None, kept: Document | None = None
    ) -> Ruleset[CatalogT, HouseRulesT]:
        """Make a campaign's ruleset. `kept` is homebrew from another campaign, which works but can't be taken anew."""
        if not house_rules and not homebrew and not kept:
            return self._book_ruleset
        house = parse(self.house_rules_model, house_rules or {}, ("house_rules",))
        homebrew, kept = homebrew or {}, kept or {}
        kept_keys = keys_of(kept) - keys_of(homebrew)
        catalog, retired = _catalog_with_homebrew(self, json.dumps(joined(homebrew, kept)), kept_keys)
        return Ruleset(catalog, house, retired | kept_keys, kept_keys)

    @cached_property
    def starter(self) -> Document | None:
        """Load the book's own NPCs, clans and missions, if the game has any."""
        file = self.folder / "starter.toml"
        return tomllib.loads(file.read_text("utf-8")) if file.exists() else None

    @cached_property
    def ready_made(self) -> dict[str, ReadyMade]:
        """Load the stat blocks that a GM can add to a bestiary as they are, the weakest first."""
        file = self.folder / "ready_made.toml"
        rows = tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
        return {key: parse(ReadyMade, row, (key,)) for key, row in rows.items()}

    @cached_property
    def glossary(self) -> dict[str, Term]:
        """Load the terms that the game's pages explain, if it has any."""
        file = self.folder / "glossary.toml"
        return load_glossary(file) if file.exists() else {}

    @cached_property
    def primer(self) -> str:
        """Load the page of Markdown that introduces the game, if it has one."""
        file = self.folder / "primer.md"
        return file.read_text("utf-8") if file.exists() else ""

    @cached_property
    def practice(self) -> Practice | None:
        """Load who fights whom in the game's practice fight, if it has one."""
        file = self.folder / "practice.toml"
        return parse(Practice, tomllib.loads(file.read_text("utf-8")), ("practice",)) if file.exists() else None

    @cached_property
    def roles(self) -> dict[str, CharacterRole]:
        """Load the kinds of character that the game can suggest."""
        file = self.folder / "builder" / "roles.toml"
        rows = tomllib.loads(file.read_text("utf-8")) if self.suggester else {}
        return {key: parse(CharacterRole, {"key": key, **row}, (key,)) for key, row in rows.items()}

    @cached_property
    def samples(self) -> dict[str, CharacterT]:
        """Load the game's ready-made legal characters."""
        files = sorted((self.folder / "samples").glob("*.toml"))
        return {file.stem: self.parse(tomllib.loads(file.read_text("utf-8"))) for file in files}

    @cached_property
    def _book_ruleset(self) -> Ruleset[CatalogT, HouseRulesT]:
        return Ruleset(self.catalog_model.load(self.folder / "catalog"), self.house_rules_model())

    @property
    def folder(self) -> FilePath:
        """Find the folder of the game's class, where its catalog, samples and templates are."""
        return FilePath(inspect.getfile(type(self))).parent


AnyGame = Game[Any, Any, Any]


@lru_cache(maxsize=64)
def _catalog_with_homebrew(game: AnyGame, homebrew_json: str, kept: frozenset[str]) -> tuple[Any, frozenset[str]]:
    """Add homebrew to a game's catalog. This is cached, as checking a catalog takes longer than evaluating a sheet."""
    homebrew, book = json.loads(homebrew_json), game.ruleset().catalog
    retired = frozenset(key for _, key, recipe in brewed(game.recipes, homebrew) if recipe.retired)
    return book.with_homebrew(as_sections(game.recipes, homebrew, kept)) if homebrew else book, retired


class Guide(Generic[CharacterT, RulesetT]):
    """A guide answers the builder's questions about one character. A game adds what its templates ask."""

    def __init__(self, game: AnyGame, character: CharacterT, ruleset: RulesetT, sheet: Sheet) -> None:
        self.game, self.character, self.ruleset, self.sheet = game, character, ruleset, sheet

    def current_options(self, path: str) -> list[Option] | None:
        options = self.options(path)
        for option in options or ():
            option.judgement = option.judgement or self.ruleset.judgements.get((option.key, option.name), "")
        return options and [option for option in options if option.key not in self.ruleset.retired]

    def options(self, path: str) -> list[Option] | None:
        """List what could be chosen at a path, such as "gear", or return None if there is no list there."""
        if path == "gear":
            return gear_options(self.character.gear, self.ruleset.items, self.game.gear_kinds, self.game.gear_bonuses)
        if path == "play.statuses":
            return self.game.playbook(self.ruleset).status_options(self.character)
        return None
