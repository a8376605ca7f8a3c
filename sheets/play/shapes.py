"""Playing a character: its actions and their odds, its pools, and dice."""

from dataclasses import asdict
from datetime import datetime
from typing import Literal, Self
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, RootModel, model_validator
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from questhall.accounts.backends import signed_in
from questhall.http.bodies import is_form, read_json
from questhall.http.openapi import CURSOR, list_of, replies
from questhall.http.paging import paged, unpaged
from questhall.http.throttles import CalculationThrottle
from rules.documents import Document
from rules.fields import MAX_ENTRIES, Model, Name, Number
from rules.play.actions import Address, Faces, Intent
from rules.play.actors import Report
from rules.play.notation import roll_freely
from rules.play.playbook import action_named, actions_of
from rules.sheet import Stat
from sheets.api.sheet_view import SheetView, documented_write
from sheets.builder.forms import read_typed
from sheets.characters.loading import open_character
from sheets.characters.storing import Receipt
from sheets.games.operations import PublicView
from sheets.models import LoggedRoll
from sheets.play.operations import offers_for, perform, roll, rolls_of, server_dice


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


class ActionsView(SheetView):
    @extend_schema(
        summary="List what the character can do, with costs and odds",
        parameters=[OpenApiParameter("group", str)],
        responses=replies({(200, "application/json"): list_of(OfferedAction)}),
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        opened, group = open_character(self.user, character_id), request.query_params.get("group")
        playbook, combatant = opened.playbook, opened.combatant
        actions = [action for action in actions_of(playbook, combatant) if group in (None, action.group)]
        offers = offers_for(opened, ((action, action.usual_answers()) for action in actions[:MAX_ENTRIES]))
        return unpaged([offer.document() for offer in offers])

    @documented_write("Take an action: spend its cost, roll, and apply the result", ActionRequest)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        def write() -> Receipt:
            asked = self.read(ActionRequest)
            return perform(self.user, character_id, asked, asked.dice)

        return self.write(character_id, write)


class OddsView(APIView):
    writes = False

    @extend_schema(
        summary="Get an action's cost and odds for given answers, without taking it",
        request=Intent,
        responses=replies({200: OfferedAction}),
    )
    def post(self, request: Request, character_id: UUID) -> Response:
        opened, intent = open_character(signed_in(request), character_id), read_json(request, Intent)
        action = action_named(opened.playbook, opened.combatant, intent.action)
        return Response(offers_for(opened, [(action, action.answers(intent))])[0].document())


class PoolsView(SheetView):
    @documented_write("Take damage, or change or set any pool", PoolChange)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        def write() -> Receipt:
            asked = self._typed_change() if is_form(request) else read_json(request, PoolChange)
            how: Literal["set", "change"] = "set" if asked.change is None else "change"
            amount = asked.change or asked.value or 0
            intent = Intent(action=f"pool.{asked.pool}"[:200], numbers={"amount": amount}, choices={"how": how})
            return perform(self.user, character_id, intent)

        return self.write(character_id, write)

    def _typed_change(self) -> PoolChange:
        """A signed amount is a change and a bare one a value. The − and + buttons give a sign, and 1 for a blank."""
        fields = self.typed()[0]
        amount, sign, signs = fields.get("amount", "").strip(), fields.get("sign", ""), "+-−–"
        if sign:
            amount = sign + (amount.lstrip(signs) or "1")
        field = "change" if amount[:1] in signs else "value"
        return read_typed(PoolChange, {"pool": fields.get("pool", ""), field: amount})


class RollsView(SheetView):
    @extend_schema(
        summary="List the character's rolls, newest first",
        parameters=[CURSOR],
        responses=replies({(200, "application/json"): list_of(RollInLog)}),
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        def show(logged: LoggedRoll) -> Document:
            author = logged.author_username
            return {"author": author, "created_at": logged.created_at, "undone": logged.undone, "report": logged.report}

        return paged(request, rolls_of(open_character(self.user, character_id)), "-id", show)

    @documented_write("Roll any dice, and log them", FreeRoll, 201)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        def write() -> Receipt:
            asked = self.read(FreeRoll)
            return roll(self.user, character_id, asked.roll, asked.dice)

        return self.write(character_id, write, 201)


class DiceView(PublicView):
    throttle_classes = (CalculationThrottle,)

    @extend_schema(summary="Roll any dice, storing nothing", request=FreeRoll, responses=replies({200: RollReport}))
    def post(self, request: Request) -> Response:
        asked = read_json(request, FreeRoll)
        return Response(asdict(roll_freely(asked.roll, server_dice(asked.dice))))
