"""Buying, selling, giving, and other entries in the ledger. Each checks the balance under the character's lock."""

from dataclasses import replace
from uuid import uuid4

from django.db.models import Q, QuerySet

from questhall.http.errors import Conflict, Forbidden, NotFound
from questhall.http.paging import Listing
from rules.character import GearEntry
from rules.documents import Document
from rules.gear import Belonging
from rules.homebrew import joined, used_by
from rules.play import trade
from rules.play.actors import Report
from rules.play.equipping import equip_difference
from rules.validation import Malformed
from rules.wording import listed, number, times
from sheets.characters.access import CharacterAccess
from sheets.characters.legality import refuse_if_worse, refuse_unless_affordable
from sheets.characters.loading import OpenCharacter
from sheets.characters.storing import Receipt, Record, store_patch
from sheets.characters.turns import fight_of, refuse_in_a_fight, require_own_turn
from sheets.inventory.shapes import EquipDifference, Gift, Item, LedgerLine, NewLedgerLine, Purchase, Sale, ShopItem
from sheets.models import Character, LedgerEntry, Revision
from sheets.roles import may_change_earned


def list_items(opened: OpenCharacter) -> list[Item]:
    """List the character's gear."""
    return [_item_view(opened, thing) for thing in opened.gear.values()]


def preview_equipping(opened: OpenCharacter, gear_id: str) -> EquipDifference:
    """See what equipping this, or putting it away, would change."""
    if gear_id not in opened.gear:
        raise NotFound("The character has no such gear.")
    return EquipDifference(
        equip_difference(opened.game, opened.seen, opened.ruleset, opened.sheet, opened.gear, gear_id)
    )


def list_shop(opened: OpenCharacter, search: str = "", kind: str = "") -> list[ShopItem]:
    """List what is for sale, at this character's prices."""
    return [
        ShopItem(
            item=item.key,
            name=item.name,
            kind=item.kind,
            description=item.description,
            price=opened.playbook.price(item, opened.sheet),
        )
        for item in trade.stock(opened.ruleset.current_items, search, kind)
    ]


def list_ledger(opened: OpenCharacter) -> Listing[LedgerLine]:
    """List the ledger, newest first."""
    return Listing(opened.row.ledger.select_related("author"), "-id", lambda lines: list(map(_ledger_line, lines)))


def buy(buyer: OpenCharacter, asked: Purchase) -> Receipt:
    """Buy something."""
    refuse_in_a_fight(buyer, "go shopping")
    key, quantity = asked.item, asked.quantity
    item = buyer.ruleset.current_items.get(key)
    if item is None or item.price is None:
        raise Malformed({"item": "The shop doesn't sell that."})
    price = buyer.playbook.price(item, buyer.sheet).value
    refuse_unless_affordable(buyer, price * quantity)
    entry = buyer.parse({"gear": {"new": {"item": key, "quantity": quantity, "paid": price}}}).gear["new"]
    patch = trade.addition(buyer.content.gear, entry, item)
    return _settle(buyer, patch, Record(Revision.Kind.TRADE, f"Bought {times(item.name, quantity)}", -price * quantity))


def sell(seller: OpenCharacter, asked: Sale) -> Receipt:
    """Sell something."""
    refuse_in_a_fight(seller, "sell things")
    gear_id, quantity = asked.gear, asked.quantity
    thing = _owned(seller, gear_id, quantity)
    worth = trade.resale(thing, quantity, seller.playbook).value
    summary = f"{'Sold' if worth else 'Dropped'} {times(thing.name, quantity)}"
    return _settle(seller, trade.removal(thing, quantity), Record(Revision.Kind.TRADE, summary, worth))


