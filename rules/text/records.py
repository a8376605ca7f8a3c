"""Values made of fields, such as an attack: a name, then details between commas."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.collation import folded
from rules.documents import Document, Path
from rules.fields import unused_key
from rules.text.form import Hint
from rules.text.kinds import COUNT_BEFORE, ByKey, Choice, Flag, Kind, Prose, Tally, Whole, Words
from rules.text.lines import StepLimit
from rules.text.words import (
    DASH,
    QUOTED,
    SIGN,
    Unclear,
    Vocabulary,
    after_gap,
    after_separator,
    around_brackets,
    as_name,
    clauses,
    fold,
    leading,
    masked,
    quote,
    unbracketed,
    whole,
)

NOTHING = "none"
STATED = "="
"""An entry keeps its stated totals under this key while it is being read."""
DEEPEST = 4
MOST_DETAILS = 1000
MOST_UNREAD = 20
"""A line is given up on once this many of its pieces weren't understood."""
MOST_RUN_TOGETHER = 8
TAG = re.compile(r"\[#([A-Za-z0-9_-]{1,64})(?:\.(-?[0-9]{1,10}))?\]$")
NAME_END = re.compile(
    rf"[(\[:;=|\t]|,(?!\d)|(?<!\d),|\*$|\s(?:{DASH}\s|->|[x×] ?\d|{SIGN}\.?\d|\d{{1,3}} ?(?:/ ?100|e?xp)\b)|$", re.I
)
AFTER_A_NAME = re.compile(r"\s*(?:$|[^\w\s'’]|x ?\d|\d)", re.I)


@dataclass(frozen=True, eq=False)
class Field:
    path: Path
    label: str
    kind: Kind
    hint: Hint
    default: Any = None
    private: bool = False

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def labels(self) -> list[str]:
        return [label for label in map(fold, (self.label, *self.hint.also.split(","))) if label]


