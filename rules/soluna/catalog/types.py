"""The types of Soluna's catalog entries."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, computed_field, model_validator

from rules.catalog import Applied, Catalog, Entry, Facts, Item, Record, Section, stated_facts
from rules.fields import Key, Name
from rules.modifiers import Modifiers, Source
from rules.sheet import Standing
from rules.soluna.catalog.modifiers import CHOSEN, FLAT_STATS, AugmentModifier, SolunaModifier
from rules.wording import listed, number, signed

PerimeterKey = Literal["strength", "toughness", "mind", "dexterity"]
Act = Literal["main", "move", "free"]
"""What something takes from a turn. Any number of free actions fit in one."""
Effect = Literal["trip", "disarm", "grapple", "escape", "tackle", "treat", "bluff", "hide", "notice", "steal", "travel",
    "land", "dive", "quick-hands"]  # fmt: skip
ItemType = Literal[
    "equipment", "armor", "body", "helmet", "hands", "legs", "feet", "shield", "weapon", "melee", "ranged", "ballistics"
]


TYPE_NAMES = {
    "body": "body armor",
    "helmet": "helmets",
    "hands": "hand armor",
    "legs": "leg armor",
    "feet": "foot armor",
    "shield": "shields",
    "weapon": "weapons",
    "melee": "melee weapons",
    "ranged": "ranged weapons",
}


class Alignment(Entry):
    perimeter: PerimeterKey

    def facts(self) -> Facts:
        return [("Perimeter", self.perimeter.title())]


class HealthDie(Entry):
    sides: int

    def facts(self) -> Facts:
        return [("Health die", f"d{self.sides}")]


class Perimeter(Entry):
    applied: Applied = "engine"


class Skill(Entry):
    applied: Applied = "engine"
    perimeter: PerimeterKey | None = None

    def facts(self) -> Facts:
        return [("Governed by", self.perimeter.title() if self.perimeter else "no perimeter")]


class Row(Record):
    """One circumstance. It is worth `value`, and `each` more for every `per`."""

    key: Key
    name: Name
    effect: Literal["sets", "challenge", "bonus", "perception"] = "sets"
    """It sets the challenge, or adds to the challenge, to your roll, or to the roll of whoever uses Perception."""
    value: int = 0
    each: int = 0
    per: str = ""
    least: int = 1
    usual: int | None = None
    """The count to start from, if not the least."""
    times: Literal["deft", "dexterity"] | None = None
    """For a synergy: the base that `value` is multiplied by."""
    always: bool = False
    against: Key | None = None
    """The skill whose roll stands in for a challenge."""
    inflicts: Key | None = None
    """The status that a success gives the target."""
    cures: Key | None = None
    """The status that a success takes off the target."""
    escapes: Key | None = None
    """The status that a success takes off whoever rolled."""
    spaces: int = 0
    """How far a success moves someone. Each count of a row that is per something adds a space."""
    weapons: int = 0
    """How many a disarm takes."""
    when: Key | None = None
    """Someone with this status or size has the row without asking."""
    margin_inflicts: Key | None = None
    """The status that a success gives the target, with a level for each point over the challenge."""
    largest: Key | None = None
    """The largest size that a theft can take."""
    while_prone: bool = False
    passes_foes: bool = False
    reloads: bool = False
    needs_kit: bool = False
    takes_hours: bool = False
    """It is for someone else, and not while a foe stands."""
    poor_light: bool = False
    hides: bool = False
    """It is cover enough to hide in."""
    bypasses: bool = False
    """The task succeeds with no roll."""
    defeats_time: bool = False
    """No amount of time gets past it."""
    group: str = ""
    note: str = ""
    standing: Standing = "book"

    @property
    def statuses(self) -> tuple[str | None, ...]:
        return self.inflicts, self.margin_inflicts, self.cures, self.escapes

    @property
    def worth(self) -> str:
        """Put its value in words, such as "16, +4 per 5 feet past 20"."""
        if self.bypasses:
            return "no roll"
        if self.against:
            return f"against {self.against.title()}"
        flat = (number if self.effect == "sets" else signed)(self.value)
        if self.times:
            flat = f"{flat.removesuffix('1')}{self.times.title()} base"
        terms = [flat] if self.value or not self.each else []
        terms += [f"{signed(self.each)} per {self.per}"] if self.each else []
        return ", ".join(terms) + {"bonus": " to the roll", "perception": " to Perception"}.get(self.effect, "")


class Table(Entry):
    applied: Applied = "engine"
    skill: Key | None = None
    rows: tuple[Row, ...]

    def facts(self) -> Facts:
        skill = [("Skill", self.skill.title())] if self.skill else []
        return skill + [(row.name, row.worth) for row in self.rows]


class Task(Entry):
    applied: Applied = "engine"
    skill: Key
    perimeter: PerimeterKey | None = None
    """This is rolled in place of the skill."""
    challenge: int = 0
    uses: tuple[str, ...] = ()
    by_size: bool = False
    asks: str = ""
    """The label of the choice between the rows that set the challenge."""
    opposed_by: Key | None = None
    """The skill whose roll is the challenge."""
    watched_by: Key | None = None
    """The skill whose roll, if anyone makes it, must be beaten as well as the challenge."""
    success: str = ""
    failure: str = ""
    extreme_failure: str = ""
    failure_inflicts: Key | None = None
    """The status that a failure gives whoever rolled."""
    extreme_failure_inflicts: Key | None = None
    falls_on: Literal["failure", "extreme-failure"] | None = None
    takes: Act = "main"
    effect: Effect | None = None
    """What it does beyond the statuses that it and its rows name."""
    pace: Fraction = Fraction(0)
    """A success carries whoever rolled this share of a move, unless a row gives the spaces."""
    leaves: Key | None = None
    """In an encounter, a success leaves whoever rolled with this status, which keeps the challenge."""
    ends: tuple[Key, ...] = ()
    """The statuses that a success takes off whoever rolled."""

    @property
    def rolls(self) -> str:
        return self.perimeter or self.skill

    @property
    def opposing_skill(self) -> str | None:
        return self.opposed_by or self.watched_by

    @property
    def outcomes(self) -> Facts:
        return stated_facts({"Success": self.success, "Failure": self.failure, "Extreme failure": self.extreme_failure})

    def facts(self) -> Facts:
        opposition = [("Opposed by", self.opposing_skill.title())] if self.opposing_skill else []
        return [("Rolls", self.rolls.title()), *opposition, *self.outcomes]


class Size(Entry):
    applied: Applied = "engine"
    challenge: int
    hardness: int

    def facts(self) -> Facts:
        return [("Sunder or Repair challenge", str(self.challenge)), ("Hardness", str(self.hardness))]

    def row(self) -> Row:
        return Row(key=self.key, name=self.name, value=self.challenge, note=f"Whole, it has {self.hardness} hardness.")


class Tools(Entry):
    bonus: int

    def facts(self) -> Facts:
        return [("Craft roll", signed(self.bonus))]


class BaseItem(Item):
    applied: Applied = "engine"
    price: int
    challenge: int
    per_toughness: int = 0
    size: Key | None = None
    types: tuple[ItemType, ...] = ()
    modifiers: tuple[SolunaModifier, ...] = ()
    """These count while it is equipped and unbroken."""
    range: int = 0
    """How many feet a ranged weapon shoots."""
    shots: int = 0
    """How many times it shoots between reloads."""
    blast: int = 0
    """The sides of a damaging item's die."""
    reloads: bool = False

    @property
    def worth(self) -> str:
        return f"{self.challenge}, +{self.per_toughness} per Toughness" if self.per_toughness else str(self.challenge)

    def facts(self) -> Facts:
        size = [("Size, by default", self.size.title())] if self.size else []
        arms = {
            "Range, by default": self.range and f"{self.range} ft",
            "Shots, by default": self.shots,
            "Damage, by default": self.blast and f"d{self.blast}",
        }
        price = ("Price, by default", f"${number(self.price)}")
        return [("Craft challenge", self.worth), price, *size, *stated_facts(arms)]


