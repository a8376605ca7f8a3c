"""The modifiers that statuses bring. One that has none is a reminder that counts its rounds."""

from collections.abc import Iterable, Iterator

from rules.character import ActiveStatus
from rules.gear import Belongings
from rules.modifiers import Modifiers, Source
from rules.soluna.catalog.modifiers import CHOSEN_DICE, SolunaModifier
from rules.soluna.catalog.types import BaseItem, SolunaCatalog
from rules.soluna.sheet.stats import dice_key

DYING = "dying"
IN_CARE = "in-care"
PERIMETER_DAMAGE = "perimeter-damage"


def status_sources(actives: Iterable[ActiveStatus], catalog: SolunaCatalog) -> Iterator[Source]:
    """A status without levels counts once, however often it is listed."""
    seen = set()
    for active in actives:
        status = catalog.statuses.get(active.status)
        if status and status.modifiers and (status.has_levels or status.key not in seen):
            seen.add(status.key)
            modifiers = [_for_choice(each, active.choice, catalog) for each in status.modifiers]
            yield Source(status.name, modifiers, active.levels if status.has_levels else 1)


# Ruling: perimeter-damage-takes-dice.
def _for_choice(modifier: SolunaModifier, choice: str | None, catalog: SolunaCatalog) -> SolunaModifier:
    if modifier.stat == CHOSEN_DICE and choice and choice in catalog.perimeters:
        return modifier.model_copy(update={"stat": dice_key(choice)})
    return modifier


def modifiers_in_force(actives: Iterable[ActiveStatus], working: Belongings, catalog: SolunaCatalog) -> Modifiers:
    """Gather those of the equipped gear that isn't broken, and then those of the statuses."""
    gear = [
        Source(each.name, each.item.modifiers)
        for each in working.values()
        if isinstance(each.item, BaseItem) and each.item.modifiers and each.equipped
    ]
    return Modifiers([*gear, *status_sources(actives, catalog)])
