"""What a GM can add to Systopia. Its spells are attacks, which players design."""

from typing import Annotated, Literal

from pydantic import Field

from rules.documents import Document
from rules.fields import MAX_COUNT, MAX_NUMBER, Amount, Model, Name, Number
from rules.homebrew import NOT_SOLD, Recipe, Recipes, as_sentences, non_zero
from rules.systopia.catalog.types import Consumable
from rules.wording import signed, titled_key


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

    def mechanics(self) -> Document:
        return super().mechanics() | {"bonuses": non_zero(self.bonuses)}


class Tier(Model):
    effect: Name = ""
    bonus: Number = Field(0, description="In all, at this tier.")


class SystopiaAbility(Recipe):
    noun, section = "Ability", "abilities"

    adds_to: Literal["hp", "sp", "tp_regen", "evasion", "defense", "initiative", "item_capacity"] | None = None
    tier_1: Tier = Tier()
    tier_2: Tier = Tier()
    tier_3: Tier = Tier()

    def mechanics(self) -> Document:
        tiers = self.tier_1, self.tier_2, self.tier_3
        grants = [{"stat": self.adds_to, "values": [tier.bonus for tier in tiers]}] if self.adds_to else []
        return {"tiers": [tier.effect or self._in_words(tier) for tier in tiers], "grants": grants}

    def _in_words(self, tier: Tier) -> str:
        return f"{signed(tier.bonus)} {titled_key(self.adds_to)}." if self.adds_to else "As described."


class SystopiaSkill(Recipe):
    noun, section = "Skill", "skills"


RECIPES: Recipes = {"item": SystopiaItem, "gear": SystopiaGear, "ability": SystopiaAbility, "skill": SystopiaSkill}
