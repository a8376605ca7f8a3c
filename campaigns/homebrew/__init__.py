"""A campaign's own catalog entries."""
