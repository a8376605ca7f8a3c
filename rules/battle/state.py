"""What an encounter stores about its turns and positions. Health and statuses are on each character."""

from typing import Literal

from pydantic import BaseModel

from rules.documents import Document
from rules.play.intents import Intent
from rules.space.board import Board
from rules.space.grid import grid_of
from rules.stat_blocks import Temperament

Side = Literal["party", "foes"]
StandingOrder = Literal["end_turn", "fight"]


class CombatantState(BaseModel):
    name: str
    side: Side
    position: int
    """On a board this numbers a square, as in `rules.space.squares`."""
    arrival: int
    """This counts up as combatants are added."""
    initiative: int = 0
    roll_off: int = 0
    hidden: bool = False
    auto_defend: bool = False
    last_turn: int = 0
    """This is the round of its latest turn. Turns go by this and not by a list, so the order can change freely."""
    acts: dict[str, int] = {}
    """These acts are left in its turn."""
    presses: dict[str, int] = {}
    """This counts how often it has acted, defended and so on, so that a stale button press can be recognised."""
    fled: bool = False
    summoner: str | None = None
    controller: str | None = None
    """This combatant has won it over, and their player plays it. A foe won over by the party counts as beaten."""
    temperament: Temperament | None = None
    standing_order: StandingOrder = "end_turn"
    """Its turn is played by this if the time runs out."""
    standing_defences: list[str] = []
    """The first of these that is open is made without asking."""

    team: str | None = None
    """Only those of one team are allies. Without one, its team is its side."""
    in_fog: bool | None = None
    """It is hidden only for as long as its square is."""
    trail: list[int] | None = None
    """On a board, these are the square that it last left, and those that it then entered."""

    @property
    def team_name(self) -> str:
        return self.team or self.side

    @property
    def rank(self) -> tuple[int, int, int]:
        return -self.initiative, -self.roll_off, self.arrival


class Declared(BaseModel):
    """An action that waits for a GM's judgement, or for its targets to choose their defences."""

    actor: str
    intent: Intent
    targets: list[str]
    dice: list[int] = []
    defences: dict[str, str] = {}
    waiting: list[str] = []
    forced: bool = False
    judged: dict[str, str] = {}
    """These are the GM's answers to the questions that come before the roll."""


class Judgement(BaseModel):
    """A question that waits for a GM."""

    number: int = 0
    key: str
    """The game knows the question by this."""
    title: str
    question: str
    choices: list[tuple[str, str]]
    """Each is a value with its label."""
    actor: str
    target: str | None = None
    details: dict[str, int | str] = {}
    """The game keeps here what it needs to apply the answer."""
    before_roll: bool = False
    """If this is set, the declared action waits for the answer. Otherwise the fight goes on meanwhile."""


class Hazard(BaseModel):
    """Something left on the field, such as a trap."""

    name: str
    owner: str
    position: int
    intent: Intent | None = None
    """The owner's action that it sets off."""
    details: dict[str, int | str] = {}


class BeatenFoe(BaseModel):
    """This keeps enough of an NPC, such as a removed foe, to work out its sheet."""

    kind: str
    """This is the kind of stat block. An NPC of any other kind follows the campaign's own rules."""
    block: Document
    character: Document


class BattleState(BaseModel):
    round: int = 0
    """The round is 0 until the battle starts."""
    turn: str | None = None
    units: dict[str, CombatantState] = {}
    declared: Declared | None = None
    beaten: dict[str, BeatenFoe] = {}
    """These foes were removed while they were down. They still count for the spoils."""
    summoned: dict[str, BeatenFoe] = {}
    """This keeps the stat block and the present state of each summoned combatant."""
    hazards: dict[str, Hazard] = {}
    judgements: list[Judgement] = []
    judgements_asked: int = 0
    board: Board | None = None
    """Without one, the battle is on the game's line."""

    def in_order(self) -> list[str]:
        return sorted(self.units, key=lambda key: self.units[key].rank)

    def master_of(self, unit_id: str) -> str:
        """Find the combatant whose player plays this one: itself, unless it was summoned or won over."""
        unit = self.units.get(unit_id)
        if unit and unit.summoner:
            return self.master_of(unit.summoner)
        controller = self.units.get(unit.controller or "") if unit else None
        return unit.controller if unit and unit.controller and controller and controller.side == unit.side else unit_id

    def distance(self, first: str, second: str) -> int:
        here, there = self.units[first].position, self.units[second].position
        return grid_of(self.board).distance(here, there) if self.board else abs(here - there)


# Release 0.1.0 offered games this name.
Unit = CombatantState
