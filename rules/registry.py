"""Finds the games: each package under `rules/` that has a `GAME`, then each that an installed package offers."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pkgutil import iter_modules
from typing import NoReturn, get_args

import rules
from rules.fields import KEY_PATTERN
from rules.game import Accent, AnyGame, Game
from rules.text.words import fold
from rules.wording import listed

ENTRY_POINTS = "questhall.games"


class BrokenGame(Exception):
    """A game can't be used. The message names its package and says why."""


class MissingGame(KeyError):
    """Something that is stored belongs to a game that is no longer installed."""

    def __str__(self) -> str:
        return (
            f"The game “{self.args[0]}” isn't installed on this site. Nothing is lost: "
            "its characters and campaigns will open again once the site's host installs it."
        )


class Games(dict[str, AnyGame]):
    def __missing__(self, key: str) -> NoReturn:
        raise MissingGame(key)


@cache
def games() -> Games:
    """Return every game by its key. Raises `BrokenGame` if an installed one is faulty, or clashes with another."""
    found, origins = Games(), dict[str, str]()
    for origin, game in (*_built_in(), *_installed()):
        # Text sheets name their game, so a name must be as unique as a key.
        twin = next(
            (each for each in found.values() if each.key == game.key or fold(each.name) == fold(game.name)), None
        )
        if twin is None:
            found[game.key], origins[game.key] = game, origin
        elif twin is not game:
            shared = f"key “{game.key}”" if twin.key == game.key else f"name “{game.name}”"
            raise BrokenGame(f"Two games have the {shared}: {origins[twin.key]} and {origin}. Remove one of them.")
    return found


def _built_in() -> Iterator[tuple[str, AnyGame]]:
    for module in iter_modules(rules.__path__, "rules."):
        if module.ispkg and hasattr(package := import_module(module.name), "GAME"):
            yield module.name, package.GAME


def _installed() -> Iterator[tuple[str, AnyGame]]:
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: (entry.name, entry.value)):
        origin = f"{entry.value} (from the package {entry.dist.name})" if entry.dist else entry.value
        try:
            game = _checked(entry.load())
        except Exception as error:
            reason = str(error) if isinstance(error, BrokenGame) else f"{type(error).__name__}: {error}"
            raise BrokenGame(f"The game {origin} can't be used. Mend it or uninstall it.\n{reason}") from error
        yield origin, game


def _checked(game: object) -> AnyGame:
    """Find the faults that would otherwise break pages that list every game."""
    if not isinstance(game, Game):
        raise BrokenGame(f"Its entry point must name an instance of a Game subclass, not {game!r}.")
    if missing := [name for name in Game.__annotations__ if not hasattr(game, name)]:
        raise BrokenGame(f"It has no {listed(missing, 'or')}.")
    if not re.fullmatch(KEY_PATTERN, game.key):
        raise BrokenGame("Its key must be 1 to 64 letters, digits, hyphens or underscores.")
    if not fold(game.name):
        raise BrokenGame("Its name must have a letter or a digit.")
    if game.accent not in get_args(Accent):
        raise BrokenGame(f"Its accent must be {listed(get_args(Accent), 'or')}.")
    for character in (game.parse({}), *game.samples.values()):
        game.evaluate(character, game.ruleset()).pick(game.highlights)
    return game
