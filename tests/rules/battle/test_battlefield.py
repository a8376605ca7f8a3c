"""What an effect can do to the battle, whatever the game."""

import pytest

from rules.battle.battle import MOST_JUDGEMENTS, MOST_REACTIONS
from rules.validation import Malformed
from tests.rules.fighting import Fight

BLOCK = {"block": {"hp": 100, "attacks": {"cut": {"damage": 5}}}}


@pytest.fixture
def fight():
    sides = {"Ann": BLOCK, "Bo": BLOCK}, {"Orc": BLOCK, "Imp": BLOCK}
    return Fight("systopia", *sides).start("Ann", "Orc", "Bo", "Imp").place(Ann=5, Bo=3, Orc=6, Imp=11)


def happen(fight, name, effect):
    fight.battle.happen(name, "Trick", lambda scene: effect(scene.battlefield))


def turns(fight, count):
    return [fight.end_turn() for _ in range(count)]


@pytest.mark.parametrize(
    ("effect", "name", "position"),
    [
        (lambda field: field.push("Orc", "Ann", 3), "Orc", 9),
        (lambda field: field.push("Bo", "Ann", 9), "Bo", 1),
        (lambda field: field.pull("Imp", "Ann", 2), "Imp", 9),
        (lambda field: field.pull("Imp", "Ann", 9, gap=1), "Imp", 6),
        (lambda field: field.pull("Orc", "Ann", 9, gap=2), "Orc", 6),
        (lambda field: (field.place("Orc", 5), field.push("Orc", "Ann", 1)), "Orc", 6),
    ],
)
def test_pushes_and_pulls_stay_on_the_line(fight, effect, name, position):
    happen(fight, "Ann", effect)
    assert fight.position(name) == position


def test_bystanders_are_listed_nearest_first_without_the_hidden_or_the_fallen(fight):
    assert (fight.battle.battlefield().around("Ann"), fight.battle.battlefield().foes("Ann", 2)) == (
        ["Orc", "Bo", "Imp"],
        ["Orc"],
    )
    fight.state.units["Orc"].hidden = True
    happen(fight, "Ann", lambda field: field.actor("Bo").set("hp", 0))
    field = fight.battle.battlefield()
    assert (field.around("Ann"), field.allies("Ann", fallen=True)) == (["Imp"], ["Bo"])


def test_an_effect_that_fails_part_way_changes_nothing(fight):
    def fail(field):
        field.push("Orc", "Ann", 3)
        field.actor("Bo").set("hp", 1)
        raise Malformed({"dice": "No."})

    with pytest.raises(Malformed):
        happen(fight, "Ann", fail)
    assert (fight.position("Orc"), fight.health("Bo")) == (6, 100)


def test_skipping_loses_one_turn_whether_or_not_this_rounds_has_come(fight):
    happen(fight, "Ann", lambda field: [field.skip_next_turn(name) for name in ("Ann", "Orc")])
    assert turns(fight, 7) == ["Bo", "Imp", "Orc", "Bo", "Imp", "Ann", "Orc"]


@pytest.mark.parametrize(("edge", "lasts"), [("start", 3), ("end", 4)])
@pytest.mark.parametrize("caster_falls", [False, True])
def test_a_status_is_counted_on_the_turn_that_it_names(fight, edge, lasts, caster_falls):
    def slow(scene):
        scene.battlefield.actor("Orc").add_status("slow", 1, until=scene.until(scene.actor, edge))

    fight.battle.happen("Ann", "Trick", slow)
    turns(fight, 3)
    if caster_falls:
        fight.battle.change("Ann", {"play": {"hp": 0}})
    else:
        turns(fight, lasts - 3)
    assert fight.statuses("Orc") == {"slow": 1}
    turns(fight, 1)
    assert fight.statuses("Orc") == {}


def test_a_status_whose_caster_is_removed_is_counted_on_its_bearers_turn(fight):
    fight.battle.happen(
        "Orc",
        "Trick",
        lambda scene: scene.actor.add_status("slow", 1, until=scene.until(scene.battlefield.actor("Imp"), "end")),
    )
    fight.battle.remove("Imp")
    turns(fight, 2)
    assert fight.statuses("Orc") == {}


def test_reactions_that_set_each_other_off_come_to_an_end(fight, monkeypatch):
    def bounce(scene, start):
        scene.actor.change("hp", -1)
        scene.battlefield.place(scene.actor.id, start)

    monkeypatch.setattr(fight.battle.rules, "moved", bounce)
    happen(fight, "Ann", lambda field: field.push("Orc", "Ann", 1))
    assert fight.health("Orc") == 100 - MOST_REACTIONS


def test_unanswered_questions_are_bounded(fight):
    for _ in range(MOST_JUDGEMENTS + 2):
        fight.battle.happen("Ann", "Trick", lambda scene: scene.ask_gm("k", "Trick", "Well?", {"yes": "Yes"}))
    assert (len(fight.state.judgements), fight.state.judgements[0].number) == (MOST_JUDGEMENTS, 3)


def test_a_copy_of_a_battle_leaves_the_original_as_it_was(fight):
    before = fight.state.model_copy(deep=True), fight.pools("Orc")
    fight.forecast(3)
    assert (fight.state, fight.pools("Orc")) == before
