from uuid import uuid4

import pytest

from questhall.http import paging
from sheets.models import Character
from tests.helpers import Remote

CHARACTERS = "/api/v1/characters/"


def create(client, **fields):
    return client.post(CHARACTERS, {"system": "systopia", "name": "Kestrel", **fields}, format="json")


def names(client, query=""):
    return [character["name"] for character in client.get(f"{CHARACTERS}?{query}").json()["results"]]


def test_a_new_character_is_a_draft_with_its_defaults_filled_in(owner):
    character = create(owner, name="  Zoë ", build={"stats": {"strength": 24}}).json()
    shown = {key: character[key] for key in ("version", "status", "name", "campaign", "money", "gear")}
    assert shown == {
        "version": 1,
        "status": "draft",
        "name": "Zoë",
        "campaign": None,
        "money": 0,
        "gear": {},
    }
    assert character["build"]["stats"] == {"strength": 24, "endurance": 10, "agility": 10, "mental": 10}


@pytest.mark.parametrize("fields", [{"name": " "}, {"name": "x" * 201}, {"system": "chess"}, {"id": "7"}, {"hp": 5}])
def test_a_malformed_character_is_not_created(owner, fields):
    reply = create(owner, **fields)
    assert (reply.status_code, reply.json()["field"], Character.objects.count()) == (400, *fields, 0)


def test_an_illegal_character_cannot_be_created_ready(owner):
    assert create(owner, status="ready", build={"stats": {"mental": 50}}).status_code == 422
    assert not Character.objects.exists()


def test_a_repeated_id_never_makes_a_second_character(owner, outsider):
    new_id = str(uuid4())
    assert [create(client, id=new_id).status_code for client in (owner, owner, outsider)] == [201, 200, 409]
    owner.delete(f"{CHARACTERS}{new_id}/")
    assert (create(owner, id=new_id).status_code, Character.objects.count()) == (409, 1)


def test_characters_are_private_to_their_owner(draft, outsider, visitor):
    for client, status in ((outsider, 404), (visitor, 401)):
        other = draft.by(client)
        replies = [other.get(), other.get("revisions/"), other.get("options/?path=gear"), other.patch(name="Mine")]
        replies += [other.type({"name": "Mine"}), other.post("restore/", version=1), client.delete(draft.url)]
        replies += [other.post(route) for route in ("undo/", "duplicate/", "unbin/")]
        assert {reply.status_code for reply in replies} == {status}
    assert (names(outsider), draft.read()["version"]) == ([], 1)


def test_search_ignores_case_in_any_alphabet(owner):
    for name in ("Zoë O’Marrow", "Orrin 100%", "ZOË PIKE"):
        create(owner, name=name)
    assert names(owner, "search=zoË") == ["ZOË PIKE", "Zoë O’Marrow"]
    assert (names(owner, "search=%25"), names(owner, "search=%00")) == (["Orrin 100%"], [])


def test_the_list_is_paged(owner, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    for name in "abc":
        create(owner, name=name)
    last = owner.get(owner.get(CHARACTERS).json()["next"]).json()
    assert ([character["name"] for character in last["results"]], last["next"]) == (["a"], None)
    assert owner.get(CHARACTERS + "?cursor=cD14").status_code == 400


def test_a_binned_character_is_gone_until_it_is_restored(draft, owner):
    assert owner.delete(draft.url).status_code == 204
    assert (draft.get().status_code, draft.patch(name="Back").status_code) == (404, 404)
    assert (names(owner), names(owner, "binned=true")) == ([], ["Kestrel"])
    assert draft.post("unbin/").json()["version"] == 3
    assert names(owner) == ["Kestrel"]


def test_a_duplicate_is_an_independent_draft_with_the_same_sheet(owner):
    original = Remote.create(
        owner, name="K" * 200, status="ready", gear={"g": {"item": "god-shield", "equipped": True}}
    )
    original.post("ledger/", amount=75, reason="Found")
    copy = original.post("duplicate/").json()
    assert (copy["status"], copy["money"], copy["sheet"]) == ("draft", 75, original.read()["sheet"])
    assert copy["name"].endswith("K (copy)")
    Remote(owner, copy["id"]).patch(gear={"g": None})
    assert list(original.read()["gear"]) == ["g"]


def test_an_etag_holds_until_the_character_changes(draft, owner):
    headers = {"If-None-Match": draft.get()["ETag"]}
    assert owner.get(draft.url, headers=headers).status_code == 304
    draft.set_stats(strength=11)
    assert owner.get(draft.url, headers=headers).status_code == 200


def test_an_option_carries_the_patch_that_takes_it(draft):
    [fill, *_] = draft.get("options/?path=attacks").json()["results"]
    assert len(draft.patch(**fill["patch"]).json()["build"]["attacks"]) == 11
    assert draft.get("options/?path=attacks.nothing.benefits").status_code == 400


def test_binning_with_a_base_version_spares_a_character_that_has_changed_since(draft, owner):
    draft.patch(name="Merlin")
    statuses = [owner.delete(f"{draft.url}?base_version={version}").status_code for version in ("x", 1, 2)]
    assert statuses == [400, 409, 204]
