"""Checks that an archive's records fit their game and each other, or says what is wrong."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from uuid import UUID

from campaigns.archive import records
from campaigns.archive.reading import UUID_TEXT
from campaigns.archive.world_maps import check_pin
from campaigns.bestiary.operations import BUILD
from campaigns.missions.operations import check_maps_size
from rules.battle.battle import MOST_COMBATANTS
from rules.battle.state import BattleState
from rules.documents import Document, Path, dotted
from rules.fields import MAX_ENTRIES, MAX_NUMBER, Model
from rules.game import AnyGame
from rules.homebrew import brewed
from rules.registry import games
from rules.space.board import MOST_SQUARES, Board
from rules.validation import Malformed, parse
from sheets.characters.storing import check_size

REFERENCES = {
    "character_id": "characters",
    "npc_id": "npcs",
    "clan_id": "clans",
    "mission_id": "missions",
    "award_id": "awards",
    "encounter_id": "encounters",
    "thread_id": "threads",
    "parent_id": "pages",
    "page_id": "pages",
    "world_map_id": "world_maps",
    "other_map_id": "world_maps",
}
LARGEST_BOARD = Board(width=MOST_SQUARES, height=MOST_SQUARES)


@contextmanager
def inside(*path: str) -> Iterator[None]:
    """Name the fields of any `Malformed` from the archive's root."""
    try:
        yield
    except Malformed as malformed:
        errors = {dotted(filter(None, (*path, field))): words for field, words in malformed.errors.items()}
        raise Malformed(errors) from None


def checked_game(campaign: records.CampaignRecord) -> AnyGame:
    if campaign.system not in games():
        raise Malformed({"campaign.system": f"This server has no game “{campaign.system}”."})
    game = games()[campaign.system]
    if unknown := campaign.homebrew.keys() - game.recipes.keys():
        raise Malformed({f"campaign.homebrew.{min(unknown)}": "There is no such kind."})
    if sum(map(len, campaign.homebrew.values())) > MAX_ENTRIES:
        raise Malformed({"campaign.homebrew": f"Must have at most {MAX_ENTRIES} entries."})
    list(brewed(game.recipes, campaign.homebrew))
    game.ruleset(campaign.house_rules, campaign.homebrew)
    return game


