"""The part of a text around what a search found."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from string import ascii_letters

from campaigns.search.words import IS_UNSPACED, WORD, Term, forms_of

LENGTH, LEAD = 180, 40
"""In characters: the whole of an excerpt, and what comes before its first match."""
MOST_MATCHES_TRIED = 200
LONGEST_BROKEN_WORD = 20
QUERIES_CACHED = 16

Span = tuple[int, int]


def excerpt(texts: Sequence[str], terms: Sequence[Term]) -> str:
    """Cut from plain texts the first stretch that has the most of the words, or else the start of the first."""
    text, first, most = next((text for text in texts if text.strip()), ""), 0, 0
    for each in texts:
        near: list[tuple[int, Term]] = []
        for (start, end), term in islice(_matches(each, terms), MOST_MATCHES_TRIED):
            near = [*(match for match in near if end - match[0] <= LENGTH - LEAD), (start, term)]
            if (count := len({term for _, term in near})) > most:
                text, first, most = each, near[0][0], count
            if most == len(terms):
                return _around(text, first)
    return _around(text, first)


def marks(text: str, terms: Sequence[Term]) -> list[Span]:
    """Find where each word that matched starts and ends."""
    spans: list[Span] = []
    for (start, end), _ in _matches(text, terms):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def _matches(text: str, terms: Sequence[Term]) -> Iterator[tuple[Span, Term]]:
    unspaced, end = [term for term in terms if IS_UNSPACED.match(term.word)], 0
    starts = tuple(form for term in terms for form in (term.word, *term.stems))
    for initial in _likely_starts(tuple(terms)).finditer(text):
        if initial.start() < end or not (word := WORD.match(text, initial.start())):
            continue
        end = word.end()
        if not IS_UNSPACED.match(word[0]):
            forms = forms_of(word[0])
            # Most words that come this far match no term.
            if any(form.startswith(starts) for form in forms):
                yield from ((word.span(), term) for term in terms if any(map(term.matches, forms)))
        elif present := [term for term in unspaced if term.word in word[0]]:
            for start in range(*word.span()):
                yield from (
                    ((start, start + len(term.word)), term) for term in present if text.startswith(term.word, start)
                )


@lru_cache(QUERIES_CACHED)
def _likely_starts(terms: tuple[Term, ...]) -> re.Pattern[str]:
    """Skip the words whose first two letters rule them out, which is many times quicker than folding them all."""
    wanted = [form for term in terms for form in (term.word, *term.stems)]
    firsts, seconds = ({form[place : place + 1] for form in wanted} for place in (0, 1))
    not_first = re.escape("".join(letter for letter in map(chr, range(128)) if letter.lower() not in firsts))
    not_second = "".join(letter for letter in ascii_letters if letter.lower() not in seconds)
    starts_a_word = "(?<![a-zA-Z0-9].)" + (f"(?![{not_second}])" if not_second else "")
    return re.compile(f"[^{not_first}](?:{starts_a_word}|(?<![\0-\x7f]))")


def _around(text: str, position: int) -> str:
    """Cut between words, where there are spaces."""
    start = max(min(position - LEAD, len(text) - LENGTH), 0)
    end = start + LENGTH
    if text[:start].strip() and (
        space := re.search(r"\s", text[start - 1 : min(start + LONGEST_BROKEN_WORD, position)])
    ):
        start += space.start()
    if text[end:].strip() and (space := re.search(r"\s\S*\Z", text[end - LONGEST_BROKEN_WORD : end + 1])):
        end += space.start() - LONGEST_BROKEN_WORD
    before, after = ("…" if part.strip() else "" for part in (text[:start], text[end:]))
    return f"{before}{' '.join(text[start:end].split())}{after}"
