"""The modifiers that statuses and equipped gear bring."""

from collections.abc import Iterable, Iterator

from rules.character import ActiveStatus
from rules.gear import Belongings
from rules.modifiers import Modifiers, Source
from rules.soluna.catalog.modifiers import CHOSEN, SolunaModifier
from rules.soluna.catalog.types import SolunaCatalog
from rules.soluna.sheet.gear import gear_sources

BLUFFED = "bluffed"
BOOSTED = "boosted"
BOUND = "bound"
BROKE_FREE = "broke-free"
CRACKED = "cracked"
DROWNING = "drowning"
DYING = "dying"
FATIGUED = "fatigued"
GRAPPLED = "grappled"
GRAPPLING = "grappling"
HIDING = "hiding"
IN_CARE = "in-care"
PERIMETER_DAMAGE = "perimeter-damage"
PRONE = "prone"
TREATED = "treated"
UNDERWATER = "underwater"


def status_sources(actives: Iterable[ActiveStatus], catalog: SolunaCatalog) -> Iterator[Source]:
    """A status without levels counts once, however often it is listed. One with 0 rounds left doesn't count."""
    seen = set()
    for active in actives:
        status = catalog.statuses.get(active.status)
        if status and status.modifiers and active.rounds != 0:
            same = status.key, active.choice if status.takes_a_perimeter else None
            if status.has_levels or same not in seen:
                seen.add(same)
                modifiers = [_for_choice(each, active.choice, catalog) for each in status.modifiers]
                yield Source(status.name, modifiers, active.levels if status.has_levels else 1)


# Ruling: perimeter-damage-takes-dice.
def _for_choice(modifier: SolunaModifier, choice: str | None, catalog: SolunaCatalog) -> SolunaModifier:
    if modifier.stat in CHOSEN and choice and choice in catalog.perimeters:
        return modifier.model_copy(update={"stat": CHOSEN[modifier.stat].format(choice)})
    return modifier


def modifiers_in_force(actives: Iterable[ActiveStatus], working: Belongings, catalog: SolunaCatalog) -> Modifiers:
    """Gather those of the equipped gear that works, and then those of the statuses."""
    gear = (source for each in working.values() if each.equipped for source in gear_sources(each, catalog))
    return Modifiers([*gear, *status_sources(actives, catalog)])
