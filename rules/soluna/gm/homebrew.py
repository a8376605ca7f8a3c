"""What a GM can add to Soluna. Its abilities are written on a sheet, and its magic chapter is lost."""

from typing import Annotated, Literal, get_args

from pydantic import Field, field_validator

from rules.controls import picked_from
from rules.dice_pools import check_homebrew_dice
from rules.documents import Document
from rules.fields import Amount, Key, Keyed, Model, Number
from rules.homebrew import Recipe, Recipes, non_zero
from rules.modifiers import HomebrewModifier, as_modifiers
from rules.soluna.catalog.modifiers import BonusStat, DerivedKey, DiceStat, SolunaModifier
from rules.soluna.catalog.types import PerimeterKey

TYPES = {
    "weapon": ("equipment", "weapon"),
    "armor": ("equipment", "armor"),
    "shield": ("equipment", "shield"),
    "accessory": ("equipment",),
}


class Bonuses(Model):
    health: Number = 0
    strength: Number = 0
    toughness: Number = 0
    mind: Number = 0
    dexterity: Number = 0


class SolunaHomebrewModifier(HomebrewModifier):
    # Multiplying is left out, as it could make a pool too large to roll.
    stat: Literal["health", DiceStat, BonusStat, DerivedKey, "health_regained"] = "health"
    operation: Literal["add", "divide", "set", "at_least", "at_most", "forbid"] = "add"


class SolunaItem(Recipe):
    noun, section = "Item", "base_items"

    kind: Literal["weapon", "armor", "shield", "accessory", "item"] = "item"
    price: Amount = 100
    challenge: Annotated[int, Field(ge=0, le=1000)] = Field(10, title="Craft challenge")
    size: Key | None = picked_from("sizes")
    bonuses: Bonuses = Bonuses()
    modifiers: Keyed[SolunaHomebrewModifier] = {}

    @field_validator("modifiers")
    @classmethod
    def _keeps_pools_rollable(cls, modifiers: dict[str, SolunaHomebrewModifier]) -> dict[str, SolunaHomebrewModifier]:
        check_homebrew_dice(modifiers.values(), get_args(DiceStat))
        return modifiers

    def mechanics(self) -> Document:
        own = {"bonuses": non_zero(self.bonuses), "modifiers": as_modifiers(self.modifiers)}
        return super().mechanics() | own | {"types": TYPES.get(self.kind, ())}

    def effect_in_words(self) -> str:
        return " ".join(f"{SolunaModifier(**each)}." for each in as_modifiers(self.modifiers))


class SolunaSkill(Recipe):
    noun, section = "Skill", "skills"

    perimeter: PerimeterKey | None = Field(None, title="Governed by")


RECIPES: Recipes = {"item": SolunaItem, "skill": SolunaSkill}
