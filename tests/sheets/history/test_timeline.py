from datetime import timedelta

import pytest
from django.db.models import F

from sheets.models import Revision
from tests.helpers import Remote


def latest(character):
    return character.get("timeline/").json()["results"][0]


def test_a_burst_of_edits_reads_as_its_net_change_and_cost(owner):
    character = Remote.create(owner, build={"stats": {"strength": 22}})
    for strength in (23, 25, 24):
        character.set_stats(strength=strength)
    burst = latest(character)
    assert (burst["title"], burst["author"]) == ("3 edits", "owner")
    assert (burst["changes"], burst["costs"]) == (["Strength 22 → 24"], ["4 power points spent"])
    assert "Strength 22 → 24, 4 power points spent" in owner.get(character.page + "?tab=history").text


def test_a_pause_or_another_author_starts_a_new_burst(approved, gm):
    approved.set_stats(strength=11)
    Revision.objects.update(created_at=F("created_at") - timedelta(minutes=3))
    approved.set_stats(strength=12)
    approved.by(gm).set_stats(strength=13)
    assert [burst["first"] for burst in approved.get("timeline/").json()["results"][:3]] == [6, 5, 4]


@pytest.mark.parametrize(
    ("patch", "line"),
    [
        ({"name": "Vane"}, "Name “Kestrel” → “Vane”"),
        ({"build": {"exp": 50_000}}, "EXP 43,500 → 50,000"),
        ({"build": {"skills": {"move-silently": 2}}}, "Move Silently 0 → 2"),
        ({"build": {"attacks": {"a": {"benefits": {"extra-damage": 1}}}}}, "Slash · Extra Damage 0 → 1"),
        ({"build": {"attacks": {"a": {"element": "ice-water"}}}}, "Slash · Element none → Ice/Water"),
        ({"build": {"attacks": {"a": None}}}, "Removed Slash"),
        ({"build": {"story": {"background": "Long ago. " * 9}}}, "Background written"),
        ({"gear": {"g": {"equipped": True}}}, "Equipped Human Shield"),
        ({"play": {"hp": 300}}, "HP 390 → 300"),
        ({"status": "ready"}, "Marked ready"),
    ],
)
def test_changes_are_put_in_words(owner, patch, line):
    character = Remote.create(owner, build={"attacks": {"a": {"name": "Slash"}}}, gear={"g": {"item": "human-shield"}})
    character.patch(**patch)
    assert latest(character)["changes"] == [line]


def test_pages_of_the_timeline_cover_every_version_once(draft, owner):
    for _ in range(20):
        draft.fund(1)
    first = draft.get("timeline/").json()
    second = owner.get(first["next"]).json()
    assert [burst["version"] for burst in first["results"] + second["results"]] == list(range(21, 0, -1))
    assert second["next"] is None


def test_two_versions_are_compared(draft):
    for endurance in (12, 20):
        draft.set_stats(endurance=endurance)
    comparison = draft.get("comparison/?old=2").json()
    assert (comparison["changes"], comparison["costs"]) == (["Endurance 12 → 20"], ["8 power points spent"])
    assert "HP 419 → 535" in comparison["numbers"]
    assert [draft.get(f"comparison/?{query}").status_code for query in ("old=9", "old=x", "")] == [409, 400, 400]


def test_private_notes_are_in_nobody_elses_history(approved, gm):
    approved.patch(build={"story": {"private_notes": "MARKER"}})
    views = (approved.url + "timeline/", approved.url + "comparison/?old=1", approved.page + "?tab=history&old=1")
    assert [("MARKER" in approved.client.get(view).text, "MARKER" in gm.get(view).text) for view in views] == [
        (True, False)
    ] * 3
