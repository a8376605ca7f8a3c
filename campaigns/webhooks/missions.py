"""Following missions. A roster is worked out and not stored, so its changes are found by comparing."""

from collections.abc import Iterator, Sequence
from typing import Any

from campaigns.missions.rosters import SignupRow, Status, ordered_signups
from campaigns.models import Mission, Webhook, WebhookMission
from campaigns.webhooks.topics import queue, switched_on
from sheets.models import Character

Roster = dict[str, list[str]]
CHANGES = {
    (None, "confirmed"): "signed up",
    (None, "waitlisted"): "joined the waitlist",
    ("waitlisted", "confirmed"): "moved up from the waitlist",
    ("confirmed", "waitlisted"): "is now on the waitlist",
    ("confirmed", None): "left the roster",
    ("waitlisted", None): "left the waitlist",
}


def mission_changed(part: Mission, **signal: Any) -> None:
    webhooks = [each for each in switched_on(part.campaign_id) if {"missions", "rosters"} & {*each.topics}]
    if not webhooks:
        return
    roster = _roster(ordered_signups([part])[part.pk])
    for webhook in webhooks:
        told, _ = WebhookMission.objects.get_or_create(webhook=webhook, mission=part)
        queue([webhook], "missions", "mission", f"Mission {part}", mission=str(part.pk))
        if "rosters" in webhook.topics and not part.is_over and (lines := list(_changes(told.roster, roster))):
            queue([webhook], "rosters", "roster", f"The roster of mission {part}", mission=str(part.pk), lines=lines)
            WebhookMission.objects.filter(pk=told.pk).update(roster=roster)


def character_left(row: Character, **signal: Any) -> None:
    """A character that leaves its campaign, or goes in the bin, gives up its places without a mission being saved."""
    followed = WebhookMission.objects.filter(mission__signups__character=row).values("mission")
    for mission in Mission.objects.filter(pk__in=followed, status__in=("open", "under_way")).order_by("number"):
        mission_changed(mission)


def start_from_now(webhook: Webhook) -> None:
    """Note the rosters as they stand, so that only later changes are told."""
    missions = list(webhook.campaign.missions.filter(status__in=("open", "under_way")))
    signups = ordered_signups(missions)
    rows = [WebhookMission(webhook=webhook, mission=each, roster=_roster(signups[each.pk])) for each in missions]
    WebhookMission.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["webhook", "mission"], update_fields=["roster"]
    )


def _roster(signups: Sequence[tuple[SignupRow, Status]]) -> Roster:
    return {str(each.character): [each.name, status] for each, status in signups if each.character}


def _changes(before: Roster, after: Roster) -> Iterator[str]:
    """Those who left come first, as that is why others moved up."""
    for key in [*sorted(before.keys() - after.keys(), key=before.__getitem__), *after]:
        was, now = (roster[key][1] if key in roster else None for roster in (before, after))
        if change := CHANGES.get((was, now)):
            yield f"{(after.get(key) or before[key])[0]} {change}."
