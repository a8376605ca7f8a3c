"""Shows and stores a suggestion's patch. The gear that it adds is paid for in the same step, so it is one undo."""

from dataclasses import dataclass

from questhall.http.errors import Refusal
from rules.documents import Document, differences
from rules.options import stat_changes
from rules.play.actors import Report
from rules.roles import CharacterRole
from sheets.characters.changing import apply_changes, with_changes, with_records
from sheets.characters.legality import refuse_unless_affordable
from sheets.characters.loading import OpenCharacter
from sheets.characters.storing import Receipt, Record, store
from sheets.characters.turns import refuse_in_a_fight
from sheets.history.describing import Describer, budget_changes
from sheets.models import Revision


@dataclass(frozen=True)
class Preview:
    changes: list[str]
    costs: list[str]
    numbers: list[str]
    refusal: str
    """Why it can't be applied just now, or nothing if it can."""


def summary_of(role: CharacterRole) -> str:
    return f"Suggested {role.name}"


def preview(before: OpenCharacter, patch: Document) -> Preview:
    after, refusal = before.patched(patch), ""
    changes = list(differences(before.seen_state, after.seen_state))
    try:
        with_changes(before, changes, Revision.Kind.EDIT)
    except Refusal as error:
        refusal = error.message
    after = with_records(before, after)
    lines = Describer(before).lines(changes, (before.seen_state, after.seen_state), (before.sheet, after.sheet))
    costs = budget_changes(before.sheet, after.sheet)
    if price := _price(after, _prices(before, after)):
        costs.append(f"{before.playbook.money(price)} paid")
    return Preview(lines, costs, stat_changes(before.sheet.stats, after.sheet.stats), refusal)


def apply_patch(before: OpenCharacter, patch: Document, summary: str) -> Receipt:
    unpaid = before.patched(patch)
    prices = _prices(before, unpaid)
    after = _paid_for(unpaid, prices)
    changes, price = list(differences(before.state, after.state)), _price(after, prices)
    if not price:
        stored = apply_changes(before, changes, Revision.Kind.EDIT, summary)
        return Receipt(stored, Report(summary), stored=stored is not before)
    refuse_in_a_fight(before, "go shopping")
    refuse_unless_affordable(before, price)
    after = with_changes(before, changes, Revision.Kind.EDIT)
    stored = store(after, Record(Revision.Kind.TRADE, summary, -price), list(differences(before.state, after.state)))
    return Receipt(stored, Report(summary, changes=[before.money_change(-price)]))


def _prices(before: OpenCharacter, after: OpenCharacter) -> dict[str, int]:
    """Find what the shop asks for each new entry of gear."""
    new = (each for key, each in after.gear.items() if key not in before.gear)
    return {
        each.id: after.playbook.price(each.item, after.sheet).value for each in new if each.item and each.item.price
    }


def _price(after: OpenCharacter, prices: dict[str, int]) -> int:
    return sum(price * after.content.gear[key].quantity for key, price in prices.items())


def _paid_for(after: OpenCharacter, prices: dict[str, int]) -> OpenCharacter:
    return after.patched({"gear": {key: {"paid": price} for key, price in prices.items()}})
