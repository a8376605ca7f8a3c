import re

import pytest

from questhall.accounts.models import ApiToken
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
