"""What has been read so far, and from which lines."""

from typing import Any

from rules.documents import Document, Path
from rules.fields import MAX_ENTRIES
from rules.text.facts import Findings
from rules.text.lines import Line, excerpt, refusal
from rules.text.totals import StatedTotal
from rules.text.words import fold
from rules.validation import Malformed
from rules.wording import number

MAX_UNREAD = 1000


class Draft:
    def __init__(self) -> None:
        self.document: Document = {}
        self.sources: dict[Path, Line] = {}
        self.stated_totals: list[StatedTotal] = []
        self.level: StatedTotal | None = None
        self.warnings: list[str] = []
        self.left_out: list[str] = []
        self.unread: dict[Line, list[str]] = {}
        self.preamble: list[Line] = []
        """These lines are above the first that was understood: a title, a name or both."""
        self.set_apart: set[Line] = set()
        """These lines follow a blank one, or are under no heading."""
        self.started = False
        self._unread_pieces = 0

    def holder(self, path: Path) -> Document:
        document = self.document
        for key in path:
            document = document.setdefault(key, {})
        return document

    def put(self, line: Line, path: Path, value: Any) -> None:
        holder, self.started = self.holder(path[:-1]), True
        old = holder.get(path[-1], value)
        if isinstance(value, list):
            value = holder.get(path[-1], []) + value
        elif old != value and not (isinstance(value, str) and fold(old) == fold(value)):
            raise _contradiction(line, self.sources[path])
        holder[path[-1]] = value
        self.sources.setdefault(path, line)
        if len(value if isinstance(value, list) else holder) > MAX_ENTRIES:
            raise line.refusal(f"a list can have {MAX_ENTRIES} entries at most.")

    def take(self, line: Line, findings: Findings) -> None:
        self.started = self.started or findings.any_read
        for path, value in findings.values:
            self.put(line, path, value)
        for key, value in findings.totals:
            # Unlike other totals, a level can stand for a choice: the EXP.
            if key == "level":
                self.level = self.level or StatedTotal(line, key, value)
                if self.level.value != value:
                    raise _contradiction(line, self.level.line)
        self.stated_totals += [StatedTotal(line, key, value) for key, value in findings.totals]
        self.skip(line, findings.unread)

    def skip(self, line: Line, pieces: list[str]) -> None:
        if not pieces:
            return
        if not self.started and line not in self.unread:
            self.preamble.append(line)
        self.unread.setdefault(line, []).extend(pieces)
        self._unread_pieces += len(pieces)
        if self._unread_pieces > MAX_UNREAD:
            raise refusal(f"More than {number(MAX_UNREAD)} things weren't understood. Paste only the sheet.")


def _contradiction(line: Line, first: Line) -> Malformed:
    if first is line:
        return line.refusal("it gives two values for one thing. Keep the right one.")
    return line.refusal(f"line {first.number} says “{excerpt(first.raw)}”. Keep the right one.")
