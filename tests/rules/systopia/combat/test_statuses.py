import pytest

from rules.play.playbook import NotNow
from tests.rules.systopia.duels import able, character, duel, inflicting, next_round, swing, under
from tests.rules.systopia.moves import player_with


@pytest.mark.parametrize(("rank", "gains"), [(0, [4, 4, 4]), (1, [4, 5, 4]), (2, [5, 4, 5]), (3, [5, 5, 5])])
def test_tp_comes_back_each_round_and_sooner_with_hyper(rank, gains):
    player, seen = player_with({"hyper": rank}), []
    for _ in gains:
        player.do("pool.tp", amount=0, how="set")
        player.do("clock.round")
        seen.append(player.pools["tp"])
    assert seen == gains


def test_poison_works_against_regeneration_until_it_runs_out():
    player = player_with({"regeneration": 1}, statuses=[{"status": "hp-poison", "levels": 2, "rounds": 2}])
    reports = [player.do("clock.round") for _ in range(3)]
    assert [report.changes[0] for report in reports] == ["HP 535 → 528", "HP 528 → 521", "HP 521 → 524"]
    assert [report.lines for report in reports] == [[], ["HP Poison ends."], []]


@pytest.mark.parametrize(("save", "statuses"), [(11, {"slow": 3}), (12, {})])
def test_a_status_is_saved_against_at_ten_and_the_mod(save, statuses):
    fight = duel(character(a=inflicting("slow", save="endurance")))
    fight.do("Ann", "attack.a", "Bob", faces=[8, save])
    assert fight.statuses("Bob") == statuses


def test_one_break_roll_ends_all_of_a_status():
    fight = duel(character(a=inflicting("slow", "hold", save="none", break_roll="strength")))
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    fight.end_turn()
    with pytest.raises(NotNow, match="held"):
        fight.move("Bob", 2)
    fight.faces[:] = [9, 10]
    next_round(fight)
    assert fight.statuses("Bob") == {"hold": 2, "slow": 2}
    fight.end_turn()
    assert fight.statuses("Bob") == {}


def test_paralysis_is_rolled_each_turn():
    fight = duel(character(a=inflicting("paralysis", save="mental")))
    fight.do("Ann", "attack.a", "Bob", faces=[8, 1, 14, 15])
    fight.end_turn()
    assert "paralysed" in fight.plan("Bob", "attack.a", "Ann").why_not()
    next_round(fight)
    assert fight.plan("Bob", "attack.a", "Ann").why_not() == ""


@pytest.mark.parametrize(("tier", "die", "blocked"), [(1, 1, True), (1, 2, False), (2, 2, True), (3, 3, True)])
def test_thick_skinned_blocks_its_one_status(tier, die, blocked):
    fight = duel(character(a=inflicting("fear", "slow", save="none")), able("thick-skinned", tier, status="fear"))
    fight.do("Ann", "attack.a", "Bob", faces=[8, die])
    assert set(fight.statuses("Bob")) == ({"slow"} if blocked else {"fear", "slow"})


@pytest.mark.parametrize(
    ("levels", "rounds", "after"), [(2, 1, (2, 3)), (1, 9, (2, 3)), (3, 1, (3, 1)), (2, 9, (2, 9)), (5, 0, (2, 3))]
)
def test_two_ranks_of_an_effect_add_up_and_never_renew_a_stronger_one(levels, rounds, after):
    attack = inflicting("armor-down", "slow", save="none")
    attack["status"]["effects"]["slow"] = {"effect": "armor-down"}
    fight = swing(attack, at=character(play=under("armor-down", levels, rounds=rounds)))
    assert [(each.levels, each.rounds) for each in fight.battle["Bob"].character.play.statuses.values()] == [after]
