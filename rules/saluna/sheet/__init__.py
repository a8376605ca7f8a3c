"""A character's numbers and problems."""
