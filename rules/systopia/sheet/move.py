"""One attack joined to the catalog: what the rules for its numbers, requirements and rolls all start from."""

from collections.abc import Iterable, Mapping

from rules.fields import in_order
from rules.modifiers import NO_MODIFIERS, Modifiers, Source
from rules.sheet import Sheet, Stat
from rules.systopia.catalog.modifiers import EVERY_ATTACK, StatKey
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import Attack, Effect, Status

# Ruling: range.
CLOSE = 1
DEFENDER = "defender"
NO_STATUS = Status()


class Move:
    def __init__(
        self, attack_id: str, attack: Attack, catalog: SystopiaCatalog, from_character: Modifiers = NO_MODIFIERS
    ) -> None:
        """`from_character` has what modifies every attack that the character makes."""
        self.id, self.path, self.attack, self.catalog = attack_id, f"attacks.{attack_id}", attack, catalog
        self.type = catalog.attack_types[attack.type]
        self.special = self.type.family == "special"
        self.grade = catalog.grades[attack.grade if self.special else "alpha"]
        self.stat: StatKey = attack.uses if attack.type == "normal" else self.type.stat
        self.when = (attack.type, self.type.family)
        self.from_character = from_character

        self.counts: dict[str, int] = {}
        """The benefits and drawbacks that are in force. A reversed benefit's count is negative."""
        groups = []
        for chosen, entries in ((attack.benefits, catalog.benefits), (attack.drawbacks, catalog.drawbacks)):
            for key, count in chosen.items():
                if (entry := entries.get(key)) and (count > 0 or (count < 0 and entry.reversed)):
                    self.counts[key] = count
                    if entry.modifiers:
                        groups.append(entry.modifiers_for(count))
        self.modifiers = Modifiers.joined([*groups, from_character]) if groups else from_character
        self.modified = self.modifiers.modified(self.when)
        """The stats that a modifier changes or forbids."""

        # The benefits that change what kind of attack this is.
        self.heals = self.has("healing")
        self.status_rank = self.count("status-effect")
        self.has_status = self.status_rank > 0
        self.is_area = self.has("area-effect")
        self.is_random = self.has("random-attack")

    def count(self, key: str) -> int:
        return self.counts.get(key, 0)

    def has(self, key: str) -> bool:
        return self.counts.get(key, 0) > 0

    def modify(self, stat: Stat, key: str, sheet: Sheet) -> Stat:
        return self.modifiers.apply(stat, key, sheet.stats, self.when) if key in self.modified else stat

    def value(self, key: str, sheet: Sheet, base: int = 0) -> int:
        return self.modifiers.value(key, base, sheet.stats, self.when)

    def forbids(self, key: str) -> bool:
        # A stat that can be forbidden takes no other operation.
        return key in self.modified

    @property
    def always_lands(self) -> bool:
        return self.forbids("attack_roll")

    @property
    def is_defender(self) -> bool:
        return self.has(DEFENDER)

    @property
    def is_stationary(self) -> bool:
        return self.has("stationary")

    @property
    def reach(self) -> int | None:
        """How many spaces it reaches, or None for any distance."""
        return None if self.attack.type == "ranged" or self.has("ranged") else CLOSE

    @property
    def extra_element_count(self) -> int:
        return self.count("extra-element")

    @property
    def extra_elements(self) -> dict[str, str]:
        """The elements that Extra Element pays for, by place."""
        return {
            place: key for place, key in self.attack.extra_elements.items() if int(place) <= self.extra_element_count
        }

    @property
    def status(self) -> Status:
        return self.attack.status or NO_STATUS

    # Ruling: status-targets.
    @property
    def status_target(self) -> str:
        return "area" if self.is_area else self.status.target

    def effects(self, *, positive: bool | None = None) -> list[Effect]:
        """List the status's effects that are in force, or only the positive or negative ones."""
        known = self.catalog.status_effects
        return [
            chosen
            for _, chosen in (in_order(self.status.effects) if self.has_status else ())
            if chosen.levels > 0 and chosen.effect in known and positive in (None, known[chosen.effect].positive)
        ]


def moves_of(
    attacks: Mapping[str, Attack], catalog: SystopiaCatalog, sources: Iterable[Source] = ()
) -> dict[str, Move]:
    """Join each attack to the catalog, and to those of the character's `sources` that modify attacks."""
    on_attacks = Modifiers(source for source in sources if any(each.stat in EVERY_ATTACK for each in source.modifiers))
    return {attack_id: Move(attack_id, attack, catalog, on_attacks) for attack_id, attack in in_order(attacks)}
