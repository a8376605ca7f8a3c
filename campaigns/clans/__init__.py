"""Clans, their treasuries and their rivals."""
