"""Answers `Accept: text/html` with the part of the sheet page that htmx morphs in."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from questhall.accounts.backends import signed_in
from questhall.http.errors import Refusal, as_refusal
from questhall.http.idempotency import once
from rules.documents import Document
from rules.validation import Malformed
from sheets.loading import OpenCharacter, open_character
from sheets.pages.rendering import sheet_context
from sheets.pages.sheet import SheetPage
from sheets.pages.unchanged import HEADER
from sheets.storing import Receipt


class FragmentRenderer(BaseRenderer):
    """Views build the fragments themselves. This renders only errors that have no sheet to show."""

    media_type, format = "text/html", "html"

    def render(self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None) -> str:
        return escape(data["message"]) if data and "message" in data else ""


def wants_fragments(request: Request) -> bool:
    return isinstance(request.accepted_renderer, FragmentRenderer)


def fragments(request: Request, page: SheetPage) -> HttpResponse:
    status = page.refusal.status if page.refusal else 200
    response = render(
        request._request, "sheets/fragments.html", sheet_context(page, request.headers.get(HEADER, "")), status=status
    )
    # What the page's edit queue needs to know.
    facts = {"version": page.stored.row.version, "malformed": list(page.malformed)[:50]}
    response["Questhall-Sheet"] = json.dumps(facts)
    response["Cache-Control"] = "no-store"
    return response


def write_and_show(
    request: Request,
    character_id: UUID,
    write: Callable[[], OpenCharacter | Receipt],
    sent: Mapping[str, str],
    unsaved: Mapping[str, str],
) -> HttpResponse:
    """A refusal is shown on the sheet too, with what was `sent` still in its fields."""
    stored: OpenCharacter | None = None

    def write_once() -> Document | None:
        """A repeat is answered with the sheet as it is by then, so only the report is remembered."""
        nonlocal stored
        result = write()
        if not isinstance(result, Receipt):
            stored = result
            return None
        stored = result.character
        return {"report": asdict(result.report), "version": stored.row.version if result.stored else None}

    refusal = receipt = None
    try:
        receipt = once(request, write_once)
    except (Refusal, Malformed) as error:
        refusal, unsaved = as_refusal(error), {**unsaved, **sent}
    stored = stored or open_character(signed_in(request), character_id)
    page = SheetPage(stored, request.query_params, unsaved, refusal)
    page.receipt, page.submitted = receipt, request.headers.get("Questhall-Form", "")
    return fragments(request, page)
