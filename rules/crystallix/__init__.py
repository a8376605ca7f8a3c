"""Crystallix: EXP poured into eight stats, and attacks built from modules."""

from rules.crystallix.game import Crystallix

GAME = Crystallix()
