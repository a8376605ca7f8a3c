"""One attack joined to the catalog: what the rules for its numbers, requirements and status all start from."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.systopia.build import Attack
from rules.systopia.catalog_types import AttackType, Grade, Modifier, StatKey, SystopiaCatalog


class Taken(NamedTuple):
    section: str
    """`benefits` or `drawbacks`."""
    modifier: Modifier
    times: int


@dataclass(frozen=True, slots=True)
class Move:
    id: str
    attack: Attack
    type: AttackType
    grade: Grade
    taken: dict[str, Taken]
    """The benefits and drawbacks that are in force, by key."""

    @classmethod
    def of(cls, attack_id: str, attack: Attack, catalog: SystopiaCatalog) -> "Move":
        attack_type = catalog.attack_types[attack.type]
        taken = {
            key: Taken(section, modifier, count)
            for section, counts, entries in (
                ("benefits", attack.benefits, catalog.benefits),
                ("drawbacks", attack.drawbacks, catalog.drawbacks),
            )
            for key, count in counts.items()
            if (modifier := entries.get(key)) and (count > 0 or (count < 0 and modifier.reversed))
        }
        grade = catalog.grades[attack.grade if attack_type.family == "special" else "alpha"]
        return cls(attack_id, attack, attack_type, grade, taken)

    def count(self, key: str) -> int:
        """Negative for a reversed benefit."""
        return self.taken[key].times if key in self.taken else 0

    def has(self, key: str) -> bool:
        return self.count(key) > 0

    @property
    def path(self) -> str:
        return f"attacks.{self.id}"

    @property
    def special(self) -> bool:
        return self.type.family == "special"

    @property
    def stat(self) -> StatKey:
        return self.attack.uses if self.attack.type == "normal" else self.type.stat

    @property
    def always_lands(self) -> bool:
        return self.has("throw-attack") or self.has("healing")
