"""What a mission or an award gives, and putting it on sheets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple
from uuid import UUID

from pydantic import Field

from campaigns.access import Access
from campaigns.shapes import View
from rules.controls import picked_from
from rules.documents import Document, combine, patch_at, split, value_at
from rules.fields import MAX_ENTRIES, MAX_NUMBER, Key, Keyed, Model, Name, Number, Ordered, in_order
from rules.gear import belongings
from rules.play import trade
from rules.validation import Malformed
from rules.wording import listed, number, times
from sheets.characters.loading import OpenCharacter
from sheets.characters.storing import Record, store_patches
from sheets.models import Revision

# Lines of items, times the characters who get them.
MAX_ITEMS_AT_ONCE = 2_500


class Goods(Ordered):
    """An `item` from the catalog, or anything else by `name`. With neither, it is nothing yet."""

    item: Key | None = picked_from("wares")
    name: Name = Field("", title="Or a name")

    def title(self, access: Access) -> str:
        item = access.ruleset.items.get(self.item or "")
        return self.name or (item.name if item else self.item or "")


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


class GivenItem(View):
    gear: str
    name: str
    quantity: int
    kept: int = 0
    """After a reversal: how many couldn't be taken back, as they were used, sold or out of the campaign."""


class MasteryGain(View):
    path: str
    name: str
    gain: int


class Share(View):
    character: UUID
    name: str
    exp: int
    """With the bonus."""
    bonus_exp: int
    money: int
    items: list[GivenItem]
    mastery: list[MasteryGain] = []
    flags: list[str] = []
    """After a reversal: what had been spent by then. Before it: what was left out, having been paid already."""

    def in_words(self, access: Access) -> list[str]:
        """Describe what happened to the character, such as “got 100 EXP and Map” and “lost 5 gil”."""
        got = amounts_in_words(access, max(self.exp, 0), max(self.money, 0))
        got += [times(item.name, item.quantity) for item in self.items]
        got += [f"{number(each.gain)} mastery of {each.name}" for each in self.mastery]
        lost = amounts_in_words(access, max(-self.exp, 0), max(-self.money, 0))
        clauses = [f"{verb} {listed(what)}" for verb, what in (("got", got), ("lost", lost)) if what]
        return clauses or ["neither got nor lost anything"]

    @property
    def is_empty(self) -> bool:
        return not (self.exp or self.money or self.items or self.mastery or self.flags)


def amounts_in_words(access: Access, exp: int, money: int) -> list[str]:
    amounts = ((exp, f"{number(exp)} EXP"), (money, access.playbook.money(money)))
    return [words for amount, words in amounts if amount]


class Payment(NamedTuple):
    opened: OpenCharacter
    reward: Reward
    mastery: Sequence[MasteryGain] = ()
    kept: Mapping[str, int] = {}
    """Items that it has had from an earlier payment of this reward, by name. They aren't given again."""


def pay_all(payments: Sequence[Payment], reason: str) -> list[Share]:
    """Apply each payment, whatever problems follow. Only the limits of what a sheet can hold stop one."""
    if sum(len(payment.reward.items) for payment in payments) > MAX_ITEMS_AT_ONCE:
        limit = f"At most {number(MAX_ITEMS_AT_ONCE)} lines of items can be given at once, counting each character's."
        raise Malformed({"": f"{limit} Give them in several awards."})
    planned = [_plan(payment) for payment in payments]
    store_patches(
        [
            (payment.opened, patch, Record(Revision.Kind.AWARD, reason, share.money))
            for payment, (patch, share) in zip(payments, planned, strict=True)
        ]
    )
    return [share for _, share in planned]


def mastery_patch(opened: OpenCharacter, gains: Sequence[MasteryGain], sign: int) -> Document:
    patch: Document = {}
    for each in gains:
        before = value_at(opened.state, split(each.path))
        if sign > 0 or before:
            patch = combine(
                patch, patch_at(split(each.path), min(max((before or 0) + sign * each.gain, 0), MAX_NUMBER))
            )
    return patch


def _plan(payment: Payment) -> tuple[Document, Share]:
    """Work out one payment. A penalty stops at 0 EXP, and the share says what it really took."""
    opened, reward, before = payment.opened, payment.reward, payment.opened.state["build"]["exp"]
    bonus = opened.game.exp_bonus(opened.sheet, reward.exp) if reward.exp > 0 else 0
    exp = max(min(before + reward.exp + bonus, MAX_NUMBER), min(before, 0))
    share = Share(
        character=opened.row.pk,
        name=opened.row.name,
        exp=exp - before,
        bonus_exp=bonus,
        money=max(min(reward.money, MAX_NUMBER - opened.money), -MAX_NUMBER - min(opened.money, 0)),
        items=[],
        mastery=list(payment.mastery),
    )
    gear = _add_items(payment, share)
    return combine({"build": {"exp": exp}, "gear": gear}, mastery_patch(opened, payment.mastery, 1)), share


def _add_items(payment: Payment, share: Share) -> Document:
    """List the items in the share, and return the gear entries that change."""
    opened, items, kept = payment.opened, payment.opened.ruleset.items, Counter(payment.kept)
    lines = {key: item.document() for key, item in payment.reward.items.items() if item.item or item.name}
    gear, changed = dict(opened.content.gear), {}
    for line in belongings(opened.parse({"gear": lines}).gear, items).values() if lines else ():
        if withheld := min(kept[line.name], line.entry.quantity):
            kept[line.name] -= withheld
            share.flags.append(f"Has had {times(line.name, withheld)} from this reward already.")
        if quantity := line.entry.quantity - withheld:
            added = trade.addition(gear, line.entry.model_copy(update={"quantity": quantity}), line.item)["gear"]
            ((gear_id, entry),) = added.items()
            gear[gear_id], changed[gear_id] = line.entry.model_validate(entry), entry
            share.items.append(GivenItem(gear=gear_id, name=line.name, quantity=quantity))
    if len(gear) > MAX_ENTRIES:
        raise Malformed({"": f"{opened.row.name} can't hold that. A sheet has {MAX_ENTRIES} lines of gear at most."})
    return changed
