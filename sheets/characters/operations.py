"""The API's operations on a character as a whole. Sync clients and the sheet page use the same ones."""

from hashlib import sha256
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import get_conditional_response
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from pydantic_core import to_json
from rest_framework.response import Response

from questhall.accounts.models import User
from questhall.http.downloads import JSON
from questhall.http.errors import Conflict
from questhall.http.negotiation import wants_fragments
from questhall.http.openapi import documented
from questhall.http.paging import Listing
from questhall.http.patches import Patch, PatchForm, read_typed
from questhall.live.audience import Audience
from questhall.live.views import documented_stream, event_stream, follows_inbox
from rules.documents import Document, split
from rules.options import Option
from rules.registry import games
from rules.validation import Malformed, parse
from sheets.builder.forms import character_form
from sheets.builder.fragments import fragments
from sheets.builder.sheet_page import SheetPage
from sheets.characters import lifecycle
from sheets.characters.access import CharacterAccess
from sheets.characters.editing import edit_character
from sheets.characters.loading import CONTENT, OpenCharacter, own_characters
from sheets.characters.readers import inbox_scope
from sheets.characters.shapes import (
    BaseVersion,
    CharacterPatch,
    CharacterSummary,
    FullCharacter,
    LevelStep,
    NewCharacter,
    OptionList,
    full,
    summary,
)
from sheets.roles import Role

# In a form, "base_version.<path>" gives one field an earlier base than the others.
BASE_VERSION = "base_version"


@documented(
    operation_id="characters_list",
    parameters=[
        OpenApiParameter("search", str, description="Words that the name must contain."),
        OpenApiParameter("binned", bool, description="List the bin instead."),
    ],
)
def list_characters(user: User, search: str = "", system: str = "", binned: str = "") -> Listing[CharacterSummary]:
    """List your characters, newest first."""
    rows = own_characters(user, search=search, system=system, binned=binned.lower() in ("true", "1"))
    shown: Listing[Any] = Listing(rows.defer("build", "play"), "-created_at", lambda page: list(map(summary, page)))
    return shown


@documented(responses={201: FullCharacter, 200: FullCharacter})
def create_character(user: User, new: NewCharacter) -> Response:
    """Create a character.

    Repeating an `id` gives 200 and the character that it made.
    """
    if new.system not in games():
        raise Malformed({"system": f"Must be one of {', '.join(games())}."})
    document = {part: getattr(new, part) for part in CONTENT}
    opened, created = lifecycle.create_character(
        user, games()[new.system], document, new.id, status=new.status, table_id=new.campaign
    )
    return Response(full(opened), status=201 if created else 200)


@documented(responses={(200, JSON): FullCharacter, (200, "text/html"): OpenApiTypes.STR, 304: None})
def read_character(request: HttpRequest, opened: OpenCharacter) -> HttpResponseBase:
    """Read a character."""
    if wants_fragments(request):
        return fragments(request, SheetPage(opened, request.GET))
    character = full(opened)
    etag = f'"{sha256(to_json(character)).hexdigest()[:32]}"'
    response = Response(character, headers={"ETag": etag, "Cache-Control": "private, no-cache"})
    return get_conditional_response(request, etag=etag, response=response) or response


@documented(request=CharacterPatch)
def change_character(access: CharacterAccess, body: Patch[Any]) -> OpenCharacter:
    """Change a character.

    Takes JSON, or a form whose fields are named by dotted path, such as `build.exp`.
    """
    if not body.typed:
        asked = parse(CharacterPatch, body.json)
        return edit_character(access.lock(asked.campaign), asked.patch(), asked.base_version)
    fields = {name: text for name, text in body.typed.items() if not name.startswith(f"{BASE_VERSION}.")}
    move = PatchForm({"campaign": fields.get("campaign", "")}, CharacterPatch).patch
    opened = access.lock(parse(CharacterPatch, move).campaign)
    asked = parse(CharacterPatch, character_form(opened.game, fields).whole_patch())
    typed_over = {}
    if asked.base_version is not None:
        for name in fields.keys() - {BASE_VERSION}:
            typed_over[split(name)] = _version(body.typed.get(f"{BASE_VERSION}.{name}", "")) or asked.base_version
    return edit_character(opened, asked.patch(), asked.base_version, typed_over)


def step_level(opened: OpenCharacter, step: LevelStep) -> OpenCharacter:
    """Go up or down one level, by changing the EXP.

    The step is from the stored level, so steps that waited for a connection add up.
    """
    guide = opened.game.guide(opened.seen, opened.ruleset, opened.sheet)
    if not hasattr(guide, "level_patch"):
        raise Conflict(f"{opened.game.name} has no levels.")
    level = opened.sheet["level"] + step.by
    if (patch := guide.level_patch(level)) is None:
        raise Conflict(f"There is no level {level}.")
    return edit_character(opened, patch)


@documented(parameters=[OpenApiParameter(BASE_VERSION, int, description="409 unless it is still at this version.")])
def bin_character(opened: OpenCharacter, base_version: str = "") -> None:
    """Move a character to the bin."""
    lifecycle.bin_character(opened, _version(base_version))


@documented(responses={200: FullCharacter})
def unbin_character(opened: OpenCharacter) -> Document:
    """Bring a character back from the bin."""
    return full(lifecycle.unbin_character(opened))


@documented(responses={201: FullCharacter})
def duplicate_character(opened: OpenCharacter) -> Document:
    """Copy a character."""
    return full(lifecycle.duplicate_character(opened))


@documented(
    parameters=[OpenApiParameter("path", str, required=True, description="Such as `abilities` or `gear`.")],
    responses={200: OptionList},
)
def list_options(opened: OpenCharacter, path: str = "") -> list[Option]:
    """List what could be chosen next, with cost, effect and patch."""
    options = opened.game.guide(opened.seen, opened.ruleset, opened.sheet).current_options(path)
    if options is None:
        raise Malformed({"path": "This character has no list of options there. Name one within the build, or gear."})
    return options


@documented_stream
def listen(request: HttpRequest, access: CharacterAccess) -> HttpResponseBase:
    def audience() -> Audience:
        opened = access.open()
        inbox = inbox_scope(access.user.pk, wanted=follows_inbox(request))
        return Audience(access.user.pk, opened.row.table_id, access.id, Role.GM in opened.role, inbox)

    return event_stream(request, audience)


def _version(text: str) -> int | None:
    return read_typed(BaseVersion, {BASE_VERSION: text}).base_version
