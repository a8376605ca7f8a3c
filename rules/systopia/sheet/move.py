"""One attack joined to the catalog: what the rules for its numbers, requirements and status all start from."""

from dataclasses import dataclass

from rules.systopia.catalog.types import AttackType, Grade, StatKey, SystopiaCatalog
from rules.systopia.character import Attack


@dataclass(frozen=True, slots=True)
class Move:
    id: str
    path: str
    attack: Attack
    type: AttackType
    special: bool
    grade: Grade
    counts: dict[str, int]
    """The benefits and drawbacks that are in force. A reversed benefit's count is negative."""
    catalog: SystopiaCatalog

    @classmethod
    def of(cls, attack_id: str, attack: Attack, catalog: SystopiaCatalog) -> "Move":
        attack_type = catalog.attack_types[attack.type]
        special = attack_type.family == "special"
        grade = catalog.grades[attack.grade if special else "alpha"]
        counts = {
            key: count
            for chosen, entries in ((attack.benefits, catalog.benefits), (attack.drawbacks, catalog.drawbacks))
            for key, count in chosen.items()
            if key in entries and (count > 0 or (count < 0 and entries[key].reversed))
        }
        return cls(attack_id, f"attacks.{attack_id}", attack, attack_type, special, grade, counts, catalog)

    def count(self, key: str) -> int:
        return self.counts.get(key, 0)

    def has(self, key: str) -> bool:
        return self.counts.get(key, 0) > 0

    @property
    def stat(self) -> StatKey:
        return self.attack.uses if self.attack.type == "normal" else self.type.stat

    @property
    def always_lands(self) -> bool:
        return self.has("throw-attack") or self.has("healing")
