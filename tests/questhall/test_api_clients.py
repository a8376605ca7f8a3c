import re
from uuid import uuid4

import pytest
from rest_framework.test import APIClient

from questhall.accounts.tokens import issue_token
from tests.campaigns.world import all_routes
from tests.helpers import PASSWORD


def test_a_read_only_token_reads_and_asks_but_never_writes(draft, visitor):
    asked = {"username": "owner", "password": PASSWORD, "read_only": True}
    token = visitor.post("/api/v1/auth/token/", asked, format="json").json()
    client = APIClient(headers={"Authorization": f"Bearer {token['token']}"})
    reader = draft.by(client)
    assert [reader.get().status_code, reader.post("odds/", action="pool.hp").status_code] == [200, 200]
    writes = [
        reader.patch(name="X"),
        reader.post("rolls/", roll="d6"),
        client.delete(f"/api/v1/auth/tokens/{token['id']}/"),
    ]
    assert {(reply.status_code, reply.json()["message"]) for reply in writes} == {(403, "This token can only read.")}


def test_only_routes_that_declare_that_they_store_nothing_take_a_read_only_tokens_post(owner):
    client = APIClient(headers={"Authorization": f"Bearer {issue_token(owner.user, '', read_only=True)[1]}"})
    let_through = set()
    for address, view in all_routes():
        if hasattr(view, "cls") and view.cls.authentication_classes:
            path = "/" + re.sub(r"{\w+}", str(uuid4()), address)
            for method in set(view.cls().allowed_methods) - {"GET", "HEAD", "OPTIONS"}:
                if "can only read" not in client.generic(method, path).text:
                    let_through.add(f"{method} {address.removeprefix('api/v1/')}")
    assert let_through == {
        "POST characters/import/preview/",
        "POST characters/{character_id}/odds/",
        *(f"POST characters/{{character_id}}/suggest/{what}" for what in ("", "uses/", "fix/")),
        "POST campaigns/{campaign}/pages/import/preview/",
        "POST campaigns/{campaign}/house-rules/preview/",
        "POST campaigns/{campaign}/preview/",
        "POST systems/{system}/preview/",
        "POST encounters/{encounter}/combatants/{combatant}/odds/",
    }


@pytest.mark.parametrize(
    ("origin", "path", "allowed"),
    [
        ("https://maps.example", "/api/v1/characters/", True),
        ("https://other.example", "/api/v1/characters/", False),
        ("https://maps.example", "/characters/", False),
    ],
)
def test_only_listed_origins_may_call_the_api_and_never_with_cookies(visitor, settings, origin, path, allowed):
    settings.CORS_ALLOWED_ORIGINS = ["https://maps.example"]
    headers = visitor.options(path, headers={"Origin": origin, "Access-Control-Request-Method": "PATCH"}).headers
    assert (headers.get("Access-Control-Allow-Origin") == origin, "Access-Control-Allow-Credentials" in headers) == (
        allowed,
        False,
    )


def test_any_list_honours_if_none_match(draft, owner):
    etag = owner.get("/api/v1/characters/")["ETag"]
    assert owner.get("/api/v1/characters/", headers={"If-None-Match": etag}).status_code == 304
    draft.patch(name="Renamed")
    assert owner.get("/api/v1/characters/", headers={"If-None-Match": etag}).status_code == 200
