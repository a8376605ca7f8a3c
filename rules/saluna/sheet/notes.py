"""Notes on what a character has taken that would do nothing in a fight as things stand."""

from collections.abc import Iterator

from rules.dice_pools import SIDES
from rules.gear import Belongings
from rules.saluna.catalog.types import SPELLS_A_TIER, Ability
from rules.saluna.sheet.abilities import STEEL_ARTS, KnownAbilities
from rules.saluna.sheet.gear import SHIELD_BASH, shots_in
from rules.saluna.sheet.statuses import StatusInForce
from rules.sheet import Sheet


def note_idle_choices(sheet: Sheet, abilities: KnownAbilities, gear: Belongings, statuses: list[StatusInForce]) -> None:
    for kind in abilities.loadout.ammunition:
        if not shots_in(gear, kind):
            sheet.note("no_effect", "gear", f"You can't attack without {kind}. Buy some, or put the weapon away.")
    # A status can lower Mind for a while, which says nothing about the build.
    for key, lacking in _idle_abilities(abilities, None if statuses else sheet):
        sheet.note("no_effect", f"abilities.{key}", f"{abilities.working[key].name} does nothing without {lacking}.")


def _idle_abilities(abilities: KnownAbilities, sheet: Sheet | None) -> Iterator[tuple[str, str]]:
    working, loadout, schools = abilities.working, abilities.loadout, abilities.catalog.schools
    arts = [each for each in working.values() if each.art]
    casts = any(not schools[each.art.school].on_weapon for each in arts if each.art)
    needs = {
        STEEL_ARTS: (bool(loadout.weapons), "a weapon"),
        SHIELD_BASH: (loadout.has_shield, "a shield"),
        "bushido": (loadout.wields("melee"), "a melee weapon"),
        "eagle-eye-shot": (loadout.wields("ranged"), "a bow or a gun"),
        "concentration": (casts or "concentration" not in abilities.trainings, "an Art to cast with"),
    }
    yield from ((key, lacking) for key, (has_it, lacking) in needs.items() if key in working and not has_it)
    for ability in arts:
        if lacking := _art_lacks(ability, abilities, sheet, casts=casts):
            yield ability.key, lacking


def _art_lacks(ability: Ability, abilities: KnownAbilities, sheet: Sheet | None, *, casts: bool) -> str:
    assert ability.art
    if abilities.catalog.schools[ability.art.school].on_weapon:
        if not casts:
            return "the spells of another Art"
        if not abilities.loadout.weapons:
            return "a weapon"
    lowest = (ability.art.tier - 1) * SPELLS_A_TIER + 1
    if sheet and (sheet["mind"] < 1 or sheet["mind"] * SIDES + sheet["magic_bonus"] < lowest):
        return f"enough Mind to roll {lowest}"
    return ""
