"""Pantry Raid: mice against whatever guards the cheese."""

from .game import PantryRaid

GAME = PantryRaid()
