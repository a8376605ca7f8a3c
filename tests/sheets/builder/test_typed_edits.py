"""Edits as the sheet page sends them: form fields in, fragments out."""

import json
import re

import pytest
from rest_framework.test import APIClient

STRENGTH = "build.stats.strength"


def refusal_in(reply):
    return json.loads(re.search(r"data-refusal='([^']*)'", reply.text)[1])


def control(reply, name):
    return re.search(rf'<input name="{re.escape(name)}"[^>]*>', reply.text)[0]


@pytest.mark.parametrize(
    ("text", "exp"),
    [
        (" 12 ", 12),
        ("43,500", 43_500),
        ("1 000", 1000),
        ("1\u00a0000", 1000),
        ("+7", 7),
        ("−3", -3),
        ("１２", 12),
        ("007", 7),
        ("", 43_500),
    ],
)
def test_numbers_are_read_as_people_type_them(draft, text, exp):
    draft.patch(build={"exp": 1})
    assert draft.type({"build.exp": text}).status_code == 200
    assert draft.read()["build"]["exp"] == exp


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lots", "Enter a whole number"),
        ("1,5", "Enter a whole number"),
        ("1e3", "Enter a whole number"),
        ("2²", "Enter a whole number"),
        ("43.500", "write 43,500"),
        ("2000000000", "at most 1,000,000,000"),
        ("9" * 5000, "within ±1,000,000,000"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_number_stays_in_its_field_with_a_message(draft, text, message):
    reply = draft.type({STRENGTH: text})
    assert (reply.status_code, draft.read()["version"]) == (400, 1)
    assert f'value="{text}"' in control(reply, STRENGTH)
    assert re.search(rf'id="{STRENGTH}:messages">\s*<p class="problem">[^<]*{message}', reply.text)
    assert list(refusal_in(reply)["errors"]) == [STRENGTH]


@pytest.mark.parametrize(
    "fields",
    [
        {"name": " "},
        {"build.luck": "1"},
        {"build.stats": "high"},
        {"build.stats.strength.more": "1"},
        {"build.skills.no such": "1"},
        {"build.attacks.a.type": "sneaky"},
        {"build.attacks.a.status.effects.e.levels": "1"},
        {"build.story.notes": "a\0b"},
        {"gear.g.equipped": "maybe"},
        {"status": "done"},
        {"status": ""},
        {"campaign": "mine"},
        {"base_version": "new"},
        {"": "1"},
        {".".join("a" * 15): "1"},
    ],
    ids=lambda fields: str(fields)[:40],
)
def test_any_other_malformed_field_is_refused_with_the_sheet(draft, fields):
    reply = draft.type(fields)
    assert (reply.status_code, draft.read()["version"]) == (400, 1)
    assert ('id="summary"' in reply.text, bool(refusal_in(reply)["message"])) == (True, True)


def test_a_field_with_an_endless_name_is_refused(draft):
    reply = draft.type({".".join("a" * 3000): "1"})
    assert (reply.status_code, "too long a name" in reply.text, draft.read()["version"]) == (400, True, 1)


def test_the_rules_problems_show_at_their_field(draft):
    reply = draft.type({STRENGTH: "-4"})
    assert reply.status_code == 200
    assert 'aria-invalid="true"' in control(reply, STRENGTH)
    assert "Strength can&#39;t be below 10" in reply.text


def test_a_ready_sheet_refuses_a_form_as_it_does_json_and_shows_how_it_would_be(ready):
    reply = ready.type({STRENGTH: "50"})
    assert (reply.status_code, ready.read()["version"]) == (422, 1)
    assert 'value="50"' in control(reply, STRENGTH)
    assert "50 over" in reply.text


def test_an_unsaved_field_is_shown_but_never_applied(draft):
    reply = draft.type({f"unsaved.{STRENGTH}": "lots", "unsaved.name": "Ghost", "build.exp": "100"})
    assert 'value="lots"' in control(reply, STRENGTH)
    assert (reply.status_code, draft.read()["name"], draft.read()["build"]["exp"]) == (200, "Kestrel", 100)


def test_json_can_ask_for_fragments_too(ready):
    html = {"Accept": "text/html"}
    replies = [ready.patch(html, build={"stats": {"strength": value}}) for value in ("x", 50, 12)]
    assert [(reply.status_code, 'id="summary"' in reply.text) for reply in replies] == [
        (400, True),
        (422, True),
        (200, True),
    ]
    assert "50 over" in replies[1].text


def test_a_session_needs_its_csrf_token(draft, owner):
    client = APIClient(enforce_csrf_checks=True)
    client.cookies = owner.cookies
    assert draft.by(client).type({STRENGTH: "12"}).status_code == 403
    token = client.get(draft.page).cookies["csrftoken"].value
    assert draft.by(client).type({STRENGTH: "12"}, headers={"X-CSRFToken": token}).status_code == 200


def test_a_malformed_form_tells_a_stranger_nothing(draft, outsider):
    for client, status in ((draft.client, 400), (outsider, 404)):
        reply = client.patch(draft.url, "build.exp=lots", content_type="application/x-www-form-urlencoded")
        assert reply.status_code == status


NOTES = "build.story.notes"


def test_a_repeated_edit_names_the_version_that_it_made_and_not_the_latest(draft):
    def send():
        return json.loads(draft.type({NOTES: "Mine"}, headers={"Idempotency-Key": "k"})["Questhall-Sheet"])

    assert send() == {"version": 2, "saved": 2}
    draft.patch(build={"story": {"notes": "Theirs"}})
    assert send() == {"version": 3, "saved": 2}


def test_a_field_typed_back_to_what_it_was_meets_a_change_made_meanwhile(draft):
    draft.patch(build={"story": {"notes": "Theirs"}})
    [conflict] = refusal_in(draft.type({NOTES: "", "base_version": "1"}))["conflicts"]
    assert (conflict["path"], conflict["theirs"]) == (NOTES, "Theirs")
    assert draft.patch(build={"story": {"notes": ""}}, base_version=1).status_code == 200


def test_fields_sent_together_each_keep_their_own_base(draft):
    draft.patch(build={"stats": {"strength": 12}, "story": {"notes": "Theirs"}})
    edit = {STRENGTH: "10", NOTES: "Mine", "base_version": "2"}
    conflicts = refusal_in(draft.type(edit | {f"base_version.{NOTES}": "1"}))["conflicts"]
    assert [conflict["path"] for conflict in conflicts] == [NOTES]
    assert draft.type(edit | {"name": "Wren", "base_version.name": "1"}).status_code == 200
    assert (draft.read()["name"], draft.read()["build"]["stats"]["strength"]) == ("Wren", 10)


def test_a_level_step_is_from_the_stored_level_and_stops_at_the_first(draft):
    draft.patch(build={"exp": 0})
    assert [draft.post("level/", by=by).status_code for by in (-1, 1, 1, 2)] == [409, 200, 200, 400]
    assert draft.read()["sheet"]["stats"]["level"]["value"] == 3
