"""The shape of Systopia's catalog and house rules."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.catalog import Catalog, Entry, Item, Record, Section
from rules.fields import MAX_COUNT, Amount, Number
from rules.ruleset import HouseRules, Ruleset, exp_at_start, extra_points, house_rule
from rules.sheet import Period
from rules.wording import in_words, listed, spaced

StatKey = Literal["strength", "endurance", "agility", "mental"]
AttackTypeKey = Literal["normal", "smash", "melee", "ranged", "magical"]
Family = Literal["special", "smash", "normal"]
Choice = Literal["element", "weakness", "stat", "foe", "status"]

Facts = list[tuple[str, str]]

STARTING_EXP = 43_500
TIERS = 3


def _those_that_apply(facts: dict[str, object]) -> Facts:
    return [(label, str(words)) for label, words in facts.items() if words]


def _names(keys: tuple[str, ...]) -> str:
    return listed([spaced(key).title() for key in keys])


class PrimaryStat(Entry):
    abbreviation: str


class PowerLevel(Entry):
    least: int

    def facts(self) -> Facts:
        return [("From a stat of", str(self.least))]


class Element(Entry):
    granted_by_gm: bool = False


class Grant(Record):
    """A number that an ability gives. With a label it is a stat of its own; without, it adds to the one named."""

    stat: str
    label: str = ""
    unit: str = ""
    values: tuple[int, int, int]
    per_stack: int = 0
    times: Literal["mental_mod"] | None = None
    refills: Period | None = None
    """For a number of uses."""

    def at(self, rank: int) -> int:
        return self.values[min(rank, TIERS) - 1] + self.per_stack * max(rank - TIERS, 0)


class Ability(Entry):
    tiers: tuple[str, str, str]
    stack: str = ""
    """For abilities that stack: the effect, with {value} for the first grant's number."""
    innate: bool = False
    choices: tuple[Choice, ...] = ()
    grants: tuple[Grant, ...] = ()
    alignment: tuple[int, int, int] | None = None

    def effect(self, rank: int) -> str:
        if rank > TIERS and self.stack and self.grants:
            return self.stack.replace("{value}", str(self.grants[0].at(rank)))
        return self.tiers[min(rank, TIERS) - 1] if rank > 0 else self.description

    def facts(self) -> Facts:
        tiers: dict[str, object] = {f"Tier {rank}": effect for rank, effect in enumerate(self.tiers, 1)}
        stacks = self.stack and f"Rank 4: {self.effect(TIERS + 1)} Stacks cost 1, 2, 3 and so on."
        return _those_that_apply(tiers | {"Stacks": stacks, "Innate": self.innate and "Only with your first 5 points."})


class AttackType(Entry):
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


class Grade(Entry):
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

    @property
    def required(self) -> bool:
        return bool(self.plain_name)

    def facts(self) -> Facts:
        return [("Holds", f"a {self.family}"), ("Needed to play", "yes" if self.required else "no")]


class Modifier(Entry):
    """A benefit or a drawback."""

    stars: Annotated[int, Field(ge=1, le=5)] = 5
    points: int = 1
    most: int = 1
    most_unless_special: int | None = None
    reversed: str = ""
    """The effect of a negative count, where one is allowed."""
    least_tp: int = 0
    types: tuple[AttackTypeKey, ...] = ()
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()

    @property
    def for_specials_by_default(self) -> bool:
        return not self.types and self.stars <= 3

    def facts(self) -> Facts:
        return [
            ("Points", str(self.points)),
            *_those_that_apply(
                {
                    "Repeats": self.most > 1 and ("freely" if self.most >= MAX_COUNT else f"{self.most} times at most"),
                    "Reversed": self.reversed,
                    "Least TP": self.least_tp,
                    "For": "specials, by default" if self.for_specials_by_default else listed(self.types),
                    "Needs": _names(self.needs),
                    "Not with": _names(self.excludes),
                }
            ),
        ]


