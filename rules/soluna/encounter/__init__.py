"""The rules of an encounter."""
