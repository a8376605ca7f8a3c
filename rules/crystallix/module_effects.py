"""What an attack's modules make of its blow, and what they bring with a hit."""

from collections.abc import Mapping

from rules.crystallix.catalog.types import Module
from rules.crystallix.combat.attack import Blow
from rules.crystallix.combat.effects import (
    Rider,
)
from rules.crystallix.combat.statuses import values
from rules.crystallix.move import Move
from rules.crystallix.sheet.attacks import module_key
from rules.sheet import Stat

SHARED_OUT = ("ongoing_damage", "agi_lost")


def module_numbers(module: Module, stats: Mapping[str, Stat]) -> dict[str, Stat]:
    return {key: stat for key in module.numbers if (stat := stats.get(module_key(module.key, key)))}


def blow_of(move: Move, stats: Mapping[str, Stat], accuracy: int, damage: int) -> Blow:
    pierce = stats.get(module_key("pierce", "parry_chip_percent"))
    return Blow(
        accuracy,
        damage,
        frozenset(defense for module, _ in move.modules for defense in module.denies),
        tuple(top for module, copies in move.modules for top in module.extra_hits_in_top[:copies]),
        parry_chip_percent=pierce.value if pierce else 0,
        in_melee=move.is_close,
        carries_status=any(module.inflicts for module, _ in move.modules),
    )


def riders_of(move: Move, stats: Mapping[str, Stat], targets: int) -> list[Rider]:
    riders, unremovable = [], move.copies("unremovable")
    for module, copies in move.modules:
        if module.lands:
            numbers = values(module_numbers(module, stats))
            numbers |= {key: numbers[key] // targets for key in SHARED_OUT if key in numbers}
            sticks = unremovable > 0 and module.rounds is not None
            unremovable -= sticks
            riders.append(Rider(module.name, module, numbers, copies, sticks))
    return riders
