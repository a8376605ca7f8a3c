"""What a GM can add: beasts, knacks and snacks. Questhall makes their forms from these models."""

from typing import Annotated, Literal

from pydantic import Field

from rules.controls import picked_from
from rules.documents import Document
from rules.fields import Count, Key, Keyed
from rules.homebrew import NOT_SOLD, Recipe
from rules.modifiers import HomebrewModifier, as_modifiers
from rules.stat_blocks import Profile, StatBlock, given

from .catalog.types import StatKey
from .character import Mouse
from .house_rules import PantryRules
from .sheet import GEAR_BONUSES, evaluate

Positive = Annotated[int, Field(ge=1, le=100)]


class Beast(StatBlock):
    noun = "Beast"

    hp: Positive = 8
    dodge: Count = 7
    accuracy: Count = 1
    damage: Positive = 2

    def profile(self, ruleset: PantryRules) -> Profile:
        return Profile("Beast", [given(label, getattr(self, key)) for key, label in GEAR_BONUSES.items()])

    def character(self, ruleset: PantryRules) -> Document:
        """A beast fights as a blank mouse, with one piece of gear that makes up the difference."""
        blank = evaluate(Mouse(), ruleset)
        bonuses = {key: getattr(self, key) - blank[key] for key in GEAR_BONUSES}
        return {"gear": {"body": {"name": "Stat block", "kind": "weapon", "bonuses": bonuses, "equipped": True}}}


class KnackModifier(HomebrewModifier):
    stat: StatKey = "hp"
    operation: Literal["add", "at_least", "at_most"] = "add"


class KnackRecipe(Recipe):
    noun, section = "Knack", "knacks"

    cost: Positive = 1
    modifiers: Keyed[KnackModifier] = {}

    def mechanics(self) -> Document:
        return {"cost": self.cost, "modifiers": as_modifiers(self.modifiers)}


class SnackRecipe(Recipe):
    noun, section = "Snack", "snacks"

    price: Positive | None = Field(None, description=NOT_SOLD)
    heals: Positive | None = None
    status: Key | None = picked_from("statuses")