class Record(Kind):
    def __init__(self, fields: list[Field], step_limit: StepLimit) -> None:
        self.fields, self.step_limit = fields, step_limit
        self._bare = [field for field in fields if field.hint.bare]
        self._meanings: dict[tuple[str, tuple[Field, ...]], tuple[Field, Any] | None] = {}
        self.labels = {label: field for field in fields for label in field.labels}
        self.phrases = {
            fold(phrase): (field, value)
            for field in fields
            if isinstance(field.kind, Flag | Whole)
            for phrase, value in field.hint.spellings.items()
        }

    def write(self, value: Document) -> str:
        return f"({', '.join(text for _, text in self.details(value)) or NOTHING})"

    def read(self, text: str) -> Document | None:
        entry: Document = {}
        return entry if text and not self.fill(entry, unbracketed(text)) else None

    def details(self, value: Document, without: str = "") -> Iterator[tuple[Field, str]]:
        """Write each field in the shortest words that read back as the same value."""
        so_far: Document = {}
        for field in self.fields:
            held = value.get(field.name, field.default if field.hint.always else None)
            if held is None or field.name == without or isinstance(field.kind, Prose):
                continue
            for part in field.kind.parts(held):
                words, label = field.kind.write(part), _in_a_sentence(field.label)
                short = [words] if field.hint.bare else []
                if isinstance(field.kind, Flag):
                    short = [label if part else f"not {label}"]
                elif isinstance(field.kind, Whole | Record | Entries):
                    short.append(f"{label} {words}")
                nested = isinstance(field.kind, Record | Entries)
                fits = (text for text in short if nested or self._means(so_far, text, field, part))
                yield field, next(fits, f"{label}: {words}")
                so_far[field.name] = part

    def _means(self, entry: Document, text: str, field: Field, value: Any) -> bool:
        with suppress(Unclear):
            return self._find(entry, text) == (field, value)
        return False

    def fill(self, entry: Document, text: str, depth: int = 0) -> list[str]:
        """Add a text's details to the entry, and return those that weren't understood."""
        unread: list[str] = []
        if len(found := clauses(text)) > MOST_DETAILS:
            return [text]
        for clause in filter(None, map(after_gap, found)):
            if len(unread) > MOST_UNREAD:
                break
            if fold(clause) == NOTHING or self._place(entry, clause):
                continue
            if depth < DEEPEST and (parts := around_brackets(clause)):
                unread += [left for part in parts for left in self.fill(entry, part, depth + 1)]
            elif not self._place_run(entry, clause):
                unread.append(clause)
        return unread

    def _place_run(self, entry: Document, clause: str) -> bool:
        """Read figures that have only spaces between them, as in "41 ACC 69 DMG"."""
        words, trial = clause.split(), dict(entry)
        if len(words) > MOST_RUN_TOGETHER or not re.search(r"\d", clause):
            return False
        contradictions = []

        def is_a_detail(text: str) -> bool:
            try:
                return self._place(trial, text)
            except Unclear as unclear:
                contradictions.append(unclear)
                return True

        while words:
            sizes = (size for size in (2, 3, 1) if is_a_detail(" ".join(words[:size])))
            if not (size := next(sizes, 0)):
                return False
            words = words[size:]
        # Not sooner, as the 3 of "3 times a day" contradicts nothing.
        if contradictions:
            raise contradictions[0]
        entry |= trial
        return True

    def _place(self, entry: Document, clause: str) -> bool:
        if not (found := self._find(entry, clause)):
            return False
        field, value = found
        if field.name in entry and (value := field.kind.joined(entry[field.name], value)) is None:
            raise Unclear(f"“{clause}” contradicts the {_in_a_sentence(field.label)} given before it. Keep one.")
        entry[field.name] = value
        return True

    def _find(self, entry: Document, clause: str) -> tuple[Field, Any] | None:
        """Find the field and value that a detail means. This is cached, as many entries have the same details."""
        # Ranged is a type of attack until the attack has a type. After that it is the benefit.
        bare = tuple(sorted(self._bare, key=lambda each: each.name in entry and not isinstance(each.kind, ByKey)))
        if (clause, bare) not in self._meanings:
            self.step_limit.spend()
            self._meanings[clause, bare] = self._meaning(clause, bare)
        found = self._meanings[clause, bare]
        return found and (found[0], deepcopy(found[1]))

    def _meaning(self, clause: str, bare: tuple[Field, ...]) -> tuple[Field, Any] | None:
        if phrase := self.phrases.get(fold(clause)):
            return phrase
        if labelled := leading(clause, self.labels):
            field, rest = labelled
            # Any words would do for a name, so only a colon shows that they are one.
            if not isinstance(field.kind, Words) or rest.lstrip().startswith((":", "=")):
                text = after_separator(rest)
                for spelling in dict.fromkeys((text, unbracketed(text))):
                    if (value := field.kind.read(spelling)) is not None:
                        return field, value
        before = COUNT_BEFORE.match(clause)
        if before and (counted := self.labels.get(fold(clause[before.end() :]))) and isinstance(counted.kind, Whole):
            return counted, whole(before["count"])
        denied = self.labels.get(fold(clause[4:])) if clause[:4].lower() == "not " else None
        if denied and isinstance(denied.kind, Flag):
            return denied, False
        # The brackets are left to `fill`, or a later field that takes them could win over an earlier one.
        for field in bare if unbracketed(clause) == clause else ():
            if (value := field.kind.read(clause)) is not None:
                return field, value
        return None


class Head(NamedTuple):
    key: str | None
    """The key is None if the entry has yet to get an id."""
    entry: Document
    tail: str


