"""Lists to choose from. A party can have hundreds of names, so their HTML is written here and not in a macro."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from markupsafe import Markup, escape


def options(choices: Mapping[Any, Any], chosen: object) -> Markup:
    """`choices` maps each value to its words, or to something with a `name`."""
    wanted, pieces = str(chosen), []
    for key, words in choices.items():
        name = words.get("name", words) if isinstance(words, dict) else getattr(words, "name", words)
        text = str(key)
        pieces.append(
            f'<option value="{escape(text)!s}"{" selected" if text == wanted else ""}>{escape(name)!s}</option>'
        )
    return Markup("".join(pieces))


def ticks(entries: Iterable[Any], name: str, form: str, ticked: Collection[Any] | None) -> Markup:
    """`entries` have an `id` and a `name`. All are ticked, unless `ticked` is given."""
    start = Markup('<label class="check"><input type="checkbox" name="{0}" id="{1}:{0}:').format(name, form)
    pieces = []
    for entry in entries:
        key, words = (entry["id"], entry["name"]) if isinstance(entry, dict) else (entry.id, entry.name)
        value, checked = str(escape(key)), " checked" if ticked is None or key in ticked else ""
        pieces.append(f'{start!s}{value}" value="{value}" data-many{checked}>{escape(words)!s}</label>')
    return Markup("".join(pieces))
