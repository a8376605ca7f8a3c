"""The copies of a user's own sheets that their device keeps."""

import json
from collections.abc import Iterator
from hashlib import blake2s
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template import engines
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from questhall.accounts.authentication import ACCOUNT_HEADER
from questhall.accounts.backends import signed_in
from questhall.accounts.models import User
from questhall.http.time_limits import bounded_read
from questhall.live.publishing import latest_number
from questhall.offline.middleware import account_of
from rules.documents import Document
from rules.registry import games
from sheets.builder.rendering import sheet_context
from sheets.builder.sheet_page import SheetPage
from sheets.characters.access import CharacterAccess
from sheets.characters.loading import OpenCharacter, own_characters
from sheets.models import Table
from sheets.play.tab import FREE_DICE, PlayTab
from sheets.roles import Role
from sheets.sharing.pages import printed

MOST_SHEETS = 30
SHARED_TABS = ("gear", "play", "story")
# Rendering a message uses it up, and it is meant for the page that the user opens next.
NO_MESSAGES = {"get_messages": lambda request: ()}


@require_safe
@never_cache
def sheet_list(request: HttpRequest) -> HttpResponse:
    """List the sheets to keep. A visitor has none, which tells a device that its session has ended."""
    sheets = _sheets_of(request.user) if isinstance(request.user, User) else []
    return JsonResponse({"sheets": sheets}, headers={ACCOUNT_HEADER: account_of(request)})


def _sheets_of(user: User) -> list[Document]:
    """A sheet's `stamp` changes when its copy should, and takes no evaluation to work out."""
    own = own_characters(user).filter(system__in=games()).order_by("-updated_at")
    rows = list(own.values("id", "name", "system", "table", "version", "updated_at")[:MOST_SHEETS])
    tables = Table.objects.filter(pk__in={row["table"] for row in rows if row["table"]})
    table_stamps = {table["id"]: _digest(table) for table in tables.values()}
    return [
        {
            "address": reverse("sheet", args=[row["id"]]),
            "name": row["name"],
            "game": games()[row["system"]].name,
            "stamp": _digest([row, table_stamps.get(row["table"])]),
        }
        for row in rows
    ]


def _digest(value: object) -> str:
    return blake2s(json.dumps(value, default=str).encode(), digest_size=6).hexdigest()


@require_safe
@never_cache
def sheet_copy(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Give all of a sheet's pages from one evaluation, so that they show the same moment."""
    common = NO_MESSAGES | {"since": latest_number()}
    with bounded_read():
        opened = CharacterAccess(signed_in(request), character_id, Role.OWNER).open()

        def page(template: str, context: dict[str, Any]) -> str:
            return render_to_string(template, common | context, request)

        views = [
            {**view, "html": page("sheets/builder/sheet.html", sheet_context(SheetPage(opened, view)))}
            for view in _views(opened)
        ]
        copy = {"version": opened.row.version, "views": views}
        copy["print"] = page("sheets/sharing/print.html", printed(opened))
    return JsonResponse(copy, headers={ACCOUNT_HEADER: account_of(request)})


def _views(opened: OpenCharacter) -> Iterator[dict[str, str]]:
    """Yield the query of each tab, and of each kind of action on the Play tab. The first of each is the default."""
    game_tabs = engines["jinja2"].env.get_template(f"{opened.game.key}/tabs.html").module.tabs  # type: ignore[attr-defined]
    groups = [group for group in PlayTab(SheetPage(opened, {})).groups if group != FREE_DICE]
    for tab in (*(key for key, *_ in game_tabs), *SHARED_TABS):
        if tab == "play" and groups:
            yield from ({"tab": tab, "do": group} for group in groups)
        else:
            yield {"tab": tab}
