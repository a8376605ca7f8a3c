"""The shape of Systopia's catalog."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, computed_field, model_validator

from rules.catalog import Applied, Catalog, Entry, Facts, Item, Section, stated_facts
from rules.documents import Document
from rules.fields import MAX_COUNT
from rules.modifiers import NO_MODIFIERS, Modifiers, Source, additions
from rules.sheet import Part
from rules.systopia.catalog.modifiers import (
    AttackModifier,
    AttackTypeKey,
    CharacterModifier,
    ChosenStat,
    OwnNumber,
    PlayStat,
    StatKey,
    StatusModifier,
    resistance_key,
    skill_key,
)
from rules.wording import in_words, listed, spaced, times

Family = Literal["special", "smash", "normal"]
Choice = Literal["element", "weakness", "stat", "foe", "status"]


# Book: Leveling Up.
STARTING_EXP = 43_500
# Book: Abilities.
TIERS = 3


def _names(keys: tuple[str, ...]) -> str:
    return listed([spaced(key).title() for key in keys])


class FightEntry(Entry):
    """An entry that the engine applies in a fight, unless its row says otherwise."""

    applied: Applied = "engine"


class PrimaryStat(FightEntry):
    abbreviation: str


class PowerLevel(Entry):
    least: int

    def facts(self) -> Facts:
        return [("From a stat of", str(self.least))]


class Element(FightEntry):
    granted_by_gm: bool = False


class Ability(FightEntry):
    tiers: tuple[str, str, str]
    stack: str = ""
    """The effect past tier 3, if it stacks, with {value} for the first modifier's amount."""
    innate: bool = False
    choices: tuple[Choice, ...] = ()
    modifiers: tuple[CharacterModifier | OwnNumber, ...] = ()

    def effect(self, rank: int) -> str:
        if rank > TIERS and self.stack and self.modifiers:
            return self.stack.replace("{value}", str(self.modifiers[0].amount(rank)))
        return self.tiers[min(rank, TIERS) - 1] if rank > 0 else self.description

    def facts(self) -> Facts:
        tiers: dict[str, object] = {f"Tier {rank}": effect for rank, effect in enumerate(self.tiers, 1)}
        stacks = self.stack and f"Rank 4: {self.effect(TIERS + 1)} Stacks cost 1, 2, 3 and so on."
        return stated_facts(tiers | {"Stacks": stacks, "Innate": self.innate and "Only with your first 5 points."})

    # The catalog's API has had these since release 0.1.0.
    @computed_field
    def grants(self) -> list[Document]:
        grants = []
        for each in self.modifiers:
            if each.stat not in get_args(Literal[PlayStat, ChosenStat]) and each.operation in ("add", "set"):
                label, unit = each.heading or ("", "")
                grant: Document = {"stat": each.stat, "label": label, "unit": unit, "values": _by_tier(each)}
                grant |= {"per_stack": each.per_stack, "times": each.of, "refills": getattr(each, "refills", None)}
                grants.append({key: value for key, value in grant.items() if value is not None})
        return grants

    @computed_field
    def alignment(self) -> list[int] | None:
        return next((_by_tier(each) for each in self.modifiers if each.stat == "resistance"), None)


def _by_tier(modifier: CharacterModifier | OwnNumber) -> list[int]:
    return [modifier.amount(rank) for rank in range(1, TIERS + 1)]


class AttackType(FightEntry):
    family: Family
    stat: StatKey
    adds_stat: bool
    damage: int
    tp: int
    knockback: int = 0
    spell: bool = False

    def facts(self) -> Facts:
        stat = self.stat.title()
        damage = " + ".join(str(term) for term in (self.adds_stat and stat, self.damage) if term)
        aim = ("DC", f"10 + {stat} mod") if self.spell else ("Accuracy", f"{stat} mod")
        return [("Damage", damage), aim, ("TP", str(self.tp))]


class Grade(FightEntry):
    benefit_points: int
    move_points: int
    sp: int
    random_faces: int

    def facts(self) -> Facts:
        costs = {"Benefit points": self.benefit_points, "Move points in all": self.move_points, "SP": self.sp}
        return [*((label, str(value)) for label, value in costs.items()), ("Random Attack", f"d{self.random_faces}")]


