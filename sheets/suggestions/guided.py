"""Guided creation: the pages that come before the sheet, for a game, a role and a suggested character."""

from secrets import randbelow
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from questhall.accounts.guests import account_or_guest_required, user_or_new_guest
from questhall.http.errors import NotFound
from questhall.http.idempotency import once
from questhall.http.throttles import CalculationThrottle
from rules.documents import merge
from rules.fields import MAX_NAME, MAX_NUMBER
from rules.game import AnyGame
from rules.registry import games
from rules.roles import CharacterRole
from sheets.characters.lifecycle import create_character
from sheets.characters.loading import game_named, own_characters
from sheets.characters.pages import new_character
from sheets.characters.tables import table_named
from sheets.models import Table
from sheets.suggestions.applying import apply_patch, summary_of
from sheets.suggestions.asking import Question

SEEDS_OFFERED = 10_000


class GuidedForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME, required=False, help_text="You can change it at any time.")
    seed = forms.IntegerField(min_value=0, max_value=MAX_NUMBER, required=False, widget=forms.HiddenInput)


@account_or_guest_required
def start_character(request: HttpRequest) -> HttpResponse:
    """Guide a first character, or anyone who asks. The others get the plain form."""
    asked = request.GET
    is_first = not (request.user.is_authenticated and own_characters(request.user).exists())
    is_guided = asked.get("guide", "yes" if is_first or "game" in asked else "no") == "yes" and "start" not in asked
    if not is_guided or "start" in request.POST or (request.method == "POST" and "role" not in asked):
        return new_character(request)
    table = table_named(request.user, asked.get("campaign"))
    context: dict[str, Any] = {"table": table, "href": lambda **changes: _href(table, **changes)}
    if not (system := table.system if table else asked.get("game")):
        return render(request, "sheets/suggestions/games.html", context | {"games": games()})
    game = context["game"] = game_named(system)
    if not game.roles:
        return redirect(_href(table, start=game.key))
    if "role" not in asked:
        # Two players who pick the same role shouldn't get the same character.
        return render(request, "sheets/suggestions/roles.html", context | {"seed": randbelow(SEEDS_OFFERED)})
    if asked["role"] not in game.roles:
        raise NotFound(f"{game.name} has no such role.")
    return _meet(request, game, game.roles[asked["role"]], context)


def _meet(request: HttpRequest, game: AnyGame, role: CharacterRole, context: dict[str, Any]) -> HttpResponse:
    """Show the suggested character, and make it if the player agrees."""
    CalculationThrottle.check(request)
    table, form = context["table"], GuidedForm(request.POST if request.method == "POST" else request.GET)
    is_agreed = form.is_valid() and request.method == "POST"
    seed, name = form.cleaned_data.get("seed") or 0, form.cleaned_data.get("name", "")
    if is_agreed and "another" in request.POST:
        return redirect(_href(table, game=game.key, role=role.key, seed=(seed + 1) % MAX_NUMBER, name=name))
    question = Question.for_newcomer(game, table, role.key, seed)
    suggestion, offered = question.finish(), role.name_for(seed)
    document = merge(question.character, {"name": name or offered, "build": {"story": {"concept": role.description}}})
    if not is_agreed:
        form.fields["name"].widget.attrs["placeholder"] = offered
        character = game.parse(merge(document, suggestion.patch))
        sheet = game.evaluate(character, question.ruleset)
        shown = {"role": role, "form": form, "character": character, "sheet": sheet, "reasons": suggestion.reasons}
        return render(request, "sheets/suggestions/meet.html", context | shown)
    user = user_or_new_guest(request)
    offer = _href(table, game=game.key, role=role.key, seed=seed)

    @transaction.atomic
    def create() -> str:
        blank, _ = create_character(user, game, document, table_id=table.pk if table else None)
        return str(apply_patch(blank, suggestion.patch, summary_of(role)).character.row.id)

    # After Back, the page offers the character that was just kept.
    kept = own_characters(user).filter(pk=request.session.get("kept", {}).get(offer)).first()
    if kept and name and name != kept.name:
        messages.success(request, f"You have kept this one already, as {kept.name}. To rename them, tap their name.")
    request.session["kept"] = {offer: (character_id := str(kept.pk) if kept else once(request, create))}
    address = reverse("sheet", args=[character_id])
    steps = urlencode({"tab": "guide", "role": role.key, "seed": seed})
    return redirect(address if "builder" in request.POST else f"{address}?{steps}")


def _href(table: Table | None, **query: object) -> str:
    wanted = {"campaign": table and table.pk, **query}
    return f"{reverse('new-character')}?{urlencode({key: value for key, value in wanted.items() if value})}"
