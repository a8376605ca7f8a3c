"""Slash commands: Discord posts each one here, and it is answered by the same operations as the API."""
