"""What a GM can add to Systopia. Its spells are attacks, which players design."""

from typing import Annotated, Literal

from pydantic import Field

from rules.documents import Document
from rules.fields import MAX_COUNT, MAX_NUMBER, Amount, Keyed, Model, Name, Number
from rules.homebrew import NOT_SOLD, Recipe, Recipes, as_sentences, non_zero
from rules.modifiers import HomebrewModifier, as_modifiers
from rules.systopia.catalog.modifiers import CharacterModifier
from rules.systopia.catalog.types import Consumable
from rules.wording import signed, titled_key


class SystopiaHomebrewModifier(HomebrewModifier):
    """A GM's modifier. It can't multiply or change an attack's costs, as either could grow past any limit."""

    stat: Literal[
        "hp",
        "sp",
        "tp_regen",
        "hp_regen",
        "sp_regen",
        "evasion",
        "defense",
        "initiative",
        "item_capacity",
        "movement",
        "accuracy",
        "damage",
        "damage_percent",
        "critical_from",
        "knockback",
    ] = "damage"
    operation: Literal["add", "set", "at_least", "at_most"] = "add"


def _modifiers_in_words(written: Keyed[SystopiaHomebrewModifier], additions: str = "") -> str:
    modifiers = (CharacterModifier(**each) for each in as_modifiers(written))
    return " ".join(f"{each}{additions if each.operation == 'add' else ''}." for each in modifiers)


class SystopiaItem(Recipe):
    noun, section = "Item", "items"

    price: Amount | None = Field(None, description=NOT_SOLD)
    tp: Annotated[int, Field(ge=0, le=MAX_COUNT)] = Field(3, title="TP to use")
    charges: Amount | None = Field(None, title="Uses in one")
    damage: Amount | None = Field(None, description="An item does the first of these effects that it has.")
    dc: Annotated[int, Field(ge=1, le=MAX_NUMBER)] | None = Field(
        None, description="Without one, it is thrown against Evasion."
    )
    restores_hp: Amount | None = None
    restores_sp: Amount | None = None
    cures: bool = Field(False, title="Cures bad statuses")
    area: bool = Field(False, title="Reaches everyone in one space")

    def mechanics(self) -> Document:
        has_an_effect = self.damage or self.restores_hp or self.restores_sp or self.cures
        return super().mechanics() | {"applied": "engine" if has_an_effect else None}

    def effect_in_words(self) -> str:
        return as_sentences(Consumable(key="item", name=self.name, **self.mechanics()).effect_facts())


class Bonuses(Model):
    accuracy: Number = Field(0, description="For the attacks that name it as their weapon.")
    damage: Number = Field(0, description="For the attacks that name it as their weapon.")
    defense: Number = 0
    evasion: Number = Field(0, description="On a shield.")


class SystopiaGear(Recipe):
    noun, section = "Gear", "shields"

    kind: Literal["weapon", "armor", "shield"] = "weapon"
    price: Amount | None = Field(None, description=NOT_SOLD)
    bonuses: Bonuses = Bonuses()
    modifiers: Keyed[SystopiaHomebrewModifier] = Field({}, description="They count while it is equipped.")

    def effect_in_words(self) -> str:
        return _modifiers_in_words(self.modifiers)

    def mechanics(self) -> Document:
        return super().mechanics() | {"bonuses": non_zero(self.bonuses), "modifiers": as_modifiers(self.modifiers)}


class Tier(Model):
    effect: Name = ""
    bonus: Number = Field(0, description="In all, at this tier.")


class SystopiaAbility(Recipe):
    noun, section = "Ability", "abilities"

    adds_to: Literal["hp", "sp", "tp_regen", "evasion", "defense", "initiative", "item_capacity"] | None = None
    tier_1: Tier = Tier()
    tier_2: Tier = Tier()
    tier_3: Tier = Tier()
    modifiers: Keyed[SystopiaHomebrewModifier] = Field({}, description="Each tier adds an addition again.")

    def effect_in_words(self) -> str:
        return _modifiers_in_words(self.modifiers, " a tier")

    def mechanics(self) -> Document:
        tiers = self.tier_1, self.tier_2, self.tier_3
        bonus = [{"stat": self.adds_to, "value": [tier.bonus for tier in tiers]}] if self.adds_to else []
        words = [tier.effect or self._in_words(tier) for tier in tiers]
        modifiers = bonus + as_modifiers(self.modifiers)
        return {"tiers": words, "modifiers": modifiers, "applied": "engine" if modifiers else None}

    def _in_words(self, tier: Tier) -> str:
        bonus = f"{signed(tier.bonus)} {titled_key(self.adds_to)}." if self.adds_to else ""
        return f"{bonus} {self.effect_in_words()}".strip() or "As described."


class SystopiaSkill(Recipe):
    noun, section = "Skill", "skills"


RECIPES: Recipes = {"item": SystopiaItem, "gear": SystopiaGear, "ability": SystopiaAbility, "skill": SystopiaSkill}
