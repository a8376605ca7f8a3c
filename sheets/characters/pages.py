"""The pages. The live sheet itself talks to the API."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from questhall.accounts.backends import signed_in
from questhall.accounts.guests import account_or_guest_required, user_or_new_guest
from questhall.accounts.models import User
from questhall.http.errors import BadInput, Conflict, TooLarge
from questhall.http.heavy_work import Busy
from questhall.http.idempotency import once_per_form
from questhall.live.publishing import latest_number
from rules.registry import games
from sheets.builder.forms import NewCharacterForm
from sheets.builder.page import SheetPage
from sheets.builder.rendering import sheet_context
from sheets.characters.lifecycle import bin_character, create_character, duplicate_character, unbin_character
from sheets.characters.loading import OpenCharacter, open_character, own_characters
from sheets.characters.tables import table_named
from sheets.portraits.operations import read_portrait, set_portrait
from sheets.portraits.pictures import check_upload_size
from sheets.roles import Role

CHARACTERS_A_PAGE = 24


@require_safe
@login_required
def character_list(request: HttpRequest, *, binned: bool = False) -> HttpResponse:
    user, search = signed_in(request), request.GET.get("search", "")
    rows = own_characters(user, search=search, binned=binned).select_related("table")
    page = Paginator(rows.order_by("-updated_at"), CHARACTERS_A_PAGE).get_page(request.GET.get("page"))
    characters = OpenCharacter.all_of([(row, Role.OWNER) for row in page], user)
    context = {"characters": characters, "page": page, "search": search, "binned": binned}
    return render(request, "sheets/characters/list.html", context)


@account_or_guest_required
def new_character(request: HttpRequest) -> HttpResponse:
    table = table_named(request.user, request.GET.get("campaign"))
    form = NewCharacterForm(
        request.POST if request.method == "POST" else None,
        initial={"start": request.GET.get("start", table.system if table else None)},
    )
    if not form.is_valid():
        offered = {table.system: games()[table.system]} if table else games()
        return render(request, "sheets/characters/new.html", {"form": form, "games": offered, "table": table})
    system, _, sample = form.cleaned_data["start"].partition("/")
    game, user = games()[system], user_or_new_guest(request)
    document = game.samples[sample].document() if sample else {"name": "New character"}
    document["name"] = form.cleaned_data["name"] or document["name"]

    def create() -> str:
        return str(create_character(user, game, document, table_id=table.pk if table else None)[0].row.id)

    return redirect("sheet", once_per_form(request, create))


@require_safe
@never_cache
@ensure_csrf_cookie
@login_required
def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    since = latest_number()
    page = SheetPage(open_character(signed_in(request), character_id), request.GET)
    return render(request, "sheets/builder/sheet.html", sheet_context(page) | {"since": since})


@require_POST
@login_required
def upload_portrait(request: HttpRequest, character_id: UUID) -> HttpResponse:
    user, upload = signed_in(request), request.FILES.get("portrait")
    try:
        check_upload_size(upload.size or 0 if upload else 0)
        set_portrait(user, character_id, read_portrait(user, character_id, upload.read() if upload else b""))
    except (BadInput, Busy, Conflict, TooLarge) as refusal:
        messages.error(request, refusal.message)
    return redirect(reverse("sheet", args=[character_id]) + "?tab=story")


@require_POST
@login_required
def duplicate(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return redirect("sheet", _act(request, duplicate_character, character_id, "This is the copy, as a draft."))


@require_POST
@login_required
def move_to_bin(request: HttpRequest, character_id: UUID) -> HttpResponse:
    _act(request, bin_character, character_id, "Moved to the bin, where you can restore it.")
    return redirect("characters")


@require_POST
@login_required
def restore_from_bin(request: HttpRequest, character_id: UUID) -> HttpResponse:
    _act(request, unbin_character, character_id, "Restored from the bin.")
    return redirect("characters")


def _act(request: HttpRequest, service: Callable[[User, UUID], OpenCharacter], character_id: UUID, done: str) -> str:
    result_id = once_per_form(request, lambda: str(service(signed_in(request), character_id).row.id))
    messages.success(request, done)
    return result_id
