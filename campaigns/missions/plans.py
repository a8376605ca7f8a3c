"""What a GM writes for a mission."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from campaigns.awards.rewards import Goods, Reward
from campaigns.models import Mission
from campaigns.shapes import Title
from rules.fields import MAX_ENTRIES, MAX_NUMBER, Keyed, Model, Moment, Name, Ordered, Text
from rules.play.notation import read_count
from rules.space.board import Board
from rules.validation import Malformed, parse
from sheets.characters.shapes import Id

COLUMNS = {"number", "status", "starts_at", "rival"}
MOST_TIMES = 20


def _checked_count(text: str) -> str:
    try:
        read_count(text)
    except Malformed as malformed:
        raise ValueError(malformed.errors["roll"]) from None
    return text.strip()


def _checked_start(given: object, read: ValidatorFunctionWrapHandler) -> datetime:
    try:
        start: datetime = read(given)
    except ValidationError as invalid:
        if invalid.errors()[0]["type"] in ("greater_than_equal", "less_than_equal"):
            raise ValueError("Give a year from 2000 to 2999.") from None
        raise ValueError("Give a time as well as a date, with its zone, as in 2027-01-09T19:00Z.") from None
    return start


Count = Annotated[Name, AfterValidator(_checked_count)]
"""A number, or dice such as `2d6`."""


class Group(Ordered):
    npc: Id | None = None
    count: Count = "1"


class Loot(Goods):
    count: Count = "1"
    award: Id | None = None
    """Set when it is handed out."""


class Scene(Ordered):
    name: Name = ""
    text: Text = ""
    gm_notes: Text = ""
    revealed: bool = False
    foes: Keyed[Group] = {}
    allies: Keyed[Group] = {}
    loot: Keyed[Loot] = {}
    board: Board | None = None
    """The map that its fights start on. Only GMs see it here."""


class MissionReward(Reward):
    text: Name = ""
    """Anything else, such as an NPC guest."""


Start = Annotated[Moment, WrapValidator(_checked_start)]


class OfferedTime(Ordered):
    at: Start | None = None


class MissionPlan(Model):
    name: Title
    number: Annotated[int, Field(ge=1, le=MAX_NUMBER)] | None = None
    """By default, the next."""
    status: Literal["draft", "open", "under_way", "completed", "failed"] = "open"
    """The last two are reached through `complete/` and `fail/`, and left through `void/`."""
    giver: Name = ""
    level: Annotated[int, Field(ge=1, le=5)] = 1
    capacity: Annotated[int, Field(ge=1, le=MAX_ENTRIES)] | None = None
    starts_at: Start | None = None
    times: Annotated[Keyed[OfferedTime], Field(max_length=MOST_TIMES)] = {}
    """For the players to vote on."""
    waitlist: Literal["in_order", "least_recent"] = "in_order"
    """With `least_recent`, a free place goes to the waiting player who has gone longest without playing."""
    gm: Id | None = None
    """The member who runs it. By default, the GM who sets it under way."""
    reward: MissionReward = MissionReward()
    briefing: Text = ""
    dossier: Text = ""
    """What the party is told of its enemies."""
    gm_notes: Text = ""
    scenes: Keyed[Scene] = {}
    rival: Id | None = None
    """The rival clan that contests it."""


def plan_of(mission: Mission, *, with_scenes: bool = True) -> MissionPlan:
    columns = {"number": mission.number, "status": mission.status, "starts_at": mission.starts_at}
    return parse(
        MissionPlan, {**mission.plan, **columns, "rival": mission.rival_id, **({} if with_scenes else {"scenes": {}})}
    )