class Consumable(Item):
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
    """Random items."""

    @property
    def is_held(self) -> bool:
        return self.absorbs

    def facts(self) -> Facts:
        price = "not sold" if self.price is None else f"{self.price:,} coins"
        return [("Price", price), ("TP to use", str(self.tp)), *self.effect_facts()]

    def effect_facts(self) -> Facts:
        """An item that deals damage does nothing else."""
        harm = {"Damage": self.damage, "DC": self.dc}
        aid = {"Restores HP": self.restores_hp, "Restores SP": self.restores_sp, "Cures": self.cures and "bad statuses"}
        facts = (harm if self.damage else aid) | {"Reaches": self.area and "everyone in one space"}
        return [(label, in_words(value)) for label, value in facts.items() if value]


class StatusEffect(Entry):
    positive: bool
    per_level: dict[str, int] = {}
    most: int = 100
    choice: Literal["stat", "element"] | None = None
    needs: tuple[str, ...] = ()
    unbreakable: bool = False

    def facts(self) -> Facts:
        return _those_that_apply({"Kind": "positive" if self.positive else "negative", "You choose the": self.choice})


class SystopiaCatalog(Catalog):
    stats: Section[PrimaryStat]
    power_levels: Section[PowerLevel]
    skills: Section[Entry]
    abilities: Section[Ability]
    attack_types: Section[AttackType]
    grades: Section[Grade]
    slots: Section[Slot]
    benefits: Section[Modifier]
    drawbacks: Section[Modifier]
    status_effects: Section[StatusEffect]
    elements: Section[Element]
    shields: Section[Item]
    items: Section[Consumable]

    def modifier(self, key: str) -> Modifier:
        return self.benefits.get(key) or self.drawbacks[key]

    @model_validator(mode="after")
    def _references_exist(self) -> Self:
        modifiers = {**self.benefits, **self.drawbacks}
        missing = {key for entry in modifiers.values() for key in entry.needs + entry.excludes} - modifiers.keys()
        missing |= {key for entry in self.status_effects.values() for key in entry.needs} - self.status_effects.keys()
        if missing:
            raise ValueError(f"Entries refer to keys that don't exist: {', '.join(sorted(missing))}.")
        return self


class SystopiaHouseRules(HouseRules):
    starting_exp: Amount = exp_at_start(STARTING_EXP)
    extra_power_points: Number = extra_points("power points")
    extra_ability_points: Number = extra_points("ability points")
    extra_skill_points: Number = extra_points("skill points")
    extra_move_points: Number = extra_points("move points")
    drawback_cap: Amount | None = house_rule(
        None, "Most points from drawbacks", "The book puts no cap on what one attack can gain from drawbacks."
    )
    specials_only: bool = house_rule(
        True,
        "Rarer benefits and drawbacks are for specials",
        "Which attack types each row allowed is lost; only how many survives. Rows that allowed three or fewer "
        "are taken to be for specials. It is a note until a GM sets it.",
    )
    items_carried: Amount = house_rule(
        5, "Items carried", "Item Carrying adds to a limit that the book never gives. It is a note until a GM sets it."
    )
    status_rounds: Amount = house_rule(3, "Rounds that a status lasts", "The book says both three and five.")
    spaces_a_tp: Annotated[int, Field(ge=1, le=MAX_COUNT)] = house_rule(
        3, "Spaces moved for 1 TP", "The book has close and long range, but no rule for moving."
    )
    critical_multiplier: Amount = house_rule(
        2, "Critical damage multiplier", "The book has critical ranges, but never says what a critical hit does."
    )
    saved_damage_percent: Amount = house_rule(
        50,
        "Damage taken on a save (%)",
        "The target of a spell rolls d20 + Agility mod. The book gives no result for reaching the DC, but its "
        "Evasion ability implies that some damage is still taken.",
    )


SystopiaRules = Ruleset[SystopiaCatalog, SystopiaHouseRules]


class EnemyRules(Ruleset[SystopiaCatalog, SystopiaHouseRules]):
    """A stat block's, under which levels go higher."""
