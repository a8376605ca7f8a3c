"""What is stored about a mouse: the player's choices, and no totals."""

from typing import Annotated

from rules.character import Build, Character, Play
from rules.fields import Count, Keyed, Mark, Model, Number


class Stats(Model):
    brawn: Count = 0
    whiskers: Count = 0
    scurry: Count = 0


class MouseBuild(Build):
    exp: Annotated[Number, Mark.EARNED] = 0
    stats: Stats = Stats()
    knacks: Keyed[Count] = {}
    """The rank of each knack, by its key in the catalog."""


class MousePlay(Play):
    hp: Number | None = None


class Mouse(Character):
    build: MouseBuild = MouseBuild()
    play: MousePlay = MousePlay()
