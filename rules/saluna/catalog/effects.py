"""What spells, items and statuses do, as numbers that play can apply."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, computed_field, model_validator

from rules.catalog import Facts, Record, stated_facts
from rules.modifiers import additions, forbidden
from rules.saluna.catalog.modifiers import ModifyingEntry, PerimeterKey, RollBonus
from rules.wording import counted, listed, signed, spaced

Percent = Annotated[int, Field(ge=0, le=100)]
Changed = Literal[PerimeterKey, "spaces"]

TARGETS = {
    "self": "yourself",
    "side": "all allies or all foes",
    "allies": "all allies",
    "enemies": "all foes",
    "onlookers": "all who see it",
    "machines": "all electronics",
}


def titled(key: str | None) -> str:
    return spaced(key or "").title()


def titles(keys: Iterable[str]) -> str:
    return listed([titled(key) for key in keys])


def changes_in_words(changes: Mapping[str, int]) -> str:
    return ", ".join(f"{signed(change)} {titled(key)}" for key, change in changes.items())


class Dice(Record):
    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


class Effect(Record):
    """What a spell or an item does."""

    targets: Literal["one", "self", "side", "allies", "enemies", "onlookers", "machines"] = "one"
    burst: int = 0
    """It also reaches those within this many spaces of its target."""
    percent: Percent = 100
    """The chance that it works at all."""
    damage: Dice | None = None
    damage_by_mind: bool = False
    """The caster's Mind is both the number of dice and their sides."""
    element: str | None = None
    healing: Dice | None = None
    heals_points: int = 0
    heals_share: Fraction | None = None
    """A share of full Health."""
    revives: bool = False
    gives: dict[str, Percent] = {}
    """The chance of each status or condition."""
    strength: int = 1
    """The levels of each status that it gives."""
    cures: Literal["bad", "all"] | None = None
    removes: tuple[str, ...] = ()
    turns: int | None = None
    """None where the book gives no time."""
    extra_spells: int = 0
    multiplies: int = 1

    @property
    def heals(self) -> bool:
        return bool(self.healing or self.heals_points or self.heals_share)

    def facts(self) -> Facts:
        share = self.heals_share and ("all" if self.heals_share == 1 else f"{self.heals_share} of full")
        healed = self.healing or self.heals_points or share
        given = [titled(key) + ("" if chance == 100 else f" ({chance}%)") for key, chance in self.gives.items()]
        return stated_facts(
            {
                "Targets": TARGETS.get(self.targets),
                "Burst": self.burst and counted(self.burst, "space"),
                "Works": self.percent < 100 and f"{self.percent}% of the time",
                "Damage": "Mind dice with Mind sides" if self.damage_by_mind else self.damage,
                "Element": titled(self.element),
                "Revives with" if self.revives else "Heals": healed and f"{healed} Health",
                "Gives": listed(given) + (f" ×{self.strength}" if self.strength > 1 else ""),
                "Ends": f"{self.cures} statuses" if self.cures else titles(self.removes),
                "Lasts": self.turns and counted(self.turns, "turn"),
            }
        )


class Status(ModifyingEntry):
    """A status or a condition. Each of its levels adds its modifiers again."""

    good: bool
    lasts: Literal["turns", "the-battle", "until-used", "until-revived", "until-rest", "until-mended"] = "turns"
    most_levels: int = 1
    grows: bool = False
    """It gains a level each turn."""
    fells: bool = False
    breaks: bool = False
    """Each level takes 1 off the totals of a chosen perimeter."""
    compels: Literal["nearest-enemy", "nearest-unit", "charmer"] | None = None
    heals_each_turn: Dice | None = None
    loses_each_turn: Fraction | None = None
    """A share of current Health."""
    revives_with: Fraction | None = None
    """A share of full Health."""
    reflects: bool = False
    flies: bool = False
    """Its bearer passes over mines, caltrops, rough ground and pits."""
    brings: tuple[str, ...] = ()
    ends_when_hurt: bool = False
    ends_in: str | None = None
    """The status that follows when its turns run out."""
    worth: tuple[Percent, Percent] = Field((0, 0), exclude=True)
    """For automatic turns: how much of each turn it gives or costs a fighter, and then a caster."""

    @model_validator(mode="after")
    def _takes_no_slot_away(self) -> Self:
        """A status must never cause a problem in the build."""
        if any(
            each.stat == "equipment_slots" and (each.operation != "add" or each.amount() < 0) for each in self.modifiers
        ):
            raise ValueError("A status can only add equipment slots.")
        return self

    def facts(self) -> Facts:
        return stated_facts(
            {
                "Kind": "good" if self.good else "bad",
                "Changes": changes_in_words(self.added_to(Changed)),
                "Sets": ", ".join(f"{titled(key)} {value}" for key, value in self._set_to().items()),
                "Prevents": listed(["Mind dice" if what == "mind" else what for what in self._prevented()]),
                "Immune to": titles(self.elements_where("elemental_damage", "forbid")),
                "Weak to": titles(self.elements_where("weakness", "add")),
                "Absorbs": titles(self.elements_where("elemental_damage", "multiply", -1)),
                "Brings": titles(self.brings),
                "Lasts": self.lasts != "turns" and spaced(self.lasts),
                "Ends when hurt": self.ends_when_hurt,
            }
        )

    def _set_to(self) -> dict[str, int]:
        return {each.stat: each.amount() for each in self.modifiers if each.operation == "set"}

    def _prevented(self) -> list[str]:
        return [spaced(key) for key in forbidden(self.modifiers) if key in ("actions", "movement", "mind", "main_act")]

    # The catalog's API has had these since release 0.1.0.

    @computed_field
    def changes(self) -> dict[str, int]:
        return self.added_to(Changed)

    @computed_field
    def grants(self) -> dict[str, int]:
        return self.added_to(RollBonus)

    @computed_field
    def sets(self) -> dict[str, int]:
        return self._set_to()

    @computed_field
    def prevents(self) -> list[str]:
        return self._prevented()

    @computed_field
    def blocks(self) -> str | None:
        names = {"damage_taken": "damage", "elemental_damage": "elemental", "magic": "magic"}
        always = forbidden(each for each in self.modifiers if each.when is None)
        return next((names[key] for key in always if key in names), None)

    @computed_field
    def immune_to(self) -> tuple[str, ...]:
        return self.elements_where("elemental_damage", "forbid")

    @computed_field
    def weak_to(self) -> tuple[str, ...]:
        return self.elements_where("weakness", "add")

    @computed_field
    def doubles(self) -> tuple[str, ...]:
        return self.elements_where("elemental_damage", "multiply", 2)

    @computed_field
    def absorbs(self) -> tuple[str, ...]:
        return self.elements_where("elemental_damage", "multiply", -1)

    @computed_field
    def evades_percent(self) -> int:
        return additions(self.modifiers).get("evasion", 0)

    @computed_field
    def blinds(self) -> bool:
        return any(each.stat == "miss" for each in self.modifiers)

    @computed_field
    def uninterruptible(self) -> bool:
        return "interruption" in forbidden(self.modifiers)

    @computed_field
    def wards_statuses(self) -> bool:
        return "statuses" in forbidden(self.modifiers)
