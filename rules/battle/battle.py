"""A battle in progress: who comes and goes, and what each action sets off.

It makes no query, so its caller stores what changed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from rules.battle.battle_rules import is_used
from rules.battle.battlefield import Battlefield, Summons
from rules.battle.lineup import LoadedCombatant
from rules.battle.log import LogEntry, Wound
from rules.battle.state import BeatenFoe, CombatantState, Judgement, Side
from rules.battle.turn_order import TurnOrder
from rules.character import Character
from rules.fields import MAX_NAME, unused_key
from rules.play.actors import Report, Scene
from rules.play.playbook import Changes, NotNow, happen
from rules.play.rolling import Dice, Source
from rules.ruleset import AnyRuleset
from rules.validation import parse

__all__ = ["MOST_COMBATANTS", "Battle", "Happening", "LoadedCombatant", "LogEntry", "Member", "Wound"]

MOST_COMBATANTS = 60
MOST_JUDGEMENTS = 50
"""Past this many unanswered questions, the oldest lapses. It is still in the log."""
MOST_REACTIONS = 8
"""One reaction can set off another, as when a trap throws its victim onto the next, only this deep."""


@dataclass
class Battle(TurnOrder):
    wounds: list[Wound] = field(default_factory=list)
    departed: dict[str, CombatantState] = field(default_factory=dict)
    """These were removed since the battle was loaded, and its log may still name them."""
    _reactions: int = 0

    def copy(self, source: Source) -> "Battle":
        """Make a battle that can be fought on without changing this one. The two share their evaluated sheets."""
        members = {key: replace(member) for key, member in self.members.items()}
        other = Battle(self.game, self.rules, source, self.state.model_copy(deep=True), members)
        other.sheets = self.sheets
        return other

    def unit(self, unit_id: str) -> CombatantState:
        return self.state.units.get(unit_id) or self.departed[unit_id]

    def add(self, unit_id: str, side: Side, character: Character, ruleset: AnyRuleset, **options: Any) -> None:
        """Add a combatant. If its place in the order has passed this round, it waits for the next."""
        state = self.state
        arrival = max((unit.arrival for unit in state.units.values()), default=0) + 1
        if "position" not in options:
            options["position"] = self.starting_position(side)
        unit = state.units[unit_id] = CombatantState(name=character.name, side=side, arrival=arrival, **options)
        self.load(unit_id, character, ruleset)
        if state.round:
            self._join_turn_order(unit_id)
            if state.turn and unit.rank < state.units[state.turn].rank:
                unit.last_turn = state.round
                self.change(unit_id, {"play": {"round": state.round + 1}})
            self.resume()

    def remove(self, unit_id: str) -> None:
        state = self.state
        leaving = [unit_id]
        for key in leaving:
            leaving += [other for other, unit in state.units.items() if unit.summoner == key]
            self.departed[key] = state.units.pop(key)
            del self.members[key]
            state.summoned.pop(key, None)
        if state.declared and {state.declared.actor, *state.declared.targets} & {*leaving}:
            self.drop_declared()
        state.hazards = {key: hazard for key, hazard in state.hazards.items() if hazard.owner not in leaving}
        state.judgements = [each for each in state.judgements if not {each.actor, each.target} & {*leaving}]
        if state.turn in leaving:
            self._next_turn()

    def drop_declared(self) -> None:
        self.state.declared = None
        self.state.judgements = [each for each in self.state.judgements if not each.before_roll]

    def ask_gm(self, judgement: Judgement) -> None:
        state = self.state
        state.judgements_asked += 1
        asked = judgement.model_copy(update={"number": state.judgements_asked})
        state.judgements = [*state.judgements, asked][-MOST_JUDGEMENTS:]

    def finish(self) -> None:
        state = self.state
        state.turn, state.declared, state.hazards, state.judgements = None, None, {}, []
        for unit_id in list(state.units):
            self.happen(unit_id, "End of the battle", lambda scene: self.rules.playbook.pass_time(scene, "battle"))

    def apply(self, changes: Changes, entry: LogEntry | None = None) -> None:
        """Apply an action's changes, log its entry, and then let the rules react to who has moved or fallen."""
        fallen = []
        for unit_id, patch in changes.patches.items():
            if patch:
                before = self.health(unit_id)
                self.change(unit_id, patch)
                if (after := self.health(unit_id)) < before:
                    self.wounds.append(
                        Wound(next(iter(changes.patches)), changes.report.title, unit_id, before - after)
                    )
                    fallen += [unit_id] if after <= 0 else []
            self.members[unit_id].money += changes.money[unit_id]
        if entry:
            self.log.append(entry)
        if changes.battlefield:
            self._apply_battlefield(changes.battlefield)
        for unit_id in fallen if is_used(self.rules.fell) else ():
            self._react(unit_id, "Down", self.rules.fell)

    def happen(self, unit_id: str, title: str, effect: Callable[[Scene], None], target: str | None = None) -> None:
        """Apply an effect to a combatant, if it is still there, and log it if it said or rolled anything."""
        if unit_id not in self.members:
            return
        battlefield = self.battlefield()

        def aimed(scene: Scene) -> None:
            scene.target = battlefield.actor(target) if target else None
            effect(scene)

        changes = happen(self[unit_id], title, aimed, Dice(self.source), battlefield)
        report, entry = changes.report, None
        if report.lines or report.rolls:
            own_secret = unit_id in self.unrevealed and len(changes.patches) == 1
            entry = LogEntry(unit_id, report, None if own_secret else changes.public_report, [target] if target else ())
        self.apply(changes, entry)

    def _apply_battlefield(self, battlefield: Battlefield) -> None:
        state, fled = self.state, []
        moves: dict[str, int] = {}
        state.hazards = battlefield.hazards
        for unit_id, changed in battlefield.changed_units.items():
            unit = state.units[unit_id]
            moves |= {unit_id: unit.position} if changed.position != unit.position else {}
            fled += [unit_id] if changed.fled and not unit.fled else []
            vars(unit).update(vars(changed))
        for judgement in battlefield.judgements:
            self.ask_gm(judgement)
        for summons in battlefield.summoned:
            self._summon(summons)
        for unit_id, start in moves.items() if is_used(self.rules.moved) else ():
            self._react(unit_id, "After moving", self.rules.moved, start)
        for collision in battlefield.collisions:
            self._react(collision.unit, "Forced back", self.rules.collided, collision)
        for unit_id in fled if is_used(self.rules.fell) else ():
            self._react(unit_id, "Fled", self.rules.fell)
        for unit_id in battlefield.dismissed:
            if unit_id in state.summoned:
                self.remove(unit_id)

    def _react(self, unit_id: str, title: str, hook: Callable[..., None], *arguments: object) -> None:
        if self._reactions < MOST_REACTIONS:
            self._reactions += 1
            try:
                self.happen(unit_id, title, lambda scene: hook(scene, *arguments))
            finally:
                self._reactions -= 1

    def _summon(self, summons: Summons) -> None:
        state, ruleset = self.state, self.rules.playbook.rules
        if len(state.units) >= MOST_COMBATANTS:
            raise NotNow(f"An encounter holds {MOST_COMBATANTS} combatants at most.")
        block, summoner = parse(self.game.stat_blocks[summons.kind], summons.block), state.units[summons.summoner]
        character = self.game.parse(block.character(ruleset) | {"name": summons.name[:MAX_NAME]})
        unit_id = unused_key(f"summoned-{state.round}-{summoner.arrival}", state.units)
        state.summoned[unit_id] = BeatenFoe(kind=summons.kind, block=block.document(), character=character.document())
        if summons.summoner in self.unrevealed:
            self.unrevealed.add(unit_id)
        options: dict[str, Any] = {
            "auto_defend": summoner.auto_defend,
            "summoner": summons.summoner,
            "team": summoner.team,
        }
        options["position"] = self.starting_position(summoner.side, summoner.position)
        self.add(unit_id, summoner.side, character, block.own_rules(ruleset), **options)


# Release 0.1.0 offered games these names.
Member = LoadedCombatant


class Happening(LogEntry):
    def __new__(cls, unit: str, report: Report, targets: Sequence[str] = ()) -> Self:
        return super().__new__(cls, unit, report, report, targets)
