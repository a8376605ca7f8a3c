"""Turns that nobody presses for: the foes', and those that run out of time. Each is a step that a GM can undo."""

from time import monotonic
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.access import Access, enter, lock_campaign
from campaigns.encounters.deadlines import MOST_UNATTENDED, MOVE_ON, plays_itself
from campaigns.encounters.moments import BarePress, count_press
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.reading import encounter_view
from campaigns.encounters.shapes import EncounterView
from campaigns.encounters.stepping import stepping
from campaigns.expeditions import gm_ids, gm_of
from campaigns.models import Campaign, Encounter
from campaigns.saving import save
from questhall.http.errors import Refusal
from questhall.jobs.running import enqueue
from questhall.live.postponing import publishing_last
from questhall.live.publishing import tell_inboxes
from rules.battle import actions
from rules.battle.battle import LogEntry
from rules.battle.tactic import play_and_end_turn
from rules.checkpoints import TooMuchWork, time_limit
from rules.play.actors import Report
from rules.play.playbook import NotNow
from rules.validation import Malformed
from sheets.news import announce

AUTOPLAY_SECONDS = 2
SECONDS_AT_ONCE = 0.5
"""Foes go on playing for this long under one lock. A job does the rest."""


def after_the_foes(opened: OpenEncounter) -> EncounterView:
    """Show the encounter once any foes that play themselves have done so.

    That can take seconds, so its caller is marked `publishing_last`.
    """
    if plays_itself(opened):
        _play_what_is_due(opened.row)
        opened = OpenEncounter.of(opened.access, opened.row)
    return encounter_view(opened)


@transaction.atomic
@publishing_last()
def move_on(encounter: str) -> None:
    """Meet an encounter's deadline. The row says under its lock whether anything is due, so this acts only once."""
    rows = Encounter.objects.filter(pk=UUID(encounter), due_at__lte=timezone.now())
    if campaign_id := rows.values_list("campaign", flat=True).first():
        lock_campaign(campaign_id)
        if row := rows.first():
            _play_what_is_due(row)


def _play_what_is_due(row: Encounter) -> None:
    access, stop = _as_its_gm(row), monotonic() + SECONDS_AT_ONCE
    while row.due_at and row.due_at <= timezone.now():
        try:
            with (
                transaction.atomic(),
                publishing_last(),
                stepping(access, row, unattended=True) as opened,
                time_limit(AUTOPLAY_SECONDS),
            ):
                _step(opened)
        except (Refusal, Malformed, TooMuchWork):
            _leave_to_the_gm(row)
        if monotonic() >= stop:
            break
    if row.due_at and row.due_at <= timezone.now():
        enqueue(MOVE_ON, timezone.now(), encounter=str(row.pk))


def _step(opened: OpenEncounter) -> None:
    battle, state = opened.battle, opened.battle.state
    if state.declared:
        opened.summary = "Time ran out, so the usual defence was made"
        state.declared.waiting = []
        try:
            actions.resume_declared(battle)
        except NotNow as reason:
            actions.call_off(battle, str(reason))
        return
    unit_id = state.turn
    assert unit_id
    unit, is_automatic = state.units[unit_id], plays_itself(opened)
    opened.summary = f"Played {unit.name}'s turn" if is_automatic else f"{unit.name}'s time ran out"
    count_press(opened, unit_id, BarePress(), "acted")
    if not is_automatic:
        report = Report("Time ran out", "Fights on" if unit.standing_order == "fight" else "The turn ends")
        battle.log.append(LogEntry(unit_id, report, report))
    if battle.rules.has_forecast and (is_automatic or unit.standing_order == "fight"):
        play_and_end_turn(battle, unit_id)
    else:
        battle.end_turn()


def _leave_to_the_gm(row: Encounter) -> None:
    row.refresh_from_db()
    row.unattended, row.deadline, row.due_at = MOST_UNATTENDED, None, None
    save(row)
    tell_inboxes(gm_ids(row.campaign_id), row.campaign_id)
    announce(row.campaign_id, f"A turn in {row} couldn't play itself, and waits for a GM.", f"/encounters/{row.pk}/")


def _as_its_gm(row: Encounter) -> Access:
    campaign = Campaign.objects.select_related("owner").get(pk=row.campaign_id)
    seat = campaign.seats.filter(user__in=[gm_of(row.mission, gm_ids(campaign.pk))]).select_related("user").first()
    return enter(seat.user if seat else campaign.owner, campaign.pk)
