"""What a GM can add to Soluna. Its abilities are written on a sheet, and its magic chapter is lost."""

from typing import Annotated, Literal

from pydantic import Field

from rules.controls import picked_from
from rules.documents import Document
from rules.fields import Amount, Key, Model, Number
from rules.homebrew import Recipe, Recipes, non_zero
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


class SolunaItem(Recipe):
    noun, section = "Item", "base_items"

    kind: Literal["weapon", "armor", "shield", "accessory", "item"] = "item"
    price: Amount = 100
    challenge: Annotated[int, Field(ge=0, le=1000)] = Field(10, title="Craft challenge")
    size: Key | None = picked_from("sizes")
    bonuses: Bonuses = Bonuses()

    def mechanics(self) -> Document:
        return super().mechanics() | {"bonuses": non_zero(self.bonuses), "types": TYPES.get(self.kind, ())}


class SolunaSkill(Recipe):
    noun, section = "Skill", "skills"

    perimeter: PerimeterKey | None = Field(None, title="Governed by")


RECIPES: Recipes = {"item": SolunaItem, "skill": SolunaSkill}
