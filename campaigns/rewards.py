"""What a mission or an award gives, and putting it on a sheet or taking it off."""

from collections.abc import Sequence
from typing import Annotated
from uuid import UUID

from pydantic import Field

from campaigns.access import Access
from campaigns.shapes import Shown
from rules.controls import picked_from
from rules.documents import Document, combine, patch_at, split, value_at
from rules.fields import MAX_NUMBER, Key, Keyed, Model, Name, Number, Ordered, in_order
from rules.play import trade
from rules.validation import Malformed
from rules.wording import number, times
from sheets.loading import OpenCharacter
from sheets.models import Revision
from sheets.storing import Record, store_patch


class Goods(Ordered):
    """An `item` from the catalog, or anything else by `name`. With neither, it is nothing yet."""

    item: Key | None = picked_from("wares")
    name: Name = Field("", title="Or a name")

    def title(self, access: Access) -> str:
        ware = access.ruleset.wares.get(self.item or "")
        return self.name or (ware.name if ware else self.item or "")


class RewardItem(Goods):
    quantity: Annotated[int, Field(ge=1, le=MAX_NUMBER)] = 1


class Reward(Model):
    """Each character gets all of it."""

    exp: Number = 0
    money: Number = 0
    items: Keyed[RewardItem] = {}

    def in_words(self, access: Access) -> list[str]:
        items = [times(title, item.quantity) for _, item in in_order(self.items) if (title := item.title(access))]
        return amounts_in_words(access, self.exp, self.money) + items


class GivenItem(Shown):
    gear: str
    name: str
    quantity: int


class MasteryGain(Shown):
    path: str
    name: str
    gain: int


class Share(Shown):
    character: UUID
    name: str
    exp: int
    """With the bonus."""
    bonus_exp: int
    money: int
    items: list[GivenItem]
    mastery: list[MasteryGain] = []
    flags: list[str] = []
    """After a reversal: what had been spent by then."""

    def in_words(self, access: Access) -> list[str]:
        items = [times(item.name, item.quantity) for item in self.items]
        mastery = [f"{number(each.gain)} mastery of {each.name}" for each in self.mastery]
        return amounts_in_words(access, self.exp, self.money) + items + mastery


def amounts_in_words(access: Access, exp: int, money: int) -> list[str]:
    return [f"{number(exp)} EXP"] * bool(exp) + [access.playbook.money(money)] * bool(money)


def pay(
    opened: OpenCharacter, reward: Reward, reason: str, mastery: Sequence[MasteryGain] = ()
) -> tuple[OpenCharacter, Share]:
    """It applies whatever problems follow, and stops only at what a sheet can hold."""
    bonus = opened.game.exp_bonus(opened.sheet, reward.exp) if reward.exp > 0 else 0
    patch, exp = _with_exp(opened, reward.exp + bonus)
    patch = combine(patch, _with_mastery(opened, mastery, 1))
    money = max(min(reward.money, MAX_NUMBER - opened.money), -MAX_NUMBER - min(opened.money, 0))
    given = []
    try:
        for _, item in in_order(reward.items):
            if item.item or item.name:
                entry = opened.parse({"gear": {"new": item.document() | {"order": 0}}}).gear["new"]
                added = trade.addition(
                    opened.patched(patch).content.gear, entry, opened.ruleset.wares.get(item.item or "")
                )
                patch, (gear_id,) = combine(patch, added), added["gear"]
                given.append(
                    GivenItem(gear=gear_id, name=opened.patched(patch).gear[gear_id].name, quantity=item.quantity)
                )
        after = store_patch(opened, patch, Record(Revision.Kind.AWARD, reason, money))
    except Malformed as full:
        raise Malformed({"": f"{opened.row.name} can't hold that. {full}"}) from None
    return after, Share(
        character=opened.row.pk,
        name=opened.row.name,
        exp=exp,
        bonus_exp=bonus,
        money=money,
        items=given,
        mastery=list(mastery),
    )


def take_back(opened: OpenCharacter, share: Share, reason: str) -> list[str]:
    """Gives what had been spent. Money goes below zero and points over budget, so the sheet shows it too."""
    patch, flags = combine(_with_exp(opened, -share.exp)[0], _with_mastery(opened, share.mastery, -1)), []
    for item in share.items:
        thing = opened.patched(patch).gear.get(item.gear)
        held = min(thing.entry.quantity, item.quantity) if thing and thing.name == item.name else 0
        if thing and held:
            patch = combine(patch, trade.removal(thing, held))
        if held < item.quantity:
            flags.append(f"No longer had {times(item.name, item.quantity - held)}.")
    money = min(-share.money, MAX_NUMBER - opened.money)
    after = store_patch(opened, patch, Record(Revision.Kind.AWARD, " ".join([f"Taken back: {reason}.", *flags]), money))
    return [problem.message for problem in after.sheet.worse_than(opened.sheet)] + flags


def _with_mastery(opened: OpenCharacter, gains: Sequence[MasteryGain], sign: int) -> Document:
    patch: Document = {}
    for each in gains:
        before = value_at(opened.state, split(each.path))
        if sign > 0 or before:
            patch = combine(
                patch, patch_at(split(each.path), min(max((before or 0) + sign * each.gain, 0), MAX_NUMBER))
            )
    return patch


def _with_exp(opened: OpenCharacter, gain: int) -> tuple[Document, int]:
    before = opened.state["build"]["exp"]
    after = max(min(before + gain, MAX_NUMBER), min(before, 0))
    return {"build": {"exp": after}}, after - before
