"""Systopia: point-buy fighters who design each of their attacks."""

from rules.systopia.game import Systopia

__all__ = ["GAME", "Systopia"]

GAME = Systopia()
