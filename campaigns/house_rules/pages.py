from dataclasses import replace
from typing import Any

from campaigns.access import Access
from campaigns.house_rules import operations as house_rules
from campaigns.pages import SHEETS_A_PAGE, Context, frame
from campaigns.versions import VersionedPatch
from rules.controls import controls
from rules.validation import Malformed
from sheets.characters.tables import party_at


def house_rules_page(access: Access, typed: VersionedPatch[Any]) -> Context:
    """The address holds the changes being considered. They are tried on a few sheets, unless it says `everyone`."""
    chosen, impacts, errors, unchecked = access.campaign.house_rules, [], {}, 0
    changes = {name: text for name, text in typed.typed.items() if name != "everyone"}
    if access.is_gm and changes:
        rows = party_at(access.campaign.pk)
        if "everyone" not in typed.typed:
            ids = list(rows.values_list("pk", flat=True))
            rows, unchecked = rows.filter(pk__in=ids[:SHEETS_A_PAGE]), len(ids[SHEETS_A_PAGE:])
        try:
            chosen = house_rules.proposed(access, replace(typed, typed=changes))
            impacts = house_rules.impacts_on(access, chosen, rows)
        except Malformed as malformed:
            errors = malformed.errors
    return frame(access) | {
        "controls": controls(access.game.house_rules_model, chosen, access.ruleset),
        "changed": chosen != access.campaign.house_rules,
        "impacts": impacts,
        "unchecked": unchecked,
        "errors": errors,
    }
