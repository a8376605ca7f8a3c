"""Turns, reach and tactics in an encounter."""
