"""What a page's script is told when its sign-in is no longer the one that it was made with."""

from uuid import uuid4

import pytest
from rest_framework.test import APIClient

from questhall.accounts.backends import BACKEND
from questhall.accounts.models import User
from tests.helpers import PASSWORD, Remote


@pytest.fixture
def strict(owner):
    """The owner's browser, with Django's CSRF check left on."""
    client = APIClient(enforce_csrf_checks=True)
    client.force_login(owner.user, BACKEND)
    return client


def test_an_edit_is_saved_only_as_the_account_that_made_it(approved, owner, gm):
    made_by_owner = {"Questhall-Account": str(owner.user.pk)}
    refused = approved.by(gm).type({"name": "Wren"}, headers=made_by_owner)
    assert (refused.status_code, refused.json()["reason"], approved.read()["name"]) == (401, "other_account", "Kestrel")
    assert approved.patch(made_by_owner, name="Wren").json()["name"] == "Wren"


def test_another_account_is_reported_before_the_csrf_token_that_its_sign_in_changed(draft, strict):
    assert draft.by(strict).patch({"Questhall-Account": str(uuid4())}, name="Wren").status_code == 401


def test_a_csrf_failure_can_be_told_from_other_refusals(approved, strict, fellow):
    reply = approved.by(strict).type({"name": "Wren"})
    assert (reply.status_code, reply.json()["reason"]) == (403, "csrf")
    assert reply.json()["message"] == "This page has expired. Reload it and try again."
    assert "reason" not in approved.by(fellow).patch(name="Wren").json()


def test_an_expired_sign_in_asks_to_sign_in_again(draft, owner):
    owner.session.flush()
    replies = [draft.patch({"Questhall-Account": str(owner.user.pk)}, name="Wren"), draft.type({"name": "Wren"})]
    assert [(reply.status_code, "Sign in to carry on." in reply.text) for reply in replies] == [(401, True)] * 2


@pytest.mark.parametrize(
    ("method", "headers", "status", "code", "words"),
    [
        ("PUT", {}, 405, "method_not_allowed", "doesn't take that method"),
        ("GET", {"Authorization": "Bearer two words"}, 401, "not_authenticated", "token is wrong"),
    ],
)
def test_the_frameworks_refusals_are_put_in_plain_words(owner, method, headers, status, code, words):
    reply = owner.generic(method, "/api/v1/characters/", headers=headers)
    assert (reply.status_code, reply.json()["code"], words in reply.json()["message"]) == (status, code, True)


def test_a_client_that_accepts_no_format_of_ours_gets_json(owner):
    assert owner.get("/api/v1/characters/", headers={"Accept": "application/xml"}).json()["results"] == []


def test_a_guests_write_repeated_after_signing_in_happens_once(visitor, owner):
    sheet = Remote(visitor, visitor.post("/characters/new/", {"start": "systopia"}).url.split("/")[2])
    guest, money = User.objects.exclude(guest_until=None).get(), sheet.read()["money"]

    def find_coins():
        body = {"amount": 5, "reason": "Found"}
        return visitor.post(f"{sheet.url}ledger/", body, format="json", headers={"Idempotency-Key": "k"}).status_code

    assert find_coins() == 201
    visitor.post("/accounts/sign-in/", {"username": "owner", "password": PASSWORD})
    assert (find_coins(), sheet.read()["money"], visitor.session["former_guest"]) == (201, money + 5, str(guest.pk))
