"""Fog on a board. A foe in an unrevealed square is hidden, and so keeps every secret that a hidden one does."""

from collections.abc import Iterator

from campaigns.encounters.numbering import number_next, put_hidden_last
from campaigns.encounters.opening import OpenEncounter
from campaigns.models import Encounter
from questhall.http.errors import Conflict
from rules.checkpoints import TooMuchWork, time_limit
from rules.space.fog import revealed_from

SIGHT_SECONDS = 4


def settle_fog(opened: OpenEncounter) -> None:
    """Reveal what has come into sight, and then hide or show each foe. Nothing happens until the fight starts."""
    battle, state = opened.battle, opened.battle.state
    if opened.row.status != Encounter.Status.RUNNING:
        return
    board = state.board
    if board and board.fog != "off" and (new := {*_given_away(opened), *_sighted(opened)} - board.revealed_positions):
        board = state.board = board.with_revealed(board.revealed_positions | new)
    went_in = came_out = False
    for key, unit in state.units.items():
        is_dark = bool(board and not board.is_revealed(unit.position))
        if unit.fled and state.round and board and board.fog != "off":
            # It is on no square now, so it stays as known or unknown as when it left.
            is_dark = unit.hidden
        if unit.in_fog and not is_dark:
            number_next(opened, key)
            unit.hidden, unit.in_fog, came_out = False, None, True
        elif is_dark and not unit.hidden:
            unit.hidden = unit.in_fog = went_in = True
    if went_in:
        put_hidden_last(opened)
    if state.turn and state.units[state.turn].hidden and not state.declared:
        battle.end_turn()
    if came_out:
        battle.resume()


def _given_away(opened: OpenEncounter) -> Iterator[int]:
    """List the squares of the party, and of anyone who has just exchanged blows with it."""
    battle, units = opened.battle, opened.battle.state.units
    known = {key for key, unit in units.items() if unit.side == "party" or opened.player_of(key)}
    exchanges = [{entry.unit, *entry.targets} for entry in battle.log]
    if declared := battle.state.declared:
        exchanges.append({declared.actor, *declared.targets})
    for key in known.union(*(each for each in exchanges if each & known)) & units.keys():
        if units[key].in_fog or not units[key].hidden:
            yield units[key].position


def _sighted(opened: OpenEncounter) -> set[int]:
    battle = opened.battle
    assert battle.state.board
    party = (battle.state.units[key] for key in battle.standing("party") if battle.state.board.fog == "by_sight")
    try:
        with time_limit(SIGHT_SECONDS):
            return {each for unit in party if not unit.hidden for each in revealed_from(battle.grid, unit.position)}
    except TooMuchWork:
        raise Conflict("This board has too many walls for fog by sight. A GM can lift the fog by hand.") from None
