import pytest

from rules.crystallix import GAME
from rules.validation import Malformed
from tests.helpers import notes, problems
from tests.rules.crystallix.characters import values, weapon
from tests.rules.crystallix.sheets import guide_of, sheet_of


def worn(**bonuses):
    return {"g": {"kind": "armor", "bonuses": bonuses, "equipped": True}}


def test_derived_stats_round_down():
    stats = {"health": 33, "flux": 7, "agility": 109, "magic": 20, "tech": 45, "dodge": 39, "react": 74}
    sheet = sheet_of(exp=327, stats=stats)
    assert values(sheet.stats, "hp", "flux", "agi", "actions", "dodge", "initiative") == (330, 7, 12, 3, 9, 109)
    assert values(sheet.stats, "normal", "magitek", "parry_points", "block_points") == (45, 32, 2, 2)
    assert sheet.legal


def test_a_raw_stat_runs_from_0_to_300_and_a_negative_one_refunds_nothing():
    sheet = sheet_of(stats={"health": 301, "flux": -5})
    assert problems(sheet) == [
        ("out_of_range", "stats.flux"),
        ("out_of_range", "stats.health"),
        ("over_budget", "stats"),
    ]


def test_gear_counts_before_a_cap_and_only_while_equipped():
    stats = {"dodge": 180, "agility": 100}
    assert values(sheet_of(worn(dodge=10, actions=3), stats=stats).stats, "dodge", "actions") == (50, 4)
    assert sheet_of(worn(dodge=-10), stats={"dodge": 260})["dodge"] == 50
    assert sheet_of(worn(agi=-5))["agi"] == 0
    assert sheet_of({"g": {"kind": "armor", "bonuses": {"dodge": 4}}}, stats=stats)["dodge"] == 45


def test_a_bonus_to_magic_reaches_normal_and_magitek():
    assert values(sheet_of(worn(magic=20), stats={"magic": 40, "tech": 50}).stats, "normal", "magitek") == (60, 55)


def test_defaults_are_marked_down_to_the_attacks_that_use_them():
    sheet = sheet_of(attacks={"a": {}})
    assert [sheet.stats[key].rests_on_default for key in ("hp", "block_points", "parry_points")] == [True, True, False]
    assert sheet.attacks["a"].stats["damage"].rests_on_default


@pytest.mark.parametrize(
    ("rule", "dodge"), [({"cap": 70}, 70), ({"rate": "1/10"}, 30), ({"base": 5, "rate": 0.1}, 35), ({"rate": 0}, 0)]
)
def test_a_gm_changes_part_of_a_formula_and_keeps_the_rest(rule, dodge):
    assert sheet_of(house_rules={"dodge": rule}, stats={"dodge": 300})["dodge"] == dodge


@pytest.mark.parametrize("rate", ["1/0", "-1", "1e9", "", True, [1]])
def test_a_rate_that_is_no_rate_is_refused(rate):
    with pytest.raises(Malformed, match=r"house_rules\.hp\.rate"):
        GAME.ruleset({"hp": {"rate": rate}})


def test_stagger_and_uncanny_dodge_show_only_once_a_gm_gives_a_formula():
    assert not {"stagger", "uncanny_dodge"} & sheet_of().stats.keys()
    house = {"stagger": {"rate": "1/50"}, "uncanny_dodge": {"rate": "1/20"}}
    sheet = sheet_of(house_rules=house, stats={"health": 100, "dodge": 60})
    assert values(sheet.stats, "stagger", "uncanny_dodge") == (2, 3)


@pytest.mark.parametrize(
    ("stat", "raw", "gear", "steps"),
    [
        ("agility", 47, None, {"agi": (3, 1), "actions": (53, 1)}),
        ("agility", 200, None, {"agi": (10, 1), "actions": None}),
        ("health", 0, None, {"hp": (1, 10)}),
        ("health", 300, None, {"hp": None}),
        ("dodge", 160, worn(dodge=10), {"dodge": None}),
        ("dodge", 0, worn(dodge=-2), {"dodge": (12, 1)}),
    ],
)
def test_the_next_improvement(stat, raw, gear, steps):
    assert {each.key: step for each, step in guide_of(gear, stats={stat: raw}).derived_from(stat)} == steps


def test_the_books_sneak_roll_and_a_skill_of_ones_own():
    own = {"s": {"name": "Cooking", "stat": "tech", "ranks": 5}}
    sheet = sheet_of(stats={"agility": 50, "tech": 8}, skills={"sneak": 20}, own_skills=own)
    assert values(sheet.stats, "sneak_skill", "own_skill:s") == (70, 13)
    assert sheet.budgets["allocation"].spent == 50


def test_a_skill_stops_at_20_ranks_and_an_unknown_one_costs_nothing():
    sheet = sheet_of(skills={"sneak": 21, "yodel": 9})
    assert problems(sheet) == [("out_of_range", "skills.sneak"), ("unknown_entry", "skills.yodel")]
    assert sheet.budgets["allocation"].spent == 42


@pytest.mark.parametrize(
    ("points", "band", "drift"),
    [
        (0, "none", 0),
        (10, "mild", -5),
        (11, "moderate", -1),
        (50, "severe", 0),
        (51, "terminal", 1),
        (90, "latent-time-psychosis", 5),
        (100, "malignant-time-psychosis", 0),
        (101, "redacted", 0),
    ],
)
def test_chronomentia_bands(points, band, drift):
    found = guide_of(chronomentia=points).band
    assert (found.key, found.per_session) == (band, drift)


def test_a_quirk_needs_a_pro_and_a_con():
    quirks = {"q": {"pro": "More Flux."}, "r": {"pro": "More Flux.", "con": "Less damage."}}
    assert [path for code, path in notes(sheet_of(quirks=quirks)) if code == "missing_choice"] == ["quirks.q"]


@pytest.mark.parametrize(
    ("entry", "most"),
    [({"kind": "weapon"}, 2), ({"kind": "armor"}, 1), ({"kind": "time-device"}, 1), ({"item": "lum-berry"}, 1)],
)
def test_limits_on_what_is_equipped(entry, most):
    gear = {f"g{n}": entry | {"equipped": True} for n in range(most)}
    assert sheet_of(gear | {"spare": entry}).legal
    assert problems(sheet_of(gear | {"spare": entry | {"equipped": True}})) == [("not_allowed", "gear")]


def test_a_weapon_takes_ten_upgrades_of_all_kinds_together():
    assert sheet_of({"g": weapon(upgrades={"accuracy": 6, "damage": 4})}).legal
    sheet = sheet_of({"g": weapon(upgrades={"accuracy": 6, "damage": 5, "other": -1})})
    assert problems(sheet) == [("out_of_range", "gear.g.upgrades"), ("out_of_range", "gear.g.upgrades.other")]


def test_what_only_a_gm_changes():
    build = {"exp": 320, "chronomentia": 2, "quirks": {"q": {}}, "stats": {"magic": 9}}
    build["spells"] = {"kenaz": {}, "nullus": {}}
    character = GAME.parse({"build": build, "gear": {"g": {"upgrades": {"damage": 1}, "equipped": True}}})
    assert {".".join(path) for path in GAME.earned(character, GAME.ruleset())} == {
        "build.exp",
        "build.chronomentia",
        "build.quirks",
        "build.spells.nullus",
        "gear.g.upgrades",
    }
