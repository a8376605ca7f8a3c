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
    """Each field is declared with `house_rule`."""

    starting_exp: Amount = exp_at_start(0)
    starting_money: Amount = house_rule(0, "Starting money", "The book gives a new character no money.")
    resale_percent: Annotated[int, Field(ge=0, le=100)] = house_rule(
        50, "Resale value (%)", "The book doesn't say what a shop pays. It is this share of what you paid."
    )

    def extra(self, budget: str) -> list[Part]:
        """What the rule `extra_<budget>` adds. Only a GM makes it other than zero, so it is no default."""
        points = getattr(self, f"extra_{budget}")
        return [Part("House rule", points)] if points else []

    def enforcement(self, key: str) -> bool | None:
        """For `Sheet.default_restriction`: None until a GM sets the rule, then whether it is on."""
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
    """All that a rule may consult beside the character. The catalog has the table's homebrew in it."""

    catalog: CatalogT
    house: HouseRulesT
    retired: frozenset[str] = frozenset()
    """The keys of homebrew that no further sheet may take."""
    kept: frozenset[str] = frozenset()
    """Those among them that a character brought from another campaign."""

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Of the catalog's entries, by key."""
        sections = self.catalog.sections()
        return {key: entry.name for name in sections if name != "rulings" for key, entry in sections[name].items()}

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
