"""The record of what changed, in commit order."""
