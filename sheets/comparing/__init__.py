"""The Compare view: a character against a typical one, another character or its own past."""
