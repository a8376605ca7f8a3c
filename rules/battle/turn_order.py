"""Whose turn it is: initiative, the start and end of each turn, and the rounds."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from rules.battle.battle_rules import is_used
from rules.battle.durations import count_down, is_timed_by
from rules.battle.lineup import Lineup
from rules.battle.log import LogEntry
from rules.character import Edge
from rules.checkpoints import checkpoint
from rules.play.actors import Report, Scene
from rules.play.playbook import NotNow
from rules.play.rolling import Dice

ROLL_OFF = 1000


@dataclass
class TurnOrder(Lineup, ABC):
    log: list[LogEntry] = field(default_factory=list)

    @abstractmethod
    def happen(self, unit_id: str, title: str, effect: Callable[[Scene], None], target: str | None = None) -> None:
        """Apply an effect that a turn brings."""

    def start(self) -> None:
        self.state.round = 1
        for unit_id in self.state.units:
            self._join_turn_order(unit_id)
        self._next_turn()

    def roll_initiative(self, unit_id: str) -> None:
        dice, unit = Dice(self.source), self.state.units[unit_id]
        unit.initiative, unit.roll_off = self.rules.initiative(self[unit_id], dice), self.source(ROLL_OFF)
        if dice.rolls:
            self._log_own_numbers(unit_id, Report("Initiative", str(unit.initiative), rolls=dice.rolls))

    def require_nothing_waiting(self) -> None:
        if self.state.declared:
            waits_for = "the GM" if any(each.before_roll for each in self.state.judgements) else "a defence"
            raise NotNow(f"An action is still waiting for {waits_for}.")

    def end_turn(self) -> None:
        self.require_nothing_waiting()
        if unit_id := self.state.turn:
            self._close_turn(unit_id)
        # If its end removed the combatant, the turn has passed already.
        if self.state.turn == unit_id:
            self._next_turn()

    def resume(self) -> None:
        """Pass the turn on if its combatant has fled, or if nobody could take it before and someone now can."""
        state = self.state
        if state.turn and state.units[state.turn].fled and not state.declared:
            self.end_turn()
        elif state.round and state.turn is None and any(map(self._takes_turns, state.units)):
            self._next_turn()

    def _log_own_numbers(self, unit_id: str, report: Report) -> None:
        """Log a report about one combatant's own numbers, which players don't see if it is unrevealed."""
        self.log.append(LogEntry(unit_id, report, None if unit_id in self.unrevealed else report))

    def _join_turn_order(self, unit_id: str) -> None:
        self.change(unit_id, {"play": {"round": self.state.round}})
        self.state.units[unit_id].acts = dict(self.rules.turn_acts(self[unit_id]))
        self.roll_initiative(unit_id)

    def _happen_unless_down(self, unit_id: str, title: str, effect: Callable[[Scene], None]) -> None:
        if self._is_in_play(unit_id):
            self.happen(unit_id, title, effect)

    def _is_in_play(self, unit_id: str) -> bool:
        return unit_id in self.members and not self.state.units[unit_id].fled and self.rules.has_turns(self[unit_id])

    def _takes_turns(self, unit_id: str) -> bool:
        return self._is_in_play(unit_id) and not self.state.units[unit_id].hidden

    def _count_down(self, unit_id: str, edge: Edge) -> None:
        """Count a round off the statuses that this turn times, on anyone. It does so even for one who is down."""
        for bearer, member in list(self.members.items()):
            statuses = member.fighter.character.play.statuses
            if statuses and any(is_timed_by(active, unit_id, edge) for active in statuses.values()):
                title = f"{edge.capitalize()} of {self.state.units[unit_id].name}'s turn"
                title = "Time passes" if self.state.units[unit_id].hidden else title
                self.happen(bearer, title, partial(count_down, self.rules.playbook, unit_id, edge))

    def _close_turn(self, unit_id: str) -> None:
        self._happen_unless_down(unit_id, "End of turn", self.rules.end_turn)
        if unit_id in self.members:
            self._count_down(unit_id, "end")

    def _next_turn(self) -> None:
        """Pass the turn on.

        It skips a hidden combatant, whom the wait would give away, and whose GM acts at any time.
        """
        state = self.state
        state.turn = None
        while any(map(self._takes_turns, state.units)):
            checkpoint()
            waiting = [(unit.rank, key) for key, unit in state.units.items() if unit.last_turn < state.round]
            if not waiting:
                for each in state.in_order() if is_used(self.rules.end_round) else ():
                    self._happen_unless_down(each, "End of the round", self.rules.end_round)
                state.round += 1
                continue
            state.turn = unit_id = min(waiting)[1]
            self._open_turn(unit_id)
            if state.turn != unit_id or self._takes_turns(unit_id):
                return
            self._close_turn(unit_id)
            if state.turn != unit_id:
                return
            state.turn = None

    def _open_turn(self, unit_id: str) -> None:
        state, unit = self.state, self.state.units[unit_id]
        unit.last_turn = state.round
        if self[unit_id].character.play.round < state.round:
            # It was down, while time went on.
            self.change(unit_id, {"play": {"round": state.round}})
        self._count_down(unit_id, "start")
        self._happen_unless_down(unit_id, "Start of turn", self.rules.begin_turn)
        if unit_id in self.members:
            unit.acts = dict(self.rules.turn_acts(self[unit_id]))
