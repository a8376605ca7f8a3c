from hypothesis import given, settings

from rules.registry import games
from rules.systopia.gm.stat_blocks import SystopiaBlock
from rules.validation import parse
from tests.rules.brewing import values_of
from tests.rules.fighting import Fight
from tests.rules.systopia.duels import STATS, against_block, character, lost, next_round, refusal

GAME = games()["systopia"]
seeded = settings(max_examples=30, derandomize=True)


@seeded
@given(values_of(GAME, SystopiaBlock, most=10**8))
def test_a_stat_block_evaluates_to_its_own_numbers_and_fights(document):
    block = parse(SystopiaBlock, document)
    fight = Fight("systopia", {"Ann": character()}, {"Foe": {"block": document}}, {"extra_power_points": 9})
    sheet = fight.battle["Foe"].sheet
    for key in ("level", "hp", "sp", "evasion", "defense", "initiative", *STATS):
        assert sheet[key] == getattr(block, key)
    for key, attack in block.attacks.items():
        stats = {name: stat.value for name, stat in sheet.attacks[key].stats.items()}
        accuracy = stats["dc"] - 10 if attack.type == "magical" else stats["accuracy"]
        tp = stats.get("tp_paid", stats["tp"])
        assert (stats["damage"], accuracy, tp) == (attack.damage, attack.accuracy, 0 if attack.throws else attack.tp)
    shown = [figure.value for figure in block.profile(GAME.ruleset()).figures]
    assert shown == [block.hp, block.sp, block.evasion, block.defense, block.initiative]
    # The party has gone from level 1 to 200, and an enemy stops at 400.
    assert parse(SystopiaBlock, block.grown(0, 10**9).document()).level == min(block.level + 199, 400)
    assert fight.play_out(most_rounds=1) == (fight.health("Foe") == 0)


def test_a_blocks_spell_reaches_and_reports_its_effect():
    spell = {"name": "Hex", "type": "magical", "damage": 30, "accuracy": 6, "tp": 4, "effect": "Snuffs lights."}
    block = {"attacks": {"a": spell}, "resistances": {"r": {"element": "dark", "percent": 75}}}
    fight = Fight("systopia", {"Ann": character()}, {"Hag": {"block": block}}).start("Hag", together=False)
    report = fight.do("Hag", "attack.a", "Ann", faces=[11])
    assert (report.total, report.lines[-1]) == (25, "Snuffs lights.")
    assert (fight.pools("Hag")["sp"], fight.battle["Hag"].sheet["dark_resistance"]) == (46, 75)
    lines = dict(parse(SystopiaBlock, block).profile(GAME.ruleset()).lines)
    assert lines["Hex"] == "30 damage at range, DC 16, 4 TP, 4 SP. Snuffs lights."


def test_a_rival_gains_the_levels_that_the_party_did():
    block = parse(SystopiaBlock, {"level": 10, "attacks": {"a": {}}})
    # Levels 30 and 33, from the book's table.
    grown = block.grown(43_500, 52_800)
    assert (grown.level, grown.hp, grown.sp, grown.attacks["a"].damage) == (13, 300 + 3 * 12, 50 + 3 * 2, 23)
    assert block.grown(52_800, 43_500) == block


def test_a_blocks_grab_deals_its_typed_damage_and_holds():
    block = {"attacks": {"a": {"damage": 31, "grabs": True}}}
    fight = Fight("systopia", {"Ann": character()}, {"Ogre": {"block": block}}).start("Ogre")
    assert fight.do("Ogre", "attack.a", "Ann", faces=[15, 20, 1]).total == 31 - 5
    assert refusal(fight.move, "Ann", 3) == "Ogre has hold of you."


WRESTLER = {"attacks": {"a": {"damage": 15, "grabs": True}, "b": {"damage": 65, "tp": 4, "throws": True}}}


def test_a_blocks_throw_follows_its_grab_for_no_tp_and_no_roll():
    fight = against_block(character(), WRESTLER, "Bob").place(Ann=6, Bob=7)
    assert "Grab them first." in refusal(fight.do, "Bob", "attack.b", "Ann")
    fight.do("Bob", "attack.a", "Ann", faces=[15, 20, 1])
    fight.do("Bob", "attack.b", "Ann", faces=[1])
    assert (lost(fight, "Ann"), fight.pools("Bob")["tp"], fight.position("Ann")) == (10 + 60, 2, 4)


def test_an_automatic_block_throws_whom_it_grabs():
    fight = against_block(character(), WRESTLER, "Bob")
    fight.faces[:] = [15, 20, 1, 1]
    fight.autoplay("Bob")
    assert lost(fight, "Ann") == 10 + 60


def test_a_block_charges_across_turns():
    fight = against_block(character(), {"attacks": {"a": {"damage": 30, "tp": 3, "charges": True}}}, "Bob")
    fight.do("Bob", "attack.a", charge="3")
    next_round(fight)
    next_round(fight)
    fight.do("Bob", "attack.a", "Ann", faces=[15])
    assert (lost(fight, "Ann"), fight.pools("Bob")["tp"]) == (4 * 30 - 5, 3 * 4 - 3 * 3)


def test_a_blocks_status_can_have_an_element_of_its_own():
    attack = {"status": "elemental-weakness", "status_levels": 2, "status_element": "fire", "element": "dark"}
    fight = against_block(character(), {"attacks": {"a": attack}}, "Bob")
    fight.do("Bob", "attack.a", "Ann", faces=[15])
    assert fight.battle["Ann"].sheet["fire_resistance"] == -20


def test_a_profile_gives_the_dcs_that_are_rolled_against():
    attack = {"type": "ranged", "area": True, "status": "elemental-weakness", "save": "mental"}
    block = {"strength": 30, "agility": 18, "attacks": {"a": attack}}
    stats = against_block(character(), block).battle["Bob"].sheet.attacks["a"].stats
    assert (stats["area_dc"].value, stats["status_dc"].value) == (10 + 10 + 1, 10 + 4 + 1)
    words = dict(parse(SystopiaBlock, block).profile(GAME.ruleset()).lines)["Attack"]
    assert words.endswith("an area (DC 21), Elemental Weakness (no effect without an element, DC 15 mental save).")
