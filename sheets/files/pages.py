"""The page that previews an import, and then saves it."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from questhall.accounts.guests import account_or_guest_required, user_or_new_guest
from questhall.http.bodies import MAX_BODY, json_object, text_of
from questhall.http.errors import Refusal, as_refusal
from questhall.http.heavy_work import heavy_if_large
from questhall.http.idempotency import once
from questhall.http.throttles import CalculationThrottle
from rules.registry import games
from rules.validation import Malformed
from sheets.characters.tables import table_named
from sheets.files.importing import Import, read_import, save_import
from sheets.models import Table

# An export that was shared in a chat comes in a code block.
BEFORE_JSON = re.compile(r"(?P<fence>\ufeff*+(?:\s*+```\w*+)?)\s*+\{")


class ImportForm(forms.Form):
    system = forms.ChoiceField(
        label="Game",
        choices=lambda: [("", "Choose…"), *((key, game.name) for key, game in games().items())],
        required=False,
        help_text="Needed only if the sheet doesn't name its game.",
    )
    text = forms.CharField(label="Paste the sheet", widget=forms.Textarea({"rows": 14}), required=False, strip=False)
    file = forms.FileField(label="Or choose a file", required=False, help_text="Plain text, or a Questhall export.")

    def read(self, table: Table | None) -> Import | None:
        """A file's text moves into the text box, so that it can be corrected and needn't be chosen again."""
        if not self.is_valid():
            return None
        try:
            if upload := self.cleaned_data["file"]:
                self.data = {**self.data, "text": text_of(upload.read(MAX_BODY + 1))}
            with heavy_if_large(text := self.data.get("text", "")):
                return self._read(text, table)
        except (Malformed, Refusal) as error:
            refusal = as_refusal(error)
            faults: dict[str, Any] = refusal.details.get("errors") or {"text": refusal.message}
            for name, message in faults.items():
                self.add_error(
                    "system" if name == "system" else "text", message if name in self.fields else f"{name}: {message}"
                )
            return None

    def _read(self, text: str, table: Table | None) -> Import:
        if start := BEFORE_JSON.match(text):
            return read_import(json_object(text[len(start["fence"]) :].rstrip().removesuffix("```")), table)
        return read_import({"system": None if table else self.cleaned_data["system"] or None, "text": text}, table)


@account_or_guest_required
def import_page(request: HttpRequest) -> HttpResponse:
    table = table_named(request.user, request.GET.get("campaign"))
    form = ImportForm(request.POST.dict(), request.FILES) if request.method == "POST" else ImportForm()
    if form.is_bound:
        CalculationThrottle.check(request)
    read = form.read(table)
    if read is None or "save" not in request.POST or request.FILES:
        return render(request, "sheets/files/import.html", {"form": form, "read": read, "table": table})
    user = user_or_new_guest(request)
    character_id = once(request, lambda: str(save_import(user, read, table.pk if table else None).row.pk))
    messages.success(request, f"{read.character.name} is imported.")
    return redirect("sheet", character_id)
