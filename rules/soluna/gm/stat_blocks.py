"""A Soluna NPC, by its dice."""

from collections import Counter
from typing import Annotated, Self, get_args

from pydantic import Field

from rules.advancement import MAX_LEVEL, exp_for, rival_levels
from rules.controls import picked_from
from rules.dice import MAX_POOL
from rules.dice_pools import DiceCount, DicePool
from rules.documents import Document
from rules.fields import MAX_COUNT, MAX_NUMBER, Amount, Count, Key, Keyed, Name, Ordered, in_order
from rules.soluna.catalog.types import PerimeterKey
from rules.soluna.character import Copies
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.levels import MOST_SIDES, raises_perimeter
from rules.stat_blocks import Profile, StatBlock, given, labelled
from rules.wording import counted, times

PERIMETERS: tuple[str, ...] = get_args(PerimeterKey)


class TrainedSkill(Ordered):
    skill: Key | None = picked_from("skills")
    dice: DiceCount = 2
    bonus: Count = 0

    def __str__(self) -> str:
        return str(DicePool(self.dice, self.bonus))


class BlockAugment(Ordered):
    augment: Key | None = picked_from("augments")


class BlockGear(Ordered):
    item: Key | None = picked_from("base_items")
    name: Name = ""
    size: Key | None = picked_from("sizes")
    quantity: Copies = 1
    toughness: Count = Field(0, title="Toughness bonus")
    range: Amount | None = Field(None, description="In feet, for a weapon with reach or an unusual range.")
    elemental: bool = False
    inflicts: Key | None = picked_from("statuses")
    augments: Keyed[BlockAugment] = {}

    def entry(self, ruleset: SolunaRules) -> Document:
        item = ruleset.items.get(self.item or "")
        augments = Counter(each.augment for each in self.augments.values() if each.augment)
        entry = self.model_dump(include={"item", "name", "size", "quantity", "range", "inflicts", "order"}) | {
            "bonuses": {"toughness": self.toughness} if self.toughness else {},
            "equipped": bool(item and item.kind != "item"),
            "elemental": self.elemental or None,
            "augments": {key: min(copies, MAX_COUNT) for key, copies in augments.items()} or None,
        }
        return {key: value for key, value in entry.items() if value is not None}


# Ruling: gear-of-a-stat-block.
USUAL_GEAR = {
    "weapon": BlockGear(item="melee-weapon", name="Weapon"),
    "armor": BlockGear(item="body-armor", name="Armor", order=1),
}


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
    size: Key | None = picked_from("sizes", description="Without one, it is Medium.")
    legs: Copies | None = Field(None, title="Pairs of legs", description="Without a number, it has one pair.")
    flies: bool | None = None
    gear: Keyed[BlockGear] | None = Field(None, description="With none listed, it has a melee weapon and body armor.")
    unarmed: bool | None = Field(None, description="It has only the gear that is listed, as a beast has none.")

    def profile(self, ruleset: SolunaRules) -> Profile:
        figures = [given("Health", self.health), *(given(key.title(), getattr(self, key), "d6") for key in PERIMETERS)]
        names = ruleset.catalog.skills
        skills = (f"{names[key].name} {each}" for key, each in self._skills.items() if key in names)
        size, items = ruleset.catalog.sizes.get(self.size or ""), ruleset.items
        body = [
            size and size.name,
            self.legs is not None and counted(self.legs, "pair") + " of legs",
            self.flies and "flies",
        ]
        listed = (each for _, each in in_order(self.gear or {}) if each.item in items)
        gear = (times(each.name or items[each.item or ""].name, each.quantity) for each in listed)
        lines = labelled([("Skills", skills), ("Body", [words for words in body if words]), ("Gear", gear)])
        return Profile(f"Level {self.level} {self.race}".strip(), figures, lines)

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
        build = {"exp": exp_for(self.level), "race": self.race, "origin": origin, "modifiers": modifiers}
        build |= self.model_dump(include={"size", "legs", "flies"}, exclude_none=True)
        gear = self.gear or ({} if self.unarmed else USUAL_GEAR)
        return {"build": build, "gear": {key: each.entry(ruleset) for key, each in gear.items() if each.item}}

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
