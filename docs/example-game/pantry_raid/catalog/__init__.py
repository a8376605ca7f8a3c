"""The game's tables, as TOML, and their types."""