class Checker:
    """Checks an archive's records one at a time. It must be given the characters first."""

    def __init__(self, game: AnyGame, section_of: Mapping[UUID, str]) -> None:
        self.game, self.section_of = game, section_of
        self.taken: set[Hashable] = set()
        self.free_builds: set[UUID] = set()
        self.party = 0

    def check(self, record: Model, path: Path, *, binned: bool = False) -> None:
        for name, section in REFERENCES.items():
            self._check_reference(vars(record).get(name), section, (*path, name))
        match record:
            case records.CharacterRecord():
                self._check_character(record, path)
            case records.NpcRecord():
                self._check_npc(record, path, binned=binned)
            case records.MissionRecord(plan=plan):
                self._check_reference(plan.rival, "clans", (*path, "plan", "rival"))
                if plan.number is None or not (binned or self._take(("mission", plan.number))):
                    raise Malformed({"missions": "Each mission needs a number of its own."})
                with inside(*path, "plan"):
                    check_maps_size(plan)
            case records.SignupRecord(character_id=UUID()) if not self._take((record.mission_id, record.character_id)):
                raise Malformed({"signups": "A character signs up for a mission once."})
            case records.SessionRecord(ended_at=None):
                self._claim("session", map(str, record.attendance), "A character can be at one running game session.")
            case records.ClanRecord():
                with inside(*path, "stash"):
                    self._check_build({"gear": record.stash})
            case records.ClanInvitationRecord() if not self._take((record.clan_id, record.character_id)):
                raise Malformed({"clan_invitations": "A clan invites a character once."})
            case records.ThreadRecord(links=links) if len(links) > 1 or not self._take(("thread", *links)):
                raise Malformed({dotted(path): "A thread has one subject, and a subject one thread."})
            case records.EncounterRecord():
                self._check_encounter(record, path, binned=binned)
            case records.PinRecord():
                check_pin(record, path)
            case records.BinRecord():
                self._check_bin_item(record, path)

    def _take(self, key: Hashable) -> bool:
        """Say whether this is the first record to claim something that only one can have."""
        free = key not in self.taken
        self.taken.add(key)
        return free

    def _claim(self, running: str, characters: Iterable[str], refusal: str) -> None:
        """Note a running game session or encounter, whose characters can be in no other."""
        self.taken.add(running)
        if not all(self._take((running, key)) for key in characters):
            raise Malformed({"": refusal})

    def _check_reference(self, target: UUID | None, section: str, path: Path) -> None:
        """Refuse an id that the archive doesn't define, as it could name another campaign's row."""
        if target and self.section_of.get(target) != section:
            raise Malformed({dotted(path): f"The archive's {section} have no such id."})

    def _check_character(self, character: records.CharacterRecord, path: Path) -> None:
        if max(character.approved_version or 0, character.sent_back_version or 0) > character.version:
            raise Malformed({dotted((*path, "version")): "It was reviewed at a later version than this."})
        if character.is_npc:
            self.free_builds.add(character.id)
        else:
            self.party += 1
        if self.party > MAX_ENTRIES:
            raise Malformed({"characters": f"A campaign can have {MAX_ENTRIES} characters at most."})

    def _check_npc(self, npc: records.NpcRecord, path: Path, *, binned: bool) -> None:
        if npc.kind in self.game.stat_blocks and npc.character_id is None:
            block = parse(self.game.stat_blocks[npc.kind], npc.block, (*path, "block"))
            with inside(*path):
                check_size(block.document(), "A stat block")
        elif npc.kind != BUILD or npc.block or npc.character_id not in ([None] if binned else self.free_builds):
            raise Malformed({dotted(path): "An NPC has either a stat block or a build of its own."})
        elif npc.character_id:
            self.free_builds.remove(npc.character_id)

    def _check_encounter(self, encounter: records.EncounterRecord, path: Path, *, binned: bool) -> None:
        state, declared = encounter.state, encounter.state.declared
        if encounter.status == "running":
            if binned:
                raise Malformed({"": "An encounter in the bin can't be running."})
            party = state.units.keys() - encounter.npcs.keys() - state.summoned.keys()
            self._claim("encounter", party, "A character can be in one running encounter.")
        named = {*encounter.npcs, *([state.turn] if state.turn else [])}
        named |= {declared.actor, *declared.targets, *declared.waiting} if declared else set()
        named |= {*state.summoned, *(hazard.owner for hazard in state.hazards.values())}
        named |= {key for each in state.judgements for key in (each.actor, each.target) if key}
        heroes = state.units.keys() - encounter.npcs.keys() - state.summoned.keys()
        summoners = {key: unit.summoner for key, unit in state.units.items() if unit.summoner}
        if not (
            len(state.units) <= MOST_COMBATANTS
            and 0 <= state.round <= MAX_NUMBER
            and all(0 <= unit.last_turn <= MAX_NUMBER and unit.name.strip() for unit in state.units.values())
            and named <= state.units.keys()
            and summoners.keys() == state.summoned.keys()
            and all(
                summoner in state.units and state.units[summoner].arrival < state.units[key].arrival
                for key, summoner in summoners.items()
            )
            and (declared or not any(each.before_roll for each in state.judgements))
            and all(UUID_TEXT.fullmatch(hero.encode()) for hero in heroes)
        ):
            raise Malformed({dotted(path): "Its turn, action or NPCs name a combatant that it doesn't have."})
        with inside(*path, "state"):
            _check_positions(state)
        for key, copy in (*encounter.npcs.items(), *state.beaten.items(), *state.summoned.items()):
            with inside(*path, "npcs", key):
                self._check_build(copy.character)
                parse(self.game.stat_blocks.get(copy.kind, Model), copy.block, ("block",))

    def _check_build(self, build: Document) -> None:
        check_size(self.game.parse(build).document())

    def _check_bin_item(self, item: records.BinRecord, path: Path) -> None:
        contents = item.contents
        if not self._can_come_back(item):
            raise Malformed({dotted(path): "It lacks what it would take to bring it back."})
        with inside(*path, "contents"):
            self._check_build(contents.build or {})
            if recipe := self.game.recipes.get(contents.kind or ""):
                parse(recipe, contents.entry, ("entry",))

    def _can_come_back(self, item: records.BinRecord) -> bool:
        contents = item.contents
        if item.type == "homebrew":
            return bool(contents.kind in self.game.recipes and contents.key and contents.entry)
        if item.type not in records.BINNABLE:
            return bool(contents.path and contents.entry and item.holder in self.section_of)
        if item.part is None or contents.links is None:
            return False
        linked = (key for keys in contents.links.values() for key in keys)
        is_build = item.part.get("kind") == BUILD
        return all(key in self.section_of for key in linked) and is_build == (contents.build is not None)


def _check_positions(state: BattleState) -> None:
    placed = {f"units.{key}": unit.position for key, unit in state.units.items()}
    placed |= {f"hazards.{key}": hazard.position for key, hazard in state.hazards.items()}
    for name, position in placed.items():
        if (board := state.board) and not board.has(position):
            raise Malformed({f"{name}.position": f"It is off the board, which is {board.width} × {board.height}."})
    for key, unit in state.units.items():
        # The board may have shrunk since the walk.
        if unit.trail and (len(unit.trail) > MOST_SQUARES**2 or not all(map(LARGEST_BOARD.has, unit.trail))):
            raise Malformed({f"units.{key}.trail": "No board has such a walk."})
