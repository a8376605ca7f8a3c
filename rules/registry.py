"""Finds the games: each package under `rules/` that has a `GAME`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

import rules
from rules.game import AnyGame


@cache
def games() -> dict[str, AnyGame]:
    packages = (import_module(f"rules.{module.name}") for module in iter_modules(rules.__path__) if module.ispkg)
    found: list[AnyGame] = [package.GAME for package in packages if hasattr(package, "GAME")]
    return {game.key: game for game in found}
