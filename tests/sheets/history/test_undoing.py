from datetime import timedelta
from io import BytesIO

import pytest
from django.db.models import F
from PIL import Image

from sheets.characters.access import CharacterAccess
from sheets.models import Character, Revision
from sheets.portraits import operations as portraits
from sheets.roles import Role
from tests.helpers import Remote


def next_undo(character):
    return (character.get("undo/").json()["next"] or {}).get("words")


def paint(character, colour, client=None):
    file = BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "WEBP", lossless=True)
    portraits.set_portrait(
        CharacterAccess((client or character.client).user, character.id, Role.EDITOR), file.getvalue()
    )
    return file.getvalue()


def test_undo_says_what_it_will_undo_and_what_it_undid(draft, owner):
    assert next_undo(draft) is None
    assert "Undo takes back: Strength 10 → 14" in draft.type({"build.stats.strength": "14"}).text
    assert "Undo takes back: Strength 10 → 14" in owner.get(draft.page).text
    report = draft.post("undo/").json()["report"]
    assert (report["title"], report["result"], next_undo(draft)) == ("Undid", "Strength 10 → 14", None)


def test_an_undone_private_note_is_in_nobody_elses_history(approved, gm):
    approved.patch(build={"story": {"private_notes": "MARKER"}})
    assert "MARKER" in approved.post("undo/").json()["report"]["result"]
    assert not any("MARKER" in approved.by(gm).get(route).text for route in ("timeline/", "revisions/", "undo/"))


def test_undo_brings_back_each_earlier_portrait_before_any_older_edit(draft):
    draft.set_stats(strength=14)
    red, blue = paint(draft, "red"), paint(draft, "blue")
    draft.client.delete(draft.url + "portrait/")
    assert next_undo(draft) == "Removed the portrait"
    for expected in (blue, red):
        assert draft.post("undo/").json()["build"]["stats"]["strength"] == 14
        assert draft.get("portrait/").content == expected
    assert draft.post("undo/").json()["portrait"] is None
    assert next_undo(draft) == "Strength 10 → 14"


def test_a_player_brings_back_a_portrait_that_the_gm_replaced(approved, gm, fellow):
    red = paint(approved, "red")
    paint(approved, "blue", gm)
    (former,) = approved.get("former-portraits/").json()["results"]
    route = f"former-portraits/{former['digest']}/"
    assert (approved.get(route).content, approved.by(fellow).get(route).status_code) == (red, 403)
    assert route in approved.client.get(approved.page + "?tab=story").text
    assert approved.post(route).status_code == 200
    assert approved.get("portrait/").content == red


def test_only_the_last_ten_portraits_are_kept(draft):
    for shade in range(13):
        paint(draft, (shade, 0, 0))
    assert len(draft.get("former-portraits/").json()["results"]) == 10
    assert draft.post("undo/", version=3).status_code == 409


@pytest.mark.parametrize("emptied", [False, True])
def test_a_gift_to_a_character_in_the_bin_neither_blocks_undo_nor_is_refunded(draft, owner, emptied):
    other = Remote.create(owner)
    draft.fund(100).set_stats(strength=14)
    gift = draft.post("gifts/", to=other.id, money=30).json()["version"]
    owner.delete(other.url)
    if emptied:
        Character.objects.filter(pk=other.id).delete()
    assert "in the bin" in draft.post("undo/", version=gift).json()["message"]
    undone = draft.post("undo/").json()
    assert (undone["report"]["result"], undone["money"]) == ("Strength 10 → 14", 70)


def test_the_pages_undo_says_why_it_cant_and_then_goes_on(approved, gm):
    approved.patch(name="Vane")
    approved.set_stats(strength=12)
    approved.by(gm).set_stats(strength=14)
    stuck = approved.post("undo/", pass_over=True).json()
    assert (stuck["build"]["stats"]["strength"], stuck["report"]["success"]) == (14, False)
    assert stuck["report"]["lines"][0] == "Strength has been changed again since."
    assert approved.post("undo/", pass_over=True).json()["name"] == "Kestrel"
    assert next_undo(approved) is None


@pytest.mark.parametrize("steps", [(13, 14), (15, 14), (12, 13, 14), (15, 13, 14), (13, 16, 14), (10, 14)])
def test_mental_changed_and_changed_back_leaves_the_sheet_as_it_was(owner, steps):
    character = Remote.create(owner, status="ready", build={"stats": {"mental": 14}})
    before = character.read()
    after = [character.set_stats(mental=mental).json() for mental in steps][-1]
    assert [after[part] for part in ("build", "play", "sheet")] == [before[part] for part in ("build", "play", "sheet")]


def test_lowered_mental_costs_its_skill_points_and_a_true_rise_still_isnt_retroactive(owner):
    character = Remote.create(owner, status="ready", build={"stats": {"mental": 14}})
    totals = [
        character.set_stats(mental=mental).json()["sheet"]["budgets"]["skill_points"]["total"] for mental in (13, 20)
    ]
    # Level 1 counts four times, so 30 levels give 33 times the mod.
    assert (totals, character.read()["build"]["past_mental"]) == ([33 * 1, 33 * 2], {"30": 14})


def test_a_player_who_may_respec_undoes_an_old_change_to_mental(approved, table):
    type(table).objects.update(respec=True)
    approved.set_stats(mental=14)
    Revision.objects.update(created_at=F("created_at") - timedelta(hours=1))
    build = approved.post("undo/").json()["build"]
    assert (build["stats"]["mental"], build["past_mental"]) == (10, {})


@pytest.mark.parametrize(("system", "exp"), [("systopia", 44_000), ("saluna", 250), ("soluna", 250)])
def test_a_level_down_and_up_again_keeps_the_exp_in_hand(owner, system, exp):
    character = Remote.create(owner, system=system, build={"exp": exp})
    lower, again = (character.post("level/", by=by).json()["build"]["exp"] for by in (-1, 1))
    assert lower < again == exp
