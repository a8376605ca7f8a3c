"""The way in: a character to text, and text to a character."""

from rules.character import Character
from rules.documents import value_at
from rules.game import AnyGame
from rules.registry import games
from rules.ruleset import AnyRuleset
from rules.text.layout import ATTACKS_PATH, Layout
from rules.text.lines import lines_of
from rules.text.reader import Reader
from rules.text.reading import Reading, finish
from rules.text.words import WORD, fold
from rules.text.writer import Writer

__all__ = ["Reading", "game_of", "read_text", "write_text"]

TITLE_LINES = 3


def write_text(game: AnyGame, character: Character, ruleset: AnyRuleset, money: int) -> str:
    """All but the private notes."""
    return Writer(game, character, ruleset).text(money)


def game_of(text: str) -> AnyGame | None:
    """The game on the sheet's "Game:" line, as every export has, or else the only one that its first lines name."""
    lines = [[fold(word) for word in WORD.findall(line.text)] for line in lines_of(text) if line.text]
    labelled = [words[1:] for words in lines if words[:1] in (["game"], ["system"])]
    for words in (*labelled, [word for line in lines[:TITLE_LINES] for word in line]):
        name = "".join(words)
        if len(named := [game for game in games().values() if fold(game.name) in name]) == 1:
            return named[0]
    return None


def read_text(game: AnyGame, text: str, ruleset: AnyRuleset) -> Reading:
    """Raises `Malformed` at "text" if it is no sheet, is past a limit, or is ambiguous."""
    lines, layout = lines_of(text), Layout(game, ruleset, {})
    draft = Reader(layout).read(lines)
    # An attack may name a weapon or an attack from further down, so it takes a second reading to link them.
    if value_at(draft.document, ATTACKS_PATH):
        layout = Layout(game, ruleset, draft.document)
        draft = Reader(layout).read(lines)
    return finish(draft, layout)
