"""A witness plays one moment of a fight twice, with a catalog entry and without it, and expects the book's result.

Each game keeps its witnesses in the modules of `tests/rules/<game>/witnesses/`:

    @witness("abilities.tough", without=88, having=91)
    def tough_takes_three_off_a_hit(has):
        ...
        return fight.health("Hero")
"""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple


class Witness(NamedTuple):
    system: str
    entry: str
    play: Callable[[bool], Any]
    without: Any
    having: Any


_found = []


def witness(entry, *, without, having):
    """`entry` is the section and the key. For a table of entries, call the result on a `functools.partial`."""

    def register(play):
        system = getattr(play, "func", play).__module__.split(".")[2]
        _found.append(Witness(system, entry, play, without, having))
        return play

    return register


def witnesses(system):
    package = import_module(f"tests.rules.{system}.witnesses")
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
    return [each for each in _found if each.system == system]
