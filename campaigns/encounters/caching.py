"""What a worker keeps of its encounters between requests, as a step changes few of their sheets and seldom a board.

Each is kept under a digest of all that it is made from.
"""

from collections.abc import Callable
from hashlib import blake2b

from pydantic_core import to_json

from questhall.http.memory_cache import MemoryCache, digest
from rules.battle.sheets import Loadout, Sheets
from rules.character import Character
from rules.documents import Document
from rules.game import AnyGame
from rules.ruleset import AnyRuleset
from rules.sheet import Sheet
from rules.space.board import Board

# What these take in memory. Each was measured.
BYTES_PER_NUMBER, BYTES_PER_BYTE, BYTES_PER_REVEALED_SQUARE, LEAST_BYTES = 350, 8, 100, 3000


def _sheet_size(sheet: Sheet) -> int:
    attacks = sum(len(attack.stats) + 2 for attack in sheet.attacks.values())
    parts = sum(len(stat.parts) for stat in sheet.stats.values()) // 3
    spending = sum(len(budget.spent_parts) for budget in sheet.budgets.values()) // 3
    lists = len(sheet.stats) + len(sheet.pools) + len(sheet.problems) + len(sheet.notes)
    return LEAST_BYTES + BYTES_PER_NUMBER * (attacks + parts + spending + lists)


def _model_size(model: Character | Board) -> int:
    return LEAST_BYTES + BYTES_PER_BYTE * len(to_json(model))


def _board_size(board: Board) -> int:
    """A revealed square is one byte of JSON, but a board also keeps it in a set."""
    return _model_size(board) + BYTES_PER_REVEALED_SQUARE * sum(row.count("1") for row in board.revealed.values())


_SHEETS = MemoryCache[Sheet](8, _sheet_size)
_CHARACTERS = MemoryCache[Character](2, _model_size)
_BOARDS = MemoryCache[Board](4, _board_size)


class KeptSheets(Sheets):
    """A battle's sheets, of which those under a known ruleset outlast the request."""

    def __init__(self, game: AnyGame, sheet_state: Callable[[Document], Document]) -> None:
        super().__init__(game, sheet_state)
        self._digests: list[tuple[AnyRuleset, str]] = []

    def know(self, ruleset: AnyRuleset, *made_from: object) -> AnyRuleset:
        """Note all that a ruleset was made from, but for its game."""
        self._digests.append((ruleset, digest(self.game.key, *made_from)))
        return ruleset

    def evaluate(self, loadout: Loadout, state: Document) -> Sheet:
        evaluate = super().evaluate
        rules = next((known for ruleset, known in self._digests if ruleset is loadout.ruleset), None)
        if rules is None:
            return evaluate(loadout, state)
        key = rules, blake2b(loadout.stored, digest_size=24).digest(), digest(state)
        return _SHEETS.get_or_set(key, lambda: evaluate(loadout, state))


def character_from(game: AnyGame, document: Document) -> Character:
    return _CHARACTERS.get_or_set(digest(game.key, document), lambda: game.parse(document))


def board_from(document: Document) -> Board:
    """A board keeps what its grid is found by, so that is worked out only once too."""
    return _BOARDS.get_or_set(digest(document), lambda: Board.model_validate(document))
