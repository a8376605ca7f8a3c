"""The campaign's NPCs."""
