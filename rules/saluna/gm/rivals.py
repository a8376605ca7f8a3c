"""The abilities that a rival takes up as it gains levels."""

from collections import Counter
from functools import cache, lru_cache
from pathlib import Path

from rules.saluna.catalog.types import Ability, SalunaCatalog


@cache
def _book() -> SalunaCatalog:
    """Load the catalog without homebrew, as a stat block grows with no ruleset at hand."""
    return SalunaCatalog.load(Path(__file__).parent.parent / "catalog")


# Book: Enemy Clan.
# Ruling: rivals.
@lru_cache(maxsize=256)
def next_ability(mastered: frozenset[str]) -> str | None:
    """Pick an Art's next tier, or else an ability of the type that the rival has most of, the most advanced first."""
    catalog = _book()
    types = Counter(catalog.abilities[key].type for key in mastered if key in catalog.abilities)

    def is_open(ability: Ability) -> bool:
        needs_nothing_else = not (ability.awarded or ability.key in catalog.teachers())
        return bool(ability.applied) and needs_nothing_else and mastered.issuperset(ability.needs)

    def appeal(ability: Ability) -> tuple[bool, int, int]:
        return bool(ability.art and ability.needs), types[ability.type], len(ability.needs)

    open_to_it = [each for key, each in catalog.abilities.items() if key not in mastered and is_open(each)]
    return max(open_to_it, key=appeal).key if open_to_it else None
