import pytest
from rest_framework.test import APIClient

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
