"""Actions and rolls: the server throws the dice, the rules decide, and the result is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from questhall.accounts.models import User
from questhall.http.errors import Forbidden
from questhall.http.time_limits import heavy_if_slow, time_limit
from questhall.live.publishing import publish
from rules.documents import Document
from rules.play.actions import Action, Answers, Intent
from rules.play.actors import Report
from rules.play.notation import roll_freely
from rules.play.offers import Offer
from rules.play.playbook import NotNow, PassTime, act, action_named
from rules.play.rolling import Dice
from sheets.characters.editing import require_editor
from sheets.characters.legality import against_rules, refuse_unless_affordable
from sheets.characters.loading import OpenCharacter, lock_character
from sheets.characters.storing import Receipt, Record, refuse_if_archived, store_patches
from sheets.models import LoggedRoll, Revision
from sheets.roles import Role, may_change_earned

ODDS_SECONDS = 0.75


class Outcome(NamedTuple):
    """What an action comes to for one character, before it is stored."""

    before: OpenCharacter
    patch: Document
    record: Record
    report: Report


def server_dice(typed: Sequence[int] = ()) -> Dice:
    return Dice(settings.ROLL_DIE, typed)


@transaction.atomic
def perform(user: User, character_id: UUID, intent: Intent, typed: Sequence[int] = ()) -> Receipt:
    """What the rules decide always applies, even to what is earned, and may leave a problem on the sheet."""
    before = require_editor(lock_character(user, character_id))
    if reason := gm_only(before, action_named(before.playbook, before.combatant, intent.action)):
        raise Forbidden(reason, field="action")
    return carry_out(before, intent, typed)


def carry_out(before: OpenCharacter, intent: Intent, typed: Sequence[int] = ()) -> Receipt:
    """For a character that is locked, on behalf of a user who may."""
    return carry_out_all([before], intent, typed)[0]


def carry_out_all(characters: Sequence[OpenCharacter], intent: Intent, typed: Sequence[int] = ()) -> list[Receipt]:
    """Each of them takes the same action, and all are stored together."""
    outcomes = [_outcome(before, intent, typed) for before in characters]
    stored = store_patches([(each.before, each.patch, each.record) for each in outcomes])
    receipts = []
    for (before, _, _, report), after in zip(outcomes, stored, strict=True):
        receipts.append(Receipt(after, report, stored=after is not before))
        # The GM's clock moves a whole party at once, which would bury the log.
        if report.rolls or (after.table and not intent.action.startswith("clock.")):
            _log(after, report, None if after is before else after.row.just_stored)
    return receipts


def _outcome(before: OpenCharacter, intent: Intent, typed: Sequence[int]) -> Outcome:
    refuse_if_archived(before)
    try:
        changes = act(before.playbook, [before.combatant], intent, server_dice(typed))
    except NotNow as reason:
        raise against_rules(before, "not_allowed", "play", str(reason)) from None
    report, money = changes.report, changes.money[before.combatant.id]
    refuse_unless_affordable(before, -money)
    if money:
        report.changes.append(before.money_change(money))
    summary = f"{report.title}: {report.result}" if report.result else report.title
    return Outcome(before, changes.patches[before.combatant.id], Record(Revision.Kind.ACTION, summary, money), report)


@transaction.atomic
def roll(user: User, character_id: UUID, text: str, typed: Sequence[int] = ()) -> Receipt:
    opened = require_editor(lock_character(user, character_id))
    refuse_if_archived(opened)
    report = roll_freely(text, server_dice(typed))
    _log(opened, report, None)
    return Receipt(opened, report, stored=False)


def offers_for(opened: OpenCharacter, asked: Iterable[tuple[Action, Answers]]) -> list[Offer]:
    """Each action's cost and odds for its answers. Odds that run past the time limit are left out."""
    with heavy_if_slow(), time_limit(ODDS_SECONDS):
        return [Offer.of(opened.playbook, opened.combatant, action, answers) for action, answers in asked]


def rolls_of(opened: OpenCharacter) -> QuerySet[LoggedRoll]:
    return opened.row.rolls.select_related("author", "revision").defer("revision__changes", "revision__snapshot")


def gm_only(opened: OpenCharacter, action: Action) -> str:
    if isinstance(action, PassTime) and not moves_the_clock(opened):
        return "In a campaign, only the GM moves the clock."
    needs_gm = action.needs_gm and not may_change_earned(opened.role, opened.row)
    return "Since this character was approved, only a GM does this." if needs_gm else ""


def moves_the_clock(opened: OpenCharacter) -> bool:
    return Role.GM in opened.role or (opened.table is None and opened.role.owns)


def _log(opened: OpenCharacter, report: Report, revision: Revision | None) -> None:
    row = opened.row
    shared = {"table": opened.table, "name": row.name, "gm_only": row.is_npc}
    LoggedRoll.objects.create(character=row, author=opened.user, report=asdict(report), revision=revision, **shared)
    if revision is None:
        publish("roll", row.pk, row.version, row.table_id, secret=row.is_npc)
