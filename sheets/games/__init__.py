"""The games' rules in the API."""
