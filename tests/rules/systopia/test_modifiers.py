"""A plain entry is TOML alone. Without one, a melee attack is 39 damage at +7, against Evasion 14 and Defense 5."""

import tomllib
from fractions import Fraction

import pytest

from rules.play.playbook import NotNow
from rules.registry import games
from rules.ruleset import Ruleset
from rules.validation import Malformed
from tests.rules.systopia.duels import character, duel, inflicting, lost, move, next_round

GAME = games()["systopia"]


def rules_with(toml):
    book = GAME.ruleset()
    return Ruleset(book.catalog.with_homebrew(tomllib.loads(toml)), book.house)


def numbers(fight, name="Ann", attack="a"):
    return {key: stat.value for key, stat in fight.battle[name].sheet.attacks[attack].stats.items()}


def test_a_new_benefit_is_on_the_sheet_in_the_odds_and_in_the_roll():
    rules = rules_with("""
        [benefits.piercing]
        name = "Piercing"
        most = 3
        modifiers = [
            { stat = "damage", value = 3 },
            { stat = "accuracy", value = 1 },
            { stat = "target_defense", operation = "at_most", value = 1 },
        ]
    """)
    fight = duel(character(a=move("melee", "piercing", "piercing", grade="beta")), ruleset=rules)
    sheet = fight.battle["Ann"].sheet
    part = sheet.attacks["a"].stats["damage"].parts[-1]
    assert (part.label, part.value, sheet.attacks["a"].budget.spent, sheet.legal) == ("Piercing ×2", 6, 2, True)
    odds = {0: Fraction(5, 20), 44: Fraction(14, 20), 89: Fraction(1, 20)}
    assert fight.plan("Ann", "attack.a").odds("Bob").distribution == odds
    (strike,) = fight.battle.rules.strikes(fight.battle["Ann"], fight.battle["Bob"])
    assert strike.damage == pytest.approx({damage: float(chance) for damage, chance in odds.items()})
    fight.do("Ann", "attack.a", "Bob", faces=[6])
    assert lost(fight, "Bob") == 44


def test_the_builder_offers_a_new_benefit_with_its_effect_on_top_of_an_abilitys():
    rules = rules_with("""
        benefits.heavy = { name = "Heavy", modifiers = [{ stat = "damage_percent", value = 50 }] }
        abilities.brute = { name = "Brute", tiers = ["", "", ""], modifiers = [{ stat = "damage", value = 1 }] }
    """)
    ann = GAME.parse(character(build={"abilities": {"brute": 1}}))
    options = GAME.guide(ann, rules, GAME.evaluate(ann, rules)).options("attacks.a.benefits")
    assert [(each.cost, each.effects) for each in options if each.key == "heavy"] == [
        ("Costs 1 point", ["Damage 40 → 60"])
    ]


def test_a_new_drawback_costs_more_and_forbids_critical_hits():
    rules = rules_with("""
        [drawbacks.clumsy]
        name = "Clumsy"
        modifiers = [
            { stat = "tp_cost", value = 1 },
            { stat = "hp_cost", value = "1/3", of = "level" },
            { stat = "critical", operation = "forbid" },
        ]
    """)
    fight = duel(character(a=move("melee", "-clumsy")), ruleset=rules)
    fight.do("Ann", "attack.a", "Bob", faces=[20])
    assert (lost(fight, "Bob"), lost(fight, "Ann"), fight.pools("Ann")["tp"]) == (34, 10, 0)


def test_a_new_ability_changes_the_character_and_the_attacks_that_it_names():
    rules = rules_with("""
        [abilities.battle-mage]
        name = "Battle Mage"
        tiers = ["One.", "Two.", "Three."]
        modifiers = [
            { stat = "defense", value = [1, 3, 6] },
            { stat = "fire_resistance", value = 25 },
            { stat = "sleight_of_hand_skill", value = 2 },
            { stat = "damage", of = "mental_mod", when = "magical" },
            { stat = "wards", value = [1, 2, 3], title = "Wards a mission", refills = "mission" },
        ]
    """)
    mage = character(build={"abilities": {"battle-mage": 2}}, a=move("magical"), b=move())
    fight = duel(mage, character(a=move(element="fire")), ruleset=rules)
    assert (numbers(fight)["damage"], numbers(fight, attack="b")["damage"]) == (29 + 2 * 2, 39)
    assert (fight.battle["Ann"].sheet["sleight_of_hand_skill"], fight.pools("Ann")["uses.wards"]) == (4, 2)
    fight.do("Ann", "attack.a", "Bob", faces=[1])
    fight.end_turn()
    fight.do("Bob", "attack.a", "Ann", faces=[8])
    # Half of 39 − 8, with the half rounded up.
    assert (lost(fight, "Bob"), lost(fight, "Ann")) == (33 - 5, 16)


