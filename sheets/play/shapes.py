"""The requests and replies of actions, pools and dice."""

from datetime import datetime
from typing import Self

from pydantic import BaseModel, RootModel, model_validator

from rules.fields import Model, Name, Number
from rules.play.actions import Address, Faces, Intent
from rules.play.actors import Report
from rules.sheet import Stat


class ActionRequest(Intent):
    dice: Faces = []
    """Faces rolled at the table, in the order that the action rolls. The server makes any rolls left over."""


class PoolChange(Model):
    """Give `change` or `value`."""

    pool: Address
    change: Number | None = None
    value: Number | None = None

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if (self.change is None) == (self.value is None):
            raise ValueError("Type −12 to lose 12, +12 to gain 12, or 12 to set it.")
        return self


class FreeRoll(Model):
    roll: Name
    """Such as `3d6+2`, `d100` or `a40d20`."""
    dice: Faces = []


class ActionAsk(BaseModel):
    key: str
    label: str
    answer: int | str
    choices: dict[str, str]


class ActionOdds(BaseModel):
    chance: float | None = None
    chance_of: str | None = None
    mean: float | None = None
    mean_of: str | None = None
    distribution: dict[str, float] | None = None


class OfferedAction(BaseModel):
    key: str
    name: str
    group: str
    description: str
    figures: list[Stat]
    asks: list[ActionAsk]
    costs: dict[str, int]
    unavailable: str
    odds: ActionOdds | None


class RollReport(RootModel[Report]):
    pass


class RollInLog(BaseModel):
    author: str | None
    created_at: datetime
    undone: bool
    report: Report
