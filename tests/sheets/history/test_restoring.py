import random

import pytest

from rules.documents import combine, differences, leaves, patch_at
from rules.registry import games
from tests.helpers import Remote

# Choices that need a GM's leave once a character is approved. Before that, they are the player's to restore.
TYPED_IN = {
    "systopia": {
        "resistances": {"fire": 20},
        "super_bonuses": {"s": {"name": "Star", "hp": 5}},
        "past_mental": {"9": 12},
    },
    "crystallix": {"quirks": {"q": {"name": "Clumsy", "con": "Trips"}}},
    "saluna": {"traits": ["night-vision"], "abilities": {"craft": {"craft": "Brewing"}}},
    "soluna": {
        "race": "Moonfolk",
        "alignment": "lunar",
        "origin": {"health": 14, "mind": 3},
        "health_die": 8,
        "modifiers": {"m": {"source": "Race", "target": "mind", "bonus": 1}},
        "abilities": {"j": {"name": "Jury-rig"}},
    },
}
PROGRESS = ("exp", "health", "chronomentia")


def some_choices(system, dice):
    """A patch of fields drawn from the game's samples, and of the typed-in ones."""
    builds = [
        sample.build.model_dump(mode="json", exclude_defaults=True) for sample in games()[system].samples.values()
    ]
    patch = {}
    for path, value in (*leaves(dice.choice(builds)), *leaves(TYPED_IN[system])):
        # A status effect can't be stored without its `effect`.
        if dice.random() < 0.6 or path[-1] == "effect":
            patch = combine(patch, patch_at(path, value))
    return patch


@pytest.mark.parametrize("system", TYPED_IN)
def test_a_restore_gives_the_old_choices_or_says_what_it_kept(owner, system):
    dice, character = random.Random(system), Remote.create(owner, system=system)
    builds = {1: character.read()["build"]}
    for _ in range(4):
        stored = character.patch(build=some_choices(system, dice)).json()
        builds[stored["version"]] = stored["build"]
    for version in dice.choices(list(builds), k=6):
        before = character.read()["build"]
        preview = character.get(f"restore/?version={version}").json()
        restored = character.post("restore/", version=version).json()
        kept = list(differences(builds[version], restored["build"]))
        for path, _, now in kept:
            assert path[-1] in PROGRESS or any(now.get(name) for name in PROGRESS), path
        assert restored["build"]["exp"] == before["exp"]
        assert any("Kept as now" in line for line in restored["report"]["lines"]) == bool(kept)
        assert bool(preview["changes"]) == (restored["build"] != before)
        assert set(preview["kept"]) <= set(restored["report"]["lines"])


@pytest.mark.parametrize("system", TYPED_IN)
def test_typed_in_choices_go_and_come_back(owner, system):
    character = Remote.create(owner, system=system)
    blank, chosen = character.read()["build"], character.patch(build=TYPED_IN[system]).json()["build"]
    assert [character.post("restore/", version=version).json()["build"] for version in (1, 2)] == [blank, chosen]


@pytest.mark.parametrize("started_again", [False, True])
def test_a_removed_ability_returns_with_its_exp(owner, started_again):
    character = Remote.create(owner, system="saluna", build={"abilities": {"black-arts-1": {"exp": 36}}})
    character.patch(build={"abilities": {"black-arts-1": None}})
    if started_again:
        character.patch(build={"abilities": {"black-arts-1": {}}})
    assert character.post("restore/", version=1).json()["build"]["abilities"]["black-arts-1"]["exp"] == 36


def test_mastery_gained_since_stays_with_its_ability(owner):
    character = Remote.create(owner, system="soluna")
    character.patch(build={"race": "Moonfolk", "abilities": {"j": {"name": "Jury-rig", "exp": 36}}})
    restored = character.post("restore/", version=1).json()
    ability = restored["build"]["abilities"]["j"]
    assert (restored["build"]["race"], ability["name"], ability["exp"]) == ("", "Jury-rig", 36)
    assert restored["report"]["lines"] == ["Kept as now, because a restore leaves progress alone: Jury-rig."]


def test_an_approved_player_is_told_what_only_a_gm_restores(approved, gm):
    approved.by(gm).patch(build={"resistances": {"fire": 20}})
    report = approved.post("restore/", version=1).json()["report"]
    assert report["title"] == "Nothing changed"
    assert report["lines"] == ["Kept as now, because since approval only a GM changes what is earned: Fire."]
    assert approved.by(gm).post("restore/", version=1).json()["build"]["resistances"] == {}


def test_the_preview_names_the_writing_that_would_go_and_it_can_be_kept(draft, owner):
    draft.patch(build={"stats": {"strength": 20}, "story": {"background": "Born at **sea**.", "private_notes": "Spy"}})
    assert draft.get("restore/?version=1").json()["story"] == [
        {"label": "Background", "text": "Born at **sea**."},
        {"label": "Private notes", "text": "Spy"},
    ]
    page = owner.get(draft.page + "?tab=history&restore=1").text
    assert ("Born at sea." in page, "Restore, and keep my Story" in page, draft.read()["version"]) == (True, True, 2)
    build = draft.post("restore/", version=1, keep_story=True).json()["build"]
    assert (build["stats"]["strength"], build["story"]["background"]) == (10, "Born at **sea**.")
    assert draft.post("restore/", version=1).json()["build"]["story"]["private_notes"] == ""


def test_a_gms_preview_and_restore_leave_private_notes_out(approved, gm):
    approved.patch(build={"story": {"private_notes": "MARKER", "notes": "Open"}})
    assert "MARKER" not in approved.by(gm).get("restore/?version=1").text
    assert "MARKER" not in approved.by(gm).post("restore/", version=1).text
    story = approved.read()["build"]["story"]
    assert (story["private_notes"], story["notes"]) == ("MARKER", "")


def test_the_preview_gives_the_reason_for_a_refusal(approved):
    approved.set_stats(strength=20)
    assert "needs your GM's leave" in approved.get("restore/?version=1").json()["refusal"]
