"""What the requests and replies of maps and pins hold."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from campaigns.links.sight import Target
from campaigns.missions.rosters import Place
from campaigns.shapes import Title, View
from campaigns.world.audiences import ShownTo
from questhall.http.typed_values import Phrase
from rules.fields import Model
from sheets.characters.shapes import Id

MOST_MAPS, MOST_PINS = 100, 300

Coordinate = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
FOR_GMS = Field(exclude_if=lambda value: value is None, description="Only GMs get it.")
Audience = Annotated[Literal["gms", "all"] | list[UUID] | None, FOR_GMS]
Version = Annotated[int | None, FOR_GMS]


class WorldMapFields(Model):
    title: Title
    shown_to: ShownTo = "gms"


class PinFields(Model):
    x: Coordinate
    """From 0 at the picture's left to 1 at its right."""
    y: Coordinate
    """From 0 at its top to 1 at its bottom."""
    label: Phrase = ""
    """By default, its target's title."""
    target: Id | None = None
    """A page, a mission or another map."""
    shown_to: ShownTo = "all"
    """Of these, only those who may see both its map and its target see it."""


class MissionNotice(View):
    id: UUID
    number: int
    name: str
    status: str
    giver: str
    level: int
    starts_at: datetime | None
    is_voting: bool
    """Whether its players are still choosing a time."""
    places_left: int | None
    """Absent if there is no limit."""
    reward_in_words: list[str]
    signups: list[Place]


class PinView(View):
    id: UUID
    version: Version
    map: UUID
    x: float
    y: float
    label: str
    title: str
    """Its label, or else its target's title."""
    target: Target | None
    missions: list[MissionNotice]
    """The mission that it leads to or, for a page, the open missions whose public text links to that."""
    shown_to: Audience
    hidden: Annotated[bool | None, Field(exclude_if=lambda value: value is None)]
    """Whether it, or its target, is for GMs alone. Only GMs get it."""

    @property
    def open_missions(self) -> list[MissionNotice]:
        return [each for each in self.missions if each.status == "open"]


class WorldMapPicture(View):
    link: str
    width: int
    height: int


class WorldMapSummary(View):
    id: UUID
    version: Version
    title: str
    picture: WorldMapPicture | None
    shown_to: Audience


class WorldMapView(WorldMapSummary):
    pins: list[PinView]
    """By title."""
    unpinned: Annotated[list[Target] | None, Field(exclude_if=lambda value: value is None)]
    """The open missions that have no pin on any map, and that no page brings to this one. Only GMs get it."""


class PinnedOn(View):
    pin: UUID
    map: UUID
    title: str
    """The map's."""
    link: str
