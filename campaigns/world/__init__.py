"""A campaign's world: its pages, with their secrets and history."""
