"""Turns, movement, reach and tactics."""
