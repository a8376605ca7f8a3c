"""The example's own rules, and the checks that every game gets."""

from fractions import Fraction

from rules.text.sheets import game_of, read_text, write_text
from tests.helpers import evaluate, problems
from tests.rules.fighting import Fight
from tests.rules.playing import Player
from tests.rules.test_every_action import *  # noqa: F403
from tests.rules.test_every_game import *  # noqa: F403

# The `game` and `system` fixtures stand in for those modules' list of games.
pytestmark = []


def test_every_ten_exp_give_a_point(system):
    assert [evaluate(system, {"exp": exp}).budgets["points"].total for exp in (0, 9, 10, 25)] == [6, 6, 7, 8]


def test_stats_and_ranks_have_limits(system):
    sheet = evaluate(system, {"exp": 100, "stats": {"brawn": 5}, "knacks": {"slippery": 2, "flight": 1}})
    assert problems(sheet) == [
        ("out_of_range", "knacks.slippery"),
        ("out_of_range", "stats.brawn"),
        ("unknown_entry", "knacks.flight"),
    ]


def test_slippery_works_only_without_armor(system):
    build, thimble = {"knacks": {"slippery": 1}}, {"a": {"item": "thimble", "equipped": True}}
    assert (evaluate(system, build)["dodge"], evaluate(system, build, thimble)["dodge"]) == (9, 7)


def test_a_nip_has_exact_odds(system):
    odds = Player(system, build={"stats": {"brawn": 1, "whiskers": 2}}).offer("nip", dodge=9).odds
    # 21 of the 36 rolls of 2d6 come to 7 or more.
    assert odds.distribution == {0: Fraction(15, 36), 2: Fraction(21, 36)}


def test_a_sugar_rush_doubles_speed_for_two_rounds(game):
    pip, speeds = Player(game.key, **game.samples["pip"].document()), []
    for action in ("item.sweet", "clock.round", "clock.round"):
        pip.do(action)
        speeds.append(pip.sheet["speed"])
    assert speeds == [10, 10, 5]


def test_a_beast_fights_with_its_own_numbers_and_a_cat_always_wins(game):
    cat = {"hp": 100, "dodge": 3, "accuracy": 10, "damage": 20}
    fight = Fight(game.key, {"Pip": game.samples["pip"].document()}, {"Cat": {"block": cat}})
    assert {key: fight.battle["Cat"].sheet[key] for key in cat} == cat
    assert fight.forecast(20).falls == {"Pip": 20, "Cat": 0}
    assert not fight.play_out()


def test_each_sample_reads_back_from_its_text(game):
    for sample in game.samples.values():
        text = write_text(game, sample, game.ruleset(), 7)
        reading = read_text(game, text, game.ruleset())
        assert (game_of(text), reading.character, reading.money, reading.warnings) == (game, sample, 7, [])
