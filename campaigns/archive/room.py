"""Keeps an export within what an import accepts."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass
class Room:
    """What is left of an archive's limits."""

    size: int
    records: int

    def take(self, record: bytes) -> bool:
        """Count a record, and say whether it fitted."""
        self.size -= len(record) + len(",")
        self.records -= 1
        return self.size >= 0 and self.records >= 0

    def fill(self, records: Iterable[bytes]) -> list[bytes]:
        """Take records until one doesn't fit."""
        taken = []
        for record in records:
            if len(record) >= self.size or self.records <= 0:
                break
            self.take(record)
            taken.append(record)
        return taken