class Slot(Entry):
    family: Family
    plain_name: str = ""
    plain_description: str = ""
    backwards: bool = False
    """An attack in this slot sends its target to the far side of its user."""

    @property
    def required(self) -> bool:
        return bool(self.plain_name)

    def facts(self) -> Facts:
        return [("Holds", f"a {self.family}"), ("Needed to play", "yes" if self.required else "no")]


class BenefitOrDrawback(FightEntry):
    stars: Annotated[int, Field(ge=1, le=5)] = 5
    """How many of the five attack types the book allowed it on."""
    points: int = 1
    most: int = 1
    most_unless_special: int | None = None
    reversed: str = ""
    """The effect of a negative count, where one is allowed."""
    least_tp: int = 0
    types: tuple[AttackTypeKey, ...] = ()
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    useless_with: tuple[str, ...] = ()
    """It is legal beside these, but does nothing."""
    needs_damage: bool = False
    """It does nothing on an attack with no damage."""
    needs_a_hit: bool = False
    """It does nothing on a move that only helps, or that only raises a shield."""
    chosen_first: bool = False
    """It takes effect before any die is rolled, so it does nothing on a face of a Random Attack."""
    modifiers: tuple[AttackModifier, ...] = ()
    reminds: bool = False
    """Its description goes in the report whenever the attack is used."""

    @model_validator(mode="after")
    def _can_be_reversed(self) -> Self:
        if self.reversed and any(each.operation != "add" or isinstance(each.value, tuple) for each in self.modifiers):
            raise ValueError("Only additions of one value can be reversed.")
        return self

    @cached_property
    def taken(self) -> Callable[[int], "Taken"]:
        """Give it as taken so many times. That is remembered, as the same entry is on many attacks."""
        return lru_cache(self._taken)

    def _taken(self, count: int) -> "Taken":
        price = Part(times(self.name, count), self.points * count)
        if count < 0:
            price = Part(times(f"{self.name} reversed", -count), -count)
        can_be_useless = bool(self.useless_with or self.needs_a_hit or self.needs_damage or self.key == "accurate")
        modifiers = Modifiers([self.source(count)]) if self.modifiers else NO_MODIFIERS
        return Taken(self, price, modifiers, can_be_useless and count > 0)

    def source(self, count: int) -> Source:
        """Give its modifiers for a count. Below 0 it is reversed, and what can't repeat counts once."""
        copies = count if self.most > 1 else min(count, 1)
        return Source(times(f"{self.name} reversed" if count < 0 else self.name, abs(copies)), self.modifiers, copies)

    @cached_property
    def suits_any_special(self) -> bool:
        return not (self.types or self.least_tp or self.needs or self.excludes)

    @property
    def for_specials_by_default(self) -> bool:
        return not self.types and self.stars <= 3

    def facts(self) -> Facts:
        return [
            ("Points", str(self.points)),
            *stated_facts(
                {
                    "Repeats": self.most > 1 and ("freely" if self.most >= MAX_COUNT else f"{self.most} times at most"),
                    "Reversed": self.reversed,
                    "Least TP": self.least_tp,
                    "For": "specials, by default" if self.for_specials_by_default else listed(self.types),
                    "Needs": _names(self.needs),
                    "Not with": _names(self.excludes),
                    "Does nothing with": _names(self.useless_with),
                }
            ),
        ]


@dataclass(frozen=True, slots=True)
class Taken:
    """A benefit or drawback, as an attack has taken it some number of times."""

    entry: BenefitOrDrawback
    price: Part
    """The points that a benefit costs, or that a drawback or a reversed benefit gives."""
    modifiers: Modifiers
    can_be_useless: bool


class Gear(Item):
    applied: Applied = "engine"
    floats: bool = False
    """A shield that floats leaves both hands free."""
    modifiers: tuple[CharacterModifier, ...] = Field((), exclude=True)
    """They count while it is equipped. Only homebrew has any, and its description gives them in words."""