class Augment(Entry):
    applied: Applied = "engine"
    challenge: int
    craft: Literal["basic", "magic", "nanobot"] = "basic"
    fits: tuple[ItemType, ...] = ()
    only_some: bool = False
    """The GM says which items of the type can take it."""
    repeats: bool = False
    excludes: tuple[Key, ...] = ()
    modifiers: tuple[AugmentModifier, ...] = ()

    @property
    def worth(self) -> str:
        return signed(self.challenge) + (" each" if self.repeats else "")

    @property
    def fits_in_words(self) -> str:
        types = listed([TYPE_NAMES.get(kind, kind) for kind in self.fits]) or "all items"
        return f"some {types}" if self.only_some else types

    def facts(self) -> Facts:
        return [("Craft challenge", self.worth), ("Fits", self.fits_in_words), ("Kind", self.craft)]

    def gear_bonuses(self, copies: int = 1) -> dict[str, int]:
        """Give its flat bonuses in the form that a gear entry stores."""
        modifiers = Modifiers([Source(self.name, self.modifiers, copies)])
        return {key.removesuffix("_bonus"): modifiers.value(key) for key in modifiers if key in FLAT_STATS}

    # The catalog's API has had this since release 0.1.0.

    @computed_field
    def bonuses(self) -> dict[str, int]:
        return self.gear_bonuses()


