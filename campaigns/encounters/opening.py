"""An encounter as a `Battle`, with what its reader may see and do."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import connection

from campaigns.access import Access
from campaigns.encounters.caching import KeptSheets, board_from, character_from
from campaigns.expeditions import gm_ids
from campaigns.models import Encounter, Npc
from questhall.databases.compiled_queries import ID, IDS, CompiledQuery
from questhall.http.errors import Conflict, Forbidden, NotFound
from questhall.http.memory_cache import digest
from rules.battle.battle import Battle
from rules.battle.battle_rules import AnyBattleRules
from rules.battle.state import BattleState, BeatenFoe, Side
from rules.character import Character
from rules.play.playbook import NotNow
from rules.ruleset import AnyRuleset
from rules.stat_blocks import Temperament
from rules.validation import parse
from sheets.characters.kept_homebrew import shared_ruleset
from sheets.characters.loading import OpenCharacter
from sheets.characters.storing import check_size
from sheets.characters.tables import lock_all, open_rows, party_at
from sheets.roles import Role

MAX_ENCOUNTER_KB = 2048
_HEROES = CompiledQuery(lambda: party_at(ID).filter(pk__in=IDS))
_BESTIARY = CompiledQuery(
    lambda: Npc.objects.filter(campaign=ID).values_list("pk", "name", "character__name", "revealed")
)


class NpcCopy(BeatenFoe):
    """An encounter's own copy of an NPC, so that the bestiary can change meanwhile."""

    npc: UUID


class BestiaryEntry(NamedTuple):
    name: str
    revealed: bool


