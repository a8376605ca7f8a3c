"""The statuses on someone, joined to the catalog."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from rules.character import ActiveStatus
from rules.crystallix.catalog.effects import Defense
from rules.crystallix.catalog.types import CrystallixCatalog, Status
from rules.crystallix.character import CrystallixStatus
from rules.fields import in_order
from rules.sheet import Part


class Condition(NamedTuple):
    active: ActiveStatus
    status: Status

    def number(self, key: str) -> int:
        own = self.active.numbers if isinstance(self.active, CrystallixStatus) else {}
        return own.get(key, self.status.numbers[key]) if key in self.status.numbers else 0

    @property
    def is_curable(self) -> bool:
        return self.status.bad and not (isinstance(self.active, CrystallixStatus) and self.active.unremovable)


class Conditions:
    """A status never stacks with itself: the latest entry of each counts."""

    def __init__(self, active: Iterable[tuple[ActiveStatus, Status]]) -> None:
        self._all = [Condition(*each) for each in active]
        self._latest = {each.status.key: each for each in self._all}

    @classmethod
    def of(cls, statuses: Mapping[str, ActiveStatus], catalog: CrystallixCatalog) -> Self:
        known = catalog.statuses
        entries = (active for _, active in in_order(statuses) if active.status in known and active.rounds != 0)
        return cls((active, known[active.status]) for active in entries)

    def __iter__(self) -> Iterator[Condition]:
        return iter(self._latest.values())

    def __len__(self) -> int:
        return len(self._latest)

    def get(self, key: str) -> Condition | None:
        return self._latest.get(key)

    def of_attack(self, key: str, attack_id: str) -> ActiveStatus | None:
        return next((each for each, _ in self._all if (each.status, each.choice) == (key, attack_id)), None)

    def having(self, number: str) -> list[Condition]:
        return [each for each in self if number in each.status.numbers]

    def parts(self, number: str) -> list[Part]:
        return [Part(each.status.name, value) for each in self if (value := each.number(number))]

    def total(self, number: str) -> int:
        return sum(each.number(number) for each in self)

    def denying(self, defense: Defense) -> Status | None:
        return next((each.status for each in self if defense in each.status.denies), None)
