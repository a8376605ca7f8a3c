"""House rules, and the ruleset that joins them to a catalog."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from rules.catalog import Catalog, Item
from rules.fields import Amount, Model
from rules.sheet import Part, Standing


def house_rule(default: Any, name: str, reason: str, standing: Standing = "default") -> Any:
    return Field(default, title=name, description=reason, json_schema_extra={"standing": standing})


def exp_at_start(default: int) -> Any:
    return house_rule(default, "Starting EXP", "For characters that are made in the campaign.", "book")


def extra_points(budget: str) -> Any:
    return house_rule(0, f"Extra {budget}", "For every character, on top of the book's. It can be below zero.", "book")


@dataclass(frozen=True)
class HouseRule:
    key: str
    name: str
    description: str
    standing: Standing
    default: Any


class HouseRules(Model):
    """A game's subclass of this declares each of its house rules with `house_rule`."""

    starting_exp: Amount = exp_at_start(0)
    starting_money: Amount = house_rule(0, "Starting money", "The book gives a new character no money.")
    resale_percent: Annotated[int, Field(ge=0, le=100)] = house_rule(
        50, "Resale value (%)", "The book doesn't say what a shop pays. It is this share of what you paid."
    )

    def extra(self, budget: str) -> list[Part]:
        """Give the points that the house rule `extra_<budget>` adds to a budget."""
        points = getattr(self, f"extra_{budget}")
        return [Part("House rule", points)] if points else []

    def enforcement(self, key: str) -> bool | None:
        """Tell `Sheet.default_restriction` whether a GM turned a rule on or off. It is None if they never set it."""
        return getattr(self, key) is not False if key in self.model_fields_set else None

    @classmethod
    def listed(cls) -> list[HouseRule]:
        schemas, defaults = cls.model_json_schema()["properties"], cls().model_dump(mode="json")
        return [
            HouseRule(key, schema["title"], schema["description"], schema["standing"], defaults[key])
            for key, schema in schemas.items()
        ]


CatalogT = TypeVar("CatalogT", bound=Catalog)
HouseRulesT = TypeVar("HouseRulesT", bound=HouseRules)


@dataclass(frozen=True)
class Ruleset(Generic[CatalogT, HouseRulesT]):
    """A ruleset is all that a rule may consult beside the character. Its catalog includes the campaign's homebrew."""

    catalog: CatalogT
    house: HouseRulesT
    retired: frozenset[str] = frozenset()
    """No further sheet may take the homebrew with these keys."""
    kept: frozenset[str] = frozenset()
    """These retired keys are of homebrew that a character brought from another campaign."""

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Map the key of each catalog entry to its name."""
        sections = self.catalog.sections()
        return {key: entry.name for name in sections if name != "rulings" for key, entry in sections[name].items()}

    @cached_property
    def judgements(self) -> Mapping[tuple[str, str], str]:
        """Say what a GM decides for each entry that needs it. Sections can share a key, so it is by key and name."""
        entries = (entry for section in self.catalog.sections().values() for entry in section.values())
        return {(entry.key, entry.name): entry.judgement for entry in entries if entry.judgement}

    @cached_property
    def items(self) -> Mapping[str, Item]:
        # By its released name, which a game may have overridden.
        return self.catalog.wares()

    @cached_property
    def current_items(self) -> Mapping[str, Item]:
        return {key: item for key, item in self.items.items() if key not in self.retired}

    # Their names in release 0.1.0.
    wares = property(attrgetter("items"))
    current_wares = property(attrgetter("current_items"))


AnyRuleset = Ruleset[Any, Any]
RulesetT = TypeVar("RulesetT", bound=AnyRuleset)
