"""Reads an archive and gives it ids of its own, or says what is wrong with it."""

import re
from collections.abc import Iterator
from uuid import UUID, uuid4

from pydantic_core import from_json

from campaigns.archive.records import ARCHIVE_VERSION, Archive, EncounterRecord
from campaigns.bestiary import BUILD
from campaigns.encounters.building import MAX_COMBATANTS
from rules.documents import Document
from rules.fields import MAX_NUMBER, Model
from rules.game import AnyGame
from rules.homebrew import brewed
from rules.registry import games
from rules.validation import Malformed, parse

UUID_TEXT = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
REFERENCES = {
    "character_id": "characters",
    "npc_id": "npcs",
    "clan_id": "clans",
    "mission_id": "missions",
    "award_id": "awards",
}


def read_archive(given: Document) -> Archive:
    version = given.get("format_version")
    if given.get("format") != "questhall-campaign":
        raise Malformed({"format": "This isn't a campaign's archive. A character is imported under Characters."})
    if isinstance(version, int) and version > ARCHIVE_VERSION:
        raise Malformed({"format_version": "This archive comes from a newer Questhall. Upgrade this one to import it."})
    archive = parse(Archive, given)
    if archive.campaign.system not in games():
        raise Malformed({"campaign.system": f"This server has no game “{archive.campaign.system}”."})
    for path, message in _faults(archive, games()[archive.campaign.system]):
        raise Malformed({path: message})
    text = archive.model_dump_json()
    if re.search(r"(?<!\\)(?:\\\\)*\\u0000", text):
        raise Malformed({"": "Text can't contain the NUL character."})
    # Ids stand in plans, shares and links too. New ones let an archive be imported beside its original.
    new_ids = {str(record.id): str(uuid4()) for _, record in _records(archive) if hasattr(record, "id")}
    return parse(Archive, from_json(UUID_TEXT.sub(lambda found: new_ids.get(found[0], found[0]), text)))


def _records(archive: Archive) -> Iterator[tuple[str, Model]]:
    for section, records in archive:
        if isinstance(records, list):
            yield from ((f"{section}.{place}", record) for place, record in enumerate(records))


def _faults(archive: Archive, game: AnyGame) -> Iterator[tuple[str, str]]:
    homebrew = archive.campaign.homebrew
    yield from (
        (f"campaign.homebrew.{kind}", "There is no such kind.") for kind in homebrew.keys() - game.recipes.keys()
    )
    list(brewed(game.recipes, homebrew))
    game.ruleset(archive.campaign.house_rules, homebrew)
    yield from _dangling(archive)
    builds = {each.id for each in archive.characters if each.is_npc}
    for place, npc in enumerate(archive.npcs):
        if npc.kind in game.stat_blocks and npc.character_id is None:
            parse(game.stat_blocks[npc.kind], npc.block, ("npcs", str(place), "block"))
        elif npc.kind == BUILD and npc.character_id in builds and not npc.block:
            builds.remove(npc.character_id)
        else:
            yield f"npcs.{place}", "An NPC has either a stat block or a build of its own."
    for place, encounter in enumerate(archive.encounters):
        if not _holds_together(encounter, game, ("encounters", str(place))):
            yield f"encounters.{place}", "Its turn, action or NPCs name a combatant that it doesn't have."
    numbers = [mission.plan.number for mission in archive.missions]
    if None in numbers or len(set(numbers)) < len(numbers):
        yield "missions", "Each mission needs a number of its own."
    places = [(each.mission_id, each.character_id) for each in archive.signups if each.character_id]
    if len(set(places)) < len(places):
        yield "signups", "A character signs up for a mission once."
    if (
        sum(each.ended_at is None for each in archive.sessions) > 1
        or sum(each.status == "running" for each in archive.encounters) > 1
    ):
        yield "", "Only one game session and one encounter can be running."


def _dangling(archive: Archive) -> Iterator[tuple[str, str]]:
    """An id that the archive doesn't define could name another campaign's row."""
    defined: dict[UUID, str] = {}
    for path, record in _records(archive):
        if (record_id := getattr(record, "id", None)) and defined.setdefault(record_id, path) != path:
            yield f"{path}.id", "Another entry has this id."
    references = [
        (f"{path}.{name}", getattr(record, name, None), section)
        for path, record in _records(archive)
        for name, section in REFERENCES.items()
    ]
    references += [
        (f"missions.{place}.plan.rival", each.plan.rival, "clans") for place, each in enumerate(archive.missions)
    ]
    for path, target, section in references:
        if target and not defined.get(target, "").startswith(f"{section}."):
            yield path, f"The archive's {section} have no such id."


def _holds_together(encounter: EncounterRecord, game: AnyGame, path: tuple[str, ...]) -> bool:
    state, declared = encounter.state, encounter.state.declared
    for key, copy in encounter.npcs.items():
        game.parse(copy.character)
        parse(game.stat_blocks.get(copy.kind, Model), copy.block, (*path, "npcs", key, "block"))
    named = {*encounter.npcs, *([state.turn] if state.turn else [])}
    named |= {declared.actor, *declared.targets, *declared.waiting} if declared else set()
    heroes = state.units.keys() - encounter.npcs.keys()
    in_range = len(state.units) <= MAX_COMBATANTS and 0 <= state.round <= MAX_NUMBER
    in_range = in_range and all(
        0 <= unit.last_turn <= state.round and unit.name.strip() for unit in state.units.values()
    )
    return bool(in_range and named <= state.units.keys() and all(map(UUID_TEXT.fullmatch, heroes)))
