"""Missions, their rosters and their outcomes."""
