"""Finds the games: every package under `rules/` has a `GAME`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

import rules
from rules.game import AnyGame


@cache
def games() -> dict[str, AnyGame]:
    packages = (module.name for module in iter_modules(rules.__path__) if module.ispkg)
    found: list[AnyGame] = [import_module(f"rules.{package}").GAME for package in packages]
    return {game.key: game for game in found}
