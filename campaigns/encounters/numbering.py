"""Numbers the copies of an NPC so that those in sight are numbered as if no hidden one were there."""

import re

from django.db.models import Q

from campaigns.encounters.opening import OpenEncounter
from sheets.models import LoggedRoll

LONGEST_STEM = 190
"""Leaves room in a name for its number."""


def names_for(opened: OpenEncounter, npc_name: str, count: int, *, hidden: bool, but: str = "") -> list[str]:
    """Name new copies of an NPC. Hidden copies that hold those names move on to later numbers.

    `but` is a unit that is itself to take the new name.
    """
    stem = npc_name[:LONGEST_STEM]
    numbers = {key: number for key, number in _numbers(opened, stem).items() if key != but}
    before = {key: number for key, number in numbers.items() if hidden or not _is_hidden(opened, key)}
    highest = max(before.values(), default=0)
    later = [key for key, number in numbers.items() if number > highest]
    for number, key in enumerate(later, highest + count + 1):
        opened.battle.rename(key, f"{stem} {number}")
    return [f"{stem} {number}" if highest + count > 1 else stem for number in range(highest + 1, highest + count + 1)]


def number_next(opened: OpenEncounter, unit: str) -> None:
    """Give a hidden combatant the next visible number before it shows itself, unless players have met it."""
    stem = _stem(opened, unit)
    numbers = _numbers(opened, stem)
    in_sight = [number for key, number in numbers.items() if not _is_hidden(opened, key)]
    if unit not in numbers or not _is_hidden(opened, unit):
        return
    if numbers[unit] in in_sight or not _is_in_the_log(opened, opened.name(unit)):
        opened.battle.rename(unit, names_for(opened, stem, 1, hidden=False, but=unit)[0])


def put_hidden_last(opened: OpenEncounter) -> None:
    """Close the gaps in the numbering that hiding leaves, unless the log has told players who is who."""
    for stem in sorted({_stem(opened, key) for key in opened.npcs if _is_hidden(opened, key)}):
        keys = [key for key in _numbers(opened, stem) if key in opened.npcs]
        in_sight = [key for key in keys if not _is_hidden(opened, key)]
        if in_sight and len(in_sight) < len(keys) and not _is_in_the_log(opened, stem):
            names = [opened.name(key) for key in keys]
            if len(in_sight) == 1 and names[0] == f"{stem} 1":
                names[0] = stem
            for key, name in zip(sorted(keys, key=lambda key: key not in in_sight), names, strict=True):
                opened.battle.rename(key, name)


def _stem(opened: OpenEncounter, unit: str) -> str:
    copy = opened.npcs.get(unit)
    entry = opened.bestiary.get(copy.npc) if copy else None
    return entry.name[:LONGEST_STEM] if entry else ""


def _numbers(opened: OpenEncounter, stem: str) -> dict[str, int]:
    """Find the numbers of the combatants with this name, lowest first. One with no number counts as 1."""
    pattern = re.compile(rf"{re.escape(stem)}(?: ([0-9]{{1,6}}))?")
    found = ((key, pattern.fullmatch(unit.name)) for key, unit in opened.battle.state.units.items())
    numbers = [(int(match[1] or 1), key) for key, match in found if match]
    return {key: number for number, key in sorted(numbers)}


def _is_hidden(opened: OpenEncounter, unit: str) -> bool:
    units = opened.battle.state.units
    return unit in units and units[unit].hidden


def _is_in_the_log(opened: OpenEncounter, name: str) -> bool:
    public = LoggedRoll.objects.filter(steps__encounter=opened.row, gm_only=False)
    return public.filter(Q(name__startswith=name) | Q(report__title__icontains=name)).exists()
