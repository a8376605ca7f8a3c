"""Cuts a text into lines, without their bullets and forum markup, and holds it to the limits."""

import math
import re
from dataclasses import dataclass

from rules.collation import DASHES
from rules.text.markup import STRUCK, split_at_breaks, without_markup
from rules.text.words import CURRENCY, DASH, WORD, tidy
from rules.validation import Malformed
from rules.wording import number

MAX_CHARACTERS = 300_000
MAX_LINE = 20_000
MAX_WORDS = 50_000
"""Like `MAX_LINE`, this limit doesn't count the lines of a story that stand behind a `MARGIN`."""
MAX_LINES = 20_000
MAX_STEPS = 15_000
"""A step is one try at reading a fact or a detail. A long sheet takes a few hundred."""
MARGIN = "|"

PICTOGRAPHS = "\u2190-\u21ff\u2300-\u23ff\u2500-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f300-\U0001faff"
BULLET = re.compile(
    rf"(?:[\s>•·‣⁃»*=|{PICTOGRAPHS}]|(?!~~\w)~++|{DASH}(?!{CURRENCY}?\.?\d)|[#+](?=[#\s])|\d{{1,2}}[.)](?=\s))*+"
)
RULE = re.compile(rf"[{DASHES}\s=_*~#+|:.,;<>/•\u2500-\u259f]*")
EXPORT = re.compile(r"^Name: .*\r?\nGame: \w", re.M)
EXPORTED_LINE = re.compile(r" *+[\w' +]++: [^\W_][^*`\[]*+(?<![-=~#|])|- [^\W_][^*`\[~<|]*+|- [^~].*\[#[\w.-]++\]")
"""An export doesn't quote the underscores, tildes or angle brackets of a name or a note, so they aren't markup."""
COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
"""These codes colour the text in a chat's code blocks."""
HARD_SPACE = re.compile(r"[^\S \t]")
INVISIBLE = dict.fromkeys(map(ord, "\0\x1a\xad\ufeff\u200b\u200e\u200f\u2060"))


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    raw: str
    text: str
    """The text is empty for a blank line or a horizontal rule."""
    depth: int
    """The depth is the width of the line's indent, bullets and arrows."""
    left_out: tuple[str, ...] = ()
    """These are the line's struck-out text, and the addresses of its links and pictures."""
    starts_struck: bool = False

    @property
    def has_margin(self) -> bool:
        return self.raw.startswith(MARGIN)

    def refusal(self, reason: str) -> Malformed:
        return refusal(f"Line {self.number}, “{excerpt(self.raw)}”: {reason}")


def refusal(message: str) -> Malformed:
    return Malformed({"text": message})


def excerpt(text: str) -> str:
    return tidy(text) if len(text) <= 120 else tidy(text[:120]) + "…"


class StepLimit:
    """This bounds the time of one reading, which the number of words alone does not."""

    def __init__(self, steps: float = math.inf) -> None:
        self.steps = steps

    def spend(self) -> None:
        self.steps -= 1
        if self.steps < 0:
            raise refusal("This sheet has too many details to read. Paste one character only, or import its JSON file.")


class WordCount:
    """This refuses a line that is too long, or a sheet that has too many words."""

    def __init__(self) -> None:
        self.words = 0

    def add(self, line: Line) -> None:
        if len(line.raw) > MAX_LINE:
            raise line.refusal(f"a line can be {number(MAX_LINE)} characters long at most. Break it up.")
        self.words += len(WORD.findall(line.raw)) or bool(line.raw)
        if self.words > MAX_WORDS:
            raise refusal(f"A sheet can have {number(MAX_WORDS)} words at most. Paste one character only.")


def lines_of(text: str) -> list[Line]:
    if len(text) > MAX_CHARACTERS:
        raise refusal(f"A sheet can be {number(MAX_CHARACTERS)} characters long at most. Paste one character only.")
    lines: list[Line] = []
    count, is_export = WordCount(), bool(EXPORT.search(text))
    # Half of a surrogate pair can come in by JSON, and can't be stored.
    text = text.encode(errors="replace").decode()
    for place, raw in enumerate(COLOUR.sub("", text).translate(INVISIBLE).splitlines(), 1):
        if not raw.strip() and not (lines and lines[-1].raw):
            continue
        is_plain = is_export and bool(EXPORTED_LINE.fullmatch(raw))
        for piece in [raw] if is_plain or raw.lstrip().startswith(MARGIN) else split_at_breaks(raw):
            line = _line(place, piece, is_plain=is_plain)
            # Only the reader knows whether a line behind a margin is a story's or a table's.
            if not line.has_margin:
                count.add(line)
            lines.append(line)
            if len(lines) > MAX_LINES:
                raise refusal(f"A sheet can have {number(MAX_LINES)} lines at most. Paste one character only.")
    return lines


def _line(place: int, raw: str, *, is_plain: bool) -> Line:
    if RULE.fullmatch(raw):
        return Line(place, raw.strip(), "", 0)
    left_out: list[str] = []
    bare = HARD_SPACE.sub(" ", raw if is_plain else without_markup(raw, left_out)).rstrip()
    text = BULLET.sub("", bare, count=1) or bare.lstrip()
    bullet, starts_struck = bare[: len(bare) - len(text)], text.startswith(STRUCK)
    text = text.replace(STRUCK, "").lstrip(",; \t" if starts_struck else "")
    # A heading may close with the marks that opened it: == Skills ==. A star that touches a name means mastered.
    closing = "".join(mark for mark in "-=~#|" if mark in bullet)
    if "*" in bullet and text.endswith(" *"):
        closing += "*"
    text = "" if RULE.fullmatch(text) else text.rstrip(closing + " \t")
    return Line(place, raw.strip(), text, len(bullet.expandtabs(4)), tuple(left_out), starts_struck)
