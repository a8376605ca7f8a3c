"""Game sessions and the journal."""
