"""Searching Markdown outside its code, in time that grows only with its length.

Where it differs from a full parser it finds less code, so a secret is never taken for an example.
"""

import re
from collections.abc import Iterator
from functools import cache

FENCE = r"^(?P<margin>[ \t>]*+)(?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+)"
ESCAPE_OR_CODE_SPAN = r"\\[\\`]|(?P<ticks>`++)(?:.{1,1000}?(?<!`)(?P=ticks)(?!`))?"
LINE = re.compile(r"\n(.*)")


def outside_code(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """Find a pattern wherever it doesn't start in code. Code that starts within a match isn't code.

    The pattern must start a line, or start with a mark: letters and spaces are passed over, for speed.
    """
    scanner, position, unclosed_until = _scanner(pattern), 0, 0
    while found := scanner.search(text, position):
        position = found.end()
        if found["wanted"]:
            yield found
        elif found["fence"] and position > unclosed_until:
            end, is_closed = _end_of_fence(found)
            position, unclosed_until = (end, unclosed_until) if is_closed else (position, end)


@cache
def _scanner(pattern: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?![\w ](?<!^.))(?:(?P<wanted>{pattern})|{FENCE}|{ESCAPE_OR_CODE_SPAN})", re.MULTILINE | re.IGNORECASE
    )


def _end_of_fence(opening: re.Match[str]) -> tuple[int, bool]:
    """Find the closing fence, or else the end of the quote or list item that the opening one is in."""
    margin, fence = opening["margin"], opening["fence"]
    for line in LINE.finditer(opening.string, opening.end()):
        if not line[1].startswith(margin) and line[1].rstrip() != margin.rstrip():
            return line.start(), False
        marks = line[1][len(margin) :].strip()
        if marks.startswith(fence) and not marks.strip(fence[0]):
            return line.end(), True
    return len(opening.string), False
