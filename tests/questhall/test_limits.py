"""The API's published limits, each just past its edge. A body's size is tested on a real server."""

import pytest

from tests.campaigns.calls import call


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


def bats(count, **fields):
    return {f"g{number}": {"name": "Bat", "kind": "item", **fields} for number in range(count)}


@pytest.mark.parametrize(
    ("patch", "words"),
    [
        ({"build": nested(20)}, "20 deep"),
        ({"gear": bats(501)}, "500 entries"),
        ({"build": {"exp": 10**9 + 1}}, "at most 1,000,000,000"),
        ({"build": {"abilities": {"lucky": 101}}}, "at most 100"),
        ({"name": "n" * 201}, "200 characters"),
        ({"build": {"story": {"notes": "n" * 50_001}}}, "50,000 characters"),
        ({"gear": bats(6, description="n" * 50_000)}, "256 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_character_past_a_limit_is_refused_and_unchanged(draft, patch, words):
    before, reply = draft.read(), draft.patch(**patch)
    assert reply.status_code in (400, 413)
    assert words in reply.json()["message"]
    assert draft.read() == before


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("dice/", {"roll": "201d6"}, "200"),
        ("dice/", {"roll": "d1001"}, "1,000"),
        ("systems/saluna/calculators/attack/", {"power": 31, "toughness": 1}, "30"),
    ],
)
def test_dice_past_a_limit_are_refused(visitor, route, body, words):
    reply = call(visitor, "post", route, **body)
    assert (reply.status_code, words in reply.json()["message"]) == (400, True), reply.json()


@pytest.mark.parametrize(
    ("build", "words"),
    [
        ({"attacks": [0] * 100_001}, "100,000 values"),
        ({"attacks": {"k" * 201: {}}}, "200 characters"),
        ({"attacks": {"a": dict.fromkeys(map(str, range(5001)), 0)}}, "Over 5,000 values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_whose_errors_would_fill_the_memory_gets_a_short_refusal(visitor, build, words):
    reply = call(visitor, "post", "systems/systopia/evaluate/", build=build)
    assert (reply.status_code in (400, 413), words in reply.json()["message"]) == (True, True)


def test_a_forms_field_cannot_be_nested_without_end(draft):
    body = f"unsaved.build{'.a' * 5000}=1"
    reply = draft.client.patch(draft.url, body, content_type="application/x-www-form-urlencoded")
    assert (reply.status_code, "too long a name" in reply.json()["message"]) == (400, True)
