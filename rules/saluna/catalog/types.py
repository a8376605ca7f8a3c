"""The types of Saluna's catalog entries."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, computed_field, model_validator

from rules.catalog import Applied, Catalog, Entry, Facts, Item, Record, Section, stated_facts
from rules.dice import MAX_POOL
from rules.fields import Key
from rules.modifiers import Modifiers, Source, additions
from rules.saluna.catalog.effects import Effect, Status, changes_in_words, titled, titles
from rules.saluna.catalog.modifiers import SHOWN_IN, CheckBonus, ElementKey, ModifyingEntry, PerimeterKey, RollBonus
from rules.wording import listed, number

AbilityType = Literal["militant", "adept", "tech"]
Ammunition = Literal["arrows", "bullets"]

# Book: Magic Schools.
SPELLS_A_TIER = 6


class Perimeter(Entry):
    applied: Applied = "engine"
    start: int = 1
    dice: bool = False

    def facts(self) -> Facts:
        return stated_facts({"Starts at": self.start, "Rolls": self.dice and "a d6 for each point"})


class Trait(ModifyingEntry):
    cone: int = 0
    charge_dice: tuple[int, ...] = ()
    """The die's sides after each charge."""

    def facts(self) -> Facts:
        dice = ", ".join(f"d{sides}" for sides in self.charge_dice)
        return stated_facts({"Cone": self.cone and f"{self.cone} spaces", "Damage by charges": dice})

    # The catalog's API has had these since release 0.1.0.

    @computed_field
    def grants(self) -> dict[str, int]:
        return self.added_to(RollBonus)


class Race(ModifyingEntry):
    traits: tuple[str, ...] = ()
    choice: Literal["human_bonus", "breath"] | None = None

    def facts(self) -> Facts:
        chosen = ", +1 to any perimeter" if self.choice == "human_bonus" else ""
        return stated_facts(
            {"Bonuses": changes_in_words(self.added_to(PerimeterKey)) + chosen, "Traits": titles(self.traits)}
        )

    # The catalog's API has had these since release 0.1.0.

    @computed_field
    def bonuses(self) -> dict[str, int]:
        return self.added_to(PerimeterKey)


class Job(ModifyingEntry):
    """A job's modifiers on checks count only outside battle."""

    quick_at: AbilityType
    slow_at: AbilityType

    def facts(self) -> Facts:
        checks = {key.removesuffix("_check"): bonus for key, bonus in self.added_to(CheckBonus).items()}
        return [
            ("Bonuses", changes_in_words(self.added_to(PerimeterKey))),
            ("Checks", changes_in_words(checks)),
            ("Learns", f"{titled(self.quick_at)} ×2, {titled(self.slow_at)} ×½"),
        ]

    # The catalog's API has had these since release 0.1.0.

    @computed_field
    def bonuses(self) -> dict[str, int]:
        return self.added_to(PerimeterKey)

    @computed_field
    def checks(self) -> dict[str, int]:
        return {key.removesuffix("_check"): bonus for key, bonus in self.added_to(CheckBonus).items()}


class Art(Record):
    school: str
    tier: Annotated[int, Field(ge=1)]


class Ability(ModifyingEntry):
    type: AbilityType
    check: PerimeterKey
    needs: tuple[str, ...] = ()
    set_exp: int | None = None
    """The EXP for a successful use. Without it, the ability gains the battle's EXP."""
    against: Literal["difficulty", "level"] | None = None
    """What its check must reach, if it is used by making one."""
    songs: tuple[str, ...] = ()
    """The conditions that it can give for a turn: one for allies, then one for foes."""
    awarded: bool = False
    choice: Literal["craft", "element"] | None = None
    art: Art | None = None

    def facts(self) -> Facts:
        return stated_facts(
            {
                "Type": titled(self.type),
                "Check": titled(self.check),
                "Needs": "the GM's award" if self.awarded else titles(self.needs),
                "EXP": f"{self.set_exp} for each success" if self.set_exp else "the battle's",
            }
        )

    # The catalog's API has had these since release 0.1.0.

    @computed_field
    def outside_battle_bonus(self) -> int:
        return additions(self.modifiers).get("own_check", 0)

    @computed_field
    def grants(self) -> dict[str, int]:
        return self.added_to(RollBonus)

    @computed_field
    def grants_unarmored(self) -> dict[str, int]:
        added = additions(self.modifiers, "unarmored")
        return {shown: bonus for key, bonus in added.items() for shown in SHOWN_IN.get(key, (key,))}


