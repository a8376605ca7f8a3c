"""Turns, defences and judgements that wait on a user."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from campaigns.encounters.deadlines import has_stopped
from campaigns.inbox.entries import Inbox, InboxEntry
from campaigns.models import Encounter
from questhall.databases.compiled_queries import IDS, CompiledQuery
from questhall.http.jinja import url
from rules.battle.state import BattleState
from sheets.models import Character


def fights(inbox: Inbox) -> Iterator[InboxEntry]:
    fighting = [key for key, seat in inbox.seats.items() if seat.table.in_encounter]
    if not fighting:
        return
    players = {str(key): owner for key, owner in _players.all(ids=fighting)}
    for row in _running.all(ids=fighting):
        state = BattleState.model_validate(row.state)
        runs, link = inbox.runs(row.campaign_id, row.mission), url("encounter", row.pk)
        since, declared = row.waiting_since or row.created_at, state.declared
        own = {key for key in state.units if players.get(state.master_of(key), runs and inbox.user.pk) == inbox.user.pk}
        for judgement in state.judgements if runs else ():
            text = f"Your call in {row}: {judgement.question}"
            yield inbox.entry(
                "judgement", (row.pk, judgement.number), row.campaign_id, text, f"{link}#judgements", since
            )
        if runs and has_stopped(row):
            text = f"{row} has stopped moving on by itself, and waits for you"
            yield inbox.entry("judgement", (row.pk, "stopped", state.round), row.campaign_id, text, link, since)
        for key in own.intersection(declared.waiting) if declared else ():
            about = row.pk, key, state.units[key].presses.get("defended")
            text = f"Choose {state.units[key].name}'s defence in {row}"
            yield inbox.entry("defend", about, row.campaign_id, text, f"{link}#declared", since, row.deadline)
        plays_itself = row.due_at and row.due_at != row.deadline
        if state.turn in own and state.turn and not declared and not plays_itself:
            text = f"It is {state.units[state.turn].name}'s turn in {row}"
            yield inbox.entry(
                "your_turn", (row.pk, state.round, state.turn), row.campaign_id, text, link, since, row.deadline
            )


@CompiledQuery
def _players() -> QuerySet[Character, Any]:
    return Character.objects.filter(table__in=IDS, binned_at=None, is_npc=False).values_list("pk", "owner")


@CompiledQuery
def _running() -> QuerySet[Encounter]:
    running = Encounter.objects.filter(campaign__in=IDS, status=Encounter.Status.RUNNING)
    return running.select_related("mission").defer("npcs")
