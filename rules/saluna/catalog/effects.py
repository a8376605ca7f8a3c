"""What spells, items and statuses do, as numbers that play can apply."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from rules.catalog import Entry, Record
from rules.wording import counted, listed, signed, spaced

PerimeterKey = Literal["health", "casting_range", "equipment_slots", "power", "toughness", "mind", "speed"]
RollBonus = Literal["attack_bonus", "defense_bonus", "magic_bonus", "uncountered_bonus"]
Percent = Annotated[int, Field(ge=0, le=100)]
DiceBonus = Annotated[int, Field(ge=-10, le=10)]
"""For a GM's own gear. Any more, and two pools could pass the most dice that one action may roll."""
Facts = list[tuple[str, str]]

TARGETS = {
    "self": "yourself",
    "side": "all allies or all foes",
    "allies": "all allies",
    "enemies": "all foes",
    "onlookers": "all who see it",
    "machines": "all electronics",
}


def stated(facts: Mapping[str, object]) -> Facts:
    """Those that have a value."""
    return [(label, "yes" if value is True else str(value)) for label, value in facts.items() if value]


def titled(key: str | None) -> str:
    return spaced(key or "").title()


def titles(keys: Iterable[str]) -> str:
    return listed([titled(key) for key in keys])


def changes_in_words(changes: Mapping[PerimeterKey, int] | Mapping[str, int]) -> str:
    return ", ".join(f"{signed(change)} {titled(key)}" for key, change in changes.items())


class Dice(Record):
    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


class Effect(Record):
    """Of a spell or an item."""

    targets: Literal["one", "self", "side", "allies", "enemies", "onlookers", "machines"] = "one"
    percent: Percent = 100
    """The chance that it works at all."""
    damage: Dice | None = None
    damage_by_mind: bool = False
    """The caster's Mind is both the number of dice and their sides."""
    element: str | None = None
    healing: Dice | None = None
    heals_points: int = 0
    heals_share: Fraction | None = None
    """Of full Health."""
    revives: bool = False
    gives: dict[str, Percent] = {}
    """The chance of each status or condition."""
    strength: int = 1
    """Multiplies the `changes` of the statuses given."""
    cures: Literal["bad", "all"] | None = None
    removes: tuple[str, ...] = ()
    turns: int | None = None
    """None where the book gives no time."""
    extra_spells: int = 0
    multiplies: int = 1

    def facts(self) -> Facts:
        share = self.heals_share and ("all" if self.heals_share == 1 else f"{self.heals_share} of full")
        healed = self.healing or self.heals_points or share
        given = [titled(key) + ("" if chance == 100 else f" ({chance}%)") for key, chance in self.gives.items()]
        return stated(
            {
                "Targets": TARGETS.get(self.targets),
                "Works": self.percent < 100 and f"{self.percent}% of the time",
                "Damage": "Mind dice with Mind sides" if self.damage_by_mind else self.damage,
                "Element": titled(self.element),
                "Revives with" if self.revives else "Heals": healed and f"{healed} Health",
                "Gives": listed(given) + (f" ×{self.strength}" if self.strength > 1 else ""),
                "Ends": f"{self.cures} statuses" if self.cures else titles(self.removes),
                "Lasts": self.turns and counted(self.turns, "turn"),
            }
        )


class Status(Entry):
    good: bool
    lasts: Literal["turns", "until-used", "until-revived", "until-rest", "until-mended"] = "turns"
    changes: dict[PerimeterKey, int] = {}
    """For each level."""
    most_levels: int = 1
    grows: bool = False
    """It gains a level each turn."""
    grants: dict[RollBonus, int] = {}
    fells: bool = False
    breaks: bool = False
    """Each level takes 1 off the totals of a chosen perimeter."""
    wards_statuses: bool = False
    sets: dict[PerimeterKey, int] = {}
    prevents: tuple[Literal["actions", "movement", "mind", "main act"], ...] = ()
    compels: Literal["nearest-enemy", "nearest-unit", "charmer"] | None = None
    heals_each_turn: Dice | None = None
    loses_each_turn: Fraction | None = None
    """A share of current Health."""
    revives_with: Fraction | None = None
    """A share of full Health."""
    blocks: Literal["damage", "elemental", "magic"] | None = None
    immune_to: tuple[str, ...] = ()
    weak_to: tuple[str, ...] = ()
    doubles: tuple[str, ...] = ()
    absorbs: tuple[str, ...] = ()
    evades_percent: Percent = 0
    blinds: bool = False
    reflects: bool = False
    uninterruptible: bool = False
    brings: tuple[str, ...] = ()
    ends_when_hurt: bool = False
    ends_in: str | None = None
    """The status that follows when its turns run out."""

    def facts(self) -> Facts:
        return stated(
            {
                "Kind": "good" if self.good else "bad",
                "Changes": changes_in_words(self.changes),
                "Sets": ", ".join(f"{titled(key)} {value}" for key, value in self.sets.items()),
                "Prevents": listed(["Mind dice" if what == "mind" else what for what in self.prevents]),
                "Immune to": titles(self.immune_to),
                "Weak to": titles(self.weak_to),
                "Absorbs": titles(self.absorbs),
                "Brings": titles(self.brings),
                "Lasts": self.lasts != "turns" and spaced(self.lasts),
                "Ends when hurt": self.ends_when_hurt,
            }
        )
