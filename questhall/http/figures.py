"""Icons, and numbers with their breakdowns. A page has dozens, and macros are slower; see docs/performance.md."""

from collections.abc import Sequence
from functools import cache

from markupsafe import Markup, escape

from rules.sheet import Part, Stat
from rules.wording import number, signed

ABOUT_DEFAULTS = "A default is a house rule, for where the book is silent."


@cache
def icon(name: str) -> Markup:
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="#i-{escape(name)}"/></svg>')


def part_rows(parts: Sequence[Part]) -> Markup:
    rows: list[str] = []
    for part in parts:
        standing = "" if part.standing == "book" else f' <span class="standing">{part.standing}</span>'
        rows.append(
            f"<tr><td>{escape(part.label)}{standing}</td><td>{(signed if rows else number)(part.value)}</td></tr>"
        )
    return Markup("".join(rows))


def breakdown(stat: Stat) -> Markup:
    total = f'<tr class="sum"><th scope="row">{escape(stat.label)}</th><td>{escape(stat)}</td></tr>'
    hints = (
        f'<p class="hint">{escape(hint)}</p>'
        for hint in (stat.remark, stat.rests_on_default and ABOUT_DEFAULTS)
        if hint
    )
    return Markup(f'<table class="parts">{part_rows(stat.parts)}{total}</table>{"".join(hints)}')


def figure(stat: Stat, element_id: str) -> Markup:
    """Show a number that opens its breakdown. The id must be unique on the page."""
    name, value, marked = escape(element_id), escape(stat), " by-default" if stat.rests_on_default else ""
    return Markup(
        f'<button type="button" class="figure{marked}" id="n-{name}" popovertarget="why-{name}" '
        f'aria-label="{escape(stat.label)} {value}">{value}</button>'
        f'<div popover id="why-{name}">{breakdown(stat)}</div>'
    )
