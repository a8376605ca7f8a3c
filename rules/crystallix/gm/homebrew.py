"""What a GM can add to Crystallix. Its abilities are quirks, which are written on a sheet."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.catalog import stated_facts
from rules.controls import picked_from
from rules.crystallix.catalog.effects import Effect
from rules.crystallix.catalog.elements import Element
from rules.crystallix.catalog.modifiers import TARGET_DEFENCES, CrystallixModifier
from rules.crystallix.catalog.types import Consumable, Spell, StatKey
from rules.documents import Document
from rules.fields import MAX_COUNT, Amount, Key, Keyed, Model, Number
from rules.homebrew import NOT_SOLD, Recipe, Recipes, as_sentences, non_zero
from rules.modifiers import HomebrewModifier, as_modifiers

Agi = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Percent = Annotated[int, Field(ge=0, le=9999)]


class CheckedModifier(HomebrewModifier):
    @model_validator(mode="after")
    def _operation_suits_stat(self) -> Self:
        CrystallixModifier.check_operation(self.stat, self.operation)
        return self


class RollModifier(CheckedModifier):
    stat: Literal["roll", "target_dodge", "target_block", "target_parry"] = "roll"


class GearModifier(CheckedModifier):
    stat: Literal[
        "accuracy",
        "damage",
        "roll",
        "attack_agi",
        "spell_agi",
        "dodge",
        "block",
        "parry",
        "target_dodge",
        "target_block",
        "target_parry",
        "contact_damage",
        "damage_each_round",
        "healing_each_round",
    ] = "accuracy"


ON_THE_ROLL = "They change its attack roll. Forbid a target's defense, or add to the d100."


class CrystallixItem(Recipe):
    noun, section = "Item", "items"

    price: Amount | None = Field(None, description=NOT_SOLD)
    agi: Agi = Field(1, title="AGI to use")
    charges: Amount | None = Field(None, title="Uses in one")
    damage: Amount = Field(0, description="An item does the first of these effects that it has.")
    accuracy: Amount = Field(0, description="Without any, its damage always lands.")
    element: Element | None = None
    healing: Amount = 0
    cures: bool = Field(False, title="Cures bad statuses")
    modifiers: Keyed[RollModifier] = Field({}, description=ON_THE_ROLL)

    def mechanics(self) -> Document:
        used = ("damage", "accuracy") if self.damage else ("healing",)
        numbers = {key: {"flat": getattr(self, key)} for key in used if getattr(self, key)}
        effect = {"target": "enemy" if self.damage else "ally", "numbers": numbers, "cures": {} if self.cures else None}
        return (
            self.model_dump(include={"price", "agi", "charges", "element"})
            | effect
            | {"modifiers": as_modifiers(self.modifiers)}
        )

    def effect_in_words(self) -> str:
        return _in_words(Consumable(key="item", name=self.name, **self.mechanics()))


class Bonuses(Model):
    accuracy: Number = Field(0, description="On a weapon.")
    damage: Number = Field(0, description="On a weapon.")
    spells: Number = Field(0, description="In a spellbook.")
    hp: Number = 0
    agi: Number = 0
    magic: Number = 0
    tech: Number = 0
    dodge: Number = 0
    parry_points: Number = 0
    block_points: Number = 0


class CrystallixGear(Recipe):
    noun, section = "Gear", "items"

    kind: Literal["weapon", "armor", "spellbook", "time-device", "crystal", "equipment"] = "weapon"
    price: Amount | None = Field(None, description=NOT_SOLD)
    bonuses: Bonuses = Bonuses()
    modifiers: Keyed[GearModifier] = Field({}, description="They change whoever has it equipped.")

    def mechanics(self) -> Document:
        return super().mechanics() | {"bonuses": non_zero(self.bonuses), "modifiers": as_modifiers(self.modifiers)}

    def effect_in_words(self) -> str:
        return _in_words(Consumable(key="gear", name=self.name, **self.mechanics()))


class CrystallixSkill(Recipe):
    noun, section = "Skill", "skills"

    stat: StatKey = "versatility"


class CrystallixSpell(Recipe):
    noun, section = "Spell", "spells"

    school: Key = picked_from("schools", "rune")
    allocation: Amount = Field(5, title="Allocation Points")
    agi: Annotated[int, Field(ge=1, le=MAX_COUNT)] = Field(3, title="AGI to cast")
    effect: Literal["damage_one", "damage_all", "heal", "as_described"] = "damage_one"
    element: Element | None = None
    power: Percent = Field(100, title="Power (% of Magic)", description="Its damage or healing.")
    accuracy: Percent = Field(100, title="Accuracy (% of Magic)")
    modifiers: Keyed[RollModifier] = Field({}, description=ON_THE_ROLL)

    def mechanics(self) -> Document:
        power, accuracy = ({"of": ["magic"], "times": f"{percent}/100"} for percent in (self.power, self.accuracy))
        effects: dict[str, Document] = {
            "damage_one": {"target": "enemy", "numbers": {"damage": power, "accuracy": accuracy}},
            "damage_all": {"target": "enemies", "numbers": {"damage": power, "accuracy": accuracy}},
            "heal": {"target": "ally", "numbers": {"healing": power}},
            "as_described": {
                "does": "as-written",
                "applied": "judgement",
                "judgement": "What it does.",
            },
        }
        own = self.model_dump(include={"school", "allocation", "agi", "element"})
        return own | effects.get(self.effect, {}) | {"modifiers": as_modifiers(self.modifiers)}

    def effect_in_words(self) -> str:
        return _in_words(Spell(key="spell", name=self.name, **self.mechanics()))


def _in_words(effect: Effect) -> str:
    """The facts already say which defences it allows."""
    others = ", ".join(str(each) for each in effect.modifiers if each.stat not in TARGET_DEFENCES)
    return as_sentences(effect.effect_facts() + stated_facts({"Modifiers": others}))


RECIPES: Recipes = {"item": CrystallixItem, "gear": CrystallixGear, "skill": CrystallixSkill, "spell": CrystallixSpell}
