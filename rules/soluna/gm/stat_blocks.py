"""A Soluna NPC, by its dice."""

from typing import Annotated, Self, get_args

from pydantic import Field

from rules.advancement import MAX_LEVEL, exp_for, rival_levels
from rules.controls import picked_from
from rules.dice import MAX_POOL
from rules.dice_pools import DiceCount, DicePool
from rules.documents import Document
from rules.fields import MAX_NUMBER, Count, Key, Keyed, Name, Ordered, in_order
from rules.soluna.catalog.types import PerimeterKey
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.levels import MOST_SIDES, raises_perimeter
from rules.stat_blocks import Profile, StatBlock, given, labelled

PERIMETERS: tuple[str, ...] = get_args(PerimeterKey)


class TrainedSkill(Ordered):
    skill: Key | None = picked_from("skills")
    dice: DiceCount = 2
    bonus: Count = 0

    def __str__(self) -> str:
        return str(DicePool(self.dice, self.bonus))


class SolunaBlock(StatBlock):
    race: Name = ""
    level: Annotated[int, Field(ge=1, le=MAX_LEVEL)] = 1
    health: Annotated[int, Field(ge=1, le=MAX_NUMBER)] = 10
    health_die: Annotated[int, Field(ge=1, le=MOST_SIDES)] = Field(10, description="For when it grows as a rival.")
    strength: DiceCount = 1
    toughness: DiceCount = 1
    mind: DiceCount = 1
    dexterity: DiceCount = 1
    skills: Keyed[TrainedSkill] = {}

    def profile(self, ruleset: SolunaRules) -> Profile:
        figures = [given("Health", self.health), *(given(key.title(), getattr(self, key), "d6") for key in PERIMETERS)]
        names = ruleset.catalog.skills
        skills = (f"{names[key].name} {each}" for key, each in self._skills.items() if key in names)
        return Profile(f"Level {self.level} {self.race}".strip(), figures, labelled([("Skills", skills)]))

    def character(self, ruleset: SolunaRules) -> Document:
        modifiers = {
            key: {
                "source": "Stat block",
                "target": key,
                "base": max(each.dice - ruleset.house.inherent_dice, -MAX_NUMBER),
                "bonus": each.bonus,
            }
            for key, each in self._skills.items()
        }
        origin = self.model_dump(include={"health", *PERIMETERS})
        return {"build": {"exp": exp_for(self.level), "race": self.race, "origin": origin, "modifiers": modifiers}}

    def grown(self, exp_then: int, exp_now: int) -> Self:
        """Each level gives its health die's average, rounded up, and every fourth raises its best perimeter."""
        gained = rival_levels(self.level, exp_then, exp_now)
        best = max(PERIMETERS, key=lambda key: getattr(self, key))
        return self.model_copy(
            update={
                "level": self.level + len(gained),
                "health": min(self.health + len(gained) * (self.health_die // 2 + 1), MAX_NUMBER),
                best: min(getattr(self, best) + sum(map(raises_perimeter, gained)), MAX_POOL),
            }
        )

    @property
    def _skills(self) -> dict[str, TrainedSkill]:
        return {each.skill: each for _, each in in_order(self.skills) if each.skill}
