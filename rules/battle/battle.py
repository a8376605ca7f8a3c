"""A battle in progress: who is in it, and whose turn it is. It makes no query, so its caller stores what changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from rules.battle.battle_rules import AnyBattleRules, AnyCombatant
from rules.battle.state import BattleState, CombatantState, Side
from rules.character import Character
from rules.checkpoints import checkpoint
from rules.documents import Document, merge
from rules.game import AnyGame
from rules.play.actors import Combatant, Report, Scene
from rules.play.playbook import Changes, NotNow, happen
from rules.play.rolling import Dice, Source
from rules.ruleset import AnyRuleset

ROLL_OFF = 1000


@dataclass
class LoadedCombatant:
    """This is a combatant with its ruleset, as a stat block is evaluated under rules of its own."""

    fighter: AnyCombatant
    ruleset: AnyRuleset
    money: int = 0
    """This is the money gained since it was loaded, or if negative, spent."""


class LogEntry(NamedTuple):
    unit: str
    report: Report
    public_report: Report | None
    """Players read this report. It is None if they aren't told at all."""
    targets: Sequence[str] = ()


@dataclass
class Battle:
    game: AnyGame
    rules: AnyBattleRules
    source: Source
    state: BattleState = field(default_factory=BattleState)
    members: dict[str, LoadedCombatant] = field(default_factory=dict)
    log: list[LogEntry] = field(default_factory=list)
    unrevealed: set[str] = field(default_factory=set)
    """Players may not know these combatants' numbers. Fill this in before they are loaded."""

    def __getitem__(self, unit_id: str) -> AnyCombatant:
        return self.members[unit_id].fighter

    def health(self, unit_id: str) -> int:
        return self[unit_id].sheet.pools[self.rules.playbook.health].current

    def standing(self, side: Side) -> list[str]:
        return [key for key in self.state.in_order() if self.state.units[key].side == side and self.health(key) > 0]

    def load(self, unit_id: str, character: Character, ruleset: AnyRuleset) -> None:
        self.members[unit_id] = LoadedCombatant(self.evaluated(unit_id, character, ruleset), ruleset)

    def evaluated(self, unit_id: str, character: Character, ruleset: AnyRuleset) -> AnyCombatant:
        checkpoint()
        return Combatant(unit_id, character, self.game.evaluate(character, ruleset), unit_id in self.unrevealed)

    def rename(self, unit_id: str, name: str) -> None:
        member, self.state.units[unit_id].name = self.members[unit_id], name
        member.fighter = replace(member.fighter, character=member.fighter.character.model_copy(update={"name": name}))

    def add(self, unit_id: str, side: Side, character: Character, ruleset: AnyRuleset, **options: Any) -> None:
        """Add a combatant. If its place in the order has passed this round, it waits for the next."""
        state = self.state
        arrival = max((unit.arrival for unit in state.units.values()), default=0) + 1
        party_start, foes_start = self.rules.starts
        position = foes_start if side == "foes" else party_start
        unit = state.units[unit_id] = CombatantState(
            name=character.name, side=side, position=position, arrival=arrival, **options
        )
        self.load(unit_id, character, ruleset)
        if state.round:
            self._join_turn_order(unit_id)
            if state.turn and unit.rank < state.units[state.turn].rank:
                unit.last_turn = state.round
                self.change(unit_id, {"play": {"round": state.round + 1}})
            self.resume()

    def remove(self, unit_id: str) -> None:
        state = self.state
        del state.units[unit_id], self.members[unit_id]
        if state.declared and unit_id in (state.declared.actor, *state.declared.targets):
            state.declared = None
        if state.turn == unit_id:
            self._next_turn()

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

    def end_turn(self) -> None:
        state = self.state
        if state.declared:
            raise NotNow("An action is still waiting for a defence.")
        if state.turn:
            self._happen_unless_down(state.turn, "End of turn", self.rules.end_turn)
        self._next_turn()

    def resume(self) -> None:
        """Give the turn to the next combatant, if nobody could take it before and someone now can."""
        if self.state.round and self.state.turn is None and any(map(self._takes_turns, self.state.units)):
            self._next_turn()

    def finish(self) -> None:
        self.state.turn = self.state.declared = None
        for unit_id in self.state.units:
            self.happen(unit_id, "End of the battle", lambda scene: self.rules.playbook.pass_time(scene, "battle"))

    def change(self, unit_id: str, patch: Document) -> None:
        member = self.members[unit_id]
        if patch:
            character = self.game.parse(merge(member.fighter.character.document(), patch))
            member.fighter = self.evaluated(unit_id, character, member.ruleset)

    def apply(self, changes: Changes) -> None:
        for unit_id, patch in changes.patches.items():
            self.change(unit_id, patch)
            self.members[unit_id].money += changes.money[unit_id]

    def happen(self, unit_id: str, title: str, effect: Callable[[Scene], None]) -> None:
        """Apply an effect to a combatant, and log it if it said or rolled anything."""
        changes = happen(self[unit_id], title, effect, Dice(self.source))
        self.apply(changes)
        if changes.report.lines or changes.report.rolls:
            self._log_own_numbers(unit_id, changes.report)

    def _log_own_numbers(self, unit_id: str, report: Report) -> None:
        """Log a report about one combatant's own numbers, which players don't see if it is unrevealed."""
        self.log.append(LogEntry(unit_id, report, None if unit_id in self.unrevealed else report))

    def _join_turn_order(self, unit_id: str) -> None:
        self.change(unit_id, {"play": {"round": self.state.round}})
        self.state.units[unit_id].acts = dict(self.rules.turn_acts(self[unit_id]))
        self.roll_initiative(unit_id)

    def _happen_unless_down(self, unit_id: str, title: str, effect: Callable[[Scene], None]) -> None:
        if self.health(unit_id) > 0:
            self.happen(unit_id, title, effect)

    def _takes_turns(self, unit_id: str) -> bool:
        return self.health(unit_id) > 0 and not self.state.units[unit_id].hidden

    def _next_turn(self) -> None:
        """Pass the turn on.

        It skips a hidden combatant, whom the wait would give away, and whose GM acts at any time.
        """
        state = self.state
        state.turn = None
        while any(map(self._takes_turns, state.units)):
            unit_id = next((key for key in state.in_order() if state.units[key].last_turn < state.round), None)
            if unit_id is None:
                for each in state.in_order():
                    self._happen_unless_down(each, "End of the round", self.rules.end_round)
                state.round += 1
                continue
            unit = state.units[unit_id]
            unit.last_turn = state.round
            if self[unit_id].character.play.round < state.round:
                # It was down, while time went on.
                self.change(unit_id, {"play": {"round": state.round}})
            self._happen_unless_down(unit_id, "Start of turn", self.rules.begin_turn)
            unit.acts = dict(self.rules.turn_acts(self[unit_id]))
            if self._takes_turns(unit_id):
                state.turn = unit_id
                return
            self._happen_unless_down(unit_id, "End of turn", self.rules.end_turn)


# Release 0.1.0 offered games these names.
Member = LoadedCombatant


class Happening(LogEntry):
    def __new__(cls, unit: str, report: Report, targets: Sequence[str] = ()) -> Self:
        return super().__new__(cls, unit, report, report, targets)
