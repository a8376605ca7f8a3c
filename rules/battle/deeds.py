"""What `rules.battle.actions` was called in release 0.1.0."""

from rules.battle.actions import Plan, Walk, declare, defend, lacking, move, walk_to

__all__ = ["Plan", "Walk", "declare", "defend", "lacking", "move", "walk_to"]
