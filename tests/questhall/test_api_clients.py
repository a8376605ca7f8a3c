import re
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from questhall.accounts.tokens import issue_token
from tests.campaigns.arena import Arena
from tests.campaigns.world import all_routes, picture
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


def test_a_write_without_its_last_slash_is_sent_on_as_a_write(owner):
    reply = owner.post("/api/v1/characters?a=b", {"system": "saluna", "name": "Wren"}, format="json")
    assert (reply.status_code, reply["Location"]) == (308, "/api/v1/characters/?a=b")


def test_a_wrong_address_leads_to_the_list_of_routes(visitor):
    assert {visitor.get(path)["Location"] for path in ("/api", "/api/v1/", "/api/docs")} == {"/api/v1/docs/"}
    reply = visitor.get("/api/v1/characters/kestrel/")
    assert (reply.status_code, reply.json()["code"]) == (404, "not_found")
    assert "/api/v1/docs/" in reply.json()["message"]


@pytest.mark.parametrize(("header", "words"), [("Token abc", "Bearer"), ("abc", "Bearer"), ("Basic YTpi", "Sign in")])
def test_a_token_that_is_sent_the_wrong_way_is_told_the_right_one(visitor, header, words):
    reply = visitor.get("/api/v1/characters/", headers={"Authorization": header})
    assert (reply.status_code, words in reply.json()["message"]) == (401, True)


def test_a_file_in_a_form_is_told_to_be_the_body(hall, hero):
    for send, route in [
        (hall.gm.put, f"characters/{hero.id}/portrait/"),
        (hall.gm.put, f"{Arena(hall).route}board/map/"),
        (hall.gm.put, f"maps/{hall.add('maps', title='Coast')['id']}/picture/"),
        (hall.gm.post, f"{hall.route}pictures/"),
        (hall.gm.post, "campaigns/import/"),
    ]:
        reply = send(f"/api/v1/{route}", {"file": SimpleUploadedFile("a.png", picture())}, format="multipart")
        assert (reply.status_code, "not in a form" in reply.json()["message"]) == (400, True)


def test_a_refusal_names_a_field_that_was_sent(hall, hero):
    assert hero.post("pools/", pool="mana", change=1).json()["errors"] == {"pool": "Must be hp, sp or tp."}
    assert list(Arena(hall).start().tries("Kestrel", "move/", to="3,4").json()["errors"]) == ["to"]
