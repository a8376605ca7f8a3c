"""A page's secret passages: `> [!secret]` callouts and `%%comments%%`."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from campaigns.links.scanning import LIST_MARK, margin_under, outside_code
from campaigns.world.merging import moved_places

# Pasted text can have no-break spaces, and a file can start with a byte order mark.
QUOTE_MARKS = rf"(?:[^\S\n]|[>\ufeff]|{LIST_MARK})*+"
CALLOUT = r"\[! *+secret *+(?:\|[^\]\n]{0,100})?\]"
OPENING = re.compile(rf"({QUOTE_MARKS}){CALLOUT}[+-]?", re.IGNORECASE)
# An unclosed comment runs to the end, as it does in Obsidian.
SECRET = rf"(?P<comment>%%(?s:.*?)(?:%%|\Z))|^(?P<quotes>{QUOTE_MARKS}){CALLOUT}"
QUOTED_LINE = re.compile(r"\n((?:[^\S\n]|>)*+)(.*)")
STARTS_A_BLOCK = re.compile(r"#{1,6}([ \t]|$)|[-*+][ \t]|[0-9]{1,9}[.)][ \t]|`{3,}+[^`]*+$|~~~|---++[ \t]*+$")
SPACE_AFTER_THE_FIRST = re.compile(r"\n\n?|[ \t]|")
SPACE = re.compile(r"[ \t\n]*")
BLANK_LINE = re.compile(r"(?=\n[ \t]*\n|\n?\Z)")
LONGEST_MARGIN = 20
TEXTS_CACHED = 4


class Passage(NamedTuple):
    place: int
    """Where it stands in the players' text."""
    text: str
    """With the space that it adds, as a gap would give it away."""


class Split(NamedTuple):
    players_text: str
    passages: list[Passage]

    @property
    def secret_text(self) -> str:
        return "\n\n".join(_closed(passage.text.strip()) for passage in self.passages)


def split(text: str) -> Split:
    kept, passages, position, length = [], [], 0, 0
    for start, end in secret_spans(text):
        start, end = _with_its_space(text, start, end, position)
        kept.append(text[position:start])
        length += start - position
        passages.append(Passage(length, text[start:end]))
        position = end
    return Split("".join(kept) + text[position:], passages)


def passage_spans(text: str) -> list[tuple[int, int]]:
    """Find where each passage starts and ends. One that starts inside another is part of that."""
    return list(_passage_spans(text)) if "%%" in text or "[!" in text else []


@lru_cache(TEXTS_CACHED)
def _passage_spans(text: str) -> tuple[tuple[int, int], ...]:
    """One save asks this of the old text and the new several times."""
    spans: list[tuple[int, int]] = []
    callout_end = 0
    for found in outside_code(SECRET, text):
        start, end = found.span()
        if not found["comment"]:
            depth = found["quotes"].count(">")
            if not depth or start < callout_end:
                continue
            end = callout_end = _end_of_callout(text, end, depth)
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return tuple(spans)


def secret_spans(text: str) -> list[tuple[int, int]]:
    """Find the stretches that players don't get. Passages with only space between them are one."""
    spans: list[tuple[int, int]] = []
    for start, end in passage_spans(text):
        if spans and not text[spans[-1][1] : start].strip():
            spans[-1] = spans[-1][0], end
        else:
            spans.append((start, end))
    return spans


def with_secrets(players_text: str, text: str) -> str:
    """Put the passages of `text` into a player's new text, as near to where they were as keeps them secret."""
    before = split(text)
    if not before.passages or players_text == before.players_text:
        return text if before.passages else players_text
    places = moved_places(before.players_text, players_text, [passage.place for passage in before.passages])
    moved = [Passage(place, passage.text) for place, passage in zip(places, before.passages, strict=True)]
    for passages in _placings(players_text, moved):
        joined = _joined(players_text, passages)
        if split(joined).players_text == players_text:
            return joined
    # Nothing that follows the start of a page can change how that reads.
    return f"{before.secret_text}\n\n{players_text}"


def unwrapped(passage: str) -> str:
    """Take all the marks off a stretch of secrets."""
    lines, depth = [], 0
    for line in passage.replace("%%", "").split("\n"):
        if opening := OPENING.match(line):
            depth, title = opening[1].count(">"), line[opening.end() :].strip()
            lines += [title] if title else []
        else:
            lines.append(re.sub(r"^[ \t]*> ?", "", line) if depth else line)
    return "\n".join(lines).strip()


def revealed(passage: str) -> str:
    """Take off one passage's own marks. It stays in its list or quote, and any passage inside it stays secret."""
    opening = OPENING.match(passage)
    if not opening:
        return passage.removeprefix("%%").removesuffix("%%").strip()
    own_quotes = re.compile(rf"\n(?:[^\S\n]*+>){{1,{opening[1].count('>')}}} ?")
    lead = opening[1].rpartition(">")[0]
    words = own_quotes.sub("\n", passage[opening.end() :]).strip()
    return lead + words.replace("\n", "\n" + margin_under(lead)[:LONGEST_MARGIN])


def _end_of_callout(text: str, position: int, depth: int) -> int:
    """A line without the quote marks still belongs if it goes on with a paragraph, as in any Markdown quote."""
    end, in_paragraph = len(text), True
    for line in QUOTED_LINE.finditer(text, position):
        words = line[2].strip()
        if line[1].count(">") < depth and not (in_paragraph and words and not STARTS_A_BLOCK.match(line[2])):
            return line.start()
        in_paragraph = bool(words)
    return end


def _with_its_space(text: str, start: int, end: int, earliest: int) -> tuple[int, int]:
    """Take in the smaller of the gaps on either side, which leaves the text as if the passage had never been."""
    if start == 0:
        return start, _end_of(SPACE_AFTER_THE_FIRST, text, end)
    gap_start, gap_end = earliest + len(text[earliest:start].rstrip(" \t\n")), _end_of(SPACE, text, end)
    if gap_end < len(text) and text.count("\n", end, gap_end) < text.count("\n", gap_start, start):
        return start, gap_end
    return (start if text[end : end + 1].isalnum() else gap_start), end


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _placings(text: str, passages: list[Passage]) -> Iterator[list[Passage]]:
    """Offer the passages where they were; then with those on their own lines after their paragraphs; then all so."""

    def after_its_paragraph(passage: Passage) -> Passage:
        words = _closed(passage.text.strip())
        if passage.text.endswith("\n") and not passage.place:
            return Passage(0, f"{words}\n\n")
        return Passage(ends[bisect_left(ends, passage.place)], f"\n\n{words}")

    yield passages
    ends = [blank.start() for blank in BLANK_LINE.finditer(text)]
    yield [after_its_paragraph(each) if "\n" in each.text else each for each in passages]
    yield [after_its_paragraph(each) for each in passages]


def _joined(text: str, passages: list[Passage]) -> str:
    pieces, position = [], 0
    for place, words in sorted(passages, key=lambda passage: passage.place):
        pieces += [text[position:place], words]
        position = place
    return "".join(pieces) + text[position:]


def _closed(passage: str) -> str:
    comments = [found["comment"] for found in outside_code(SECRET, passage) if found["comment"]]
    is_open = comments and "%%" not in comments[-1][2:]
    return f"{passage} %%" if is_open else passage
