"""An attack joined to the catalog and to its owner's weapons."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from rules.crystallix.catalog.types import CrystallixCatalog, Module, Requirement
from rules.crystallix.character import Attack
from rules.crystallix.sheet.gear import Weapon


@dataclass(frozen=True, slots=True)
class Move:
    id: str
    attack: Attack
    modules: list[tuple[Module, int]]
    """Those that count, each with its copies. A normal has none."""
    weapons: list[Weapon]

    @classmethod
    def of(cls, attack_id: str, attack: Attack, weapons: Mapping[str, Weapon], catalog: CrystallixCatalog) -> Self:
        known, chosen = catalog.modules, {} if attack.type == "normal" else attack.modules
        modules = [(known[key], copies) for key, copies in chosen.items() if copies > 0 and key in known]
        return cls(
            attack_id, attack, modules, [weapons[key] for key in dict.fromkeys(attack.weapons) if key in weapons]
        )

    @property
    def path(self) -> str:
        return f"attacks.{self.id}"

    @property
    def is_normal(self) -> bool:
        return self.attack.type == "normal"

    @property
    def is_self_buff(self) -> bool:
        return self.attack.self_buff and not self.is_normal

    @property
    def has_split(self) -> bool:
        return self.attack.type != "super" and not self.is_self_buff

    @property
    def is_close(self) -> bool:
        return self.attack.range == "close" if self.is_normal else not self.copies("range")

    @property
    def main_stat(self) -> str:
        return "normal" if self.is_normal else self.attack.source

    @property
    def targets(self) -> int:
        return self.attack.targets if self.is_normal else 1 + self.copies("target")

    @property
    def weapon_places(self) -> int:
        return 1 if self.is_normal else self.copies("weapon")

    def requirement(self, catalog: CrystallixCatalog) -> Requirement | None:
        return catalog.requirements.get(self.attack.requirement or "") if self.attack.type == "super" else None

    def copies(self, module: str) -> int:
        return 0 if self.is_normal else max(self.attack.modules.get(module, 0), 0)
