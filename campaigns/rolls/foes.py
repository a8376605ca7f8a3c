"""Telling a foe's rolls from the party's, as a foe's success is bad news."""

from collections.abc import Sequence

from campaigns.access import Access
from campaigns.models import Encounter, Step
from sheets.models import LoggedRoll


def made_by_foes(access: Access, rolls: Sequence[LoggedRoll]) -> set[int]:
    """Give the ids of the foes' successes and failures. As on a fight's page, it goes by name, among those in sight."""
    names = {each.pk: each.name for each in rolls if not each.character_id and each.report.get("success") is not None}
    links = Step.rolls.through.objects.filter(loggedroll__in=names)
    fights = dict(links.values_list("loggedroll", "step__encounter"))
    foes = {
        (key, unit["name"])
        for key, units in Encounter.with_binned.filter(pk__in={*fights.values()}).values_list("pk", "state__units")
        for unit in (units or {}).values()
        if unit["side"] == "foes" and (access.is_gm or not unit.get("hidden"))
    }
    return {roll for roll, fight in fights.items() if (fight, names[roll]) in foes}


def is_good_news(success: bool | None, *, by_foe: bool) -> bool | None:
    return None if success is None else success != by_foe
