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
