"""Crystallix's tables as TOML, and their types."""
