"""The list of characters, and the plain forms that make, copy and bin one."""

from collections.abc import Iterator
from contextlib import suppress

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from questhall.accounts.backends import signed_in
from questhall.accounts.guests import account_or_guest_required, user_or_new_guest
from questhall.accounts.models import User
from questhall.http.heavy_work import Busy
from questhall.http.idempotency import once
from questhall.http.time_limits import heavy_if_slow
from rules.checkpoints import TooMuchWork, time_limit
from rules.fields import MAX_NAME
from rules.registry import games
from sheets.characters.contents import HEAVY_COLUMNS
from sheets.characters.lifecycle import bin_character, create_character, duplicate_character, unbin_character
from sheets.characters.loading import OpenCharacter, own_characters
from sheets.characters.tables import table_named
from sheets.models import Character
from sheets.roles import Role

CHARACTERS_A_PAGE = 24
LIST_SECONDS = 2


def _starting_points() -> list[tuple[str, str]]:
    return [
        (f"{key}{sample}", key) for key, game in games().items() for sample in ("", *(f"/{s}" for s in game.samples))
    ]


class NewCharacterForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME, required=False, help_text="You can change it at any time.")
    start = forms.ChoiceField(choices=_starting_points, error_messages={"required": "Choose how to start."})
    """A game's key, or that and a sample's, as in "game/sample"."""


@require_safe
@never_cache
def character_list(request: HttpRequest, *, binned: bool = False) -> HttpResponse:
    user, search = signed_in(request), request.GET.get("search", "")
    rows = own_characters(user, search=search, binned=binned).defer(*HEAVY_COLUMNS).prefetch_related("table")
    page = Paginator(rows.order_by("-updated_at"), CHARACTERS_A_PAGE).get_page(request.GET.get("page"))
    sheets = {each.row.pk: each for each in _evaluated_in_time(user, [row for row in page if row.system in games()])}
    context = {"page": page, "opened": sheets, "games": games(), "search": search, "binned": binned}
    return render(request, "sheets/characters/list.html", context)


def _evaluated_in_time(user: User, rows: list[Character]) -> Iterator[OpenCharacter]:
    """Evaluate as many sheets as there is time for. A list of the largest that the limits allow would take seconds."""
    with suppress(TooMuchWork, Busy), heavy_if_slow(), time_limit(LIST_SECONDS):
        yield from (each for each in OpenCharacter.all_of([(row, Role.OWNER) for row in rows], user) if each.sheet)


def character_bin(request: HttpRequest) -> HttpResponse:
    return character_list(request, binned=True)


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

    return redirect("sheet", once(request, create))


def duplicate(opened: OpenCharacter) -> tuple[str, str]:
    return reverse("sheet", args=[duplicate_character(opened).row.id]), "This is the copy, as a draft."


def move_to_bin(opened: OpenCharacter) -> tuple[str, str]:
    bin_character(opened)
    return reverse("characters"), "Moved to the bin, from where you can bring it back."


def restore_from_bin(opened: OpenCharacter) -> tuple[str, str]:
    unbin_character(opened)
    return reverse("characters"), "Brought back from the bin."
