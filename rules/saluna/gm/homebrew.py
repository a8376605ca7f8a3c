"""What a GM can add to Saluna. It has no skills: its abilities do that job."""

from typing import Annotated, Literal

from pydantic import Field

from rules.controls import picked_from
from rules.documents import Document
from rules.fields import Amount, Count, Key, Model
from rules.homebrew import NOT_SOLD, Recipe, Recipes, as_sentences, non_zero
from rules.saluna.catalog.effects import DiceBonus, Effect
from rules.saluna.catalog.types import AbilityType
from rules.wording import signed

HIGHEST_SPELL = 24

DiceCount = Annotated[int, Field(ge=0, le=10)]


class Outcome(Model):
    targets: Literal["one", "self", "allies", "enemies"] = "one"
    damage_dice: DiceCount = 0
    healing_dice: DiceCount = 0
    sides: Annotated[int, Field(ge=2, le=20)] = Field(6, title="Sides on each die")
    element: Key | None = picked_from("elements")
    status: Key | None = picked_from("statuses", title="Gives the status")
    status_percent: Annotated[int, Field(ge=1, le=100)] = Field(100, title="Chance of it (%)")

    def as_effect(self) -> Document:
        counts = {"damage": self.damage_dice, "healing": self.healing_dice}
        dice = {key: {"count": count, "sides": self.sides} for key, count in counts.items() if count}
        gives = {self.status: self.status_percent} if self.status else {}
        return {"targets": self.targets, "element": self.element, "gives": gives, **dice}

    def in_words(self) -> str:
        return as_sentences(Effect(**self.as_effect()).facts())


class SalunaItem(Recipe):
    noun = "Item"

    price: Amount | None = Field(None, description=NOT_SOLD)
    charges: Amount | None = Field(None, title="Uses in one")
    effect: Outcome = Outcome()

    def section_of_catalog(self) -> str:
        return "assists" if self.effect.damage_dice or self.effect.targets == "enemies" else "medicines"

    def mechanics(self) -> Document:
        return super().mechanics() | {"effect": self.effect.as_effect()}

    def effect_in_words(self) -> str:
        return self.effect.in_words()


class Bonuses(Model):
    power: DiceBonus = 0
    toughness: DiceBonus = 0
    mind: DiceBonus = 0
    speed: DiceBonus = 0
    casting_range: Count = 0
    health: Count = 0


class Equipment(Recipe):
    price: Amount | None = Field(None, description=NOT_SOLD)
    bonuses: Bonuses = Bonuses()

    def mechanics(self) -> Document:
        return super().mechanics() | {"bonuses": non_zero(self.bonuses)}


class SalunaWeapon(Equipment):
    noun, section = "Weapon", "weapons"

    family: Key = picked_from("weapon_families", "swords")
    range: Annotated[int, Field(ge=1, le=100)] | None = Field(
        None, description="Blank for its family's. Bows and guns have none, so theirs is then 1."
    )
    critical: Annotated[int, Field(ge=1, le=6)] | None = Field(None, description="Blank for its family's.")
    no_shield: bool = Field(False, title="Leaves no hand for a shield")


class SalunaArmor(Equipment):
    noun = "Armour or shield"

    kind: Literal["armor", "shield"] = "armor"
    size: Literal["small", "medium", "large"] = "medium"

    def section_of_catalog(self) -> str:
        return "armor" if self.kind == "armor" else "shields"


class TotalBonuses(Model):
    attack_bonus: Count = Field(0, title="Attack")
    defense_bonus: Count = Field(0, title="Defence")
    magic_bonus: Count = Field(0, title="Magic")


class SalunaAbility(Recipe):
    noun, section = "Ability", "abilities"

    type: AbilityType = "militant"
    check: Literal["power", "toughness", "mind", "speed"] = "power"
    needs: Key | None = picked_from("abilities")
    set_exp: Annotated[int, Field(ge=1, le=100)] | None = Field(
        None, title="EXP for each success", description="With it, the ability is a check. Without, it gains a battle's."
    )
    grants: TotalBonuses = Field(TotalBonuses(), title="Adds to totals")

    def mechanics(self) -> Document:
        own = {"needs": [self.needs] if self.needs else [], "grants": non_zero(self.grants)}
        return super().mechanics() | own | {"against": "difficulty" if self.set_exp else None}

    def effect_in_words(self) -> str:
        fields = TotalBonuses.model_fields
        return as_sentences(
            (f"{fields[key].title} total", signed(bonus)) for key, bonus in non_zero(self.grants).items()
        )


class SalunaSpell(Recipe):
    noun, section = "Spell", "spells"

    school: Key = picked_from("schools", "black")
    number: Annotated[int, Field(ge=1, le=HIGHEST_SPELL)] = Field(
        1, title="Mind total", description="Each tier of its Art opens six more."
    )
    offensive: bool = Field(True, title="Can be countered")
    effect: Outcome = Outcome()

    def mechanics(self) -> Document:
        return super().mechanics() | {"effect": self.effect.as_effect()}

    def effect_in_words(self) -> str:
        return self.effect.in_words()


RECIPES: Recipes = {
    "item": SalunaItem,
    "weapon": SalunaWeapon,
    "armor": SalunaArmor,
    "ability": SalunaAbility,
    "spell": SalunaSpell,
}
