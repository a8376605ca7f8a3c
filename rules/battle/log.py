"""What a battle records as it goes."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.play.actors import Report


class Wound(NamedTuple):
    unit: str
    """It came of this combatant's action, or in their turn."""
    cause: str
    victim: str
    damage: int


class LogEntry(NamedTuple):
    unit: str
    report: Report
    public_report: Report | None
    """Players read this report. It is None if they aren't told at all."""
    targets: Sequence[str] = ()
