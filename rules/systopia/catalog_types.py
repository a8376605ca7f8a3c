"""The shape of Systopia's catalog and house rules."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.catalog import Catalog, Entry, Record, Section, Ware
from rules.fields import Amount
from rules.ruleset import HouseRules, Ruleset, house_rule

StatKey = Literal["strength", "endurance", "agility", "mental"]
AttackTypeKey = Literal["normal", "smash", "melee", "ranged", "magical"]
Family = Literal["special", "smash", "normal"]
Choice = Literal["element", "weakness", "stat", "foe", "status"]

TIERS = 3


class PrimaryStat(Entry):
    abbreviation: str


class PowerLevel(Entry):
    least: int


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


class AttackType(Entry):
    family: Family
    stat: StatKey
    adds_stat: bool
    damage: int
    tp: int
    knockback: int = 0
    spell: bool = False


class Grade(Entry):
    benefit_points: int
    move_points: int
    sp: int
    random_faces: int


class Slot(Entry):
    family: Family
    plain_name: str = ""
    plain_description: str = ""

    @property
    def required(self) -> bool:
        return bool(self.plain_name)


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


class Item(Ware):
    tp: int = 3
    uses: int = 1
    damage: int | None = None
    dc: int | None = None
    restores_hp: int | None = None
    restores_sp: int | None = None
    absorbs: int | None = None


class StatusEffect(Entry):
    positive: bool
    per_level: dict[str, int] = {}
    most: int = 100
    choice: Literal["stat", "element"] | None = None
    needs: tuple[str, ...] = ()
    unbreakable: bool = False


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
    shields: Section[Ware]
    items: Section[Item]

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
