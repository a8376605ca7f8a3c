"""Actions and rolls: the server throws the dice, the rules decide, and the result is stored."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import HttpRequest

from questhall.http.errors import Forbidden
from questhall.http.openapi import documented, list_of
from questhall.http.paging import Listing
from questhall.http.patches import Patch, read_typed
from questhall.http.time_limits import heavy_if_slow
from questhall.live.publishing import publish
from rules.checkpoints import time_limit
from rules.documents import Document
from rules.fields import MAX_ENTRIES
from rules.play.actions import Action, Answers, Intent
from rules.play.actors import Report
from rules.play.notation import roll_freely
from rules.play.offers import Offer
from rules.play.playbook import Changes, NotNow, PassTime, act, action_named, actions_of
from rules.play.rolling import Dice
from rules.validation import Malformed
from rules.wording import listed
from sheets.characters.legality import against_rules, refuse_unless_affordable
from sheets.characters.loading import OpenCharacter, open_character
from sheets.characters.storing import Receipt, Record, refuse_if_archived, store_patches
from sheets.characters.turns import Fight, fight_of, needs_the_turn, out_of_turn
from sheets.models import LoggedRoll, Revision
from sheets.play.shapes import ActionRequest, FreeRoll, OfferedAction, PoolChange, RollInLog, RollReport
from sheets.roles import Role, may_change_earned

ODDS_SECONDS = 0.75

dice_rolled = Signal()
"""Sent with `roll`, the entry in the log, when dice are rolled on a sheet."""


class Outcome(NamedTuple):
    """What an action comes to for one character, before it is stored."""

    before: OpenCharacter
    patch: Document
    record: Record
    changes: Changes


def server_dice(typed: Sequence[int] = ()) -> Dice:
    return Dice(settings.ROLL_DIE, typed)


@documented(responses={200: list_of(OfferedAction)})
def list_actions(request: HttpRequest, opened: OpenCharacter, group: str = "") -> list[Document]:
    """List what the character can do, with costs and odds."""
    actions = list(actions_of(opened.playbook, opened.combatant))
    if "group" in request.GET:
        actions = [action for action in actions if action.group == group]
    offers = offers_for(opened, ((action, action.usual_answers()) for action in actions[:MAX_ENTRIES]))
    return [offer.document() for offer in offers]


@documented(responses={200: OfferedAction})
def read_odds(opened: OpenCharacter, intent: Intent) -> Document:
    """Get an action's cost and odds for given answers, without taking it."""
    action = action_named(opened.playbook, opened.combatant, intent.action)
    return offers_for(opened, [(action, action.answers(intent))])[0].document()


def take_action(before: OpenCharacter, asked: ActionRequest) -> Receipt:
    """Take an action: spend its cost, roll, and apply the result.

    What the rules decide always applies, even to what is earned, and may leave a problem on the sheet.
    """
    if reason := gm_only(before, action_named(before.playbook, before.combatant, asked.action)):
        raise Forbidden(reason, field="action")
    if fight := fight_of(before):
        return _in_fight(before, fight, asked)
    return carry_out_all([before], asked, asked.dice)[0]


def _in_fight(before: OpenCharacter, fight: Fight, asked: ActionRequest) -> Receipt:
    """On its turn, the action is a step of the encounter. Out of turn, one can only take damage or roll a check."""
    is_by_hand = asked.action.startswith("pool.")
    if not (fight.is_own_turn or is_by_hand) and fight.is_aimed(asked):
        raise out_of_turn(before)
    if fight.is_own_turn and not is_by_hand:
        report = fight.take_action(asked, asked.dice, lambda: _outcome(before, asked, asked.dice).changes)
        return Receipt(open_character(before.user, before.row.pk), report, stored=False)
    outcome = _outcome(before, asked, asked.dice)
    if not fight.is_own_turn:
        changed = needs_the_turn(before, before.patched(outcome.patch)) if is_by_hand else outcome.patch
        if changed or outcome.record.money:
            raise out_of_turn(before)
    return _store([outcome], asked)[0]


@documented(request=PoolChange)
def change_pool(opened: OpenCharacter, body: Patch[Any]) -> Receipt:
    """Take damage, or change or set any pool."""
    asked = _typed_change(body.typed) if body.typed else body.onto(PoolChange)
    if asked.pool not in opened.sheet.pools:
        raise Malformed({"pool": f"Must be {listed(list(opened.sheet.pools), 'or')}."})
    numbers, how = {"amount": asked.change or asked.value or 0}, "set" if asked.change is None else "change"
    return take_action(opened, ActionRequest(action=f"pool.{asked.pool}"[:200], numbers=numbers, choices={"how": how}))


def _typed_change(fields: Mapping[str, str]) -> PoolChange:
    """A signed amount is a change and a bare one a value. The − and + buttons give a sign, and 1 for a blank."""
    amount, sign, signs = fields.get("amount", "").strip(), fields.get("sign", ""), "+-−–"
    if sign:
        amount = sign + (amount.lstrip(signs) or "1")
    field = "change" if amount[:1] in signs else "value"
    return read_typed(PoolChange, {"pool": fields.get("pool", ""), field: amount})


def carry_out_all(characters: Sequence[OpenCharacter], intent: Intent, typed: Sequence[int] = ()) -> list[Receipt]:
    """Have each of these locked characters take the same action, and store them all together."""
    return _store([_outcome(before, intent, typed) for before in characters], intent)


def _store(outcomes: Sequence[Outcome], intent: Intent) -> list[Receipt]:
    stored = store_patches([(each.before, each.patch, each.record) for each in outcomes])
    receipts = []
    for outcome, after in zip(outcomes, stored, strict=True):
        before, report = outcome.before, outcome.changes.report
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
    return Outcome(before, changes.patches[before.combatant.id], Record(Revision.Kind.ACTION, summary, money), changes)


def list_rolls(opened: OpenCharacter) -> Listing[RollInLog]:
    """List the character's rolls, newest first."""

    def show(rolls: Sequence[LoggedRoll]) -> list[RollInLog]:
        return [
            RollInLog(author=each.author_username, created_at=each.created_at, undone=each.undone, report=each.report)
            for each in rolls
        ]

    return Listing(rolls_of(opened), "-id", show)


def roll_dice(asked: FreeRoll) -> RollReport:
    """Roll any dice, storing nothing."""
    return RollReport(roll_freely(asked.roll, server_dice(asked.dice)))


def roll_and_log(opened: OpenCharacter, asked: FreeRoll) -> Receipt:
    """Roll any dice, and log them."""
    refuse_if_archived(opened)
    report = roll_dice(asked).root
    _log(opened, report, None)
    return Receipt(opened, report, stored=False)


def offers_for(opened: OpenCharacter, asked: Iterable[tuple[Action, Answers]]) -> list[Offer]:
    """Work out each action's cost and odds for its answers. Odds that run past the time limit are left out."""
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
    roll = LoggedRoll.objects.create(
        character=row, author=opened.user, report=asdict(report), revision=revision, **shared
    )
    if report.rolls:
        dice_rolled.send(LoggedRoll, roll=roll)
    if revision is None:
        publish("roll", row.pk, row.version, row.table_id, secret=row.is_npc)
