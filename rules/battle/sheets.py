"""The sheets that a battle has worked out. Most steps change only pools, and so need no new evaluation."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from rules.character import Character, Play
from rules.checkpoints import checkpoint
from rules.documents import Document, merge, split, value_at
from rules.game import AnyGame
from rules.play.actors import Combatant
from rules.ruleset import AnyRuleset
from rules.sheet import Pool, Sheet
from rules.validation import parse

MOST_KEPT = 3_000_000
"""All is forgotten once the characters behind the kept sheets come to this many bytes, which bounds memory."""


@dataclass(eq=False)
class Loadout:
    """One build with its gear and ruleset. Copies of an NPC share one."""

    character: Character
    ruleset: AnyRuleset
    stored: bytes
    """This is the build and the gear, as JSON."""
    evaluated: dict[bytes, tuple[Sheet, dict[Any, Any]]] = field(default_factory=dict)
    """Each is a sheet with its combatants' `memo`. The key is the part of `play` that the sheet depends on."""
    patched: dict[bytes, "Loadout"] = field(default_factory=dict)
    """The key is a patch to the build or the gear, such as for a potion that is drunk."""
    tactics: dict[bytes, Any] = field(default_factory=dict)

    def playing(self, play: Document) -> Play:
        return parse(type(self.character.play), play, ("play",))


class Sheets:
    def __init__(self, game: AnyGame, sheet_state: Callable[[Document], Document]) -> None:
        self.game, self.sheet_state = game, sheet_state
        self._loadouts: dict[bytes, list[Loadout]] = {}
        self._kept = 0

    def loadout(self, character: Character, ruleset: AnyRuleset) -> Loadout:
        key = to_json([character.build, character.gear])
        alike = self._loadouts.setdefault(key, [])
        found = next((each for each in alike if each.ruleset == ruleset), None)
        if found is None:
            alike.append(found := Loadout(character, ruleset, key))
        return found

    def patched(self, loadout: Loadout, patch: Document) -> Loadout:
        key = to_json(patch)
        if key not in loadout.patched:
            character = self.game.parse(merge(loadout.character.document(), patch))
            loadout.patched[key] = self.loadout(character, loadout.ruleset)
        return loadout.patched[key]

    def combatant(
        self, loadout: Loadout, unit_id: str, name: str, play: Play, stored: Document, *, unrevealed: bool = False
    ) -> Combatant[Any]:
        """Make a combatant, evaluating it only if no sheet is kept for its state. `stored` is `play` as a document."""
        state = self.sheet_state(stored)
        key = to_json(state)
        kept = loadout.evaluated.get(key)
        if kept is None:
            checkpoint()
            self.count(len(loadout.stored))
            kept = loadout.evaluated[key] = self.evaluate(loadout, state), {}
        sheet, memo = kept
        character = loadout.character.model_copy(update={"name": name, "play": play})
        return Combatant(unit_id, character, _with_pools(sheet, stored, state), unrevealed, memo)

    def evaluate(self, loadout: Loadout, state: Document) -> Sheet:
        character = loadout.character.model_copy(update={"play": loadout.playing(state)})
        return self.game.evaluate(character, loadout.ruleset)

    def count(self, size: int) -> None:
        """Count something that is about to be kept, and forget everything if that is too much."""
        self._kept += size
        if self._kept > MOST_KEPT:
            self._kept = 0
            for loadout in (each for alike in self._loadouts.values() for each in alike):
                for kept in (loadout.evaluated, loadout.patched, loadout.tactics):
                    kept.clear()


def _with_pools(sheet: Sheet, play: Document, evaluated: Document) -> Sheet:
    """Set each pool to its stored level, unless the evaluation saw that level and so has had its say."""
    pools = dict(sheet.pools)
    for key, pool in sheet.pools.items():
        stored = _level(play, key)
        if stored is not None and stored != pool.current and _level(evaluated, key) is None:
            pools[key] = Pool(pool.label, pool.maximum, pool.within(stored), pool.start, pool.refills, pool.capped)
    return Sheet(
        sheet.headline, sheet.budgets, sheet.stats, sheet.attacks, pools, sheet.problems, sheet.notes, sheet.waived
    )


def _level(play: Document, pool: str) -> int | None:
    level: int | None = value_at(play, split(pool)) if "." in pool else play.get(pool)
    return level
