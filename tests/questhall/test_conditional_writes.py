"""`If-Match`, and what makes two requests with one `Idempotency-Key` the same."""

from hashlib import sha256

import pytest

from questhall.accounts.tokens import issue_token
from questhall.http.models import RememberedWrite
from tests.campaigns.calls import Hall, done
from tests.campaigns.world import picture
from tests.helpers import Remote, at_once

STALE = {"If-Match": '"stale"'}


def send(client, method, route, etag, **body):
    return getattr(client, method)(route, body, format="json", headers={"If-Match": etag})


def test_a_write_with_a_stale_etag_is_refused_and_changes_nothing(draft):
    etag = draft.get()["ETag"]
    assert draft.patch({"If-Match": etag}, name="Wren").status_code == 200
    refused = draft.patch({"If-Match": etag}, name="Lark")
    assert (refused.status_code, refused.json()["code"], draft.read()["name"]) == (412, "precondition_failed", "Wren")


@pytest.mark.parametrize(
    ("header", "status"), [("*", 200), ('"old", {}', 200), ('"old", "older"', 412), ("not a tag", 412)]
)
def test_any_tag_of_a_list_may_match(draft, header, status):
    assert draft.patch({"If-Match": header.format(draft.get()["ETag"])}, name="Wren").status_code == status


def test_the_tag_of_a_compressed_reply_matches(draft, owner):
    etag = owner.get(draft.url, headers={"Accept-Encoding": "gzip"})["ETag"]
    assert (etag[:2], draft.patch({"If-Match": etag}, name="Wren").status_code) == ("W/", 200)


@pytest.mark.parametrize("read", ["", "ledger/"])
def test_an_action_takes_its_own_tag_or_its_characters(draft, owner, read):
    etag = draft.get(read)["ETag"]
    replies = [send(owner, "post", f"{draft.url}ledger/", etag, amount=5, reason="Found") for _ in range(2)]
    assert [reply.status_code for reply in replies] == [201, 412]


def test_parts_of_a_campaign_take_their_tags(gm):
    hall = Hall(gm)
    mission, campaign = f"/api/v1/{hall.mission()}", f"/api/v1/{hall.route}"
    etag, of_list = gm.get(mission)["ETag"], gm.get("/api/v1/campaigns/")["ETag"]
    assert [send(gm, "patch", mission, etag, name=name).status_code for name in "AB"] == [200, 412]
    assert send(gm, "delete", mission, etag).status_code == 412
    assert send(gm, "patch", campaign, of_list, name="Another").status_code == 412
    assert send(gm, "delete", mission, gm.get(mission)["ETag"]).status_code == 204


def test_writes_of_every_other_shape_are_refused_too(draft, owner):
    binned = Remote.create(owner)
    owner.delete(binned.url)
    replies = [
        owner.post("/api/v1/characters/", {"system": "saluna"}, format="json", headers=STALE),
        owner.put(f"{draft.url}portrait/", picture(), content_type="image/png", headers=STALE),
        owner.post(f"{draft.url}duplicate/", headers=STALE),
        owner.post(f"{draft.url}undo/", headers=STALE),
        owner.post(f"{binned.url}unbin/", headers=STALE),
        draft.type({"name": "Wren"}, headers=STALE),
        owner.delete(draft.url, headers=STALE),
        owner.delete(f"/api/v1/auth/tokens/{issue_token(owner.user, 'Sync')[0].id}/", headers=STALE),
    ]
    assert [reply.status_code for reply in replies] == [412] * len(replies)
    assert [each["version"] for each in done(owner, "get", "characters/")["results"]] == [1]


def test_whoever_may_not_write_gets_the_usual_refusal(approved, fellow, outsider):
    assert [approved.by(client).patch(STALE, name="X").status_code for client in (fellow, outsider)] == [403, 404]


def test_a_repeat_gets_its_first_reply_though_that_made_its_tag_stale(draft):
    headers = {"If-Match": draft.get()["ETag"], "Idempotency-Key": "k"}
    assert draft.patch(headers | STALE, name="Wren").status_code == 412
    assert [draft.patch(headers, name="Wren").json()["version"] for _ in range(2)] == [2, 2]


@pytest.mark.django_db(transaction=True)
def test_of_writers_that_race_with_one_tag_only_one_wins(draft, owner):
    for route in (draft.url, f"/api/v1/{Hall(owner).mission()}"):
        etag = owner.get(route)["ETag"]

        def rename(client, number, route=route, etag=etag):
            return send(client, "patch", route, etag, name=f"Name {number}").status_code

        assert sorted(at_once(owner.user, 4, rename)) == [200, 412, 412, 412]


def test_if_match_is_documented_and_allowed_across_origins(visitor, settings):
    settings.CORS_ALLOWED_ORIGINS = ["https://maps.example"]
    asked = {"Origin": "https://maps.example", "Access-Control-Request-Method": "PATCH"}
    assert "if-match" in visitor.options("/api/v1/characters/", headers=asked)["Access-Control-Allow-Headers"]
    operations = visitor.get("/api/v1/schema/").json()["paths"]["/api/v1/missions/{mission}/"]
    with_header = {method for method, each in operations.items() if "If-Match" in str(each["parameters"])}
    assert with_header == {"patch", "delete"}


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [("base_version=1", "base_version=2", 409), ("", "base_version=2", 409), ("a=1&b=2", "b=2&a=1", 204)],
)
def test_a_key_belongs_to_one_query_string(draft, owner, first, second, status):
    replies = [owner.delete(f"{draft.url}?{query}", headers={"Idempotency-Key": "k"}) for query in (first, second)]
    assert [reply.status_code for reply in replies] == [204, status]


def test_a_key_that_the_first_release_remembered_still_replays(draft, owner):
    fingerprint = sha256(f"DELETE {draft.url} application/json".encode()).hexdigest()
    RememberedWrite.objects.create(user=owner.user, key="k", fingerprint=fingerprint, reply="[204, null]")
    assert owner.delete(f"{draft.url}?base_version=1", headers={"Idempotency-Key": "k"}).status_code == 204
    assert draft.get().status_code == 200
