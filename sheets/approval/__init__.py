"""A GM's review of a character."""
