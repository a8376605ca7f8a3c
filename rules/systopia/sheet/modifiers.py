"""The modifiers that a character's abilities and gear bring."""

from collections.abc import Iterator

from rules.arithmetic import percent_of, round_half_up
from rules.modifiers import Source
from rules.sheet import Stat
from rules.systopia.catalog.modifiers import SystopiaModifier, resistance_key
from rules.systopia.catalog.types import Ability, SystopiaCatalog
from rules.systopia.character import AbilityChoice, SystopiaCharacter
from rules.wording import signed, titled_key


def character_sources(character: SystopiaCharacter, catalog: SystopiaCatalog) -> list[Source]:
    """List the abilities and equipped gear that have modifiers. Statuses are gathered in `statuses.py`."""
    build, sources = character.build, []
    for key, rank in build.abilities.items():
        if rank > 0 and (ability := catalog.abilities.get(key)):
            for modifier in _in_force(ability, rank, build.ability_choices.get(key), catalog):
                name = f"{ability.name} {rank}"
                if modifier.of and isinstance(modifier.value, tuple):
                    name += f": {modifier.amount(rank)} × {titled_key(modifier.of)}"
                sources.append(Source(name, (modifier,), rank))
    for entry in character.gear.values():
        if entry.equipped and entry.quantity and (item := catalog.shields.get(entry.item or "")) and item.modifiers:
            sources.append(Source(entry.name or item.name, item.modifiers))
    return sources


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


# Ruling: rounding.
def scaled(amount: int, percent: int) -> int:
    """Raise or lower an amount by a percentage, of −100 at the least."""
    return round_half_up(percent_of(max(100 + percent, 0), amount))


def scale(stat: Stat, percent: Stat) -> None:
    """Scale a stat by a percentage, as one part that names everything behind it."""
    if percent.parts:
        names = ", ".join(part.label for part in percent.parts)
        stat.become(f"{names}: {signed(max(percent.value, -100))}%, rounded", scaled(stat.value, percent.value))
