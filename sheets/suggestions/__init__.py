"""Suggested builds, fixes, and guided creation."""
