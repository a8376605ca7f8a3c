import pytest

from sheets.models import Table

SECRET = "the-vault-code"


def test_a_fellow_player_may_read_and_a_gm_may_edit_but_only_the_owner_bins(approved, fellow, gm, outsider):
    def attempts(client):
        other = approved.by(client)
        return [reply.status_code for reply in (other.get(), other.set_stats(agility=11), client.delete(other.url))]

    assert [attempts(client) for client in (outsider, fellow, gm)] == [
        [404, 404, 404],
        [200, 403, 403],
        [200, 200, 403],
    ]


def test_a_character_joins_only_its_owners_tables_for_its_game(draft, owner):
    strangers, other_game = Table.objects.create(system="systopia"), Table.objects.create(system="another")
    other_game.seats.create(user=owner.user, role="player")
    assert [draft.patch(campaign=str(table.id)).status_code for table in (strangers, other_game)] == [400, 400]


def test_a_tables_house_rules_apply_to_its_characters(draft, table):
    table.house_rules = {"items_carried": 9}
    table.save()
    assert draft.patch(campaign=str(table.id)).json()["sheet"]["stats"]["item_capacity"]["value"] == 9


@pytest.mark.parametrize(
    "patch",
    [
        {"build": {"exp": 99_999}},
        {"build": {"exp": None}},
        {"build": None},
        {"build": {"past_mental": {"30": 50}}},
        {"build": {"super_bonuses": {"s": {"hp": 999}}}},
        {"gear": {"g": {"item": "god-shield"}}},
        {"gear": {"g": {"bonuses": {"defense": 99}}}},
        {"status": "draft", "build": {"exp": 99_999}},
        {"campaign": None, "build": {"exp": 99_999}},
    ],
)
def test_after_approval_no_patch_of_the_players_changes_what_is_earned(approved, gm, patch):
    approved.by(gm).patch(build={"exp": 100})
    assert approved.patch(**patch).status_code == 403


def test_nor_does_a_restore_or_an_undo(ready, table, gm, request):
    ready.patch(build={"exp": 50_000})
    ready.patch(build={"exp": 100})
    request.getfixturevalue("approved")
    assert ready.post("restore/", version=2).json()["build"]["exp"] == 100
    assert [ready.post("undo/").status_code for _ in range(2)] == [200, 403]
    assert ready.read()["build"]["exp"] == 100


def test_after_approval_the_player_still_spends_points_and_equips_gear(approved, gm):
    approved.by(gm).patch(gear={"g": {"item": "human-shield"}})
    character = approved.patch(build={"exp": 43_500, "stats": {"mental": 12}}, gear={"g": {"equipped": True}}).json()
    assert (character["sheet"]["stats"]["evasion"]["value"], character["build"]["past_mental"]) == (11, {"30": 10})


def test_a_gms_award_always_applies_and_flags_the_sheet(approved, gm):
    approved.set_stats(strength=35)
    character = approved.by(gm).patch(build={"exp": 0}).json()
    assert (character["status"], character["sheet"]["legal"]) == ("ready", False)
    assert approved.by(gm).set_stats(strength=36).status_code == 422


def test_leaving_the_table_ends_the_approval(approved, gm):
    assert approved.by(gm).patch(campaign=None).status_code == 403
    assert approved.patch(campaign=None).json()["approved"] is False


def test_private_notes_reach_nobody_but_the_owner(approved, gm, fellow):
    approved.patch(build={"story": {"private_notes": SECRET, "notes": "Public"}})
    for client in (gm, fellow):
        other = approved.by(client)
        replies = [other.get(), other.get("revisions/"), client.get(other.page + "?tab=story")]
        replies += [
            other.type({"name": ""}, "tab=story"),
            other.patch(base_version=1, build={"story": {"notes": "Mine"}}),
        ]
        assert "Public" in replies[0].text
        assert [reply for reply in replies if SECRET in reply.text] == []
    assert SECRET in approved.get("revisions/").text


def test_a_gm_can_neither_guess_nor_wipe_private_notes(approved, gm):
    approved.patch(build={"story": {"private_notes": SECRET}})
    guesses = [approved.by(gm).patch(build={"story": {"private_notes": guess}}) for guess in (SECRET, "wrong")]
    assert [reply.status_code for reply in guesses] == [403, 403]
    approved.by(gm).patch(build={"story": None})
    approved.by(gm).post("restore/", version=1)
    assert approved.read()["build"]["story"]["private_notes"] == SECRET
