"""The book's tables as TOML, and their types."""
