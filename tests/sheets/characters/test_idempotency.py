import pytest

from questhall.http.models import RememberedWrite
from questhall.live.models import Event
from sheets.models import Character
from tests.helpers import Remote, at_once

KEY = {"Idempotency-Key": "once"}
NEW = {"system": "systopia", "name": "Kestrel"}


def test_a_repeat_gets_the_first_reply_and_changes_nothing(draft):
    first = draft.patch(KEY, name="First")
    draft.patch(name="Second")
    assert draft.patch(KEY, name="First").content == first.content
    assert draft.read()["name"] == "Second"


def test_the_same_key_on_another_request_is_a_conflict_but_only_for_that_user(draft, outsider):
    draft.patch(KEY, name="First")
    assert draft.patch(KEY, name="Other").status_code == 409
    assert Remote.create(outsider).patch(KEY, name="Other").status_code == 200


def test_a_refused_write_leaves_its_key_free(ready):
    assert [ready.patch(KEY, build={"exp": exp}).status_code for exp in (-1, 50_000)] == [422, 200]


def test_a_repeated_delete_succeeds_again(draft, owner):
    assert [owner.delete(draft.url, headers=KEY).status_code for _ in range(2)] == [204, 204]


def test_an_overlong_key_is_refused(draft):
    assert draft.patch({"Idempotency-Key": "k" * 256}, name="Long").status_code == 400


@pytest.mark.django_db(transaction=True)
def test_racing_twins_create_one_character(owner):
    replies = at_once(
        owner.user, 6, lambda client, _: client.post("/api/v1/characters/", NEW, format="json", headers=KEY)
    )
    assert {(reply.status_code, reply.json()["id"]) for reply in replies} == {(201, str(Character.objects.get().id))}


@pytest.mark.django_db(transaction=True)
def test_racing_edits_all_land_and_are_numbered_without_gaps(owner, draft):
    at_once(owner.user, 6, lambda client, n: draft.by(client).patch(base_version=1, gear={f"g{n}": {}}))
    assert (len(draft.read()["gear"]), draft.read()["version"]) == (6, 7)
    assert list(Event.objects.order_by("number").values_list("number", "version")) == [(n, n) for n in range(1, 8)]


@pytest.mark.django_db(transaction=True)
def test_two_edits_that_together_overspend_a_ready_sheet_are_not_both_taken(owner, ready):
    stats = ("strength", "agility")
    replies = at_once(owner.user, 2, lambda client, n: ready.by(client).set_stats(base_version=1, **{stats[n]: 30}))
    assert sorted(reply.status_code for reply in replies) == [200, 422]


def test_a_plain_form_that_the_first_release_remembered_is_not_done_again(owner, draft):
    address, form = f"{draft.page}duplicate/", {"idempotency_key": "once"}
    owner.post(address, form)
    RememberedWrite.objects.update(reply=f'"{draft.id}"')
    assert (owner.post(address, form).status_code, len(owner.get("/api/v1/characters/").json()["results"])) == (302, 2)
