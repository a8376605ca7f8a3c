"""A character's inventory, the shop, gifts and the ledger."""

from dataclasses import asdict
from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field, RootModel
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from questhall.accounts.backends import signed_in
from questhall.http.errors import NotFound
from questhall.http.openapi import CURSOR, list_of, replies
from questhall.http.paging import paged, unpaged
from rules.character import CharacterName
from rules.documents import Document
from rules.fields import MAX_NUMBER, Amount, Key, Model, Number
from rules.gear import Belonging
from rules.play.equipping import Difference, equip_difference
from rules.play.trade import resale, stock
from rules.sheet import Stat
from sheets.api.sheet_view import SheetView, documented_write
from sheets.characters.loading import OpenCharacter, open_character
from sheets.characters.shapes import Id
from sheets.characters.storing import Receipt
from sheets.inventory.operations import buy, enter_money, give, sell
from sheets.models import LedgerEntry

Quantity = Annotated[int, Field(ge=1, le=MAX_NUMBER)]


class Purchase(Model):
    item: Key
    quantity: Quantity = 1


class Sale(Model):
    gear: Key
    """A gear id."""
    quantity: Quantity = 1


class Gift(Model):
    """Money, gear, or both."""

    to: Id
    gear: Key | None = None
    quantity: Quantity = 1
    money: Amount = 0


class NewLedgerLine(Model):
    amount: Number
    reason: CharacterName


class LedgerLine(BaseModel):
    amount: int
    reason: str
    author: str | None
    created_at: datetime


class Item(BaseModel):
    id: str
    item: str | None
    name: str
    kind: str
    quantity: int
    equipped: bool
    bonuses: dict[str, int]
    charges: int | None
    uses_left: int
    sells_for: int


class ShopItem(BaseModel):
    item: str
    name: str
    kind: str
    description: str
    price: Stat


class EquipDifference(RootModel[Difference]):
    pass


class ItemsView(APIView):
    @extend_schema(summary="List the character's gear", responses=replies({200: list_of(Item)}))
    def get(self, request: Request, character_id: UUID) -> Response:
        opened = open_character(signed_in(request), character_id)
        return unpaged([_item(opened, thing) for thing in opened.gear.values()])


class EquippingView(APIView):
    @extend_schema(
        summary="See what equipping this, or putting it away, would change", responses=replies({200: EquipDifference})
    )
    def get(self, request: Request, character_id: UUID, gear_id: str) -> Response:
        opened = open_character(signed_in(request), character_id)
        if gear_id not in opened.gear:
            raise NotFound("The character has no such gear.")
        difference = equip_difference(opened.game, opened.seen, opened.ruleset, opened.sheet, opened.gear, gear_id)
        return Response(asdict(difference))


class ShopView(APIView):
    @extend_schema(
        summary="List what is for sale, at this character's prices",
        parameters=[OpenApiParameter("search", str), OpenApiParameter("kind", str)],
        responses=replies({200: list_of(ShopItem)}),
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        opened, query = open_character(signed_in(request), character_id), request.query_params
        return unpaged(
            [
                {"item": item.key, **item.model_dump(include={"name", "kind", "description"})}
                | {"price": asdict(opened.playbook.price(item, opened.sheet))}
                for item in stock(opened.ruleset.current_items, query.get("search", ""), query.get("kind", ""))
            ]
        )


class PurchasesView(SheetView):
    @documented_write("Buy something", Purchase, 201)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        def write() -> Receipt:
            asked = self.read(Purchase)
            return buy(self.user, character_id, asked.item, asked.quantity)

        return self.write(character_id, write, 201)


class SalesView(SheetView):
    @documented_write("Sell something", Sale, 201)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        def write() -> Receipt:
            asked = self.read(Sale)
            return sell(self.user, character_id, asked.gear, asked.quantity)

        return self.write(character_id, write, 201)


class GiftsView(SheetView):
    @documented_write("Give money or gear to another character", Gift, 201)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        def write() -> Receipt:
            asked = self.read(Gift)
            return give(self.user, character_id, asked.to, asked.gear, asked.quantity, asked.money)

        return self.write(character_id, write, 201)


class LedgerView(SheetView):
    @extend_schema(
        summary="List the ledger, newest first",
        parameters=[CURSOR],
        responses=replies({(200, "application/json"): list_of(LedgerLine)}),
    )
    def get(self, request: Request, character_id: UUID) -> Response:
        def show(line: LedgerEntry) -> Document:
            author = line.author_username
            return {"amount": line.amount, "reason": line.reason, "author": author, "created_at": line.created_at}

        return paged(request, open_character(self.user, character_id).row.ledger.select_related("author"), "-id", show)

    @documented_write("Add or spend money, with a reason", NewLedgerLine, 201)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        def write() -> Receipt:
            asked = self.read(NewLedgerLine)
            return enter_money(self.user, character_id, asked.amount, asked.reason)

        return self.write(character_id, write, 201)


def _item(opened: OpenCharacter, thing: Belonging) -> Document:
    return {
        **{name: getattr(thing, name) for name in ("id", "name", "kind", "bonuses", "charges", "uses_left")},
        **{name: getattr(thing.entry, name) for name in ("item", "quantity", "equipped")},
        "sells_for": resale(thing, 1, opened.playbook).value,
    }
