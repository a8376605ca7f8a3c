import pytest

from tests.rules.saluna.outfits import equipped, evaluate, guide, mastered


def idle(abilities, gear=None):
    return [note.message for note in evaluate({"abilities": abilities}, gear).notes if note.code == "no_effect"]


@pytest.mark.parametrize(
    ("abilities", "lacking", "remedy"),
    [
        ({"steel-arts": {"exp": 100, "element": "ice"}}, "a weapon", "dagger"),
        (mastered("shield-bash"), "a shield", "buckler-shield"),
        (mastered("bushido"), "a melee weapon", "dagger"),
        (mastered("blue-arts-1", "red-arts-1"), "a weapon", "dagger"),
        (mastered("black-arts-2"), "enough Mind to roll 7", "cowl"),
    ],
)
def test_an_ability_that_could_do_nothing_says_what_it_lacks(abilities, lacking, remedy):
    (note,) = idle(abilities)
    assert note.endswith(f"does nothing without {lacking}.")
    assert idle(abilities, equipped(remedy)) == []


def test_blue_arts_and_concentration_need_spells():
    assert len(idle(mastered("blue-arts-1", "concentration"), equipped("dagger"))) == 2


def test_a_gun_needs_bullets():
    assert "bullets" in idle({}, equipped("rifle"))[0]
    assert idle({}, equipped("rifle") | {"clip": {"item": "ammo-clip"}}) == []


def test_the_builder_says_what_the_gm_will_decide():
    judged = {
        path: {option.key for option in guide({}).current_options(path) if option.judgement}
        for path in ("abilities", "gear")
    }
    assert judged == {
        "abilities": {"eagle-eye-shot", "steal", "hijack", "astral-pact"},
        "gear": {"bow", "great-bow", "crossbow"},
    }
