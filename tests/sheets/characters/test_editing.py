import pytest

from questhall.live.models import Event
from sheets.models import Character

LEVEL_31 = 46_500


def test_a_patch_merges_and_each_edit_is_one_revision_and_one_event(draft):
    draft.patch(build={"skills": {"bluff": 1, "spot": 2}}, gear={"g": {"item": "cube"}}, play={"hp": 12})
    character = draft.patch(name="Vane", build={"skills": {"bluff": None}}, gear={"g": {"quantity": 3}}).json()
    assert character == draft.read()
    assert (character["build"]["skills"], character["gear"]["g"]["quantity"], character["play"]["hp"]) == (
        {"spot": 2},
        3,
        12,
    )
    latest = draft.get("revisions/").json()["results"][0]
    assert (latest["version"], latest["author"]) == (3, "owner")
    assert latest["changes"] == [
        {"path": "build.skills.bluff", "before": 1, "after": None},
        {"path": "gear.g.quantity", "before": 1, "after": 3},
        {"path": "name", "before": "Kestrel", "after": "Vane"},
    ]
    assert list(Event.objects.order_by("number").values_list("version", flat=True)) == [1, 2, 3]


def test_a_patch_that_changes_nothing_makes_no_revision(draft):
    assert draft.set_stats(strength=10).json()["version"] == 1


@pytest.mark.parametrize(
    "body", [{"name": None}, {"status": "done"}, {"status": None}, {"system": "other"}, {"build": 3}]
)
def test_a_malformed_patch_changes_nothing(draft, body):
    reply = draft.patch(**body)
    assert (reply.status_code, reply.json()["field"], draft.read()["version"]) == (400, *body, 1)


def test_a_character_cannot_grow_past_its_limit(draft):
    statuses = [draft.patch(gear={f"g{n}": {"description": "x" * 50_000}}).status_code for n in range(6)]
    assert (statuses, len(draft.read()["gear"])) == ([200] * 5 + [400], 5)


def test_a_draft_stores_problems_but_cannot_become_ready_with_them(draft):
    assert draft.set_stats(mental=50).json()["sheet"]["legal"] is False
    refusal = draft.patch(status="ready")
    assert (refusal.status_code, [problem["code"] for problem in refusal.json()["problems"]]) == (422, ["over_budget"])
    assert draft.patch(status="ready", build={"stats": {"mental": 20}}).json()["status"] == "ready"


def test_a_ready_sheet_refuses_a_new_problem_and_shows_how_it_would_be(ready):
    refusal = ready.set_stats(mental=50)
    assert (refusal.status_code, refusal.json()["sheet"]["budgets"]["power_points"]["left"]) == (422, -50)
    assert ready.read()["version"] == 1
    assert ready.patch(status="draft", build={"stats": {"mental": 50}}).status_code == 200


def test_a_ready_sheet_with_a_problem_takes_any_edit_that_does_not_worsen_it(draft):
    draft.set_stats(strength=40)
    Character.objects.update(status="ready")
    replies = [draft.set_stats(strength=41), draft.patch(name="Still here"), draft.set_stats(strength=39)]
    assert [reply.status_code for reply in replies] == [422, 200, 200]


def test_lowering_a_level_and_raising_it_again_loses_no_choice(draft):
    attacks = {"a": {"type": "melee", "grade": "omega"}}
    before = draft.patch(
        build={"stats": {"mental": 30}, "skills": {"spot": 33}, "abilities": {"lucky": 6}, "attacks": attacks}
    ).json()
    lowered = draft.patch(build={"exp": 0}).json()["sheet"]
    assert {problem["path"] for problem in lowered["problems"]} == {"stats", "skills.spot", "abilities", "attacks"}
    after = draft.patch(build={"exp": 43_500}).json()
    assert (after["build"], after["sheet"]) == (before["build"], before["sheet"])


def test_raising_mental_on_a_ready_sheet_records_the_old_value_once_a_level(draft):
    assert draft.set_stats(mental=14).json()["build"]["past_mental"] == {}
    draft.patch(status="ready")
    draft.set_stats(mental=16)
    draft.set_stats(mental=18)
    draft.patch(build={"exp": LEVEL_31})
    character = draft.set_stats(mental=20).json()
    assert character["build"]["past_mental"] == {"30": 14, "31": 18}
    assert character["sheet"]["budgets"]["skill_points"]["total"] == 33 * 2 + 4


def test_stale_edits_to_different_fields_both_survive(draft):
    draft.set_stats(base_version=1, strength=15)
    stats = draft.set_stats(base_version=1, strength=15, agility=12).json()["build"]["stats"]
    assert (stats["strength"], stats["agility"]) == (15, 12)


def test_a_stale_edit_to_the_same_field_applies_nothing(draft):
    draft.set_stats(strength=15)
    reply = draft.set_stats(base_version=1, strength=16, agility=12)
    assert (reply.status_code, draft.read()["version"]) == (409, 2)
    assert reply.json()["conflicts"] == [{"path": "build.stats.strength", "yours": 16, "theirs": 15}]


@pytest.mark.parametrize(("theirs", "yours"), [(None, {"name": "Mine"}), ({"name": "Theirs"}, None)])
def test_a_parent_and_its_child_conflict(draft, theirs, yours):
    draft.patch(build={"attacks": {"a": {}}})
    draft.patch(build={"attacks": {"a": theirs}})
    assert draft.patch(base_version=2, build={"attacks": {"a": yours}}).status_code == 409


def test_a_version_from_the_future_is_a_conflict(draft):
    assert draft.set_stats(base_version=9, strength=11).status_code == 409


def test_a_conflict_with_a_removal_offers_the_entry_as_it_last_was(draft):
    base = draft.patch(build={"attacks": {"a": {"name": "Jab"}}}).json()["version"]
    draft.patch(build={"attacks": {"a": {"description": "Quick"}}})
    draft.patch(build={"attacks": {"a": None}})
    (conflict,) = draft.patch(base_version=base, build={"attacks": {"a": {"name": "Jabs"}}}).json()["conflicts"]
    assert conflict["removed"]["entry"].items() >= {"name": "Jabs", "description": "Quick"}.items()
