"""All that the site holds about one user: taking it away, and deleting it."""

from axes.utils import reset as forget_failures
from django import forms
from django.contrib import messages
from django.contrib.auth import authenticate, logout
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import Access, enter
from campaigns.archive.writing import archive_of
from campaigns.lifecycle import delete_campaign
from campaigns.members import remove_member
from campaigns.models import JournalEntry
from questhall.accounts.backends import signed_in
from questhall.accounts.models import User
from questhall.accounts.tokens import tokens_of
from questhall.accounts.views import full_account_required
from questhall.http.bodies import read_json
from questhall.http.downloads import AlwaysJson, JsonDownload
from questhall.http.errors import Conflict, Forbidden, Refusal
from questhall.http.openapi import replies
from questhall.http.snapshots import snapshot
from questhall.live.publishing import recheck_access
from rules.documents import Document
from rules.fields import Model, Text
from rules.wording import listed
from sheets.exporting import export_character
from sheets.loading import OpenCharacter
from sheets.models import Character, LoggedRoll, Seat, Table
from sheets.roles import Role


def account_data(user: User) -> Document:
    seats = Seat.objects.filter(user=user).select_related("table__campaign").order_by("joined_at")
    campaigns = [Access.of(user, seat) for seat in seats]
    rows = Character.objects.filter(owner=user, is_npc=False).select_related("table").order_by("created_at")
    rolls = LoggedRoll.objects.filter(author=user).order_by("id")
    return {
        "account": {name: getattr(user, name) for name in ("id", "username", "email", "date_joined", "last_login")},
        "tokens": [
            {"name": each.name, "read_only": each.read_only, "created_at": each.created} for each in tokens_of(user)
        ],
        "characters": list(map(_character, OpenCharacter.all_of([(row, Role.OWNER) for row in rows], user))),
        "rolls": list(rolls.values("name", "report", "created_at")),
        "journal": list(JournalEntry.objects.filter(author=user, shared=True).values("title", "text", "created_at")),
        "campaigns": [
            {"name": each.campaign.name, "role": each.rank.name.lower(), "joined_at": each.seat.joined_at}
            | ({"archive": archive_of(each)} if each.is_owner else {})
            for each in campaigns
        ],
    }


def _character(opened: OpenCharacter) -> Document:
    row = opened.row
    return {
        "id": row.pk,
        "binned": row.binned_at is not None,
        "export": export_character(opened),
        "ledger": list(row.ledger.order_by("id").values("amount", "reason", "created_at")),
        "history": list(
            row.revisions.order_by("version").values("version", "kind", "summary", "changes", "created_at")
        ),
    }


@transaction.atomic
def delete_account(user: User) -> None:
    """Campaigns that they played in keep their name on past rosters and in the news."""
    tables = (
        Table.objects.filter(pk__in=Seat.objects.filter(user=user).values("table")).select_for_update().order_by("pk")
    )
    campaigns = [enter(user, table_id) for table_id in tables.values_list("pk", flat=True)]
    list(Character.objects.filter(owner=user).select_for_update().order_by("pk").values_list("pk"))
    shared = [each.campaign.name for each in campaigns if each.is_owner and each.campaign.seats.count() > 1]
    if shared:
        raise Conflict(f"Other people play in {listed(shared)}. Hand each over, or delete it, first.")
    for access in campaigns:
        if access.is_owner:
            delete_campaign(access)
        else:
            remove_member(access, user.pk)
    recheck_access(user.pk)
    forget_failures(username=user.username.lower())
    user.delete()


def _delete_if_password(request: HttpRequest, user: User, password: str) -> None:
    # Through `authenticate`, so that guesses count towards the lock-out.
    if authenticate(request, username=user.username, password=password) != user:
        raise Forbidden("That isn't your password.", field="password")
    delete_account(user)


class AccountDeletion(Model):
    password: Text


class AccountExportView(APIView):
    content_negotiation_class = AlwaysJson

    @extend_schema(summary="Export all of your data", responses=replies({200: OpenApiTypes.OBJECT}))
    def get(self, request: Request) -> HttpResponse:
        user = signed_in(request)
        with snapshot():
            return JsonDownload(f"questhall {user.shown_name}", account_data(user), indent=None)


class AccountDeletionView(APIView):
    @extend_schema(
        summary="Delete your account and characters for good", request=AccountDeletion, responses=replies({204: None})
    )
    def post(self, request: Request) -> Response:
        _delete_if_password(request._request, signed_in(request), read_json(request, AccountDeletion).password)
        return Response(status=204)


class DeletionForm(forms.Form):
    password = forms.CharField(label="Your password", strip=False, widget=forms.PasswordInput)


@full_account_required
def data_page(request: HttpRequest) -> HttpResponse:
    form = DeletionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            _delete_if_password(request, signed_in(request), form.cleaned_data["password"])
        except Refusal as refusal:
            form.add_error(refusal.details.get("field"), refusal.message)
        else:
            logout(request)
            messages.success(request, "Your account and characters are deleted.")
            return redirect("front")
    return render(request, "accounts/data.html", {"form": form})
