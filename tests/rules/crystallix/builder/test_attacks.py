import pytest

from rules.crystallix import GAME
from rules.documents import merge
from tests.rules.crystallix.characters import attacker, special, weapon
from tests.rules.crystallix.sheets import guide_of

GEAR = {"bat": weapon(5, 15), "rifle": weapon(25, 5)}


def designer(attack):
    return guide_of(GEAR, **attacker(attack)).designers["a"]


def toggled(attack, weapon_id):
    choice = next(each for each in designer(attack).weapon_choices() if each.weapon.id == weapon_id)
    after = GAME.parse(merge({"build": attacker(attack)}, choice.patch)).build.attacks["a"]
    return after.weapons, after.modules


def test_a_module_shows_its_cost_and_effect_or_why_not():
    options = {option.key: option for option in designer(special({"range": 2, "status-stun": 1})).module_options()}
    assert (options["damage"].cost, options["damage"].effects) == ("+1 AGI", ["Damage 50 → 100"])
    assert options["heal"].effects == ["Healing 50"]
    assert options["unparryable"].cost == "+5 AGI"
    assert "only once" in options["status-stun"].unavailable
    assert "tech and magitek" in options["regen"].unavailable


def test_a_benched_attack_is_designed_with_all_its_numbers():
    benched = designer(special({"heal": 2}, allocated=False))
    assert (benched.numbers["heal:healing"].value, benched.numbers["agi_x4"].value) == (100, 8)


def test_a_normal_swaps_its_weapon_and_a_special_takes_a_module_for_each():
    assert toggled({"weapons": ["bat"]}, "rifle") == (["rifle"], {})
    armed = special({"weapon": 1, "range": 1}, weapons=["bat"])
    assert toggled(armed, "rifle") == (["bat", "rifle"], {"weapon": 2, "range": 1})
    assert toggled(armed, "bat") == ([], {"range": 1})


def test_a_new_attack_starts_on_the_bench_when_points_are_short():
    options = guide_of(attacks={f"a{n}": {} for n in range(9)}).options("attacks")
    fresh = {option.key: next(iter(option.patch["build"]["attacks"].values())) for option in options}
    assert {key: attack["allocated"] for key, attack in fresh.items()} == {
        "normal": True,
        "special": False,
        "super": False,
    }


@pytest.mark.parametrize(
    ("attack", "module", "words"),
    [
        (special({"range": 2}), "range", "second Range"),
        (special({"target": 1, "focus": 1}, self_buff=True), "target", "without Heal"),
        (special({"hazard": 1, "focus": 1}, self_buff=True, source="tech"), "hazard", "on a self-buff"),
        ({"type": "super", "requirement": "self-ko", "modules": {"parry": 1}}, "parry", "can't parry"),
    ],
)
def test_a_module_that_would_do_nothing_is_noted(attack, module, words):
    notes = {note.path: note.message for note in guide_of(**attacker(attack)).sheet.notes if note.code == "no_effect"}
    assert words in notes[f"attacks.a.modules.{module}"]