class Entries(ByKey):
    """These are records by catalog key if `keys` is given.

    Otherwise a tag at each line's end keeps its id and order.
    """

    def __init__(self, record: Record, keys: Vocabulary | None) -> None:
        self.record, self.keys = record, keys
        self.title = next((field for field in record.fields if type(field.kind) is Words and not keys), None)
        self.known_by = next((field for field in record.fields if field.hint.heads), None)
        self.names = self.known_by.kind.names if self.known_by and isinstance(self.known_by.kind, Choice) else keys

    def parts(self, value: dict[str, Document]) -> list[Any]:
        return sorted(super().parts(value), key=lambda part: next(iter(part.values())).get("order", 0))

    def joined(self, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        return old | {key if key not in old else unused_key(key, old): entry for key, entry in new.items()}

    def write(self, value: dict[str, Document]) -> str:
        [(key, entry)] = value.items()
        return f"({self.line(key, entry)})"

    def read(self, text: str) -> dict[str, Document] | None:
        head = self.head(unbracketed(text))
        if not head or self.record.fill(head.entry, head.tail):
            return None
        return {head.key or self.new_id(head.entry): head.entry}

    def line(self, key: str, entry: Document, *, tagged: bool = True) -> str:
        order = f".{entry['order']}" if entry.get("order") else ""
        tag = f" [#{key}{order}]" if tagged and not self.keys else ""
        for name, field in self._names_for(key, entry):
            details = list(self.record.details(entry, field))
            first = ", ".join(text for each, text in details if not isinstance(each.kind, Tally))
            second = ", ".join(text for each, text in details if isinstance(each.kind, Tally))
            if not details and key.isdigit() and self.keys:
                first = NOTHING
            tail = (first and f" ({first})") + (second and f": {second}")
            head, meant = self.head(name + tail), {field: entry.get(field, "")} if field else {}
            if head and (head.key, head.entry, head.tail.strip()) == (self.keys and key, meant, tail.strip()):
                break
        return name + tail + tag

    def _names_for(self, key: str, entry: Document) -> list[tuple[str, str]]:
        """List the names that an entry could be written under, each with the field that it stands for."""
        if self.keys:
            return [(name, "") for name in self.keys.spellings(key)]
        own = entry.get(self.title.name, "") if self.title else ""
        names = []
        if self.names and self.known_by and self.known_by.name in entry and not own:
            names = [(name, self.known_by.name) for name in self.names.spellings(entry[self.known_by.name])]
        return names + ([(as_name(own), self.title.name), (quote(own), self.title.name)] if self.title else [])

    def head(self, text: str) -> Head | None:
        tag = None if self.keys else TAG.search(text)
        text = text[: tag.start()].rstrip() if tag else text
        head = self.known_head(text) or self._own_head(text)
        if not head or not tag:
            return head
        return Head(tag[1], head.entry | {"order": int(tag[2] or 0)}, head.tail)

    def known_head(self, text: str) -> Head | None:
        """Read the start of an entry, if the line starts with a name from the catalog."""
        if not self.names or (self.title and text.startswith('"')):
            return None
        count = None if self.keys or self.names.take(text) else COUNT_BEFORE.match(text)
        found = self.names.take(text[count.end() :] if count else text)
        if not found or not AFTER_A_NAME.match(found[1]):
            return None
        key, tail = found[0], found[1] + (f", ×{count['count']}" if count else "")
        return Head(None, {self.known_by.name: key}, tail) if self.known_by else Head(key, {}, tail)

    def _own_head(self, text: str) -> Head | None:
        if not self.title:
            return None
        if (count := COUNT_BEFORE.match(text)) and count["mark"]:
            text = f"{text[count.end() :]}, ×{count['count']}"
        quoted = QUOTED.fullmatch(text)
        end = len(text) if quoted else next(NAME_END.finditer(masked(text))).start()
        name = self.title.kind.read(text[:end].strip())
        return None if name is None else Head(None, {self.title.name: name}, text[end:])

    def new_id(self, entry: Document) -> str:
        """Make an entry's id from its name, so that it doesn't depend on the order of the lines."""
        words = (entry.get(field.name, "") for field in (self.title, self.known_by) if field)
        return re.sub(r"[^a-z0-9]+", "-", folded(" ".join(words))).strip("-")[:40] or "entry"


def _in_a_sentence(label: str) -> str:
    return label if label[:2].isupper() else label[:1].lower() + label[1:]
