"""Abilities: their tiers and stacks, the choices they need, and the numbers they put on the sheet.

Book: Abilities.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.arithmetic import round_down
from rules.fields import MAX_COUNT
from rules.modifiers import Modifiers, Source
from rules.sheet import Budget, Part, Sheet, Stat
from rules.systopia.catalog.modifiers import SystopiaModifier, resistance_key
from rules.systopia.catalog.types import TIERS, Ability, SystopiaCatalog
from rules.systopia.character import AbilityChoice, SystopiaBuild, SystopiaCharacter
from rules.systopia.sheet.gear import gear_sources
from rules.systopia.sheet.stats import check_element
from rules.wording import titled_key

FIRST_ABILITY_POINTS = 5
CHOICE_NAMES = {
    "element": "an element",
    "weakness": "an element to be weak to",
    "stat": "a stat",
    "foe": "a foe or a place",
    "status": "a status effect",
}


class HeldAbility(NamedTuple):
    ability: Ability
    rank: int
    chosen: AbilityChoice | None


def ability_cost(rank: int) -> int:
    """Tiers cost 1 each; stacks then cost 1, 2, 3 and so on."""
    stacks = max(rank - TIERS, 0)
    return min(max(rank, 0), TIERS) + stacks * (stacks + 1) // 2


def highest_rank(ability: Ability) -> int:
    return MAX_COUNT if ability.stack else TIERS


def evaluate_abilities(sheet: Sheet, build: SystopiaBuild, catalog: SystopiaCatalog, extra_points: list[Part]) -> None:
    level = sheet["level"]
    points = sheet.budgets["ability_points"] = Budget("Ability points").grant("Base", FIRST_ABILITY_POINTS)
    points.grant(f"Level {level} ÷ 6, rounded down", round_down(Fraction(level, 6))).include(extra_points)
    innate = sheet.budgets["innate_points"] = Budget("Innate points")
    innate.grant("Your first ability points", FIRST_ABILITY_POINTS)

    for ability, rank in _taken(sheet, build, catalog):
        label = f"{ability.name} {rank}"
        points.spend(label, ability_cost(rank))
        if ability.innate:
            innate.spend(label, rank)
        _check_choices(sheet, ability, build.ability_choices.get(ability.key, AbilityChoice()), catalog)

    sheet.check_budget(points, "abilities", "Lower an ability.")
    sheet.check_budget(innate, "abilities", "Adapted and Hyper share your first five points; lower one.")


def add_ability_numbers(sheet: Sheet, sources: Iterable[Source], modifiers: Modifiers) -> None:
    """Add the numbers that a sheet has only because something modifies them."""
    for source in sources:
        for each in source.modifiers:
            if isinstance(each, SystopiaModifier) and each.stat not in sheet.stats and (heading := each.heading):
                label, unit = heading
                sheet.stats[each.stat] = modifiers.apply(Stat(label, unit=unit), each.stat, sheet.stats)


def _taken(sheet: Sheet, build: SystopiaBuild, catalog: SystopiaCatalog) -> Iterator[tuple[Ability, int]]:
    for key, rank in build.abilities.items():
        if ability := sheet.look_up(catalog.abilities, key, f"abilities.{key}", "ability"):
            sheet.check_range(f"abilities.{key}", ability.name, rank, 0, highest_rank(ability))
            if rank > 0:
                yield ability, rank


def _check_choices(sheet: Sheet, ability: Ability, chosen: AbilityChoice, catalog: SystopiaCatalog) -> None:
    for choice in ability.choices:
        path, value = f"ability_choices.{ability.key}.{choice}", getattr(chosen, choice)
        if not value:
            sheet.note("missing_choice", path, f"{ability.name} needs {CHOICE_NAMES[choice]}.")
        elif choice in ("element", "weakness"):
            check_element(sheet, value, path, catalog)
        elif choice == "status":
            sheet.look_up(catalog.status_effects, value, path, "status effect")


def held_abilities(character: SystopiaCharacter, catalog: SystopiaCatalog) -> list[HeldAbility]:
    """List the abilities that are bought, and one that Mimic has copied at a higher rank."""
    build, copied = character.build, character.play.mimicry
    held = {
        key: HeldAbility(ability, rank, build.ability_choices.get(key))
        for key, rank in build.abilities.items()
        if rank > 0 and (ability := catalog.abilities.get(key))
    }
    ability = catalog.abilities.get(copied.ability or "") if copied else None
    if copied and ability and ability.applied == "engine" and copied.rank > max(build.abilities.get(ability.key, 0), 0):
        held[ability.key] = HeldAbility(ability, copied.rank, copied.choice)
    return list(held.values())


def character_sources(character: SystopiaCharacter, catalog: SystopiaCatalog) -> list[Source]:
    """List the abilities and equipped gear that have modifiers. Statuses are gathered in `statuses.py`."""
    sources = []
    for ability, rank, chosen in held_abilities(character, catalog):
        for modifier in _in_force(ability, rank, chosen, catalog):
            name = f"{ability.name} {rank}"
            if modifier.of and isinstance(modifier.value, tuple):
                name += f": {modifier.amount(rank)} × {titled_key(modifier.of)}"
            sources.append(Source(name, (modifier,), rank))
    return sources + gear_sources(character.gear, catalog)


def _in_force(
    ability: Ability, rank: int, chosen: AbilityChoice | None, catalog: SystopiaCatalog
) -> Iterator[SystopiaModifier]:
    for modifier in ability.modifiers:
        if modifier.stat in ("resistance", "weakness_resistance"):
            element = chosen and (chosen.element if modifier.stat == "resistance" else chosen.weakness)
            if element and element in catalog.elements:
                yield modifier.aimed_at(resistance_key(element))
        # A tier that adds nothing stays out of the breakdown.
        elif modifier.operation != "add" or modifier.of or modifier.amount(rank):
            yield modifier
