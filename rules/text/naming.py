"""Tells the name from the titles and the tagline at the top of a sheet, where none of them has a label."""

import re

from rules.documents import value_at
from rules.fields import MAX_NAME
from rules.text.draft import Draft
from rules.text.kinds import Words
from rules.text.layout import Layout
from rules.text.lines import Line
from rules.text.words import fold

CONCEPT = ("build", "story", "concept")
MOST_TITLES = 3
LABELLED = re.compile(r"(?:[:=\t]| [-–—] )\s*+\S")
TITLE_WORDS = re.compile(r"\b(?:(?:char)?sheet|character(?!\s*+\w*+\s*+[-:=])|version|updated|posted|exported)\b", re.I)
TAGLINE = re.compile(r"""^(?:["“‘'«(]|(?:the|an?)\s)|[.!?…]$""", re.I)
IN_ITALICS = re.compile(r"^[>\s]*+(?:[*_](?![*_\s])|\[i\]|<(?:i|em)>)", re.I)
SMALL_WORD = re.compile(r"(?<!\S)(?!(?:the|of|de[nr]?|v[ao]n|la|le|du|da|di|al|bin|ibn)\s)[a-z]")


def take_name(draft: Draft, layout: Layout) -> list[Line]:
    """Put the name and the tagline in the draft, and return the title lines that are left out."""
    above = [line for line in draft.preamble if not LABELLED.search(line.text) or _is_a_title(line, layout)]
    if "name" not in draft.document and (name := _name_line(draft, layout, above)):
        draft.put(name, ("name",), Words().read(name.text))
        del draft.unread[name]
    if "name" not in draft.document:
        return []
    name = draft.sources["name",]
    _take_tagline(draft, layout, name)
    # More than a few lines are no title, but something that the player would miss.
    titles = [
        line for line in above if line in draft.unread and (line.number < name.number or _is_a_title(line, layout))
    ]
    titles = titles if len(titles) <= MOST_TITLES else []
    for line in titles:
        del draft.unread[line]
    return titles


def _is_a_title(line: Line, layout: Layout) -> bool:
    return bool(TITLE_WORDS.search(line.text)) or fold(layout.game.name) in fold(line.text)


def _name_line(draft: Draft, layout: Layout, above: list[Line]) -> Line | None:
    lines = [line for line in above if _could_be_a_name(line, layout)]
    if not lines:
        lines = [line for line in draft.preamble if _could_be_a_name(line, layout)]
        strays = [line for line in draft.unread if _could_be_a_name(line, layout) and line in draft.set_apart]
        return next(iter(lines or (strays if len(strays) == 1 else [])), None)
    likely = [line for line in lines if not _reads_as_a_tagline(line)] or lines
    # A tagline stands straight under the name, but a title is set apart from it.
    name = likely[-1]
    for line in reversed(likely):
        name = line if line.number == name.number - 1 else name
    others = [line for line in lines if line is not name and (line in likely or line.number < name.number)]
    if others:
        draft.warnings.append(
            f"Line {name.number}: “{name.text}” was taken as the name, not “{others[-1].text}”. "
            "If that is wrong, put “Name:” before the name."
        )
    return name


def _take_tagline(draft: Draft, layout: Layout, name: Line) -> None:
    """Take the line under the name as the character's concept."""
    line = next((line for line in draft.unread if line.number > name.number), None)
    if not line or value_at(draft.document, CONCEPT) or draft.unread[line] != [line.text]:
        return
    is_next = line in draft.preamble or (line.number == name.number + 1 and not re.search(r"\d", line.text))
    if is_next and _could_be_a_name(line, layout):
        draft.put(line, CONCEPT, line.text)
        del draft.unread[line]


def _could_be_a_name(line: Line, layout: Layout) -> bool:
    return len(line.text) <= MAX_NAME and not _is_a_title(line, layout) and not re.search(r"[:=]", line.text)


def _reads_as_a_tagline(line: Line) -> bool:
    return bool(TAGLINE.search(line.text) or IN_ITALICS.match(line.raw) or SMALL_WORD.search(line.text))
