"""Reads the labelled values along one line: "STR 12  END 15", "hp: 410/500", "Lucky 2, Hyper"."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from rules.documents import Path
from rules.text.kinds import Choice, Choices, Tally, Whole, Words, take_counted
from rules.text.layout import Layout, Total
from rules.text.records import NOTHING, Field
from rules.text.totals import given_stat
from rules.text.words import NUMBER, WORD, Unclear, after_separator, clauses, fold, leading, masked, unquote, whole

ARROW = r"\s*+(?:[-=]{1,4}>|→|=)\s*+"
RESULT = rf"({NUMBER})(?:d6)?"
WORKING = re.compile(
    rf"(?:{ARROW}[*+×x/÷][^>→=]{{0,40}}?(?={ARROW})){{0,4}}{ARROW}{RESULT}"
    rf"|\s*+[(\[]\s*+(?:mod\W?\s*+)?{RESULT}(?: ?mod)?\s*+[)\]]|\s++(?=[+−-])({NUMBER})(?!\s*+\w)",
    re.I,
)
AMOUNT = re.compile(
    rf"[$€£¢]?(?:d(?=\d))?(?P<first>{NUMBER})"
    rf"(?:\s*+(?:/|of\b)\s*+(?P<second>{NUMBER})|d6(?:\s*+(?P<sign>[-−+])\s*+(?P<bonus>{NUMBER}))?|%)?(?![^\W_])",
    re.I,
)
FRACTION = re.compile(r"[-−+]?\d[\d,.]{0,30}(?:[.,]\d{1,2}\b|k\b)", re.I)
BETWEEN = " \t\u00a0,;|/."
SENTENCE = 3
"""This many words straight after a number make the line a sentence that only starts like a fact."""
MOST_UNREAD = 50


@dataclass
class Findings:
    values: list[tuple[Path, Any]] = field(default_factory=list)
    totals: list[tuple[str, int]] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    any_read: bool = False

    @property
    def complete(self) -> bool:
        return self.any_read and not self.unread


class Scanner:
    """Each step takes what it can from the start of the text and returns the rest, or None."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.loose = [each for each in layout.fields if each.hint.bare]
        self.pools = {each.name: each for each in layout.fields if each.path == ("play", each.name)}
        self.found = Findings()

    def scan(self, line: str, section: Field | None) -> Findings:
        found = self.found = Findings()
        listing = section if section and isinstance(section.kind, Tally | Choices) else None
        text, joined = line, False
        while text:
            rest = self._step(text, listing)
            if rest is None:
                piece = clauses(text)[0] if len(found.unread) < MOST_UNREAD and clauses(text) else text
                is_sentence = joined and len(piece.split()) >= SENTENCE and ":" not in line and piece[0].isalpha()
                if is_sentence or not (found.any_read or listing):
                    return Findings(unread=[line])
                found.unread.append(piece)
                rest = text[text.index(piece) + len(piece) :]
            else:
                found.any_read = True
            text = rest.lstrip(BETWEEN)
            joined = not rest[: len(rest) - len(text)].strip()
        return found

    def _step(self, text: str, listing: Field | None) -> str | None:
        label, value = leading(text, self.layout.labels) or (None, "")
        if listing and fold(text[:20]) == NOTHING:
            return ""
        if listing and (rest := self._member(text, listing, label)) is not None:
            return rest
        is_minor = isinstance(label, Total) and label.minor
        if isinstance(label, Field | Total) and not is_minor and (rest := self._labelled(label, value)) is not None:
            return rest
        for each in self.loose if text[0] != "#" else ():
            if (rest := self._member(text, each, label)) is not None:
                return rest
        if isinstance(label, Total):
            return self._labelled(label, value)
        # The label may follow: 300 EXP.
        if not (amount := AMOUNT.match(text)):
            return None
        label, rest = leading(text[amount.end() :].lstrip(), self.layout.labels) or (None, "")
        if isinstance(label, Total) or (isinstance(label, Field) and isinstance(label.kind, Whole)):
            return None if self._number(label, amount[0]) is None else rest
        return None

    def _member(self, text: str, where: Field, label: object) -> str | None:
        """A name from the catalog, which needs no label."""
        kind = where.kind
        if isinstance(kind, Choice):
            if not (named := kind.names.take(text)):
                return None
            self.found.values.append((where.path, [named[0]] if isinstance(kind, Choices) else named[0]))
            return named[1]
        if not isinstance(kind, Tally) or not (counted := take_counted(text, kind.names)):
            return None
        key, amount, marked, rest = counted
        if amount is None and rest.strip(BETWEEN + ":") and rest.lstrip()[0] not in ",;|/([":
            return None
        if isinstance(label, Total) and not label.minor and not marked and (amount or 0) > where.hint.most:
            return None
        self.found.values.append(((*where.path, key), where.hint.alone or 0 if amount is None else amount))
        return self._working(rest, given_stat(where, key))

    def _labelled(self, label: Field | Total, rest: str) -> str | None:
        value = after_separator(rest)
        if not value:
            # A line of the blank sheet that was never filled in.
            return "" if rest.strip() else None
        if isinstance(label, Total) or isinstance(label.kind, Whole):
            return self._number(label, value)
        if isinstance(label.kind, Choice):
            return self._member(value, label, None)
        end = len(value)
        if isinstance(label.kind, Words):
            if not re.match(r"\s*+[-:=|–—]|\t|\s\s", rest) and label.name != "name":
                return None
            end = self._next_label(value)
        if (read := label.kind.read(value[:end].strip().rstrip(",;|" if end < len(value) else "").strip())) is None:
            return None
        self.found.values.append((label.path, read))
        return value[end:]

    def _next_label(self, text: str) -> int:
        """Where a name ends, on a line that goes on: Name: Wick  Level: 3."""
        if unquote(text) is None:
            for word in islice(WORD.finditer(masked(text)), 1, 30):
                before = text[: word.start()]
                if before[-1] in BETWEEN and (found := leading(text[word.start() :], self.layout.labels)):
                    set_apart = re.search(r"[,;|\t] ?$|  $", before[-2:]) and AMOUNT.match(found[1].lstrip())
                    if isinstance(found[0], Field | Total) and (set_apart or found[1].lstrip()[:1] in (":", "=")):
                        return word.start()
        return len(text)

    def _number(self, label: Field | Total, text: str) -> str | None:
        if not (amount := AMOUNT.match(text)):
            if isinstance(label, Field) and (fraction := FRACTION.match(text)):
                raise Unclear(f"“{fraction[0]}” isn't a whole number. Write it out in digits, such as 1,500.")
            return None
        first, rest = whole(amount["first"]), text[amount.end() :]
        second = None if amount["second"] is None else whole(amount["second"])
        # The label may come again as a unit: Money: 40 coins.
        if (unit := leading(rest.lstrip(), self.layout.labels)) and unit[0] == label and not unit[1].strip(BETWEEN):
            rest = ""
        if isinstance(label, Field):
            self.found.values.append((label.path, first))
            if second is not None and (label.name == "exp" or label.name in self.pools):
                self.found.totals.append(("exp_next" if label.name == "exp" else label.name, second))
            return self._working(rest, given_stat(label, label.name))
        if second is not None and (pool := self.pools.get(label.key)):
            self.found.values.append((pool.path, first))
        self.found.totals.append((label.key, first if second is None else second))
        if amount["bonus"] and (bonus := self.layout.form.bonus_of(label.key)):
            self.found.totals.append((bonus, whole(amount["sign"] + amount["bonus"])))
        return rest

    def _working(self, text: str, stat: str) -> str:
        """The total that follows a choice, as in "24 (+7)" and "50 -> *10 -> 500"."""
        if not (working := WORKING.match(text)):
            return text
        self.found.totals.append((stat, whole(working[1] or working[2] or working[3])))
        return text[working.end() :]
