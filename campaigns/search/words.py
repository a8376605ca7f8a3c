"""Splitting a text or a query into words, so that neither database has to."""

import re
from functools import lru_cache
from typing import NamedTuple

from questhall.http.wikilinks import WikiLink
from rules.collation import MAX_WORDS, folded
from rules.compendium import SMALL_WORDS

LONGEST_QUERY, LONGEST_WORD, SHORTEST_PREFIX = 200, 40, 2
WORDS_CACHED, STEMS_CACHED = 10_000, 40_000

# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no space between words.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
)
# Accents and vowel signs, which `\w` leaves out, and the soft hyphen.
MARKS = "\u00ad\u0300-\u036f\u05b0-\u05bd\u064b-\u0652\u0900-\u0963\u0966-\u0dff"
LETTERS = rf"(?:[^\W_{UNSPACED}]++|[{MARKS}])++"
EMOJI = "[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001f3fa\U0001f400-\U0001faff]"
WORD = re.compile(rf"{LETTERS}(?:['’]{LETTERS})*+|[{UNSPACED}]++|{EMOJI}")
IS_UNSPACED = re.compile(f"[{UNSPACED}]")
AFTER_AN_APOSTROPHE = re.compile(r"['’]([^'’]{3,})")
# The endings that a stemmer can't pair: wolf and wolves, knife and knives, guardsman and guardsmen.
ENDINGS = [("f", "ves"), ("fe", "ves"), ("man", "men"), ("child", "children"), ("mouse", "mice"), ("tooth", "teeth")]

WIKILINK = re.compile(r"\[\[([^\[\]\n]{1,500}+)\]\]")
PICTURE = re.compile(r"!\[\[[^\[\]\n|]{1,500}\.(?i:png|jpe?g|gif|webp|avif|bmp|svg)(?:\|[^\[\]\n]{0,500}+)?\]\]")
MARKDOWN_LINK = re.compile(r"\[([^\[\]\n]{0,500}+)\]\((?:[^()\n]|\([^()\n]{0,100}+\)){0,2000}+\)")
LINE_START = re.compile(
    r"\n(?:[ \t>]++|#{1,6} |[-*+] (?:\[[ xX]\] )?|\[![^\]\n]{1,100}+\][+-]?|[-|:][-|: ]{2,}+(?=\n))++"
)
# An asterisk or underscore within a word stays, as in 2d6*10.
EMPHASIS = re.compile(r"[*_`~=](?:(?<=`)|(?<=~)~|(?<==)=|(?<=[*_])(?:(?<![^\W_].)|(?![^\W_])))")


class Term(NamedTuple):
    """A word of a query."""

    word: str
    stems: tuple[str, ...]

    @property
    def is_prefix(self) -> bool:
        """One letter starts too many words to be of use, but one Chinese character doesn't."""
        return len(self.word) >= SHORTEST_PREFIX or bool(IS_UNSPACED.match(self.word))

    def matches(self, form: str) -> bool:
        return form in self.stems or (self.is_prefix and form.startswith(self.word))


def without_markup(text: str) -> str:
    """Leave what a reader sees of some Markdown. The parser would be too slow for a vault, or for a page of results."""
    if "[" in text:
        text = PICTURE.sub("", text).replace("![", "[")
        text = WIKILINK.sub(lambda found: WikiLink.read(found[1]).words, text)
        text = MARKDOWN_LINK.sub(r"\1", text)
    return EMPHASIS.sub("", LINE_START.sub("\n", f"\n{text}\n")).replace("|", " ").replace("%%", "")


def terms_of(query: str) -> list[Term]:
    """Read a query. Quotes and operators are only punctuation."""
    words = dict.fromkeys(main_words(query[:LONGEST_QUERY]))
    return [Term(word, tuple(dict.fromkeys(map(stem, _spellings(word))))) for word in list(words)[:MAX_WORDS]]


def main_words(text: str) -> list[str]:
    """List the folded words, without those such as "the" unless there are no others."""
    words = [word for typed in WORD.findall(text) for word in _folded_words(typed)]
    return [word for word in words if word not in SMALL_WORDS] or words


@lru_cache(WORDS_CACHED)
def _cached_forms(typed: str) -> tuple[str, ...]:
    return _forms(typed)


def forms_of(typed: str) -> tuple[str, ...]:
    """List all by which a match of `WORD` is found: itself, for prefixes, and its stem."""
    return _cached_forms(typed) if len(typed) <= LONGEST_WORD else _forms(typed)


@lru_cache(STEMS_CACHED)
def stem(word: str) -> str:
    if not (word.isascii() and word.isalpha()):
        return word
    # It brings every language with it, which a worker that indexes nothing can do without.
    import snowballstemmer

    # A stemmer holds the word that it is working on, so threads can't share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def _forms(typed: str) -> tuple[str, ...]:
    words = [word for part in (typed, *AFTER_AN_APOSTROPHE.findall(typed)) for word in _folded_words(part)]
    # Every character of an unspaced text but the last starts a pair, and is found by that.
    last = [word[-1] for word in words[-1:] if IS_UNSPACED.match(word)]
    return tuple(dict.fromkeys([*words, *map(stem, words), *last]))


def _folded_words(typed: str) -> list[str]:
    """Folding can split a word, as it does ½. An unspaced text becomes each pair of characters in it."""
    if typed.isascii() and typed.isalnum():
        return [typed.lower()[:LONGEST_WORD]]
    words = []
    for word in WORD.findall(folded(typed)):
        if IS_UNSPACED.match(word):
            words += [word[start : start + 2] for start in range(max(len(word) - 1, 1))]
        else:
            words.append(word[:LONGEST_WORD])
    return words


def _spellings(word: str) -> list[str]:
    pairs = (pair for one, many in ENDINGS for pair in ((one, many), (many, one)))
    others = (word.removesuffix(ending) + other for ending, other in pairs if word.endswith(ending))
    return [word, *(other for other in others if len(other) > SHORTEST_PREFIX)]
