"""Walks down a sheet, and decides what each line belongs to: a heading, a list, an entry or a story."""

import re
from dataclasses import dataclass

from rules.documents import Document, Path
from rules.fields import unused_key
from rules.text.draft import Draft
from rules.text.facts import AMOUNT, Findings, Scanner
from rules.text.kinds import Flag, Prose, Words
from rules.text.layout import Heading, Layout
from rules.text.lines import Line, WordCount, excerpt
from rules.text.records import NOTHING, STATED, TAG, Entries, Field, Head
from rules.text.totals import StatedTotal
from rules.text.words import DASH, FRACTION, WORD, Unclear, after_separator, clauses, fold, leading, masked, unquote

AFTER_A_HEADING = re.compile(rf"\s*+(?:[^\w\s]*+$|[:=|]|{DASH}++(?:\s|$))|\t|\s\s")
LABEL_OF_PROSE = re.compile(r"[\w\s>#-]++:\s*+|[^:]*?(?:[*_\]>]:|:(?:[*_]++|\[/\w++\]|</\w++>)++)\s++")
"""This matches a label whose markup, if it has any, ends at its colon."""
DASH_OR_MINUS = re.compile(rf"(?:[:=,;]\s++|\(\s*+)({DASH}\s++(\d[\d,.]*+))")
SENTENCE = 4
LONGEST_NAME = 6
"""Both of these lengths are in words."""
WORN = ("weapon", "armor", "shield", "accessory")


@dataclass
class OpenEntry:
    kind: Entries
    key: str
    entry: Document
    depth: int
    has_indented: bool = False


@dataclass
class OpenProse:
    holder: Document
    name: str
    takes_any: bool
    """Unless this is set, only the lines behind a margin belong to the prose."""
    lines: list[str]


