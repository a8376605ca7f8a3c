"""A battle in progress: who is in it, and whose turn it is. It makes no query, so its caller stores what changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, Self

from rules.battle.battle_rules import AnyBattleRules, AnyCombatant, BattleRules
from rules.battle.battlefield import Battlefield, Summons
from rules.battle.durations import count_down, is_timed_by
from rules.battle.sheets import Loadout, Sheets
from rules.battle.state import BattleState, BeatenFoe, CombatantState, Judgement, Side
from rules.character import Character, Edge
from rules.checkpoints import checkpoint
from rules.documents import Document, merge
from rules.fields import MAX_NAME, unused_key
from rules.game import AnyGame
from rules.play.actors import Combatant, Report, Scene
from rules.play.playbook import Changes, NotNow, happen
from rules.play.rolling import Dice, Source
from rules.ruleset import AnyRuleset
from rules.space.grid import Grid, grid_of, line_of
from rules.space.paths import nearest_free
from rules.space.squares import position_of
from rules.validation import parse

MOST_COMBATANTS = 60
MOST_JUDGEMENTS = 50
"""Past this many unanswered questions, the oldest lapses. It is still in the log."""
MOST_REACTIONS = 8
"""One reaction can set off another, as when a trap throws its victim onto the next, only this deep."""
ROLL_OFF = 1000


@dataclass
class LoadedCombatant:
    """This is a combatant with its ruleset, as a stat block is evaluated under rules of its own."""

    fighter: AnyCombatant
    ruleset: AnyRuleset
    money: int = 0
    """This is the money gained since it was loaded, or if negative, spent."""
    loadout: Loadout | None = None
    play: Document = field(default_factory=dict)
    """This is the character's `play`, as it is stored."""
    tactics: Any = None
    """The tactic keeps here what it has worked out, until the combatant changes."""


