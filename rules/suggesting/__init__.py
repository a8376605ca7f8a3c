"""Finishing and mending a character, by trying choices against the real rules."""