class School(Entry):
    applied: Applied = "engine"
    on_weapon: bool = False

    def facts(self) -> Facts:
        return []


class Spell(Entry):
    applied: Applied = "engine"
    school: str
    number: Annotated[int, Field(ge=1, le=MAX_POOL)]
    """The Mind total that it takes."""
    offensive: bool = False
    """Only an offensive spell can be countered."""
    automatic: bool = False
    """The spell isn't chosen, but joins the chosen one whenever the roll reaches it."""
    uninterruptible: bool = False
    effect: Effect = Effect()

    @property
    def tier(self) -> int:
        return (self.number - 1) // SPELLS_A_TIER + 1

    def facts(self) -> Facts:
        art = f"{titled(self.school)} Arts {self.tier}"
        return [("Needs", art), ("Mind total", str(self.number)), *self.effect.facts()]

    # The catalog's API has had this since release 0.1.0.

    @computed_field
    def rider(self) -> bool:
        return self.automatic


class Element(ModifyingEntry):
    """An element's modifiers are in force on whoever wields it with Steel Arts."""

    weak_to: str | None = None
    steel_arts: str = ""
    steel_gives: str | None = None
    steel_burst: Effect | None = None
    """What a hit does to the target's allies around them."""
    steel_pierces: bool = False
    """The weapon ignores the Toughness that armour gives."""

    def facts(self) -> Facts:
        return stated_facts({"Weak to": titled(self.weak_to) or "nothing", "With Steel Arts": self.steel_arts})

    # The catalog's API has had these since release 0.1.0.

    @computed_field
    def steel_critical(self) -> int:
        return additions(self.modifiers).get("critical", 0)

    @computed_field
    def steel_blows(self) -> int:
        return Modifiers([Source(self.name, self.modifiers)]).value("attack_rolls", 1)


class WeaponFamily(Entry):
    applied: Applied = "engine"
    dual: bool = True
    range: int | None = None
    """None where each weapon has its own."""
    critical: int = 1
    teaches: str | None = None
    ammunition: Ammunition | None = None

    def facts(self) -> Facts:
        return stated_facts(
            {
                "Dual wielding": self.dual or "no",
                "Range": self.range or "varies",
                "Critical": self.critical,
                "Teaches": titled(self.teaches),
                "Ammunition": self.ammunition,
            }
        )


class Goods(Item, ModifyingEntry):
    """An item's modifiers count while it is equipped."""

    applied: Applied = "engine"
    ruled: tuple[PerimeterKey, ...] = ()
    """The bonuses that rest on a ruling."""

    def facts(self) -> Facts:
        price = self.price is not None and f"{number(self.price)} credits"
        return stated_facts({"Price": price, "Bonuses": changes_in_words(self.bonuses)})


class Weapon(Goods):
    """A weapon has its family's value for whatever it leaves out."""

    kind: Key = "weapon"
    family: str
    dual: bool | None = None
    range: int | None = None
    critical: int | None = None
    no_shield: bool = False

    def facts(self) -> Facts:
        limits = [
            words for words, holds in (("no shield", self.no_shield), ("no dual wielding", self.dual is False)) if holds
        ]
        own = {"Family": titled(self.family), "Range": self.range, "Critical": self.critical, "Limits": listed(limits)}
        return super().facts() + stated_facts(own)


class Armor(Goods):
    kind: Key = "armor"
    size: Literal["small", "medium", "large"]
    teaches: str | None = None

    def facts(self) -> Facts:
        return super().facts() + stated_facts({"Size": self.size, "Teaches": titled(self.teaches)})


