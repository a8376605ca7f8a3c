from tests.rules.fighting import Fight
from tests.rules.systopia.duels import character, move

PLAYED = 100


def even_match(seed=1):
    """With moving, range, a resistance, a Flurry and SP that runs out."""
    party = {"Ann": character(play={"hp": 68, "sp": 8}, a=move("melee", "flurry"), b=move("normal"))}
    attacks = {"bite": {"damage": 24}, "spit": {"type": "magical", "damage": 30, "tp": 4, "element": "fire"}}
    foes = {
        "Imp": {"block": {"hp": 55, "sp": 4, "attacks": attacks}},
        "Rat": {"block": {"hp": 60, "initiative": 18, "attacks": {"bite": {"damage": 24}}}},
    }
    party["Ann"]["build"]["resistances"] = {"fire": 50}
    return Fight("systopia", party, foes, seed=seed)


def test_the_tactic_skips_what_needs_setting_up_and_what_quicker_moves_outdo():
    moves = {
        "jab": move("normal", "fast-attack"),
        "smash": move("smash"),
        "shot": move("ranged"),
        "throw": move("normal", "throw-attack"),
        "counter": move("melee", "defender"),
        "cure": move("melee", "healing"),
    }
    battle = Fight("systopia", {"Ann": character(**moves)}, {"Bob": character()}).battle
    strikes = battle.rules.strikes(battle["Ann"], battle["Bob"])
    assert {strike.intent.action for strike in strikes} == {"attack.jab", "attack.shot"}


def test_a_stationary_shot_keeps_its_user_out_of_the_melee():
    """Ann has 1 TP over after her shot. Walking with it would bring her in reach of a foe that can't move."""
    ann = character(play={"hp": 1}, a=move("ranged", "-stationary"), b=move("normal", "fast-attack"))
    post = character(play={"statuses": {"s": {"status": "hold"}}})
    fight = Fight("systopia", {"Ann": ann}, {"Post": post}).start("Ann", together=False)
    fight.do("Ann", "attack.a", "Post")
    fight.autoplay("Ann")
    assert fight.position("Ann") == 5