class Reader:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.draft, self.scanner = layout, Draft(), Scanner(layout)
        self.section = Heading(None, {})
        self.open: OpenEntry | None = None
        self.prose: OpenProse | None = None
        self.stories: list[OpenProse] = []
        self.untagged: list[tuple[Path, Document, Document]] = []
        self.struck_entry: Line | None = None
        self.table_words = WordCount()

    def read(self, lines: list[Line]) -> Draft:
        for above, line in zip([None, *lines], lines, strict=False):
            if not (above and above.text and self.section.field):
                self.draft.set_apart.add(line)
            try:
                if not self._continues_prose(line) and self._has_text_to_read(line):
                    self.prose = None
                    self._line(line)
            except Unclear as unclear:
                raise line.refusal(str(unclear)) from None
        for story in self.stories:
            text = "\n".join(story.lines)
            text = re.sub(r"\n{3,}", "\n\n", text.strip()) if story.takes_any else text
            story.holder[story.name] = "\n".join(filter(None, (story.holder.get(story.name), text)))
        for path, entry, presets in self.untagged:
            self._apply_presets(path, entry, presets)
        return self.draft

    def _has_text_to_read(self, line: Line) -> bool:
        """Tell whether a line has anything to read. The details under a struck-out entry are left out with it."""
        if line.has_margin:
            self.table_words.add(line)
        if line.text and self.struck_entry and line.depth > self.struck_entry.depth and not self._heading(line.text):
            self.draft.left_out.append(line.text)
            return False
        self.draft.left_out += line.left_out
        if line.text:
            self.struck_entry = None
        lists_entries = self.section.field and isinstance(self.section.field.kind, Entries)
        if line.starts_struck and lists_entries and not (self.open and line.depth > self.open.depth):
            self.open, self.struck_entry = None, None if line.text else line
        return bool(line.text)

    def _continues_prose(self, line: Line) -> bool:
        if not (prose := self.prose):
            return False
        if line.has_margin:
            if prose.takes_any and not any(prose.lines):
                prose.takes_any, prose.lines = False, []
            text = line.raw[1:].removeprefix(" ")
            quoted = unquote(text)
            prose.lines.append(text if quoted is None else quoted)
            return True
        if not prose.takes_any or (line.text and (self._heading(line.text) or self._is_a_fact(line.text))):
            return False
        prose.lines.append(line.raw if line.text or line.left_out else "")
        return True

    def _is_a_fact(self, text: str) -> bool:
        """Tell whether a line in a story is a fact: a label with its value, or a catalog name with its number."""
        label, rest = leading(text, self.layout.labels) or (None, "")
        if label and rest.lstrip().startswith((":", "=")) and AMOUNT.match(value := after_separator(rest)):
            return len(value.split()) < SENTENCE or self._is_all_facts(text)
        if label and FRACTION.fullmatch(after_separator(rest)):
            return True
        return bool(label or text[-1].isdigit() or text[0].isdigit()) and self._is_all_facts(text)

    def _is_all_facts(self, text: str) -> bool:
        try:
            return self.scanner.scan(text, None).complete
        except Unclear:
            return False

    def _line(self, line: Line) -> None:
        text, field, current = line.text, self.section.field, self.open
        entries = field.kind if field and isinstance(field.kind, Entries) else None
        deeper = current is not None and line.depth > current.depth
        if entries and TAG.search(text) and self._entry(line, text):
            return
        if current and (self._entry_prose(current, text) or (deeper and self._details(current, line, text))):
            current.has_indented |= deeper
            return
        heading = self._heading(text)
        # "Equipped: yes" is about the entry above it.
        if (
            current
            and heading
            and heading[1]
            and Flag().read(heading[1]) is not None
            and self._details(current, line, text)
        ):
            return
        if entries and self._known_entries(line, entries, is_heading=bool(heading)):
            return
        # A homebrew skill may have a heading's name.
        listed = self.scanner.scan(text, field) if field and heading and heading[1] and not entries else None
        if heading and not (listed and listed.complete):
            self._open_section(line, *heading)
            return
        findings = self.scanner.scan(text, field)
        if findings.complete or (findings.any_read and not current):
            self._facts(line, findings)
        elif current and not (deeper or current.has_indented) and self._details(current, line, text):
            pass
        elif current and deeper:
            self._fill(current, line, text)
        elif findings.any_read or not self._entry(line, text):
            self._unplaced(line, findings)

    def _facts(self, line: Line, findings: Findings) -> None:
        is_under_a_name = self.draft.preamble and findings.complete and len(findings.values) > 1
        is_words = fold(line.text).isalpha() and not leading(line.text, self.layout.labels)
        if not self.draft.started and is_words and not is_under_a_name:
            # At the very top, "Lucky" is who the character is.
            findings = Findings(unread=[line.text])
        if not findings.unread and any(isinstance(value, int) for _, value in (*findings.values, *findings.totals)):
            self._warn_of_dashes(line, line.text)
        self.draft.take(line, findings)

    def _warn_of_dashes(self, line: Line, text: str) -> None:
        if dash := DASH_OR_MINUS.search(masked(text)):
            digits = excerpt(dash[2].rstrip(",."))
            warning = f"the dash before {digits} wasn't read as a minus sign. If it is one, write “-{digits}”."
            self.draft.warnings.append(f"Line {line.number}: {warning}")

    def _unplaced(self, line: Line, findings: Findings) -> None:
        """Read a line that fits nowhere else. A spell or an item is known by its name, even away from its heading."""
        if self.draft.started and not findings.any_read:
            section = self.section
            for field in self.layout.fields:
                self.section = Heading(field, {})
                if field.hint.bare and isinstance(field.kind, Entries) and self._known_entries(line, field.kind):
                    self.section = section
                    return
            self.section = Heading(None, {}) if line.text.endswith(":") else section
        self.draft.take(line, findings)

    def _heading(self, text: str) -> tuple[Heading, str] | None:
        """Find the heading that starts a line, and the text that follows it."""
        label, rest = leading(text, self.layout.labels) or (None, "")
        if not isinstance(label, Heading) or not AFTER_A_HEADING.match(rest):
            return None
        return label, after_separator(rest) if WORD.search(rest) or ":" in rest else ""

    def _open_section(self, line: Line, heading: Heading, rest: str) -> None:
        self.section, self.open, field = heading, None, heading.field
        self.draft.started = True
        if field and isinstance(field.kind, Prose):
            self.draft.sources.setdefault(field.path, line)
            # A story is Markdown, so it keeps its own markup.
            if rest and ":" in line.text.removesuffix(rest) and (label := LABEL_OF_PROSE.match(line.raw)):
                rest = line.raw[label.end() :]
                del self.draft.left_out[len(self.draft.left_out) - len(line.left_out) :]
            self._open_prose(self.draft.holder(field.path[:-1]), field, rest, takes_any=True)
            self.section = Heading(None, {})
        elif rest and field and isinstance(field.kind, Entries):
            for piece in clauses(rest):
                is_detail = self.open and not field.kind.known_head(piece) and self._details(self.open, line, piece)
                if not is_detail and not self._entry(line, piece):
                    self.draft.skip(line, [piece])
            self.section = Heading(None, {})
        elif rest:
            self.draft.take(line, self.scanner.scan(rest, field))

    def _open_prose(self, holder: Document, field: Field, first: str, *, takes_any: bool) -> None:
        self.prose = OpenProse(holder, field.name, takes_any, [Words().read(first) or ""] if first else [])
        self.stories.append(self.prose)

    def _entry_prose(self, current: OpenEntry, text: str) -> bool:
        field, rest = leading(text, current.kind.record.labels) or (None, "")
        if not field or not isinstance(field.kind, Prose) or not AFTER_A_HEADING.match(rest):
            return False
        self._open_prose(current.entry, field, after_separator(rest), takes_any=False)
        return True

    def _known_entries(self, line: Line, entries: Entries, *, is_heading: bool = False) -> bool:
        """Read one or several entries, if the line starts with a name from the catalog."""
        head = entries.known_head(line.text)
        if not head or (is_heading and entries.record.fill({}, head.tail)) or (is_heading and head.tail == ":"):
            return False
        if entries.keys and not head.tail and fold(line.text) not in entries.keys.keys and self._is_a_fact(line.text):
            return False
        pieces = clauses(line.text)
        for piece in pieces if all(map(entries.known_head, pieces)) else [line.text]:
            self._entry(line, piece)
        return True

    def _entry(self, line: Line, text: str) -> bool:
        field = self.section.field
        if not field or not isinstance(field.kind, Entries):
            return False
        if fold(text) == NOTHING:
            return True
        kind, head = field.kind, field.kind.head(text)
        if head and head.key is None and not kind.known_head(text):
            if self.section.presets.get("equipped") and self._equipped_ability(line, text):
                return True
            head = _custom_head(kind, head)
        if not head:
            return False
        held = self.draft.holder(field.path)
        key = head.key if head.key and (kind.keys or head.key not in held) else None
        key = key or unused_key(head.key or kind.new_id(head.entry), held)
        if key not in held:
            self.draft.put(line, (*field.path, key), head.entry if kind.keys else {"order": len(held)} | head.entry)
        if head.key is None or kind.keys:
            self.untagged.append((field.path, held[key], self.section.presets))
        self.open = OpenEntry(kind, key, held[key], line.depth)
        self._fill(self.open, line, head.tail)
        return True

    def _equipped_ability(self, line: Line, text: str) -> bool:
        """Read an ability from an "Equipped:" list, in a game where abilities are equipped as gear is."""
        section = self.section
        for field in self.layout.fields:
            kind = field.kind
            if isinstance(kind, Entries) and kind.keys and "equipped" in kind.record.labels and kind.known_head(text):
                self.section = Heading(field, {})
                self._entry(line, text)
                self.section = section
                return True
        return False

    def _details(self, current: OpenEntry, line: Line, text: str) -> bool:
        """Add a text to the open entry, but only if all of it is details of that entry."""
        try:
            if current.kind.record.fill({}, text):
                return False
        except Unclear:
            pass
        self._fill(current, line, text)
        return True

    def _fill(self, current: OpenEntry, line: Line, text: str) -> None:
        record, entry = current.kind.record, current.entry
        unread = record.fill(entry, text)
        self.draft.stated_totals += [
            StatedTotal(line, key, value, current.key) for key, value in entry.pop(STATED, {}).items()
        ]
        described = record.labels.get("description")
        start = text.index(unread[0]) if unread else 0
        # A sentence describes the entry, unless it stands in a list of details.
        is_sentence = unread and len(unread[0].split()) >= SENTENCE and not text[:start].rstrip().endswith((",", ";"))
        if described and is_sentence and text.endswith(unread[-1]):
            self._open_prose(entry, described, text[start:], takes_any=False)
        else:
            self.draft.skip(line, unread)
            self._warn_of_dashes(line, text)

    def _apply_presets(self, path: Path, entry: Document, presets: Document) -> None:
        if path == ("gear",) and (item := self.layout.ruleset.items.get(entry.get("item", ""))):
            presets = {"equipped": True} if presets and (item.kind in WORN or item.is_held) else {}
            # Players copy an item's bonuses from the book. They aren't on top of the book's.
            own = entry.get("bonuses", {})
            entry["bonuses"] = {key: bonus - item.bonuses.get(key, 0) for key, bonus in own.items()}
            entry["bonuses"] = {key: bonus for key, bonus in entry["bonuses"].items() if bonus}
        entry |= presets | entry


def _custom_head(kind: Entries, head: Head) -> Head | None:
    """Check a name that isn't in the catalog, and turn away what is plainly something else, such as "Age: 20"."""
    [name] = head.entry.values()
    tail = after_separator(head.tail)
    for field in kind.record.fields:
        if field.hint.leads and (value := field.kind.read(name)) and (inner := kind.head(tail)):
            return Head(None, inner.entry | {field.name: value}, inner.tail)
    is_figure = tail[:1].isdigit() and kind.record.fill({}, tail) == clauses(tail)
    return None if is_figure or FRACTION.match(name) or len(name.split()) > LONGEST_NAME else head
