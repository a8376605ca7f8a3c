"""Revisions: reading, comparing, undoing and restoring them."""
