"""The sheet's commonest controls. A page has hundreds, and macros are slower; see docs/performance.md."""

import re
from typing import Any

from markupsafe import Markup, escape

from questhall.http.figures import icon
from rules.documents import Document
from sheets.builder.sheet_page import SheetPage
from sheets.builder.unchanged import Unchanged

NOTHING = Markup()
NEW_ID = re.compile(r"(?<=\.)[0-9a-f]{8}(?![^.])")


class Widgets:
    """A control's name and id are its dotted path."""

    def __init__(self, page: SheetPage, unchanged: Unchanged) -> None:
        self.page, self.unchanged = page, unchanged

    def messages(self, name: str) -> Markup:
        """Show the problems and notes at a path."""
        errors, notes = self.page.errors(name), self.page.notes(name)
        if not errors and not notes:
            return NOTHING
        lines = (
            f'<p class="{kind}">{escape(text)}</p>'
            for kind, texts in (("problem", errors), ("note", notes))
            for text in texts
        )
        return Markup(f'<div class="messages" id="{escape(name)}:messages">{"".join(lines)}</div>')

    def control(self, name: str, element_id: str = "", locked: object = False) -> Markup:
        """Write the attributes that every control has."""
        page, path = self.page, escape(name)
        errors = page.errors(name)
        disabled = " disabled" if locked or page.locked(name) else ""
        invalid = ' aria-invalid="true"' if errors else ""
        described = f' aria-describedby="{path}:messages"' if errors or page.notes(name) else ""
        return Markup(f'name="{path}" id="{escape(element_id) if element_id else path}"{disabled}{invalid}{described}')

    def labelled(self, name: str, label: str, control: str, hint: str = "") -> Markup:
        """Put a label above a control's HTML, and its hint and messages below."""
        path, below = escape(name), f'<p class="hint">{escape(hint)}</p>' if hint else ""
        return Markup(
            f'<div class="field" id="{path}:field"><label for="{path}">{escape(label)}</label>'
            f"{control}{below}{self.messages(name)}</div>"
        )

    def number(self, name: str, label: str, hint: str = "", blank: Any = 0) -> Markup:
        value = escape(self.page.text(name, blank))
        return self.labelled(
            name, label, f'<input {self.control(name)} class="number" autocomplete="off" value="{value}">', hint
        )

    def text(self, name: str, label: str, hint: str = "", placeholder: str = "") -> Markup:
        value, example = escape(self.page.text(name)), f' placeholder="{escape(placeholder)}"' if placeholder else ""
        return self.labelled(
            name, label, f'<input {self.control(name)} autocomplete="off" value="{value}"{example}>', hint
        )

    def button(
        self,
        patch: Document | None,
        text: str,
        element_id: str,
        symbol: str = "",
        then: str = "",
        look: str = "button",
        label: str = "",
        repeats: bool = False,
    ) -> Markup:
        """Sends a patch, `then` shows that `page.href()`. With `repeats`, each click waits for the one before."""
        page, target = self.page, self.page.target(patch) if patch else ""
        if patch is None or page.locked(target):
            does = 'aria-disabled="true"'
        else:
            does = f"data-set='{escape(page.fields(patch))}'"
        self.unchanged.new_ids += (key[0] for key in NEW_ID.finditer(target) if page.value(target[: key.end()]) is None)
        after = f' data-then="{escape(then)}"' if then else ""
        named = f' aria-label="{escape(label)}" title="{escape(label)}"' if label else ""
        return Markup(
            f'<button type="button" class="{look}" id="{escape(element_id)}" {does}{after}{named}'
            f"{' data-waits' if repeats else ''}>{icon(symbol) if symbol else ''}{escape(text)}</button>"
        )

    def remove(self, name: str, what: str) -> Markup:
        return self.button(self.page.removal(name), "", f"{name}:remove", "x", "", "icon-button", f"Remove {what}")

    def stepper(self, name: str, label: str, least: int | None = 0, most: int | None = None, step: int = 1) -> Markup:
        """The bounds stop only the buttons and arrow keys; anything can be typed. Place `messages` nearby."""
        words, off = escape(label), " disabled" if self.page.locked(name) else ""
        keyboard = "numeric" if least is not None and least >= 0 else "text"
        bounds = "".join(
            f' aria-value{end}="{bound:d}"' for end, bound in (("min", least), ("max", most)) if bound is not None
        )
        return Markup(
            f'<span class="stepper">'
            f'<button type="button" tabindex="-1" data-step="-{step:d}" aria-label="Lower {words}"{off}>−</button>'
            f'<input {self.control(name)} role="spinbutton" inputmode="{keyboard}" autocomplete="off" '
            f'aria-label="{words}" value="{escape(self.page.text(name, 0))}"{bounds}>'
            f'<button type="button" tabindex="-1" data-step="{step:d}" aria-label="Raise {words}"{off}>+</button>'
            "</span>"
        )
