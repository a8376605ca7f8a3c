"""Reads the labelled values along one line: "STR 12  END 15", "hp: 410/500", "Lucky 2, Hyper"."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from rules.documents import Path
from rules.fields import MAX_NAME
from rules.text.kinds import Choice, Choices, Tally, Whole, Words, take_counted
from rules.text.layout import Layout, Total
from rules.text.records import MOST_UNREAD, NOTHING, Field
from rules.text.totals import given_stat
from rules.text.words import (
    CURRENCY,
    DASH,
    FRACTION,
    JOINED_BY_A_DASH,
    NUMBER,
    SIGN,
    WORD,
    Unclear,
    after_separator,
    clauses,
    fold,
    leading,
    masked,
    unquote,
    whole,
)

ARROW = r"\s*+(?:[-=]{1,4}>|→|=)\s*+"
RESULT = rf"({NUMBER})(?:d6)?"
FOLLOWING_TOTAL = re.compile(
    rf"(?:{ARROW}[*+×x/÷][^>→=]{{0,40}}?(?={ARROW})){{0,4}}{ARROW}{RESULT}"
    rf"|\s*+[(\[]\s*+(?:mod\W?\s*+)?{RESULT}(?: ?mod)?\s*+[)\]]|\s++(?={SIGN})({NUMBER})(?!\s*+\w)",
    re.I,
)
AMOUNT = re.compile(
    rf"(?:(?P<minus>{DASH})?{CURRENCY})?(?P<die>d(?=\d))?(?P<first>{NUMBER})(?:\s*+(?:/|of\b)\s*+(?P<second>{NUMBER})"
    rf"|(?P<dice>d6)(?:\s*+(?P<sign>{SIGN})\s*+(?P<bonus>{NUMBER}))?|(?P<percent>%)| ?{CURRENCY})?(?![^\W_])",
    re.I,
)
BETWEEN = " \t,;|/.•·"
NEXT_FACT = re.compile(rf"(?:[ \t,;|/•·]|\.(?!\d)|{DASH}\s)*+")
IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]{1,200})[)\]]")
LONGEST_QUOTATION = 12 * MAX_NAME + 2
"""This is the length of the longest name, quoted and with every letter escaped."""
SENTENCE = 3
"""This many words straight after a number make the line a sentence that only starts like a fact."""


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
    """A scanner reads the facts on a line. Each step reads the start of the text and returns the rest, or None."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.unlabelled = [each for each in layout.fields if each.hint.bare]
        self.pools = {each.name: each for each in layout.fields if each.path == ("play", each.name)}
        self.found = Findings()

    def scan(self, line: str, section: Field | None) -> Findings:
        found = self.found = Findings()
        listing = section if section and isinstance(section.kind, Tally | Choices) else None
        text, joined = line, False
        while text:
            rest = self._step(text, listing)
            if rest is None:
                piece = next(iter(clauses(text)), text) if len(found.unread) < MOST_UNREAD else text
                is_sentence = joined and len(piece.split()) >= SENTENCE and ":" not in line and piece[0].isalpha()
                if is_sentence or not (found.any_read or listing):
                    return Findings(unread=[line])
                found.unread.append(piece)
                rest = text[text.index(piece) + len(piece) :]
            else:
                found.any_read = True
            text = NEXT_FACT.sub("", rest, count=1)
            joined = not rest[: len(rest) - len(text)].strip()
        return found

    def _step(self, text: str, listing: Field | None) -> str | None:
        self.layout.step_limit.spend()
        if brackets := IN_BRACKETS.match(text):
            return text[brackets.end() :] if self._bracketed_facts(brackets[1].strip()) else None
        label, value = leading(text, self.layout.labels) or (None, "")
        if listing and fold(text[:20]) == NOTHING:
            return ""
        if listing and (rest := self._member(text, listing)) is not None:
            return rest
        # "Name Wick" needs no colon, but "Character sheet" names nobody.
        if isinstance(label, Field) and label.name == "name" and fold(text.removesuffix(value)).endswith("name"):
            value = f":{value}" if value[:1].isspace() else value
        is_minor = isinstance(label, Total) and label.minor
        if isinstance(label, Field | Total) and not is_minor and (rest := self._labelled(label, value)) is not None:
            return rest
        for each in self.unlabelled if text[0] != "#" else ():
            if (rest := self._member(text, each)) is not None:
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

    def _bracketed_facts(self, text: str) -> bool:
        """Read the text in brackets if all of it is facts, as in "Level 4 (320 EXP)"."""
        outer = self.found
        inner, self.found = self.scan(text, None), outer
        if inner.complete:
            outer.values += inner.values
            outer.totals += inner.totals
        return inner.complete

    def _member(self, text: str, where: Field) -> str | None:
        """Read a name from the catalog, which needs no label."""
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
        if not marked and self.layout.could_be_a_total(where, key, amount or 0):
            return None
        self.found.values.append(((*where.path, key), where.hint.alone or 0 if amount is None else amount))
        return self._following_total(rest, given_stat(where, key), amount)

    def _labelled(self, label: Field | Total, rest: str) -> str | None:
        value = after_separator(rest)
        if not value:
            # A line of the blank sheet that was never filled in.
            return "" if rest.strip() else None
        if label is self.layout.money and JOINED_BY_A_DASH.match(rest):
            return None
        if isinstance(label, Total) or isinstance(label.kind, Whole):
            return self._number(label, value)
        if isinstance(label.kind, Choice):
            return self._member(value, label)
        end = len(value)
        if isinstance(label.kind, Words):
            if not re.match(r"\s*+[-:=|–—]|\t|\s\s", rest):
                return None
            end = self._next_label(value)
        if (read := label.kind.read(value[:end].strip().rstrip(",;|" if end < len(value) else "").strip())) is None:
            return None
        self.found.values.append((label.path, read))
        return value[end:]

    def _next_label(self, text: str) -> int:
        """Find where a name ends on a line that goes on, such as "Name: Wick  Level: 3"."""
        if unquote(text) is None:
            for word in islice(WORD.finditer(masked(text[:LONGEST_QUOTATION])), 1, 30):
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
        unit, after_unit = leading(text[amount.end() :].lstrip(), self.layout.labels) or (None, "")
        is_last = not after_unit.strip(BETWEEN)
        # In "Level 4 320 EXP" the space isn't between thousands.
        if unit and unit != label and is_last and " " in amount["first"]:
            amount = AMOUNT.match(text, 0, text.index(" ")) or amount
        if not self._suits(label, amount):
            return None
        first = -whole(amount["first"]) if amount["minus"] else whole(amount["first"])
        second = None if amount["second"] is None else whole(amount["second"])
        # The label may come again as a unit: Money: 40 coins.
        rest = "" if unit == label and is_last else text[amount.end() :]
        if isinstance(label, Field):
            self.found.values.append((label.path, first))
            if second is not None:
                self.found.totals.append(("exp_next" if label.name == "exp" else label.name, second))
            return self._following_total(rest, given_stat(label, label.name), first)
        if second is not None and (pool := self.pools.get(label.key)):
            self.found.values.append((pool.path, first))
        self.found.totals.append((label.key, first if second is None else second))
        if amount["bonus"] and (bonus := self.layout.form.bonus_of(label.key)):
            self.found.totals.append((bonus, whole(amount["sign"] + amount["bonus"])))
        return rest

    def _suits(self, label: Field | Total, amount: re.Match[str]) -> bool:
        """Tell whether all of an amount makes sense for its label. "Money: 2d6" and "HP: 50%" aren't 2 and 50."""
        if amount["percent"] and (isinstance(label, Field) or label.key in self.pools):
            return False
        if isinstance(label, Field):
            takes_two = label.name == "exp" or label.name in self.pools
            is_a_die = label.name.endswith("_die")
            return not (amount["dice"] or (amount["die"] and not is_a_die) or (amount["second"] and not takes_two))
        if label.key == "level" or label.key in self.pools:
            return not (amount["die"] or amount["dice"] or (amount["second"] and label.key == "level"))
        return not (amount["die"] or (amount["bonus"] and not self.layout.form.bonus_of(label.key)))

    def _following_total(self, text: str, stat: str, choice: int | None) -> str:
        """Read the total that follows a choice, as in "24 (+7)" and "50 -> *10 -> 500"."""
        if not (following := FOLLOWING_TOTAL.match(text)):
            return text
        total = whole(following[1] or following[2] or following[3])
        if stat:
            self.found.totals.append((stat, total))
        # With no total to check it against, a second number may be a correction, as in "Money: 50 -> 70".
        return text[following.end() :] if stat or (total == choice and not following[3]) else text
