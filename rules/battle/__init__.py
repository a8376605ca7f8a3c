"""Encounters as plain Python: turns, positions and reactions around the actions of `rules.play`."""
