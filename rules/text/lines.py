"""Cuts a text into lines, without their bullets and forum markup, and holds it to the limits."""

import re
from dataclasses import dataclass

from rules.text.words import QUOTED, WORD, tidy
from rules.validation import Malformed
from rules.wording import number

MAX_CHARACTERS = 300_000
MAX_LINE = 20_000
MAX_WORDS = 50_000
"""Like `MAX_LINE`, it leaves out the lines of a story that stand behind a `MARGIN`."""
MARGIN = "|"

BULLET = re.compile(r"(?:[\s>→•·*–—~=|]|-(?!\d)|#(?=[#\s])|\d{1,2}[.)](?=\s))*+")
MARKUP = re.compile(
    rf"({QUOTED.pattern})|\*\*|`|\[/?(?:[biu*]|code|quote|spoiler|center|list|size|color)(?:=[^\]]{{0,40}})?\]", re.I
)
RULE = re.compile(r"[-\s=_*~#+|:.,;<>/–—•\u2500-\u259f]*")
COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
"""As in a chat's coloured code blocks."""
HARD_SPACE = re.compile(r"[^\S \t]")
INVISIBLE = dict.fromkeys(map(ord, "\0\x1a\ufeff\u200b"))


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    raw: str
    text: str
    """Empty for a blank line or a rule."""
    depth: int
    """The width of its indent, bullets and arrows."""

    @property
    def has_margin(self) -> bool:
        return self.raw.startswith(MARGIN)

    def refusal(self, reason: str) -> Malformed:
        return refusal(f"Line {self.number}, “{excerpt(self.raw)}”: {reason}")


def refusal(message: str) -> Malformed:
    return Malformed({"text": message})


def excerpt(text: str) -> str:
    return tidy(text) if len(text) <= 120 else tidy(text[:120]) + "…"


def lines_of(text: str) -> list[Line]:
    if len(text) > MAX_CHARACTERS:
        raise refusal(f"A sheet can be {number(MAX_CHARACTERS)} characters long at most. Paste one character only.")
    lines: list[Line] = []
    words = 0
    # Half of a surrogate pair can come in by JSON, and can't be stored.
    text = text.encode(errors="replace").decode()
    for place, raw in enumerate(COLOUR.sub("", text).translate(INVISIBLE).splitlines(), 1):
        if not raw.strip() and not (lines and lines[-1].raw):
            continue
        line = _line(place, raw)
        if not line.has_margin:
            words += len(WORD.findall(raw)) or bool(line.raw)
            if len(raw) > MAX_LINE:
                raise line.refusal(f"a line can be {number(MAX_LINE)} characters long at most. Break it up.")
            if words > MAX_WORDS:
                raise refusal(f"A sheet can have {number(MAX_WORDS)} words at most. Paste one character only.")
        lines.append(line)
    return lines


def _line(place: int, raw: str) -> Line:
    bare = HARD_SPACE.sub(" ", MARKUP.sub(r"\1", raw))
    text = "" if RULE.fullmatch(bare) else BULLET.sub("", bare.rstrip(), count=1)
    bullet = bare[: len(bare.rstrip()) - len(text)]
    # A heading may close with the marks that opened it: == Skills ==
    closing = "".join(mark for mark in "-=~*#|" if mark in bullet)
    return Line(place, raw.strip(), text.rstrip(closing + " \t"), len(bullet.expandtabs(4)))
