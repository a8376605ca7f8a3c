"""When a running encounter next moves on by itself: at once for foes that play themselves, or as a turn runs out."""

from datetime import timedelta

from django.utils import timezone

from campaigns.encounters.opening import OpenEncounter
from campaigns.models import Encounter
from questhall.jobs.running import enqueue
from rules.battle.state import BattleState

MOVE_ON = "move_encounter_on"
MOST_UNATTENDED = 100
"""After this many automatic steps in a row the fight waits for a person, or a forgotten one would never stop."""


def awaited(state: BattleState) -> object:
    """Say what the fight is waiting for. The clock starts again whenever this changes."""
    declared = state.declared
    return state.round, state.turn, declared is not None, any(each.before_roll for each in state.judgements)


def can_move_on(opened: OpenEncounter) -> bool:
    battle, row = opened.battle, opened.row
    waits_for_gm = any(each.before_roll for each in battle.state.judgements)
    in_sight = battle.teams_standing(in_sight=True)
    is_live = row.status == Encounter.Status.RUNNING and battle.state.turn is not None and len(in_sight) > 1
    return is_live and not waits_for_gm and not has_stopped(row)


def has_stopped(row: Encounter) -> bool:
    """Say whether the fight has given up moving on by itself, and waits for a person."""
    return row.unattended >= MOST_UNATTENDED


def is_foes_turn(opened: OpenEncounter) -> bool:
    state = opened.battle.state
    if state.turn not in state.units or state.declared:
        return False
    assert state.turn
    return state.units[state.turn].side == "foes" and opened.player_of(state.turn) is None


def plays_itself(opened: OpenEncounter) -> bool:
    return opened.row.auto_foes and can_move_on(opened) and is_foes_turn(opened)


def schedule(opened: OpenEncounter, *, restart_clock: bool, paused: bool = False) -> None:
    """Set the encounter's deadline, and queue the job that meets it. `paused` holds the foes, as after an undo."""
    row, now, due_before = opened.row, timezone.now(), opened.row.due_at
    if not (row.turn_limit and can_move_on(opened)):
        row.deadline = None
    elif restart_clock or row.deadline is None:
        row.deadline = now + timedelta(seconds=row.turn_limit)
    row.due_at = now if plays_itself(opened) and not paused else row.deadline
    if row.due_at and row.due_at != due_before:
        enqueue(MOVE_ON, row.due_at, encounter=str(row.pk))
