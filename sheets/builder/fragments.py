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
from questhall.http.errors import AgainstRules, BadInput, Refusal, as_refusal
from questhall.http.idempotency import once
from rules.documents import Document
from rules.validation import Malformed
from sheets.builder.page import SheetPage
from sheets.builder.rendering import sheet_context
from sheets.builder.unchanged import HEADER
from sheets.characters.loading import OpenCharacter, open_character
from sheets.characters.storing import Receipt


class FragmentRenderer(BaseRenderer):
    """Views build the fragments themselves. This renders only errors that have no sheet to show."""

    media_type, format = "text/html", "html"

    def render(self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None) -> str:
        return escape(data["message"]) if data and "message" in data else ""


def wants_fragments(request: Request) -> bool:
    return isinstance(request.accepted_renderer, FragmentRenderer)


def fragments(
    request: Request, page: SheetPage, refusal: Refusal | None = None, saved: int | None = None
) -> HttpResponse:
    """`saved` is the version that the write left, which for a repeated request may no longer be the latest."""
    context = sheet_context(page, request.headers.get(HEADER, ""), refusal)
    response = render(
        request._request, "sheets/builder/fragments.html", context, status=refusal.status if refusal else 200
    )
    response["Questhall-Sheet"] = json.dumps({"version": page.stored.row.version, "saved": saved})
    response["Cache-Control"] = "no-store"
    return response


def write_and_show(
    request: Request,
    character_id: UUID,
    write: Callable[[], OpenCharacter | Receipt],
    sent: Mapping[str, str],
    unsaved: Mapping[str, str],
) -> HttpResponse:
    """If what was `sent` is malformed or against the rules, the sheet is shown as it would be with it."""
    stored: OpenCharacter | None = None

    def write_once() -> Document:
        """A repeat is answered with the sheet as it is by then, so the sheet isn't remembered."""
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
        if isinstance(refusal, BadInput | AgainstRules):
            unsaved = {**unsaved, **sent}
    page = SheetPage(stored or open_character(signed_in(request), character_id), request.query_params, unsaved)
    page.receipt = outcome if "report" in outcome else None
    return fragments(request, page, refusal, outcome.get("saved"))