class Status(Entry):
    applied: Applied = "engine"
    has_levels: bool = False
    """Each level adds its modifiers again."""
    modifiers: tuple[SolunaModifier, ...] = ()
    loses_each_turn: Fraction = Fraction(0)
    """This share of the remaining health, rounded up, is lost as each turn starts."""
    of_full_health: bool = False
    """The share is of full health instead."""
    elemental: bool = False
    """What is lost counts as elemental damage."""
    is_gas: bool = False
    """A damaging item gives it through the air."""
    shaken_off_with: PerimeterKey | None = None
    ends_with: tuple[Literal["damage", "moving", "battle", "rest"], ...] = ()
    strikes_nearest: bool = False
    """Attacks go to whoever is nearest."""
    keeps_footing_with: Key | None = None
    """After an attack or damage, this skill must beat the status's challenge, or its bearer falls."""
    shaken_by: Literal["attack", "damage"] | None = None
    keeps_challenge: bool = False
    """It remembers a number to beat."""
    by_the_rules: bool = False
    """Only an action gives it, as it names another combatant."""

    @property
    def takes_a_perimeter(self) -> bool:
        return any(modifier.stat in CHOSEN for modifier in self.modifiers)

    def facts(self) -> Facts:
        return []


class SolunaCatalog(Catalog):
    perimeters: Section[Perimeter]
    alignments: Section[Alignment]
    health_dice: Section[HealthDie]
    skills: Section[Skill]
    tasks: Section[Task]
    tables: Annotated[Section[Table], Field(title="Challenge tables")]
    sizes: Annotated[Section[Size], Field(title="Item sizes")]
    base_items: Section[BaseItem]
    augments: Section[Augment]
    tools: Section[Tools]
    statuses: Section[Status]

    @property
    def rollable(self) -> dict[str, Entry]:
        """Join the perimeters and the skills, which each have a base and a bonus."""
        return {**self.perimeters, **self.skills}

    def rows_of(self, task: Task) -> dict[str, Row]:
        sizes = [size.row() for size in self.sizes.values()] if task.by_size else []
        return {row.key: row for row in (*sizes, *(row for name in task.uses for row in self._rows_named(name)))}

    def _rows_named(self, name: str) -> list[Row]:
        table, _, key = name.partition(".")
        return [row for row in self.tables[table].rows if key in ("", row.key)] if table in self.tables else []

    @model_validator(mode="after")
    def _references_exist(self) -> Self:
        tasks, augments = self.tasks.values(), self.augments.values()
        missing = {name for task in tasks for name in task.uses if not self._rows_named(name)}
        missing |= {skill for task in tasks for skill in (task.skill, task.opposing_skill) if skill} - {*self.skills}
        missing |= {key for augment in augments for key in augment.excludes} - {*self.augments}
        missing |= {item.size for item in self.base_items.values() if item.size} - {*self.sizes}
        rows = [row for table in self.tables.values() for row in table.rows]
        missing |= {key for row in rows for key in row.statuses if key} - {*self.statuses}
        missing |= {row.largest for row in rows if row.largest} - {*self.sizes}
        named = ((each.failure_inflicts, each.extreme_failure_inflicts, each.leaves, *each.ends) for each in tasks)
        missing |= {key for keys in named for key in keys if key} - {*self.statuses}
        missing |= {row.when for row in rows if row.when} - {*self.statuses, *self.sizes}
        if missing:
            raise ValueError(f"No entry has the key {listed(sorted(missing), 'or')}.")
        return self
