"""Stat blocks and homebrew."""
