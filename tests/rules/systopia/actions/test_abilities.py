from fractions import Fraction

import pytest

from tests.rules.playing import Player
from tests.rules.systopia.duels import (
    able,
    against_block,
    carried,
    character,
    duel,
    inflicting,
    lost,
    move,
    next_round,
    party,
    refusal,
    swing,
)


def test_lucky_is_in_the_odds_and_is_spent_only_on_a_failure():
    fight = duel(able("lucky", 1) | {"play": {"tp": 8}})
    assert fight.plan("Ann", "attack.a", lucky="yes").odds("Bob").chance == 1 - Fraction(7, 20) ** 2
    fight.do("Ann", "attack.a", "Bob", faces=[8], lucky="yes")
    assert fight.pools("Ann")["uses.rerolls"] == 1
    assert fight.do("Ann", "check.mental", faces=[1, 13], lucky="yes").success
    assert not fight.do("Ann", "attack.a", "Bob", faces=[1, 20], lucky="yes").success


def test_lucky_rerolls_saves_once_it_is_switched_on():
    fight = duel(character(a=inflicting("slow", kind="magical", save="mental")), able("lucky", 2))
    fight.do("Bob", "lucky")
    assert fight.plan("Ann", "attack.a").odds("Bob").chance == Fraction(7, 20) ** 2
    fight.do("Ann", "attack.a", "Bob", faces=[1, 1, 1, 20])
    assert (lost(fight, "Bob"), fight.statuses("Bob"), fight.pools("Bob")["uses.rerolls"]) == (24, {}, 0)


def test_crazy_picks_only_from_what_reaches_and_pays_for_it():
    fight = duel(able("crazy", 2, {"a": move(), "b": move("ranged")})).place(Bob=9)
    # +4, and three times a Mental mod of 2.
    fight.do("Ann", "crazy", "Bob", faces=[1, 5])
    assert (lost(fight, "Bob"), fight.pools("Ann")) == (10, {"hp": 535, "sp": 76, "tp": 1, "uses.crazy_uses": 1})
    assert "no attack that you can pay for" in refusal(fight.do, "Ann", "crazy", "Bob")


@pytest.mark.parametrize(("tier", "outlasts"), [(1, False), (2, True)])
def test_a_copied_ability_lasts_the_battle_or_the_game_session(tier, outlasts):
    fight = duel(able("mimic", tier), able("regeneration", 3))
    fight.do("Ann", "mimic", "Bob")
    fight.judge("ability-regeneration")
    assert fight.battle["Ann"].sheet["hp_regen"] == 10
    fight.battle.finish()
    player = Player("systopia", **fight.battle["Ann"].character.document())
    assert ("hp_regen" in player.sheet.stats) == outlasts
    player.do("clock.session")
    assert player.character.play.mimicry is None


def test_a_second_copy_replaces_the_first():
    fight = duel(able("mimic", 3), character(a=move("melee", "extra-damage"), b=move("normal")))
    for choice in ("attack-a", "attack-b"):
        fight.do("Ann", "mimic", "Bob")
        fight.judge(choice)
    assert fight.do("Ann", "attack.mimicked-attack", "Bob", faces=[8]).total == 19


def test_item_finder_detects_items_and_turns_the_dying_into_one():
    fight = party(
        {"Ann": able("item-finder", 3) | {"play": {"tp": 8}}}, {"Bob": character(["cube"]), "Cat": character()}
    )
    assert fight.do("Ann", "detect-items").result == "Carrying items: Bob"
    assert refusal(fight.do, "Ann", "item-attack", "Bob") == "Bob: They aren't near death."
    fight.battle.change("Bob", {"play": {"hp": 14 - 5}})
    fight.do("Ann", "item-attack", "Bob", faces=[13, 3])
    assert (fight.health("Bob"), carried(fight, "Ann"), fight.state.judgements) == (0, ["energy-drink"], [])


@pytest.mark.parametrize(("face", "broken"), [(11, False), (12, True)])
def test_spikes_break_off_at_half_accuracy(face, broken):
    fight = against_block(able("spike-killer", 3) | {"play": {"tp": 8}}, {"spikes": 9})
    fight.do("Ann", "attack.a", "Bob", faces=[face], spikes="break")
    assert fight.do("Ann", "attack.a", "Bob", faces=[8]).total == (34 if broken else 73)


@pytest.mark.parametrize(("tier", "reached"), [(1, ["Bob"]), (2, ["Bob", "Bat"]), (3, ["Bob", "Bat", "Bee"])])
def test_multi_hitter_reaches_higher_with_each_tier(tier, reached):
    footings = {"Bob": "ground", "Bat": "ceiling", "Bee": "air"}
    fight = party(
        {"Ann": able("multi-hitter", tier)}, {name: {"block": {"footing": at}} for name, at in footings.items()}
    )
    fight.do("Ann", "attack.a", "Bob", faces=[15] * 3, multi="all")
    assert [name for name in footings if fight.health(name) < 300] == reached


def test_vengeful_comes_back_once_even_from_poison():
    fight = swing(inflicting("hp-poison", save="none"), at=able("vengeful", 3) | {"play": {"hp": 35}})
    assert (fight.end_turn(), fight.health("Bob")) == ("Bob", 54)
    assert fight.do("Bob", "attack.a", "Ann", faces=[8]).total == 2 * 39 - 5
    fight.end_turn()
    fight.do("Ann", "attack.a", "Bob", faces=[20])
    next_round(fight)
    assert fight.health("Bob") == 0


def test_specialist_raises_a_spells_dc_against_every_copy_of_the_foe():
    foes = {name: character() for name in ("Imp1", "Imp2", "Ogre")}
    fight = party({"Ann": able("specialist", 1, {"a": move("magical")})}, foes)
    fight.judge("Imp2")
    chances = [fight.plan("Ann", "attack.a").odds(name).chance for name in foes]
    assert chances == [Fraction(12, 20), Fraction(12, 20), Fraction(7, 20)]