CHILL = """
    [status_effects.chill]
    name = "Chill"
    positive = false
    reminder = "Chill: your teeth chatter."
    modifiers = [
        { stat = "hp_regen", value = -3 },
        { stat = "strength", value = -4 },
        { stat = "tp_cost", value = 1 },
        { stat = "target_defense", operation = "multiply", value = 2 },
        { stat = "moving", operation = "forbid" },
    ]
"""


def test_a_new_status_is_inflicted_works_each_turn_and_ends():
    fight = duel(character(a=inflicting("chill", save="none")), ruleset=rules_with(CHILL))
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    fight.end_turn()
    assert (lost(fight, "Bob"), fight.battle.log[-1].report.lines[-1]) == (34 + 3, "Chill: your teeth chatter.")
    with pytest.raises(NotNow, match="Chill keeps you from moving"):
        fight.move("Bob", 2)
    assert [numbers(fight, "Bob")[key] for key in ("damage", "accuracy", "tp")] == [35, 5, 4]
    fight.do("Bob", "attack.a", "Ann", faces=[10])
    assert (lost(fight, "Ann"), fight.pools("Bob")["tp"]) == (35 - 10, 0)
    for _ in range(3):
        next_round(fight)
    assert (lost(fight, "Bob"), fight.statuses("Bob"), numbers(fight, "Bob")["damage"]) == (34 + 9, {}, 39)


def test_a_new_status_works_on_a_stat_block():
    rules, block = rules_with(CHILL), GAME.stat_blocks["stat-block"].model_validate({"attacks": {"a": {}}})
    foe = block.character(rules) | {"play": {"statuses": {"s": {"status": "chill", "levels": 2}}}}
    stats = GAME.evaluate(GAME.parse(foe), block.own_rules(rules)).attacks["a"].stats
    assert (stats["damage"].value, stats["tp"].value) == (20 - 8, 2 + 2)


def test_a_status_can_never_make_an_attack_free():
    rules = rules_with("""
        status_effects.rush = { name = "Rush", positive = true, modifiers = [{ stat = "tp_cost", value = -9 }] }
    """)
    fight = duel(character(play={"statuses": {"s": {"status": "rush"}}}), ruleset=rules)
    assert (numbers(fight)["tp"], fight.battle["Ann"].sheet.legal) == (1, True)


@pytest.mark.parametrize(("status", "moved"), [("slow", True), ("hold", False)])
def test_hold_forbids_knockback_from_the_hit_that_gives_it(status, moved):
    report = duel(character(a=inflicting(status, kind="smash", save="none"))).do("Ann", "attack.a", "Bob", faces=[8])
    assert any(line.startswith("Knockback") for line in report.lines) == moved


@pytest.mark.parametrize(
    ("section", "modifier", "message"),
    [
        ("benefits", 'stat = "damge"', "modifiers.0.stat"),
        ("benefits", 'stat = "evasion"', "modifiers.0.stat"),
        ("benefits", 'stat = "damage", of = "luck"', "modifiers.0.of"),
        ("benefits", 'stat = "damage", when = "raining"', "modifiers.0.when"),
        ("benefits", 'stat = "damage", operation = "forbid"', "can't be forbidden"),
        ("benefits", 'stat = "critical"', "can only be forbidden"),
        ("abilities", 'stat = "evsion"', "modifiers.0"),
        ("abilities", 'stat = "jmup_skill"', "don't exist: jmup_skill"),
        ("abilities", 'stat = "evasion", when = "melee"', "takes no `when`"),
        ("abilities", 'stat = "move_points", operation = "multiply"', "only be added to"),
        ("status_effects", 'stat = "hp"', "modifiers.0.stat"),
    ],
)
def test_a_modifier_that_could_do_nothing_fails_on_load(section, modifier, message):
    needed = {"abilities": 'tiers = ["", "", ""],', "status_effects": "positive = true,"}.get(section, "")
    with pytest.raises(Malformed, match=message):
        rules_with(f'{section}.new = {{ name = "New", {needed} modifiers = [{{ {modifier} }}] }}')


def test_only_an_addition_can_be_reversed():
    with pytest.raises(Malformed, match="can be reversed"):
        rules_with("""
            [benefits.new]
            name = "New"
            reversed = "Half."
            modifiers = [{ stat = "damage", operation = "multiply", value = 2 }]
        """)
