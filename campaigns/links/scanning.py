"""Searching Markdown outside its code, in time that grows only with its length.

Where it differs from a full parser it finds less code, so a secret is never taken for an example.
"""

import re
from collections.abc import Iterator
from functools import cache

LIST_MARK = r"[-*+](?=[ \t])|\d{1,9}[.)](?=[ \t])"
FENCE = rf"^(?P<margin>(?:[ \t>]|{LIST_MARK})*+)(?P<fence>`{{3,}}+(?=[^`\n]*+$)|~{{3,}}+)"
ESCAPE_OR_TICKS = r"\\[\\`]|(?P<ticks>`++)"
# It stops at what may be the end of a table's cell.
CODE_SPAN = re.compile(r"(`++)(?:(?! \| ).){1,1000}?(?<!`)\1(?!`)")
END_OF_PARAGRAPH = re.compile(r"\n[ \t>]*+\n|\Z")
LINE = re.compile(r"\n(.*)")


def outside_code(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """Find a pattern wherever it doesn't start in code. Code that starts within a match isn't code.

    The pattern must start a line, or start with a mark: letters and spaces are passed over, for speed.
    """
    # After code whose end isn't found, the next mark may be that end, and so can't be trusted to start any.
    scanner, position, no_fence_until, no_span_until = _scanner(pattern), 0, 0, 0
    while found := scanner.search(text, position):
        position = found.end()
        if found["wanted"]:
            yield found
        elif found["fence"] and position > no_fence_until:
            end, is_closed = _end_of_fence(found)
            if is_closed:
                position = end
            else:
                no_fence_until = end if ">" in found["margin"] else len(text)
        elif found["ticks"] and position > no_span_until:
            if span := CODE_SPAN.match(text, found.start()):
                position = span.end()
            else:
                no_span_until = next(END_OF_PARAGRAPH.finditer(text, position)).start()


def margin_under(marks: str) -> str:
    """Give what starts the later lines of a block whose first line starts with these quote and list marks."""
    return re.sub(r"[^\s>]", " ", marks)


@cache
def _scanner(pattern: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?![\w ](?<!^.))(?:(?P<wanted>{pattern})|{FENCE}|{ESCAPE_OR_TICKS})", re.MULTILINE | re.IGNORECASE
    )


def _end_of_fence(opening: re.Match[str]) -> tuple[int, bool]:
    """Find the closing fence, or else the end of the quote or list item that the opening one is in."""
    margin, fence = margin_under(opening["margin"]), opening["fence"]
    blank = margin.rstrip()
    for line in LINE.finditer(opening.string, opening.end()):
        if not line[1].startswith(margin) and line[1].rstrip() != blank:
            return line.start(), False
        marks = line[1][len(margin) :]
        if marks.lstrip().startswith(fence) and not marks.strip().strip(fence[0]):
            # One that is indented further may be part of the code.
            return line.end(), not marks.startswith(("    ", "\t"))
    return len(opening.string), False