@dataclass
class OpenEncounter:
    """An encounter as one user has it open. A character's combatant has the character's id."""

    access: Access
    row: Encounter
    battle: Battle
    npcs: dict[str, NpcCopy]
    heroes: dict[str, OpenCharacter]
    bestiary: dict[UUID, BestiaryEntry]
    summary: str = ""

    @classmethod
    def of(cls, access: Access, row: Encounter, *, lock: bool = False) -> "OpenEncounter":
        game, state = access.game, BattleState.model_validate(row.state | {"board": None})
        state.board = board_from(board) if (board := row.state.get("board")) else None
        npcs = {key: NpcCopy.model_validate(copy) for key, copy in row.npcs.items()}
        opened = _open_heroes(access, state.units.keys() - npcs.keys() - state.summoned.keys(), lock=lock)
        heroes = {str(each.row.pk): each for each in opened}
        battle = Battle(game, _battle_rules(access, opened), settings.ROLL_DIE, state)
        entries = _BESTIARY.all(id=access.campaign.pk)
        bestiary = {npc: BestiaryEntry(built or name, revealed) for npc, name, built, revealed in entries}
        encounter = cls(access, row, battle, npcs, heroes, bestiary)
        encounter._load_combatants()
        return encounter

    def _load_combatants(self) -> None:
        access, battle, state = self.access, self.battle, self.battle.state
        battle.unrevealed = {key for key in (*self.npcs, *state.summoned) if not self.is_public(key)}
        battle.sheets = sheets = KeptSheets(battle.game, battle.rules.sheet_state)
        table_rules = digest(access.campaign.house_rules, access.campaign.homebrew)
        by_block: dict[str, AnyRuleset] = {}
        for key, unit in state.units.items():
            if likeness := self.npcs.get(key) or state.summoned.get(key):
                if (block := digest(likeness.kind, likeness.block)) not in by_block:
                    by_block[block] = sheets.know(self.rules_of(likeness), table_rules, block)
                battle.load(key, character_from(access.game, likeness.character), by_block[block])
            elif hero := self.heroes.get(key):
                unit.name = hero.row.name
                battle.load(key, hero.seen, sheets.know(hero.ruleset, table_rules, hero.kept_homebrew))
            else:
                # It has left the campaign, and stays in the order as one of the fallen.
                fallen = access.game.parse({"name": unit.name, "play": {access.playbook.health: 0}})
                battle.load(key, fallen, access.ruleset)

    def rules_of(self, likeness: BeatenFoe) -> AnyRuleset:
        model, ruleset = self.access.game.stat_blocks.get(likeness.kind), self.access.ruleset
        own: AnyRuleset = parse(model, likeness.block).own_rules(ruleset) if model else ruleset
        return own

    def temperament(self, likeness: BeatenFoe) -> Temperament | None:
        model = self.access.game.stat_blocks.get(likeness.kind)
        return parse(model, likeness.block).temperament if model else None

    def add_npc(self, key: str, copy: NpcCopy, character: Character, side: Side, *, hidden: bool) -> None:
        self.npcs[key] = copy
        if not self.is_public(key):
            self.battle.unrevealed.add(key)
        options = {"auto_defend": True, "hidden": hidden, "temperament": self.temperament(copy)}
        self.battle.add(key, side, character, self.rules_of(copy), **options)

    def add_heroes(self, heroes: Sequence[OpenCharacter], side: Side) -> None:
        self.heroes |= {str(hero.row.pk): hero for hero in heroes}
        self.battle.rules = _battle_rules(self.access, self.heroes.values())
        for hero in heroes:
            self.battle.state.beaten.pop(str(hero.row.pk), None)
            self.battle.add(str(hero.row.pk), side, hero.seen, hero.ruleset)

    def reload_heroes(self) -> None:
        """Load the party's sheets again, after something outside the battle has changed them."""
        for hero in lock_all(self.access.user, party_at(self.access.campaign.pk).filter(pk__in=self.heroes)):
            self.heroes[str(hero.row.pk)] = hero
            self.battle.load(str(hero.row.pk), hero.seen, hero.ruleset)

    def check_weight(self, more: Sequence[Character] = ()) -> None:
        """Refuse an encounter whose sheets are too large together, as a request may evaluate them all."""
        characters = [*(member.fighter.character for member in self.battle.members.values()), *more]
        sheets = {"all": [each.document() for each in characters], "beaten": self.battle.state.beaten}
        check_size(sheets, "An encounter's combatants", MAX_ENCOUNTER_KB)

    def name(self, unit: str) -> str:
        return self.battle.unit(unit).name

    def sees(self, unit: str) -> bool:
        units = self.battle.state.units
        return unit in units and (self.access.is_gm or not units[unit].hidden)

    def sees_square(self, position: int) -> bool:
        board = self.battle.state.board
        return board is None or self.access.is_gm or board.is_revealed(position)

    def is_public(self, unit: str) -> bool:
        """Say whether players may know this combatant's numbers."""
        if summoner := self._summoner(unit):
            return self.is_public(summoner)
        if unit not in self.npcs:
            return True
        entry = self.bestiary.get(self.npcs[unit].npc)
        return entry is not None and entry.revealed

    def knows(self, unit: str) -> bool:
        return self.access.is_gm or self.is_public(unit)

    def player_of(self, unit: str) -> UUID | None:
        """Find the user who plays a combatant. None means that the GMs do."""
        hero = self.heroes.get(self.battle.state.master_of(unit))
        return hero.row.owner_id if hero else None

    def owns(self, unit: str) -> bool:
        return self.player_of(unit) == self.access.user.pk

    @cached_property
    def gms(self) -> list[UUID]:
        return gm_ids(self.row.campaign_id)

    def plays(self, unit: str) -> bool:
        return self.access.is_gm or self.owns(unit)

    def find(self, unit: str) -> str:
        if not self.sees(unit):
            raise NotFound("There is no such combatant.")
        return unit

    def require_control(self, unit: str) -> None:
        if not self.plays(self.find(unit)):
            raise Forbidden(f"Only its player or a GM plays {self.name(unit)}.")

    def require_turn(self, unit: str) -> None:
        """Refuse a player whose turn it isn't. A GM can act for anyone at any time."""
        self.require_control(unit)
        self.require_running()
        if self.battle.state.turn != unit and not self.access.is_gm:
            raise Conflict(f"It isn't {self.name(unit)}'s turn.")

    def require_running(self) -> None:
        if self.row.status != Encounter.Status.RUNNING:
            raise Conflict("The encounter hasn't started." if self.row.is_secret else "The encounter has ended.")

    def require_nothing_waiting(self) -> None:
        try:
            self.battle.require_nothing_waiting()
        except NotNow as reason:
            raise Conflict(str(reason)) from None

    def _summoner(self, unit: str) -> str | None:
        units = self.battle.state.units
        return units[unit].summoner if unit in units else None


def _open_heroes(access: Access, ids: Collection[str], *, lock: bool) -> list[OpenCharacter]:
    """A step may change any of them, so whoever takes it opens them as a GM would."""
    if lock and connection.features.has_select_for_update:
        list(party_at(access.campaign.pk).filter(pk__in=ids).order_by("pk").select_for_update().values_list("pk"))
    rows = _HEROES.all(id=access.campaign.pk, ids=ids)
    for row in rows:
        row.table = access.campaign
    return open_rows(access.user, Role.GM if lock else access.role, rows)


def _battle_rules(access: Access, heroes: Iterable[OpenCharacter]) -> AnyBattleRules:
    return access.game.battle_rules(access.game.playbook(shared_ruleset(access.campaign, heroes)))