class Shield(Armor):
    kind: Key = "shield"
    teaches: str | None = "shield-bash"


class Thrown(Record):
    """The weapon that one use of an item is."""

    power: int
    range: int


class Consumable(Goods):
    ammunition: Ammunition | None = None
    thrown: Thrown | None = None
    underfoot: Effect | None = None
    """Each use covers a space, and does this to a foe who enters it."""
    makes_mine: bool = False
    effect: Effect = Effect()

    def facts(self) -> Facts:
        held = self.charges and f"{self.charges} {self.ammunition or 'uses'}"
        thrown = self.thrown and f"{changes_in_words({'power': self.thrown.power})}, range {self.thrown.range}"
        return (
            super().facts() + stated_facts({"Holds": held, "Thrown": thrown}) + (self.underfoot or self.effect).facts()
        )


class SalunaCatalog(Catalog):
    perimeters: Section[Perimeter]
    races: Section[Race]
    traits: Section[Trait]
    jobs: Section[Job]
    abilities: Section[Ability]
    schools: Section[School]
    spells: Section[Spell]
    statuses: Section[Status]
    conditions: Section[Status]
    elements: Section[Element]
    weapon_families: Section[WeaponFamily]
    weapons: Section[Weapon]
    shields: Section[Shield]
    armor: Section[Armor] = Field(default_factory=dict, title="Armour")
    medicines: Section[Consumable]
    assists: Section[Consumable]

    def all_statuses(self) -> dict[str, Status]:
        """Join the book's statuses to the conditions, which linger too but which no cure or Vaccine touches."""
        return self._all_statuses

    @cached_property
    def _all_statuses(self) -> dict[str, Status]:
        return {**self.statuses, **self.conditions}

    def teachers(self) -> dict[str, str]:
        """Name the kind of gear that teaches each ability, where any does."""
        return self._teachers

    # Every evaluation asks. Its underscore keeps it out of the catalog's sections.
    @cached_property
    def _teachers(self) -> dict[str, str]:
        families = {family.teaches: f"{family.name} family" for family in self.weapon_families.values()}
        armor = {armor.teaches: f"{armor.name} family" for armor in self.armor.values()}
        shields = {shield.teaches: "Shield family" for shield in self.shields.values()}
        return {key: words for key, words in (armor | shields | families).items() if key}

    def _references(self) -> Iterator[tuple[Iterable[str | None], Mapping[str, Entry]]]:
        yield self.teachers(), self.abilities
        yield get_args(ElementKey), self.elements
        yield (weapon.family for weapon in self.weapons.values()), self.weapon_families
        yield (spell.school for spell in self.spells.values()), self.schools
        yield (element.weak_to for element in self.elements.values()), self.elements
        yield (element.steel_gives for element in self.elements.values()), self.statuses
        for race in self.races.values():
            yield race.traits, self.traits
        for ability in self.abilities.values():
            yield ability.needs, self.abilities
            yield ability.songs, self.conditions
            yield [ability.art.school] if ability.art else [], self.schools
        sources: list[Spell | Consumable] = [*self.spells.values(), *self.medicines.values(), *self.assists.values()]
        for source in sources:
            yield [*source.effect.gives, *source.effect.removes], self.all_statuses()
            yield [source.effect.element], self.elements
        for status in self.all_statuses().values():
            yield [*status.brings, status.ends_in], self.statuses

    @model_validator(mode="after")
    def _references_hold(self) -> Self:
        missing = {key for keys, section in self._references() for key in keys if key and key not in section}
        if missing:
            raise ValueError(f"These keys are named but not defined: {', '.join(sorted(missing))}.")
        try:
            TopologicalSorter({key: ability.needs for key, ability in self.abilities.items()}).prepare()
        except CycleError as cycle:
            raise ValueError(f"These abilities need each other: {', '.join(cycle.args[1][1:])}.") from None
        return self
