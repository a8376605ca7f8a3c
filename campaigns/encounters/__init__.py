"""Encounters: `rules.battle`, stored step by step, and shown as each role may see it."""
