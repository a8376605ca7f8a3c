"""What a GM can add to Saluna. It has no skills: its abilities do that job."""

from typing import Annotated, Literal, get_args

from pydantic import Field, field_validator

from rules.controls import picked_from
from rules.dice_pools import MOST_HOMEBREW_DICE, check_homebrew_dice
from rules.documents import Document
from rules.fields import Amount, Count, Key, Keyed, Model, in_order
from rules.homebrew import NOT_SOLD, Recipe, Recipes, as_sentences, non_zero
from rules.modifiers import HomebrewModifier
from rules.saluna.catalog.effects import Effect
from rules.saluna.catalog.modifiers import (
    BY_ELEMENT,
    ROLLED_PERIMETERS,
    AttackStat,
    CheckBonus,
    DamageStat,
    ElementKey,
    Forbiddable,
    RollBonus,
    RolledPerimeter,
    SalunaModifier,
)
from rules.saluna.catalog.types import AbilityType
from rules.wording import signed

HIGHEST_SPELL = 24

EffectDice = Annotated[int, Field(ge=0, le=10)]


DiceBonus = Annotated[int, Field(ge=-MOST_HOMEBREW_DICE, le=MOST_HOMEBREW_DICE)]


class SalunaHomebrewModifier(HomebrewModifier):
    # Slots and the number of attack rolls are left out, and so is multiplying: each could make a sheet unplayable.
    stat: Literal[
        RollBonus, "health", "casting_range", RolledPerimeter, CheckBonus, AttackStat, DamageStat, Forbiddable
    ] = "attack_bonus"
    operation: Literal["add", "divide", "set", "at_least", "at_most", "forbid"] = Field(
        "add", description="What isn't a number, such as movement, is always forbidden."
    )
    value: Count = 1
    element: ElementKey | None = Field(None, description="For elemental damage or a weakness. Blank for every element.")

    def as_modifier(self) -> SalunaModifier:
        """Drop what doesn't go with the stat, so that the form's fields can be changed in any order."""
        return SalunaModifier(
            stat=self.stat,
            operation="forbid" if self.stat in get_args(Forbiddable) else self.operation,
            value=self.value,
            when=self.element if self.stat in BY_ELEMENT else None,
        )


class ModifyingRecipe(Recipe):
    modifiers: Keyed[SalunaHomebrewModifier] = {}

    @field_validator("modifiers")
    @classmethod
    def _keeps_pools_rollable(cls, modifiers: dict[str, SalunaHomebrewModifier]) -> dict[str, SalunaHomebrewModifier]:
        check_homebrew_dice(modifiers.values(), ROLLED_PERIMETERS)
        return modifiers

    def catalog_modifiers(self) -> list[SalunaModifier]:
        return [each.as_modifier() for _, each in in_order(self.modifiers)]

    def mechanics(self) -> Document:
        return super().mechanics() | {"modifiers": self.catalog_modifiers()}

    def effect_in_words(self) -> str:
        return " ".join(f"{each}." for each in self.catalog_modifiers())


class Outcome(Model):
    targets: Literal["one", "self", "allies", "enemies"] = "one"
    damage_dice: EffectDice = 0
    healing_dice: EffectDice = 0
    sides: Annotated[int, Field(ge=2, le=20)] = Field(6, title="Sides on each die")
    element: Key | None = picked_from("elements")
    status: Key | None = picked_from("statuses", title="Gives the status")
    status_percent: Annotated[int, Field(ge=1, le=100)] = Field(100, title="Chance of it (%)")

    def as_effect(self) -> Document:
        counts = {"damage": self.damage_dice, "healing": self.healing_dice}
        dice = {key: {"count": count, "sides": self.sides} for key, count in counts.items() if count}
        gives = {self.status: self.status_percent} if self.status else {}
        return {"targets": self.targets, "element": self.element, "gives": gives, **dice}

    def mechanics(self) -> Document:
        """One with no numbers only shows its description, so it isn't listed as applied."""
        has_numbers = self.damage_dice or self.healing_dice or self.status
        return {"effect": self.as_effect(), "applied": "engine" if has_numbers else None}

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
        return super().mechanics() | self.effect.mechanics()

    def effect_in_words(self) -> str:
        return self.effect.in_words()


class Bonuses(Model):
    power: DiceBonus = 0
    toughness: DiceBonus = 0
    mind: DiceBonus = 0
    speed: DiceBonus = 0
    casting_range: Count = 0
    health: Count = 0


class Equipment(ModifyingRecipe):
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


class SalunaAbility(ModifyingRecipe):
    noun, section = "Ability", "abilities"

    type: AbilityType = "militant"
    check: Literal["power", "toughness", "mind", "speed"] = "power"
    needs: Key | None = picked_from("abilities")
    set_exp: Annotated[int, Field(ge=1, le=100)] | None = Field(
        None, title="EXP for each success", description="With it, the ability is a check. Without, it gains a battle's."
    )
    grants: TotalBonuses = Field(TotalBonuses(), title="Adds to totals")

    def mechanics(self) -> Document:
        grants = [{"stat": key, "value": bonus} for key, bonus in non_zero(self.grants).items()]
        return {
            **self.model_dump(include={"type", "check", "set_exp"}),
            "needs": [self.needs] if self.needs else [],
            "against": "difficulty" if self.set_exp else None,
            "applied": "engine" if grants or self.modifiers else None,
            "modifiers": [*grants, *self.catalog_modifiers()],
        }

    def effect_in_words(self) -> str:
        fields = TotalBonuses.model_fields
        grants = as_sentences(
            (f"{fields[key].title} total", signed(bonus)) for key, bonus in non_zero(self.grants).items()
        )
        return f"{grants} {super().effect_in_words()}".strip()


class SalunaSpell(Recipe):
    noun, section = "Spell", "spells"

    school: Key = picked_from("schools", "black")
    number: Annotated[int, Field(ge=1, le=HIGHEST_SPELL)] = Field(
        1, title="Mind total", description="Each tier of its Art opens six more."
    )
    offensive: bool = Field(True, title="Can be countered")
    effect: Outcome = Outcome()

    def mechanics(self) -> Document:
        return super().mechanics() | self.effect.mechanics()

    def effect_in_words(self) -> str:
        return self.effect.in_words()


RECIPES: Recipes = {
    "item": SalunaItem,
    "weapon": SalunaWeapon,
    "armor": SalunaArmor,
    "ability": SalunaAbility,
    "spell": SalunaSpell,
}
