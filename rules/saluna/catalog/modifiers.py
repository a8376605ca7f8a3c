"""What the `modifiers` of a race, job, trait, ability, element, status or piece of gear can name."""

from typing import Literal, Self, get_args

from pydantic import model_validator

from rules.catalog import Applied, Entry
from rules.modifiers import Modifier, Operation, additions

RolledPerimeter = Literal["power", "toughness", "mind", "speed"]
PerimeterKey = Literal["health", "casting_range", "equipment_slots", RolledPerimeter]
RollBonus = Literal[
    "attack_bonus",  # Added to the total of an attack.
    "defense_bonus",  # Added to the total of a defence or a Parry.
    "magic_bonus",  # Added to the Mind total that casts or counters a spell.
    "uncountered_bonus",  # Added to what a counter must beat.
]
# Added to that perimeter's checks outside battle.
CheckBonus = Literal["power_check", "toughness_check", "mind_check", "speed_check"]
# Added to every total of that perimeter's dice, whatever they are rolled for. These can only be added to.
EveryTotal = Literal["power_totals", "toughness_totals", "mind_totals", "speed_totals"]
AttackStat = Literal[
    "critical",  # How many of a die's top faces are critical.
    "range",  # How far an attack reaches.
    "miss",  # The percentage of the character's hits that miss after all.
    "evasion",  # The percentage of hits on the character that miss after all.
    "luck",  # Above 0, an attacker rolls one 6 again.
]
DamageStat = Literal[
    "elemental_damage",  # Damage taken from an element. Multiplied by -1, it heals.
    "damage_taken",  # Any damage taken, after the element has counted.
    "weakness",  # Above 0, damage from an element rolls one more die.
]
OtherStat = Literal[
    "attack_rolls",  # How many times each roll of an attack is made.
    "own_check",  # On an ability: added to the check that uses it, outside battle.
    "counter_bonus",  # Added to the Mind total that counters a spell.
    "spaces",  # How far a move goes. It starts at Speed.
]
# These aren't numbers, so they can only be forbidden.
Forbiddable = Literal[
    "actions",  # Any act but a move.
    "movement",
    "main_act",
    "revival",  # Being raised from 0 Health.
    "magic",  # Spells having any effect on the character.
    "interruption",  # The character's spells being countered.
    "ordinary_weapons",  # Damage from a weapon that carries no element.
    "statuses",  # Statuses having any effect on the character. Conditions still do.
]
# As `when`, an element narrows `elemental_damage` or `weakness`, which otherwise count for every element.
ElementKey = Literal["fire", "water", "lightning", "earth", "wind", "ice", "light", "dark", "star", "acid"]
Circumstance = Literal[
    "unarmored",  # With no shield and no armour equipped.
    ElementKey,
]

PERIMETERS: tuple[PerimeterKey, ...] = get_args(PerimeterKey)
ROLLED_PERIMETERS: tuple[PerimeterKey, ...] = get_args(RolledPerimeter)
BY_ELEMENT = ("elemental_damage", "weakness")
# The stats on the sheet that show what is added to every total: the check's, and that of the perimeter's usual roll.
SHOWN_IN = {
    "power_totals": ("attack_bonus", "power_check"),
    "toughness_totals": ("defense_bonus", "toughness_check"),
    "mind_totals": ("magic_bonus", "mind_check"),
    "speed_totals": ("speed_check",),
}


class SalunaModifier(Modifier):
    only_forbidden, only_added = get_args(Forbiddable), get_args(EveryTotal)

    stat: Literal[PerimeterKey, RollBonus, CheckBonus, EveryTotal, AttackStat, DamageStat, OtherStat, Forbiddable]
    of: Literal["blind_miss_percent"] | None = None
    """A house rule."""
    when: Circumstance | None = None

    @model_validator(mode="after")
    def _element_suits_stat(self) -> Self:
        if self.when in get_args(ElementKey) and self.stat not in BY_ELEMENT:
            raise ValueError(f"No element changes “{self.stat}”.")
        return self


class ModifyingEntry(Entry):
    """An entry whose modifiers are in force on whoever has it."""

    applied: Applied = "engine"
    modifiers: tuple[SalunaModifier, ...] = ()

    def added_to(self, stats: object, when: str | None = None) -> dict[str, int]:
        """Give the flat additions to the stats that a `Literal` lists."""
        return {key: amount for key, amount in additions(self.modifiers, when).items() if key in get_args(stats)}

    def elements_where(self, stat: str, operation: Operation, value: int = 1) -> tuple[str, ...]:
        wanted = (stat, operation, value)
        return tuple(
            each.when for each in self.modifiers if each.when and (each.stat, each.operation, each.value) == wanted
        )
