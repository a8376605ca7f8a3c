from tests.rules.systopia.moves import player_with


def test_statuses_change_the_numbers_and_say_so():
    statuses = [
        {"status": "stat-buff", "levels": 5, "choice": "strength"},
        {"status": "stat-debuff", "levels": 4, "choice": "agility"},
        {"status": "damage-up", "levels": 2},
        {"status": "accuracy-down"},
        {"status": "tp-haste", "levels": 3},
    ]
    sheet = player_with(statuses=statuses, attacks={"a": {"type": "melee"}}).sheet
    attack = sheet.attacks["a"].stats
    # Strength 24 × 1.25 = 30; Agility 18 × 0.8 = 14.4; (30 + 15) × 1.1 = 49.5.
    assert [sheet[key] for key in ("strength", "agility", "evasion", "tp_regen", "hp")] == [30, 14, 12, 6, 535]
    assert (attack["damage"].value, attack["accuracy"].value) == (50, 8)
    assert "Accuracy Down" in [part.label for part in attack["accuracy"].parts]


def test_a_buff_hides_no_problem():
    attack = {"type": "normal", "benefits": {"extra-damage": -5}}
    buffed = player_with(statuses=[{"status": "stat-buff", "levels": 9, "choice": "strength"}], attacks={"a": attack})
    assert [problem.code for problem in buffed.sheet.problems] == ["out_of_range"]
