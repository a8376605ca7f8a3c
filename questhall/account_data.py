"""All that the site holds about one user: taking it away, and deleting it."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from campaigns.access import Access, enter
from campaigns.archive.writing import archive_of
from campaigns.home.operations import delete_campaign
from campaigns.members.operations import remove_member
from campaigns.models import JournalEntry, Post, Proposal, Signup
from campaigns.posts.writing import erase
from campaigns.search.upkeep import unindex_gone
from campaigns.world.own import erase_private_pages, own_pages, own_pictures
from questhall.accounts.backends import confirm_password, forget_failed_sign_ins, signed_in
from questhall.accounts.models import User
from questhall.accounts.tokens import tokens_of
from questhall.discord.links import read_link
from questhall.http.errors import Conflict, Forbidden, Refusal
from questhall.http.heavy_work import heavy_work
from questhall.http.json_files import LazyObject, large_download
from questhall.http.openapi import documented
from questhall.http.preconditions import if_match
from questhall.http.snapshots import snapshot
from questhall.live.publishing import recheck_access
from questhall.notifications.operations import notification_data
from questhall.notifications.recipients import lock_recipient
from rules.documents import Document
from rules.fields import Model, Text
from rules.registry import MissingGame, games
from rules.wording import listed
from sheets.files.whole_characters import ROWS_AT_ONCE, RowsByCharacter, whole_characters
from sheets.models import Character, FormerPortrait, GearItem, LoggedRoll, Revision, Seat, Table
from sheets.roles import Role


def account_data(user: User) -> Iterator[tuple[str, Any]]:
    """Yield the fields of an account's export. Each list is read only as it is written."""
    yield "account", {name: getattr(user, name) for name in ("id", "username", "email", "date_joined", "last_login")}
    tokens = tokens_of(user)
    yield "tokens", [{"name": each.name, "read_only": each.read_only, "created_at": each.created} for each in tokens]
    yield "notifications", notification_data(user)
    yield "discord", (link := read_link(user).link) and link.model_dump()
    own = Character.objects.filter(owner=user, is_npc=False)
    yield "characters", _characters(user, own.filter(system__in=games()))
    if (without_a_game := own.exclude(system__in=games())).exists():
        yield "characters_without_a_game", map(_as_stored, without_a_game.order_by("created_at").iterator(ROWS_AT_ONCE))
    rolls = LoggedRoll.objects.filter(author=user).order_by("id")
    yield "rolls", rolls.values("name", "report", "created_at").iterator(ROWS_AT_ONCE)
    journal = JournalEntry.objects.filter(author=user, shared=True).order_by("created_at")
    yield "journal", journal.values("title", "text", "created_at").iterator(ROWS_AT_ONCE)
    posts = Post.objects.filter(author=user).order_by("created_at")
    written = ("text", "character_name", "whisper", "rolls", "created_at", "edited_at")
    yield "posts", posts.values("campaign__name", *written).iterator(ROWS_AT_ONCE)
    proposals = Proposal.objects.filter(author=user).order_by("created_at")
    yield "proposals", proposals.values("campaign__name", "name", "briefing", "created_at").iterator(ROWS_AT_ONCE)
    votes = Signup.objects.filter(character__owner=user, times__isnull=False).order_by("id")
    yield "votes", votes.values("mission__number", "character__name", "times").iterator(ROWS_AT_ONCE)
    seats = Seat.objects.filter(user=user).select_related("table__campaign").order_by("joined_at")
    yield "campaigns", (_campaign(Access.of(user, seat)) for seat in seats.iterator(ROWS_AT_ONCE))


def _as_stored(row: Character) -> Document:
    """Export a character whose game isn't installed, and so can't be read."""
    gear = dict(GearItem.objects.filter(character=row).values_list("key", "entry"))
    ledger = list(row.ledger.order_by("id").values("amount", "reason", "created_at"))
    stored = {name: getattr(row, name) for name in ("id", "system", "name", "status", "build", "play")}
    return stored | {"gear": gear, "ledger": ledger}


def _characters(user: User, rows: QuerySet[Character]) -> Iterator[LazyObject]:
    history = RowsByCharacter(Revision.objects.defer("snapshot"), rows, "version")
    portraits = RowsByCharacter(FormerPortrait.objects.all(), rows, "replaced_at")
    for opened, ledger, export in whole_characters(user, Role.OWNER, rows):
        row = opened.row
        fields = {
            "id": row.pk,
            "binned": row.binned_at is not None,
            "export": export,
            "ledger": _fields(ledger, "amount", "reason", "created_at"),
            "history": _fields(history.of(row.pk), "version", "kind", "summary", "changes", "created_at"),
            "former_portraits": (b64encode(former.image).decode() for former in portraits.of(row.pk)),
        }
        yield LazyObject(fields.items())


def _fields(rows: Iterable[Any], *names: str) -> Iterator[Document]:
    return ({name: getattr(row, name) for name in names} for row in rows)


def _campaign(access: Access) -> LazyObject:
    fields: Document = {
        "name": access.campaign.name,
        "role": access.role.in_campaign,
        "joined_at": access.seat.joined_at,
    }
    fields |= {"pages": own_pages(access), "pictures": own_pictures(access)}
    if access.campaign.system not in games():
        return LazyObject((fields | {"note": str(MissingGame(access.campaign.system))}).items())
    return LazyObject((fields | {"archive": archive_of(access)} if access.is_owner else fields).items())


@transaction.atomic
def delete_account(user: User) -> None:
    """Delete a user for good. Campaigns that they played in keep their name on past rosters and in the news.

    Pages that they shared stay, unsigned, as others have read and perhaps edited them.
    """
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
            erase_private_pages(access)
            remove_member(access, user.pk)
    erase(Post.objects.filter(author=user))
    # They may have proposed missions in campaigns that they have since left.
    written_in = {each.campaign.pk for each in campaigns if not each.is_owner}
    written_in.update(Proposal.objects.filter(author=user).values_list("campaign", flat=True))
    Proposal.objects.filter(author=user).delete()
    lock_recipient(user.pk)
    recheck_access(user.pk)
    forget_failed_sign_ins(user)
    user.delete()
    unindex_gone(written_in)


def _require_password(request: HttpRequest, password: str) -> None:
    if not confirm_password(request, password):
        raise Forbidden("That isn't your password.", field="password")


class AccountDeletion(Model):
    password: Text


@documented(responses={200: OpenApiTypes.OBJECT})
def export_account(user: User) -> HttpResponseBase:
    """Export all of your data."""
    with heavy_work(), snapshot():
        return large_download(f"questhall {user.shown_name}", LazyObject(account_data(user)))


def confirm_and_delete_account(request: Request, user: User, asked: AccountDeletion) -> None:
    """Delete your account and characters for good."""
    _require_password(request, asked.password)
    if_match(request, lambda: delete_account(user))


class DeletionForm(forms.Form):
    password = forms.CharField(label="Your password", strip=False, widget=forms.PasswordInput)


def data_page(request: HttpRequest) -> HttpResponse:
    form = DeletionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            _require_password(request, form.cleaned_data["password"])
            delete_account(signed_in(request))
        except Refusal as refusal:
            form.add_error(refusal.details.get("field"), refusal.message)
        else:
            logout(request)
            messages.success(request, "Your account and characters are deleted.")
            return redirect("front")
    return render(request, "accounts/data.html", {"form": form})
