"""The way in: a character to text, and text to a character."""

from rules.character import Character
from rules.documents import value_at
from rules.game import AnyGame
from rules.ruleset import AnyRuleset
from rules.text.layout import ATTACKS_PATH, Layout
from rules.text.lines import lines_of
from rules.text.reader import Reader
from rules.text.reading import Reading, finish
from rules.text.writer import Writer

__all__ = ["Reading", "read_text", "write_text"]


def write_text(game: AnyGame, character: Character, ruleset: AnyRuleset, money: int) -> str:
    """All but the private notes."""
    return Writer(game, character, ruleset).text(money)


def read_text(game: AnyGame, text: str, ruleset: AnyRuleset) -> Reading:
    """Raises `Malformed` at "text" if it is no sheet, is past a limit, or is ambiguous."""
    lines, layout = lines_of(text), Layout(game, ruleset, {})
    draft = Reader(layout).read(lines)
    # An attack may name a weapon or an attack from further down, so it takes a second reading to link them.
    if value_at(draft.document, ATTACKS_PATH):
        layout = Layout(game, ruleset, draft.document)
        draft = Reader(layout).read(lines)
    return finish(draft, layout)
