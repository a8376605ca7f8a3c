"""A note's front matter. What isn't a page's own field is kept as it was typed.

YAML is only ever read as a stream of events, so no tag runs, no alias expands and no nesting recurses.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from campaigns.models import Page
from campaigns.world.shapes import MOST_TAGS
from campaigns.world.tags import inline_tags, tidied
from rules.fields import MAX_NAME

LONGEST, DEEPEST_YAML = 20_000, 20
OURS = "questhall-"
"""Before a field's name, where the plain name is the note's own to use."""
NAMES = {"aliases": ("aliases", "alias"), "tags": ("tags", "tag"), "kind": ("kind",), "title": ()}
BLOCK = re.compile(r"---[ \t]*\n(?P<yaml>(?s:.*?))^---[ \t]*(?:\n|\Z)", re.MULTILINE)
LINE = re.compile("[^\n\x85\u2028\u2029]*+(?s:.)?")
NULLS = ("", "~", "null", "Null", "NULL")


class Unreadable(Exception):
    pass


@dataclass
class Property:
    name: str
    start: int
    end: int
    """Its lines."""
    values: list[str] = field(default_factory=list)
    is_list: bool = False
    is_plain: bool = True
    """Whether `values` are all that there is to it."""


@dataclass
class Note:
    text: str
    title: str = ""
    kind: str = Page.Kind.LORE
    tags: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    properties: str = ""
    trouble: str = ""


def read_note(whole: str) -> Note:
    block = BLOCK.match(whole)
    if block is None:
        return Note(whole)
    try:
        lines, found = _properties(block["yaml"])
    except Unreadable as fault:
        return Note(whole, trouble=f"Its front matter {fault}, so it stays in the text.")
    note, taken = Note(whole[block.end() :]), set[int]()
    for name, plain_names in NAMES.items():
        ours = [each for each in found if each.name == OURS + name]
        for each in ours or [each for each in found if each.name in plain_names]:
            if _take(note, name, each, "".join(lines[each.start : each.end])):
                taken.update(range(each.start, each.end))
    kept = "".join(line for number, line in enumerate(lines) if number not in taken)
    note.properties = kept if kept.strip() else ""
    return note


def written_note(note: Note) -> str:
    import yaml

    try:
        lines, found = _properties(note.properties)
        properties, in_use = "".join(lines), {each.name for each in found}
    except Unreadable:
        properties, in_use = "".join(f"# {line}\n" for line in note.properties.splitlines()), set()
    kind = "" if note.kind == Page.Kind.LORE else str(note.kind)
    own = {"title": note.title, "aliases": note.aliases, "tags": note.tags, "kind": kind}
    plain = {name for name, each in NAMES.items() if each and not in_use & {*each, OURS + name}}
    fields = {
        name if name in plain else OURS + name: value
        for name, value in own.items()
        if value or (name not in plain and name in ("aliases", "tags"))
    }
    front = (yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=LONGEST) if fields else "") + properties
    front += "\n" if front and not front.endswith("\n") else ""
    # Without any, a rule at the start of the text would be read as some.
    is_needed = front or note.text.startswith(("---", "\ufeff"))
    return f"---\n{front}---\n{note.text}" if is_needed else note.text


def _take(note: Note, name: str, found: Property, typed: str) -> bool:
    """Fill in one of a note's fields, and say whether that has used all of the property."""
    values = found.values
    if not found.is_plain:
        return False
    if name in ("kind", "title"):
        word = values[0].strip() if len(values) == 1 else ""
        is_usable = word.lower() in Page.Kind.values if name == "kind" else 0 < len(word) <= MAX_NAME
        if is_usable:
            setattr(note, name, word.lower() if name == "kind" else word)
        return is_usable
    if values and not found.is_list:
        values = re.split(r"[,\s]" if name == "tags" else ",", values[0])
    if name == "tags" and not (found.is_list and values):
        # To YAML, a tag with its mark and no quotes is a comment.
        values = [*values, *inline_tags(typed)]
    words = tidied([*getattr(note, name), *values])
    setattr(note, name, [word for word in words if len(word) <= MAX_NAME][:MOST_TAGS])
    if is_cut := getattr(note, name) != words:
        note.trouble = f"A page has {MOST_TAGS} {name} at most, of {MAX_NAME} characters. The rest stay as properties."
    return not is_cut


def _properties(text: str) -> tuple[list[str], list[Property]]:
    # Only an import or an export needs the library.
    import yaml

    if len(text) > LONGEST:
        raise Unreadable(f"is over {LONGEST:,} characters")
    # Joining files leaves byte order marks. YAML skips one at the very start, and takes any other for an indent.
    text = text.replace("\ufeff", "")
    events = list(_events(text))
    inside = events[2:-2]
    if not inside:
        return LINE.findall(text), []
    if not isinstance(inside[0], yaml.MappingStartEvent) or events[1].explicit or events[-2].explicit:
        raise Unreadable("isn't a list of properties")
    if inside[0].flow_style or inside[1].start_mark.column:
        # JSON, or indented. Each property needs lines of its own.
        inside[0].flow_style = False
        text = yaml.emit(events, allow_unicode=True) if len(inside) > 2 else ""
        inside = list(_events(text))[2:-2]
    return LINE.findall(text), list(_top_level(inside[1:-1]))


def _events(text: str) -> Iterator[Any]:
    import yaml

    depth, documents = 0, 0
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            documents += isinstance(event, yaml.DocumentStartEvent)
            if depth > DEEPEST_YAML or documents > 1:
                raise Unreadable("is nested too deeply" if documents == 1 else "isn't a list of properties")
            yield event
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        raise Unreadable("isn't valid YAML" + (f" at line {mark.line + 2}" if mark else "")) from None


def _top_level(events: list[Any]) -> Iterator[Property]:
    import yaml

    nodes: list[list[Any]] = []
    depth = 0
    for event in events:
        if depth == 0:
            nodes.append([])
        nodes[-1].append(event)
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
    for key, value in zip(nodes[::2], nodes[1::2], strict=True):
        scalars = [each for each in value if isinstance(each, yaml.ScalarEvent)]
        # A list without brackets ends only where the next property starts, after any comments.
        last: Any = value[-1] if getattr(value[0], "flow_style", False) else [*key, *scalars][-1]
        start, end = key[0].start_mark.line, last.end_mark.line + bool(last.end_mark.column)
        values = [each.value for each in scalars if each.style or each.value not in NULLS]
        is_plain = not any(
            isinstance(each, yaml.MappingStartEvent) or getattr(each, "anchor", None) for each in (*key, *value)
        ) and not any("\0" in each for each in values)
        yield Property(getattr(key[0], "value", "").lower(), start, end, values, len(value) > 1, is_plain)
