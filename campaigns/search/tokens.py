"""The tokens that a text is indexed by, and those that a query asks for, from the best kind of match to the worst.

A token is a word after a letter for where it stands. So a text's rank rests only on what the reader can see of that
text. A statistic of the whole campaign, such as bm25, would move when a secret did.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaigns.links.texts import Written
from campaigns.search.words import WORD, Term, forms_of, main_words, stem, without_markup

NAME, NAME_STEMS = "n", "m"
"""A whole title or alias, with its words run together."""
TITLE = "t"
TOPIC = "k"
"""In the title, a tag or a heading, or said often."""
TEXT, SECRET, POST = "b", "s", "p"
OFTEN = 3
LONGEST_NAME = 100
HEADING = re.compile(r"\n#{1,6} (.*)")


class Token(NamedTuple):
    text: str
    is_prefix: bool = False


Match = list[list[Token]]
"""A text matches if it has one token of each list."""


def tokens_of(text: Written) -> list[str]:
    """List the tokens of all but the secret text, the most telling first."""
    counts = Counter(WORD.findall(without_markup(text.text)))
    if text.type == "post":
        return _at(POST, _forms(counts))
    names = dict.fromkeys((text.title, *text.names))
    title = _forms(WORD.findall(" ".join(names)))
    topics = _forms(WORD.findall(" ".join([*text.tags, without_markup(" ".join(HEADING.findall(f"\n{text.text}")))])))
    said: dict[str, int] = {}
    for typed, count in counts.items():
        for form in forms_of(typed):
            said[form] = said.get(form, 0) + count
    often = {form: None for form, count in said.items() if count >= OFTEN}
    return [
        *dict.fromkeys(token for name in names for token in _name_tokens(main_words(name))),
        *_at(TITLE, title),
        *_at(TOPIC, title | topics | often),
        *_at(TEXT, title | topics | said),
    ]


def secret_tokens_of(text: Written) -> list[str]:
    return _at(SECRET, _forms(WORD.findall(without_markup(text.secret_text)))) if text.secret_text else []


def title_matches(terms: Sequence[Term]) -> list[Match]:
    """The whole title; that with other endings; every word in it; its start; then the start of any of its words."""
    typed, stemmed = _name_tokens([term.word for term in terms])
    start = Token(typed, len(terms) > 1 or terms[0].is_prefix)
    whole, begun = _whole(terms, TITLE), _begun(terms, TITLE)
    return [[[Token(typed)], *whole], [[Token(stemmed)], *whole], whole, [[start], *begun], begun]


def text_matches(terms: Sequence[Term], *, with_secrets: bool) -> list[Match]:
    """Every word a topic; then one in the title and the rest anywhere; then all anywhere; then their starts."""
    places = TEXT + SECRET if with_secrets else TEXT
    one_in_title = [[token for tokens in _whole(terms, TITLE) for token in tokens], *_begun(terms, places)]
    return [
        _whole(terms, TOPIC),
        *([one_in_title] if len(terms) > 1 else []),
        _whole(terms, places),
        _begun(terms, places),
    ]


def post_matches(terms: Sequence[Term]) -> list[Match]:
    return [_whole(terms, POST), _begun(terms, POST)]


def _whole(terms: Sequence[Term], places: str) -> Match:
    return [[Token(place + each) for place in places for each in term.stems] for term in terms]


def _begun(terms: Sequence[Term], places: str) -> Match:
    return [
        [*whole, *(Token(place + term.word, True) for place in places if term.is_prefix)]
        for term, whole in zip(terms, _whole(terms, places), strict=True)
    ]


def _name_tokens(words: list[str]) -> tuple[str, str]:
    words = list(dict.fromkeys(words))
    return NAME + "".join(words)[:LONGEST_NAME], NAME_STEMS + "".join(map(stem, words))[:LONGEST_NAME]


def _forms(words: Iterable[str]) -> dict[str, object]:
    return {form: None for typed in words for form in forms_of(typed)}


def _at(place: str, forms: Iterable[str]) -> list[str]:
    return [place + form for form in forms]
