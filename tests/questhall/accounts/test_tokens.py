import re
from io import StringIO

import pytest
from django.contrib.auth.hashers import get_hasher
from django.core.management import call_command

from questhall.accounts.models import ApiToken, User
from questhall.http.models import RememberedWrite
from tests.helpers import PASSWORD


def ask_for_token(client, password=PASSWORD, username="owner"):
    return client.post("/api/v1/auth/token/", {"username": username, "password": password}, format="json")


def status_with(client, token):
    return client.get("/api/v1/characters/", headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_token_works_until_its_owner_revokes_it(owner, outsider, visitor):
    token = ask_for_token(visitor).json()["token"]
    assert token not in str(ApiToken.objects.values().get())
    [listed] = owner.get("/api/v1/auth/tokens/").json()["results"]
    assert outsider.delete(f"/api/v1/auth/tokens/{listed['id']}/").status_code == 404
    assert status_with(visitor, token) == 200
    owner.delete(f"/api/v1/auth/tokens/{listed['id']}/")
    assert status_with(visitor, token) == 401


def test_the_page_shows_a_token_once_and_revokes_it(owner, visitor):
    token = re.search(r'id="new-token">(\w+)', owner.post("/accounts/tokens/", {"name": "Laptop"}).text)[1]
    page = owner.get("/accounts/tokens/").text
    assert ("Laptop" in page, token in page, status_with(visitor, token)) == (True, False, 200)
    owner.post(re.search(r'action="([^"]+/revoke/)"', page)[1])
    assert status_with(visitor, token) == 401


def test_reloading_the_page_makes_no_second_token_and_revokes_only_once(owner):
    key = re.search(r'name="idempotency_key" value="([^"]+)"', owner.get("/accounts/tokens/").text)[1]
    first, again = (owner.post("/accounts/tokens/", {"idempotency_key": key}, follow=True).text for _ in range(2))
    secret = re.search(r'id="new-token">(\w+)', first)[1]
    assert ("already made" in again, secret in again + RememberedWrite.objects.get().reply) == (True, False)
    revoke = f"/accounts/tokens/{ApiToken.objects.get().id}/revoke/"
    assert [owner.post(revoke, {"idempotency_key": "k"}).status_code for _ in range(2)] == [302, 302]


@pytest.mark.parametrize("way", ["change", "reset", "admin"])
def test_a_new_password_revokes_that_accounts_tokens(owner, gm, visitor, way):
    own, others = (ask_for_token(visitor, username=name).json()["token"] for name in ("owner", "gm"))
    new = "another quiet road"
    form = {"old_password": PASSWORD} | dict.fromkeys(("new_password1", "new_password2", "password1", "password2"), new)
    if way == "change":
        assert "tokens are revoked" in owner.post("/accounts/password/", form, follow=True).text
    elif way == "reset":
        call_command("resetlink", "owner", stdout=(link := StringIO()))
        assert "tokens are revoked" in visitor.post(visitor.get(link.getvalue().strip()).url, form, follow=True).text
    else:
        User.objects.filter(username="gm").update(is_staff=True, is_superuser=True)
        assert gm.post(f"/admin/accounts/user/{owner.user.pk}/password/", form).status_code == 302
    assert (status_with(visitor, own), status_with(visitor, others)) == (401, 200)


def test_hashing_the_same_password_more_strongly_revokes_nothing(owner, visitor, monkeypatch):
    token, old_hash = ask_for_token(visitor).json()["token"], User.objects.get().password
    monkeypatch.setattr(type(get_hasher()), "must_update", lambda hasher, encoded: True)
    ask_for_token(visitor)
    assert (User.objects.get().password != old_hash, status_with(visitor, token)) == (True, 200)


@pytest.mark.parametrize("token", ["", "wrong", "two words", "\xff"])
def test_a_bad_token_is_401(visitor, token):
    assert status_with(visitor, token) == 401


def test_guessing_at_the_api_is_locked_out_too(owner, visitor):
    assert [ask_for_token(visitor, "wrong").status_code for _ in range(5)] == [401, 401, 401, 401, 429]
    assert ask_for_token(visitor).json()["code"] == "locked_out"


def test_a_success_forgets_earlier_failures(owner, visitor):
    passwords = ["wrong"] * 4 + [PASSWORD, "wrong"]
    assert [ask_for_token(visitor, password).status_code for password in passwords][-2:] == [200, 401]


@pytest.mark.parametrize("username", ["a\0b", "x" * 5000, "İ" * 200], ids=["nul", "long", "grows-when-lowered"])
def test_a_strange_username_is_refused_without_a_crash(visitor, username):
    assert ask_for_token(visitor, username=username).status_code in (400, 401)
    assert visitor.post("/accounts/sign-in/", {"username": username, "password": "x"}).status_code == 200
