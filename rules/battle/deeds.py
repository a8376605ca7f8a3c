"""Release 0.1.0 offered games this name for `rules.battle.actions`."""

from rules.battle.actions import Plan, Walk, declare, defend, lacking, move, walk_to

__all__ = ["Plan", "Walk", "declare", "defend", "lacking", "move", "walk_to"]
