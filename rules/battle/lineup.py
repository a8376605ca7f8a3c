"""Who is in a battle: each combatant's sheet as it now is, and where they stand."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rules.battle.battle_rules import AnyBattleRules, AnyCombatant
from rules.battle.battlefield import Battlefield
from rules.battle.sheets import Loadout, Sheets
from rules.battle.state import BattleState, Side
from rules.character import Character
from rules.checkpoints import checkpoint
from rules.documents import Document, merge
from rules.game import AnyGame
from rules.play.actors import Combatant
from rules.play.rolling import Source
from rules.ruleset import AnyRuleset
from rules.space.grid import Grid, grid_of, line_of
from rules.space.paths import nearest_free
from rules.space.squares import position_of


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


@dataclass
class Lineup:
    game: AnyGame
    rules: AnyBattleRules
    source: Source
    state: BattleState = field(default_factory=BattleState)
    members: dict[str, LoadedCombatant] = field(default_factory=dict)
    unrevealed: set[str] = field(default_factory=set, kw_only=True)
    """Players may not know these combatants' numbers. Fill this in before they are loaded."""

    @cached_property
    def sheets(self) -> Sheets:
        return Sheets(self.game, self.rules.sheet_state)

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