def give(access: CharacterAccess, asked: Gift) -> Receipt:
    """Give money or gear to another character."""
    gear_id, quantity, money = asked.gear, asked.quantity, asked.money
    if asked.to == access.id:
        raise Malformed({"to": "Choose another character."})
    if gear_id is None and not money:
        raise Malformed({"money": "Give some money or some gear."})
    giver, recipient = access.lock_with(asked.to)
    _check_may_give(giver, recipient)
    require_own_turn(giver)
    ours, theirs = fight_of(giver), fight_of(recipient)
    if theirs and not (ours and ours.link == theirs.link):
        raise Conflict(f"{recipient.row.name} is in an encounter, and out of reach until it ends.")
    if ours and not theirs:
        raise Conflict(f"{recipient.row.name} isn't in the encounter, and is out of reach until it ends.")
    refuse_unless_affordable(giver, money)

    taken: Document = {}
    added: Document = {}
    gifts = [giver.playbook.money(money)] if money else []
    if gear_id is not None:
        thing = _owned(giver, gear_id, quantity)
        entry: GearEntry = trade.handed_over(thing, quantity)
        taken, added = trade.removal(thing, quantity), trade.addition(recipient.content.gear, entry, thing.item)
        gifts.append(times(thing.name, quantity))
        recipient = _with_homebrew_of(entry, giver, recipient)
    what, batch = listed(gifts), uuid4()
    received = Record(Revision.Kind.GIFT, f"Received {what} from {giver.row.name}", money, batch)
    _settle(recipient, added, received, f"{recipient.row.name} can't take that.")
    return _settle(giver, taken, Record(Revision.Kind.TRADE, f"Gave {what} to {recipient.row.name}", -money, batch))


def enter_money(opened: OpenCharacter, asked: NewLedgerLine) -> Receipt:
    """Add or spend money, with a reason."""
    amount, reason = asked.amount, asked.reason
    if not may_change_earned(opened.role, opened.row):
        raise Forbidden("Since this character was approved, only a GM changes its money.", field="amount")
    if not amount:
        raise Malformed({"amount": "Enter an amount to add, or a negative one to spend."})
    refuse_unless_affordable(opened, -amount)
    return _settle(opened, {}, Record(Revision.Kind.TRADE, reason, amount))


def possible_recipients(giver: OpenCharacter) -> QuerySet[Character]:
    """Find who can take a gift: the others at its table or, with none, the user's others in that game."""
    near = Q(table=giver.table) if giver.table else Q(owner=giver.user, table=None)
    others = Character.objects.filter(near, system=giver.row.system, is_npc=False, binned_at=None).exclude(
        pk=giver.row.pk
    )
    return others.order_by("sort_name", "pk")


def _check_may_give(giver: OpenCharacter, recipient: OpenCharacter) -> None:
    if giver.row.system != recipient.row.system:
        raise Malformed({"to": f"{recipient.row.name} is in another game."})
    # An unapproved character can write itself anything, so its gifts would get round approval.
    trusted = giver.row.approved_at is not None and giver.row.table_id == recipient.row.table_id
    if recipient.row.approved_at and not trusted and not may_change_earned(recipient.role, recipient.row):
        raise Forbidden(f"{recipient.row.name} can only take gifts from approved characters in the same campaign.")


def _with_homebrew_of(entry: GearEntry, giver: OpenCharacter, recipient: OpenCharacter) -> OpenCharacter:
    """A gift of homebrew takes its recipe along, if the recipient doesn't know it."""
    if entry.item not in recipient.ruleset.items:
        recipient.row.kept_homebrew = joined(recipient.kept_homebrew, used_by(entry.document(), giver.homebrew))
    return replace(recipient)


def _owned(opened: OpenCharacter, gear_id: str, quantity: int) -> Belonging:
    thing = opened.gear.get(gear_id)
    if thing is None:
        raise Conflict(f"{opened.row.name} doesn't have that any more.", field="gear")
    if quantity > thing.entry.quantity:
        raise Conflict(f"{opened.row.name} has only {number(thing.entry.quantity)} of that.", field="quantity")
    return thing


def _settle(before: OpenCharacter, patch: Document, record: Record, refusal: str = "") -> Receipt:
    refuse_if_worse(before, before.patched(patch), refusal)
    report = Report(record.summary, changes=[before.money_change(record.money)] if record.money else [])
    return Receipt(store_patch(before, patch, record), report)


def _item_view(opened: OpenCharacter, thing: Belonging) -> Item:
    own = {name: getattr(thing, name) for name in ("id", "name", "kind", "bonuses", "charges", "uses_left")}
    stored = {name: getattr(thing.entry, name) for name in ("item", "quantity", "equipped")}
    return Item(sells_for=trade.resale(thing, 1, opened.playbook).value, **own, **stored)


def _ledger_line(line: LedgerEntry) -> LedgerLine:
    return LedgerLine(amount=line.amount, reason=line.reason, author=line.author_username, created_at=line.created_at)
