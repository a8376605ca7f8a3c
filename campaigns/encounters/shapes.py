"""The API's replies about an encounter."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from campaigns.shapes import View
from rules.battle.state import Side, StandingOrder
from rules.documents import Document
from rules.space.board import Diagonals, Door, Fog, Starts, Terrain
from rules.stat_blocks import Temperament

Condition = Literal["unhurt", "hurt", "badly_hurt", "down"]


class PoolView(View):
    label: str
    current: int
    maximum: int


class StatusView(View):
    status: str
    """Its key in the catalog."""
    name: str
    rounds: int | None
    ends: str
    """When it loses a round, such as "at the start of Wick's turn". It is empty if it counts none."""


class CombatantView(View):
    id: str
    name: str
    side: Side
    team: str
    """Only those of one team are allies. By default it is the side."""
    position: int
    """On a board, this is its column, counted from 1."""
    at: list[int] | None
    """Its square, on a board."""
    trail: list[list[int]]
    """The squares of its latest move, from the one that it left."""
    character: UUID | None
    yours: bool
    hidden: bool
    in_fog: bool
    """For a GM: whether the fog hides it from the players."""
    fled: bool
    summoner: str | None
    """The combatant who summoned it, and whose player plays it."""
    temperament: Temperament | None
    """Only a GM gets this."""
    condition: Condition
    statuses: dict[str, StatusView]
    moment: str | None
    """For one that you play. Send it with an action, which is then refused if the fight has moved on."""
    initiative: int | None
    """This and the rest are absent for an NPC whose stats you may not see."""
    pools: dict[str, PoolView]
    acts: dict[str, int]
    auto_defend: bool | None
    standing_order: StandingOrder | None
    """This and the next are only for one that you play."""
    standing_defences: list[str]


class DefenceChoice(View):
    value: str
    label: str
    odds: Document | None


class AwaitedDefence(View):
    combatant: str
    name: str
    choices: list[DefenceChoice]
    """Empty unless the choice is yours."""


class DeclaredView(View):
    actor: str
    name: str
    action: str
    waiting: list[AwaitedDefence]
    waits_for_gm: bool


class JudgementChoice(View):
    value: str
    label: str


class JudgementView(View):
    number: int
    title: str
    question: str
    actor: str
    target: str | None
    choices: list[JudgementChoice]
    before_roll: bool
    """Whether the declared action waits for the answer."""


class HazardView(View):
    name: str
    owner: str
    position: int
    at: list[int] | None


class PictureView(View):
    """Where the map's picture lies under the grid, in squares."""

    url: str
    x: float
    y: float
    width: float
    height: float


class BoardView(View):
    """A player's leaves out whatever the fog covers."""

    width: int
    height: int
    cells: dict[str, Terrain]
    walls: list[list[list[float]]]
    doors: dict[str, Door]
    picture: PictureView | None
    diagonals: Diagonals
    starts: Starts
    fog: Fog
    revealed: dict[str, str]
    """By row, with a 1 for each square that the fog has left."""


class EncounterSummary(View):
    id: UUID
    version: int
    name: str
    status: Literal["preparing", "running", "ended"]
    created_at: datetime


class EncounterView(EncounterSummary):
    mission: UUID | None
    auto_foes: bool
    turn_limit: int | None
    deadline: datetime | None
    """When the present turn, or the choice of defence, runs out."""
    round: int
    turn: str | None
    moment: str
    """Which turn this is, for `end-turn/` and `end/`."""
    length: int
    """Positions run from 1 to this."""
    unit: str
    """What one position is."""
    board: BoardView | None
    combatants: list[CombatantView]
    """In turn order."""
    declared: DeclaredView | None
    judgements: list[JudgementView]
    """For a GM: the questions that the rules have put, oldest first."""
    hazards: list[HazardView]
    winner: Side | None
    """The side of the only team that has anyone standing in sight."""
