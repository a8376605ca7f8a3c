"""The responses that Discord takes to an interaction."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from questhall.http.discord import Embed, cut, escaped, fit, message
from rules.documents import Document

EPHEMERAL = 64
MOST_SUGGESTIONS, LONGEST_SUGGESTION = 25, 100
BUTTONS_IN_A_ROW, MOST_BUTTONS, LONGEST_LABEL = 5, 25, 80

PONG: Document = {"type": 1}
# Always ephemeral, as it can't be changed later and the answer may be an error.
DEFERRED: Document = {"type": 5, "data": {"flags": EPHEMERAL}}


class Button(NamedTuple):
    label: str
    id: str
    """The name of what it does and then its arguments, joined by colons, in 100 characters."""


def said(text: str = "", embeds: Sequence[Embed] = (), buttons: Sequence[Button] = (), *, private: bool) -> Document:
    """Make a message. Users' words in `text` must be escaped. Embeds that don't fit are left out."""
    body = message(text, fitting(embeds))
    drawn = [
        {"type": 2, "style": 2, "label": cut(each.label, LONGEST_LABEL), "custom_id": each.id}
        for each in buttons[:MOST_BUTTONS]
    ]
    rows = [drawn[start : start + BUTTONS_IN_A_ROW] for start in range(0, len(drawn), BUTTONS_IN_A_ROW)]
    if rows:
        body["components"] = [{"type": 1, "components": row} for row in rows]
    return {"type": 4, "data": body | {"flags": EPHEMERAL} if private else body}


def told(text: str, buttons: Sequence[Button] = ()) -> Document:
    """Make a message in plain words that only the caller sees."""
    return said(escaped(text), buttons=buttons, private=True)


def fitting(embeds: Sequence[Embed]) -> list[Embed]:
    """Take as many of the first embeds as one message holds."""
    kept: list[Embed] = []
    for each in embeds:
        if not fit([*kept, each]):
            break
        kept.append(each)
    return kept


def suggestions(labelled_values: Iterable[tuple[str, str]]) -> Document:
    choices = [
        {"name": cut(label, LONGEST_SUGGESTION), "value": value}
        for label, value in labelled_values
        if label.strip() and 0 < len(value) <= LONGEST_SUGGESTION
    ]
    return {"type": 8, "data": {"choices": choices[:MOST_SUGGESTIONS]}}