class Consumable(Item):
    applied: Applied = "engine"
    tp: int = 3
    damage: int | None = None
    dc: int | None = None
    restores_hp: int | None = None
    restores_sp: int | None = None
    cures: bool = False
    area: bool = False
    """It is thrown, and reaches everyone in one space."""
    elemental: bool = False
    """Its user picks the element of its damage."""
    absorbs: bool = False
    """Each of its charges soaks up a point of damage."""
    holds: int = 0
    """The number of random items inside."""

    @property
    def is_held(self) -> bool:
        return self.absorbs

    def facts(self) -> Facts:
        price = "not sold" if self.price is None else f"{self.price:,} coins"
        return [("Price", price), ("TP to use", str(self.tp)), *self.effect_facts()]

    def effect_facts(self) -> Facts:
        """List what it does. An item that deals damage does nothing else."""
        attack = {"Damage": self.damage, "DC": self.dc}
        aid = {"Restores HP": self.restores_hp, "Restores SP": self.restores_sp, "Cures": self.cures and "bad statuses"}
        facts = (attack if self.damage else aid) | {"Reaches": self.area and "everyone in one space"}
        return [(label, in_words(value)) for label, value in facts.items() if value]


class StatusEffect(FightEntry):
    positive: bool
    modifiers: tuple[StatusModifier, ...] = ()
    most: int = 100
    choice: Literal["stat", "element"] | None = None
    needs: tuple[str, ...] = ()
    unbreakable: bool = False
    reminder: str = ""
    """A line for the report as each of its bearer's turns begins."""
    opposite: str | None = None
    """What Pain Split gives its user in return for this good effect."""
    worth: int = Field(10, exclude=True)
    """For the tactic: the percentage of a turn that a level of it gains or loses in a round."""

    @cached_property
    def has_levels(self) -> bool:
        return any(each.operation == "add" or isinstance(each.value, tuple) for each in self.modifiers)

    @cached_property
    def refusals(self) -> dict[str, str]:
        """Give what it forbids, each with the words for one who tries."""
        return {
            each.stat: each.refusal or f"{self.name} keeps you from {spaced(each.stat)}."
            for each in self.modifiers
            if each.operation == "forbid"
        }

    def facts(self) -> Facts:
        return stated_facts({"Kind": "positive" if self.positive else "negative", "You choose the": self.choice})

    # The catalog's API has had these since release 0.1.0.
    @computed_field
    def per_level(self) -> dict[str, int]:
        return {stat: amount for stat, amount in additions(self.modifiers).items() if stat not in get_args(PlayStat)}


class SystopiaCatalog(Catalog):
    stats: Section[PrimaryStat]
    power_levels: Section[PowerLevel]
    skills: Section[Entry]
    abilities: Section[Ability]
    attack_types: Section[AttackType]
    grades: Section[Grade]
    slots: Section[Slot]
    benefits: Section[BenefitOrDrawback]
    drawbacks: Section[BenefitOrDrawback]
    status_effects: Section[StatusEffect]
    elements: Section[Element]
    shields: Section[Gear]
    items: Section[Consumable]

    def benefit_or_drawback(self, key: str) -> BenefitOrDrawback:
        return self.benefits.get(key) or self.drawbacks[key]

    @model_validator(mode="after")
    def _references_exist(self) -> Self:
        both = {**self.benefits, **self.drawbacks}
        missing = {
            key for each in both.values() for key in each.needs + each.excludes + each.useless_with
        } - both.keys()
        effects = self.status_effects
        missing |= {key for each in effects.values() for key in (*each.needs, each.opposite) if key} - effects.keys()
        known = {*map(skill_key, self.skills), *map(resistance_key, self.elements), *get_args(ChosenStat)}
        for section in (self.abilities, self.status_effects, self.shields):
            stats = {each.stat for entry in section.values() for each in entry.modifiers}
            missing |= {stat for stat in stats - known if stat.endswith(("_skill", "_resistance"))}
        if missing:
            raise ValueError(f"Entries refer to keys that don't exist: {', '.join(sorted(missing))}.")
        return self
