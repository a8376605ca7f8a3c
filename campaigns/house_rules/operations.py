"""A campaign's house rules, and what changing them would do to its sheets."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.access import Access
from campaigns.saving import save_campaign
from campaigns.shapes import View
from campaigns.versions import VersionedPatch
from rules.documents import Document
from rules.options import stat_changes
from rules.ruleset import HouseRule
from rules.sheet import Sheet
from rules.validation import parse
from rules.wording import counted, number
from sheets.characters.loading import OpenCharacter
from sheets.characters.tables import open_all, party_at
from sheets.models import Character, Table
from sheets.news import announce


class HouseRulesView(View):
    version: int
    """The campaign's."""
    chosen: Document
    """The rules that a GM has set. The rest are at their defaults."""
    rules: list[HouseRule]


class Impact(View):
    character: UUID
    name: str
    changes: list[str]
    breaks: list[str]
    mends: list[str]


def read_house_rules(access: Access) -> HouseRulesView:
    """Read the house rules."""
    campaign, rules = access.campaign, access.game.house_rules_model.listed()
    return HouseRulesView(version=campaign.version, chosen=campaign.house_rules, rules=rules)


def preview_house_rules(access: Access, patch: VersionedPatch[Any]) -> list[Impact]:
    """See which sheets a change to the house rules would alter or break, and store nothing."""
    return impacts_on(access, proposed(access, patch), party_at(access.campaign.pk))


def impacts_on(access: Access, rules: Document, rows: QuerySet[Character]) -> list[Impact]:
    table = Table(pk=access.campaign.pk, house_rules=rules, homebrew=access.campaign.homebrew)
    impacts = [_impact(opened, table) for opened in open_all(access.user, access.role, rows)]
    return [impact for impact in impacts if impact.changes or impact.breaks or impact.mends]


def change_house_rules(access: Access, patch: VersionedPatch[Any]) -> HouseRulesView:
    """Change the house rules, with a merge patch.

    It always applies. A sheet that it breaks shows its new problems.
    """
    rules = proposed(access, patch)
    if rules != access.campaign.house_rules:
        access.campaign.house_rules = rules
        announce(access.campaign.pk, "The house rules changed.")
        save_campaign(access.campaign)
    return read_house_rules(access)


def proposed(access: Access, patch: VersionedPatch[Any]) -> Document:
    model = access.game.house_rules_model

    def checked(rules: Document) -> Document:
        """Validate house rules, and keep only those that were chosen. A form sends a blank for the others."""
        chosen = {key: rule for key, rule in rules.items() if rule != {}}
        parse(model, chosen)
        return chosen

    return replace(patch, whole_form=True).rebased(access.campaign, model, lambda row: row.house_rules, checked)


def _impact(opened: OpenCharacter, table: Table) -> Impact:
    # Copies, so that each pair of sheets is let go before the next is made.
    before, after = replace(opened).sheet, replace(opened, table=table).sheet
    breaks, mends = ([each.message for each in new.worse_than(old)] for old, new in ((before, after), (after, before)))
    changes = _changes(before, after)
    return Impact(character=opened.row.pk, name=opened.row.name, changes=changes, breaks=breaks, mends=mends)


def _changes(before: Sheet, after: Sheet) -> list[str]:
    budgets = [
        f"{budget.label} {number(before.budgets[key].total)} → {number(budget.total)}"
        for key, budget in after.budgets.items()
        if key in before.budgets and before.budgets[key].total != budget.total
    ]
    attacks = sum(attack != before.attacks.get(key) for key, attack in after.attacks.items())
    return (
        budgets
        + stat_changes(before.stats, after.stats)
        + [f"the numbers of {counted(attacks, 'attack')}"] * bool(attacks)
    )
