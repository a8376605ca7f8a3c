"""The requests and replies of the inventory, the shop, gifts and the ledger."""

from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field, RootModel

from rules.character import CharacterName
from rules.fields import MAX_NUMBER, Amount, Key, Model, Number
from rules.play.equipping import Difference
from rules.sheet import Stat
from sheets.characters.shapes import Id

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
