"""Answers `Accept: text/html` with the part of the sheet page that htmx morphs in."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.request import Request

from questhall.accounts.backends import signed_in
from questhall.http.bodies import read_body
from questhall.http.errors import AgainstRules, BadInput, Refusal, as_refusal
from questhall.http.idempotency import once
from questhall.http.patches import Patch
from questhall.http.typed_values import as_fields
from rules.documents import Document
from rules.validation import Malformed
from sheets.builder.rendering import sheet_context
from sheets.builder.sheet_page import SheetPage
from sheets.builder.unchanged import HEADER
from sheets.characters.loading import OpenCharacter, open_character
from sheets.characters.storing import Receipt

# Fields that the page is still showing after they were refused. They are shown again, never applied.
UNSAVED = "unsaved."


def without_unsaved(body: Patch[Any]) -> Patch[Any]:
    return Patch(body.json, {name: text for name, text in body.typed.items() if not name.startswith(UNSAVED)})


def fragments(
    request: HttpRequest, page: SheetPage, refusal: Refusal | None = None, saved: int | None = None
) -> HttpResponse:
    """`saved` is the version that the write left, which for a repeated request may no longer be the latest."""
    context = sheet_context(page, request.headers.get(HEADER, ""), refusal)
    response = render(request, "sheets/builder/fragments.html", context, status=refusal.status if refusal else 200)
    response["Questhall-Sheet"] = json.dumps({"version": page.stored.row.version, "saved": saved})
    response["Cache-Control"] = "no-store"
    return response


def write_and_show(request: Request, character_id: UUID, write: Callable[[], OpenCharacter | Receipt]) -> HttpResponse:
    """If an edit is malformed or against the rules, the sheet is shown as it would be with it."""
    stored: OpenCharacter | None = None

    def write_once() -> Document:
        # A repeat is answered with the sheet as it is by then, so the sheet isn't remembered.
        nonlocal stored
        result = write()
        if not isinstance(result, Receipt):
            stored = result
            return {"saved": stored.row.version}
        stored = result.character
        return {"report": asdict(result.report), "version": stored.row.version if result.stored else None}

    refusal, outcome = None, {}
    try:
        outcome = once(request, write_once) or {}
    except (Refusal, Malformed) as error:
        refusal = as_refusal(error)
    unsaved = _unsaved(request, refused=isinstance(refusal, BadInput | AgainstRules))
    page = SheetPage(stored or open_character(signed_in(request), character_id), request.query_params, unsaved)
    page.receipt = outcome if "report" in outcome else None
    return fragments(request, page, refusal, outcome.get("saved"))


def _unsaved(request: Request, *, refused: bool) -> dict[str, str]:
    """Gather what the page goes on showing: the fields that it holds, and those of an edit that was just refused."""
    with suppress(Refusal):
        body = read_body(request)
        held = {name.removeprefix(UNSAVED): text for name, text in body.typed.items() if name.startswith(UNSAVED)}
        if refused and request.method == "PATCH":
            held |= as_fields(body.json) | dict(without_unsaved(body).typed)
        return {name: text for name, text in held.items() if not name.startswith("base_version")}
    return {}
