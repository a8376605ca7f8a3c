"""The Gear tab: the inventory, the shop and the ledger."""

from functools import cached_property
from itertools import accumulate
from operator import sub

from django.db.models import Sum

from rules.catalog import Item
from rules.gear import Belonging
from rules.play.equipping import Difference, can_equip, equip_difference
from rules.play.trade import resale, stock
from rules.sheet import Stat
from sheets.builder.sheet_page import SheetPage
from sheets.inventory.operations import possible_recipients
from sheets.models import LedgerEntry
from sheets.roles import may_change_earned

PARTS = {"inventory": "Inventory", "shop": "Shop", "money": "Money"}
# Each is another evaluation, so any further ones show only when their row is opened.
DIFFERENCES_SHOWN = 12
LINES_A_PAGE = 25


class GearTab:
    parts = PARTS
    can_equip = staticmethod(can_equip)

    def __init__(self, page: SheetPage) -> None:
        self.page, self.stored, self.playbook = page, page.stored, page.stored.playbook
        self.part = page.view["part"] if page.view.get("part") in PARTS else "inventory"
        self.may_enter_money = may_change_earned(self.stored.role, self.stored.row)

    def difference(self, thing: Belonging) -> Difference | None:
        page = self.page
        if not can_equip(thing) or (thing.id not in self._compared and thing.id != page.view["open"]):
            return None
        return equip_difference(page.game, page.character, self.stored.ruleset, page.sheet, page.gear, thing.id)

    def resale(self, thing: Belonging) -> Stat:
        return resale(thing, 1, self.playbook)

    @cached_property
    def recipients(self) -> list[tuple[str, str]]:
        return [(str(key), name) for key, name in possible_recipients(self.stored).values_list("pk", "name")[:100]]

    @property
    def kinds_for_sale(self) -> list[tuple[str, str]]:
        kinds = dict.fromkeys(item.kind for item in stock(self.stored.ruleset.current_items))
        return [(kind, self.page.game.gear_kinds.get(kind, kind)) for kind in kinds]

    @cached_property
    def stock(self) -> list[tuple[Item, Stat]]:
        page = self.page
        items = stock(self.stored.ruleset.current_items, page.asked("view.find", ""), page.asked("view.kind", ""))
        priced = [(item, self.playbook.price(item, self.stored.sheet)) for item in items]
        only_affordable = page.asked("view.affordable", False)
        return [(item, price) for item, price in priced if not only_affordable or price.value <= self.stored.money]

    def owned(self, item: Item) -> int:
        return sum(thing.entry.quantity for thing in self.page.gear.values() if thing.entry.item == item.key)

    @cached_property
    def ledger(self) -> tuple[list[tuple[LedgerEntry, int]], int | None]:
        """Load a page of the ledger, each line with the balance after it, and say where the next page starts."""
        lines, balance = self.stored.row.ledger.select_related("author"), self.stored.money
        if until := self.page.asked("view.until", 0):
            lines = lines.filter(pk__lte=until)
            balance = lines.aggregate(total=Sum("amount", default=0))["total"]
        page = list(lines.order_by("-id")[: LINES_A_PAGE + 1])
        balances = accumulate((line.amount for line in page), sub, initial=balance)
        return list(zip(page[:LINES_A_PAGE], balances, strict=False)), page[-1].pk if page[LINES_A_PAGE:] else None

    @cached_property
    def _compared(self) -> set[str]:
        spare = [thing.id for thing in self.page.gear.values() if can_equip(thing) and not thing.entry.equipped]
        return set(spare[:DIFFERENCES_SHOWN])
