"""Turns a character into text, and text into a character."""

import re

from rules.character import Character
from rules.documents import value_at
from rules.game import AnyGame
from rules.ruleset import AnyRuleset
from rules.text.layout import ATTACKS_PATH, Layout
from rules.text.lines import MAX_STEPS, lines_of
from rules.text.naming import MOST_TITLES, TITLE_WORDS
from rules.text.reader import Reader
from rules.text.reading import Reading, finish, games_named_in
from rules.text.writer import Writer

__all__ = ["Reading", "game_of", "read_text", "write_text"]

TOP_CHARACTERS = 10_000
GAME_LABEL = re.compile(r"(?:game|system)\s*+[-–—:=|]", re.I)


def write_text(game: AnyGame, character: Character, ruleset: AnyRuleset, money: int) -> str:
    """Write out all of a character but the private notes."""
    return Writer(game, character, ruleset).text(money)


def game_of(text: str) -> AnyGame | None:
    """Find the game that a sheet names on its "Game:" line, or else in its title."""
    lines = [line.text for line in lines_of(text[:TOP_CHARACTERS]) if line.text]
    labelled = (line for line in lines if GAME_LABEL.match(line))
    titles = (line for line in lines[:MOST_TITLES] if TITLE_WORDS.search(line))
    for line in (*labelled, *titles):
        if len(named := games_named_in(line)) == 1:
            return named[0]
    return None


def read_text(game: AnyGame, text: str, ruleset: AnyRuleset) -> Reading:
    """Read a character. Raises `Malformed` at "text" if the text is no sheet, is past a limit, or is ambiguous."""
    lines, layout = lines_of(text), Layout(game, ruleset, {}, MAX_STEPS)
    draft = Reader(layout).read(lines)
    # An attack may name a weapon or an attack from further down, so it takes a second reading to link them.
    if value_at(draft.document, ATTACKS_PATH):
        layout = Layout(game, ruleset, draft.document, MAX_STEPS)
        draft = Reader(layout).read(lines)
    return finish(draft, layout)
