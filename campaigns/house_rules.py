"""A campaign's house rules, and what changing them would do to its sheets."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from campaigns.access import Access
from campaigns.saving import save_campaign
from campaigns.shapes import Shown
from campaigns.versions import VersionedPatch
from questhall.http.heavy_work import heavy_work
from rules.documents import Document
from rules.options import stat_changes
from rules.ruleset import HouseRule
from rules.sheet import Sheet
from rules.validation import parse
from rules.wording import counted, number
from sheets.models import Table
from sheets.news import announce
from sheets.tables import open_all, party_at


class HouseRulesView(Shown):
    version: int
    """The campaign's."""
    chosen: Document
    """The rules that a GM has set. The rest are at their defaults."""
    rules: list[HouseRule]


class Impact(Shown):
    character: UUID
    name: str
    changes: list[str]
    breaks: list[str]
    mends: list[str]


def read_house_rules(access: Access) -> HouseRulesView:
    """Read the house rules."""
    campaign, rules = access.campaign, access.game.house_rules_model.listed()
    return HouseRulesView(version=campaign.version, chosen=campaign.house_rules, rules=rules)


@heavy_work()
def preview_house_rules(access: Access, patch: VersionedPatch[Any]) -> list[Impact]:
    """See which sheets a change to the house rules would alter or break, and store nothing."""
    campaign = access.campaign
    table = Table(pk=campaign.pk, house_rules=proposed(access, patch), homebrew=campaign.homebrew)
    impacts = []
    for opened in open_all(access.user, access.role, party_at(campaign.pk)):
        before, after = opened.sheet, replace(opened, table=table).sheet
        breaks, mends = (
            [each.message for each in new.worse_than(old)] for old, new in ((before, after), (after, before))
        )
        if (changes := _changes(before, after)) or breaks or mends:
            impacts.append(
                Impact(character=opened.row.pk, name=opened.row.name, changes=changes, breaks=breaks, mends=mends)
            )
    return impacts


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
        """Defaults stay out, as they weren't chosen. A form sends a blank for each part that it leaves alone."""
        chosen = {key: rule for key, rule in rules.items() if rule != {}}
        parse(model, chosen)
        return chosen

    return replace(patch, whole_form=True).rebased(access.campaign, model, lambda row: row.house_rules, checked)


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