class Wound(NamedTuple):
    unit: str
    """It came of this combatant's action, or in their turn."""
    cause: str
    victim: str
    damage: int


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
    wounds: list[Wound] = field(default_factory=list)
    departed: dict[str, CombatantState] = field(default_factory=dict)
    """These were removed since the battle was loaded, and its log may still name them."""
    _reactions: int = 0

    @cached_property
    def sheets(self) -> Sheets:
        return Sheets(self.game, self.rules.sheet_state)

    def copy(self, source: Source) -> "Battle":
        """Make a battle that can be fought on without changing this one. The two share their evaluated sheets."""
        members = {key: replace(member) for key, member in self.members.items()}
        other = Battle(self.game, self.rules, source, self.state.model_copy(deep=True), members)
        other.sheets = self.sheets
        return other

    def battlefield(self) -> Battlefield:
        return Battlefield(self.state, self.__getitem__, self.rules.playbook.health, self.rules.length)

    @property
    def grid(self) -> Grid:
        return grid_of(self.state.board) if self.state.board else line_of(self.rules.length)

    @property
    def step_word(self) -> str:
        """Give the word for one position, such as "row"."""
        return "square" if self.state.board else self.rules.unit

    def starting_position(self, side: Side, near: int | None = None) -> int:
        """Find room for a newcomer: near a position, or else where its side starts."""
        board, (party, foes) = self.state.board, self.rules.starts
        if board is None:
            return near or (foes if side == "foes" else party)
        # Unless the board says where, the sides face each other across its middle, as far apart as on the line.
        gap = min(max(abs(foes - party), 3), board.width - 1)
        x = (board.width - 1 - gap) // 2 + (gap if side == "foes" else 0)
        wanted = near or position_of(*(getattr(board.starts, side) or (x, board.height // 2)))
        # A summons mustn't feel out where the hidden are.
        taken = {unit.position for unit in self.state.units.values() if not (unit.fled or (near and unit.hidden))}
        return nearest_free(self.grid, self.grid.clamped(wanted), taken)

    def __getitem__(self, unit_id: str) -> AnyCombatant:
        return self.members[unit_id].fighter

    def unit(self, unit_id: str) -> CombatantState:
        return self.state.units.get(unit_id) or self.departed[unit_id]

    def health(self, unit_id: str) -> int:
        return self[unit_id].sheet.pools[self.rules.playbook.health].current

    def standing(self, side: Side) -> list[str]:
        units = self.state.units
        return [key for key in self.state.in_order() if units[key].side == side and self.is_standing(key)]

    def teams_standing(self, *, in_sight: bool = False) -> dict[str, Side]:
        """Give the side of each team that still has someone in the fight."""
        units = ((key, unit) for key, unit in self.state.units.items() if not (in_sight and unit.hidden))
        return {unit.team_name: unit.side for key, unit in units if self.is_standing(key)}

    def is_standing(self, unit_id: str) -> bool:
        return self.health(unit_id) > 0 and not self.state.units[unit_id].fled

    def load(self, unit_id: str, character: Character, ruleset: AnyRuleset) -> None:
        loadout, play = self.sheets.loadout(character, ruleset), character.play.document()
        fighter = self.sheets.combatant(
            loadout, unit_id, character.name, character.play, play, unrevealed=unit_id in self.unrevealed
        )
        self.members[unit_id] = LoadedCombatant(fighter, ruleset, loadout=loadout, play=play)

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

    def require_nothing_waiting(self) -> None:
        if self.state.declared:
            waits_for = "the GM" if any(each.before_roll for each in self.state.judgements) else "a defence"
            raise NotNow(f"An action is still waiting for {waits_for}.")

    def ask_gm(self, judgement: Judgement) -> None:
        state = self.state
        state.judgements_asked += 1
        asked = judgement.model_copy(update={"number": state.judgements_asked})
        state.judgements = [*state.judgements, asked][-MOST_JUDGEMENTS:]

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

    def finish(self) -> None:
        state = self.state
        state.turn, state.declared, state.hazards, state.judgements = None, None, {}, []
        for unit_id in list(state.units):
            self.happen(unit_id, "End of the battle", lambda scene: self.rules.playbook.pass_time(scene, "battle"))

    def change(self, unit_id: str, patch: Document) -> None:
        if not patch:
            return
        member = self.members[unit_id]
        character = member.fighter.character
        loadout = member.loadout or self.sheets.loadout(character, member.ruleset)
        if others := {key: value for key, value in patch.items() if key not in ("name", "play")}:
            loadout = self.sheets.patched(loadout, others)
        play = loadout.playing(merge(member.play or character.play.document(), patch.get("play", {})) or {})
        member.loadout, member.play, member.tactics = loadout, play.document(), None
        member.fighter = self.sheets.combatant(
            loadout,
            unit_id,
            patch.get("name", character.name),
            play,
            member.play,
            unrevealed=unit_id in self.unrevealed,
        )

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
        for unit_id in fallen if _is_used(self.rules.fell) else ():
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
        for unit_id, start in moves.items() if _is_used(self.rules.moved) else ():
            self._react(unit_id, "After moving", self.rules.moved, start)
        for collision in battlefield.collisions:
            self._react(collision.unit, "Forced back", self.rules.collided, collision)
        for unit_id in fled if _is_used(self.rules.fell) else ():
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
                for each in state.in_order() if _is_used(self.rules.end_round) else ():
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


def _is_used(hook: Callable[..., None]) -> bool:
    """Tell whether a game has its own version of a hook. Calling the empty one would still cost a forecast time."""
    return getattr(hook, "__func__", None) is not getattr(BattleRules, hook.__name__, hook)


# Release 0.1.0 offered games these names.
Member = LoadedCombatant


class Happening(LogEntry):
    def __new__(cls, unit: str, report: Report, targets: Sequence[str] = ()) -> Self:
        return super().__new__(cls, unit, report, report, targets)
