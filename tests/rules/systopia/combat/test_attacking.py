"""An effect is the same whatever delivers it. The numbers are those of `duels.py`."""

from fractions import Fraction

import pytest

from tests.rules.systopia.duels import (
    able,
    against_block,
    character,
    duel,
    inflicting,
    lost,
    move,
    next_round,
    party,
    refusal,
    swing,
    under,
)

SHIELD = ("defender", "-weak-attack", "-no-damage")


def adding(attack, *keys):
    more = move("melee", *keys)
    return attack | {section: attack[section] | more[section] for section in ("benefits", "drawbacks")}


def gambling(whole, face, faces, **play):
    moves = {"a": move("melee", "random-attack", *whole, random_moves={"2": "b"}), "b": face}
    return swing(character(play={"tp": 8, **play}, **moves), faces)


@pytest.mark.parametrize("on_the_face", [False, True])
@pytest.mark.parametrize(
    ("key", "faces", "losses"),
    [
        ("-armor-challenged", [2, 8], (0, 29)),
        ("-backfiring-attack", [2, 7], (34, 0)),
        ("-dull-attack", [2, 20], (0, 34)),
        ("-hp-cost", [2, 8], (27, 34)),
        ("-pain-split", [2, 8], (17, 34)),
        ("-risky-strike", [2, 8, 8], (34, 34)),
        ("-weak-attack", [2, 8], (0, 19)),
        ("extra-damage", [2, 8], (0, 39)),
    ],
)
def test_a_face_has_its_own_drawbacks_and_the_random_attacks(key, faces, losses, on_the_face):
    fight = gambling([], move("melee", key), faces) if on_the_face else gambling([key], move(), faces)
    assert (lost(fight, "Ann"), lost(fight, "Bob")) == losses


def test_a_dud_backfires_and_a_face_that_cannot_be_paid_for_is_one():
    assert lost(gambling(["-backfiring-attack"], move(), [1]), "Ann") == 34
    spent = gambling([], move("melee", "-limited-uses"), [2, 8], attack_uses={"b": 0})
    assert spent.battle.log[-1].report.result == "A dud"


def test_a_face_gives_the_random_attacks_status_and_pays_its_own_sp():
    whole = adding(inflicting("slow", save="none"), "random-attack") | {"random_moves": {"2": "b"}}
    fight = swing(character(a=whole, b=move("melee", "-extra-sp-cost", "-stationary")), [2, 8])
    assert (fight.statuses("Bob"), fight.pools("Ann")["sp"], fight.battle["Ann"].sheet["evasion"]) == (
        {"slow": 3},
        72,
        10,
    )


@pytest.mark.parametrize(
    ("attack", "faces", "hp", "sp"),
    [
        (move("melee", "sp-damage"), [20], 73, 15),
        (move("melee", "sp-damage", element="fire"), [8], 17, 3),
        (move("melee", "sp-damage", "machinegun"), [12], 68, 14),
        (move("magical", "sp-damage"), [8], 10, 2),
        (move("melee", "sp-damage", "-weak-attack", "-no-damage"), [8], 0, 7),
    ],
)
def test_sp_damage_is_a_fifth_of_what_the_hit_would_take(attack, faces, hp, sp):
    fight = swing(attack, faces, at=character(build={"resistances": {"fire": 50}}))
    assert (lost(fight, "Bob"), 78 - fight.pools("Bob")["sp"]) == (hp, sp)


def test_each_strike_of_a_flurry_forces_its_own_save():
    fight = swing(adding(inflicting("slow", save="endurance"), "flurry"), [8, 8, 20, 1], strikes=2)
    assert fight.statuses("Bob") == {"slow": 3}


def test_a_follow_ups_extra_strikes_cost_their_sp():
    fight = swing(character(play={"tp": 8}, a=move("melee", "combo", combo={"1": "b"}), b=move("melee", "flurry")))
    fight.do("Ann", "attack.b", "Bob", strikes=2)
    assert fight.pools("Ann")["sp"] == 78 - 2 - 2


def test_a_spells_critical_range_is_in_its_odds():
    odds = duel(character(a=move("magical", "critical-attack"))).plan("Ann", "attack.a").odds("Bob")
    assert odds.distribution == {10: Fraction(13, 20), 24: Fraction(5, 20), 53: Fraction(2, 20)}


@pytest.mark.parametrize(
    ("play", "dc"), [({}, 17), (under("stat-debuff", 5, "strength"), 14), (under("accuracy-down"), 15)]
)
def test_a_status_changes_an_areas_dc(play, dc):
    fight = duel(character(play=play, a=move("ranged", "area-effect")), Cat=character())
    assert fight.plan("Ann", "attack.a", "Bob", "Cat").odds("Cat").chance == Fraction(dc - 4 - 1, 20)


def test_a_status_changes_an_aura_a_damage_die_and_the_turn_order():
    assert lost(swing(at=able("elemental-aura", 2) | {"play": under("stat-buff", 10, "mental")}), "Ann") == 2 * 5
    halved = swing(move("melee", "random-damage"), play=under("stat-debuff", 10, "strength"), faces=[20])
    assert halved.battle.log[-1].report.rolls[-1].sides == 30
    fight = party({"Ann": character()}, {"Bob": {"block": {"initiative": 15}}})
    for name in ("Ann", "Bob"):
        fight.battle.roll_initiative(name)
    fight.battle.change("Ann", {"play": under("stat-debuff", 10, "agility", rounds=2)})
    orders = []
    for _ in range(2):
        next_round(fight)
        orders.append(fight.state.in_order())
    assert orders == [["Bob", "Ann"], ["Ann", "Bob"]]


def test_an_attack_gives_its_user_its_good_effects_and_the_foe_its_bad():
    attack = inflicting("damage-up", "slow", save="endurance", also_self=True) | {"grade": "gamma"}
    fight = swing(attack, [8, 1])
    assert fight.battle["Ann"].sheet.problems == []
    assert (set(fight.statuses("Ann")), set(fight.statuses("Bob"))) == ({"damage-up", "slow"}, {"slow"})


def test_an_area_helps_allies_and_harms_foes_in_one_blast():
    attack = adding(inflicting("armor-up", "slow", kind="ranged", save="none"), "area-effect")
    fight = party({"Ann": character(a=attack), "Cat": character()}, {"Bob": character(), "Dan": character()})
    assert fight.plan("Ann", "attack.a", "Bob", "Cat").odds("Cat") is None
    fight.do("Ann", "attack.a", "Bob", faces=[11, 1])
    seen = [(lost(fight, name), list(fight.statuses(name))) for name in ("Ann", "Cat", "Bob", "Dan")]
    assert seen == [(0, []), (0, ["armor-up"]), (10, ["slow"]), (10, ["slow"])]


def test_a_pseudocube_catches_friends_whom_nobody_picked():
    fight = party({"Ann": character(["pseudocube"]), "Cat": character()}, {"Bob": character()}).place(Ann=5)
    fight.do("Ann", "item.pseudocube", "Bob", faces=[1, 1])
    assert [lost(fight, name) for name in ("Ann", "Cat", "Bob")] == [0, 145, 145]


@pytest.mark.parametrize(("save", "statuses"), [(1, {"slow": 3}), (20, {})])
def test_pain_split_shares_only_a_status_that_took(save, statuses):
    assert swing(adding(inflicting("slow", save="mental"), "-pain-split"), [8, save]).statuses("Ann") == statuses


def test_pain_split_turns_healing_and_buffs_on_their_giver():
    attack = adding(inflicting("armor-up", target="ally"), "healing", "-pain-split")
    fight = swing(attack, at=character(play={"hp": 100}))
    assert (lost(fight, "Ann"), fight.statuses("Ann"), fight.statuses("Bob")) == (
        20,
        {"armor-down": 3},
        {"armor-up": 3},
    )


def test_a_force_field_stops_a_thrown_item_but_not_a_drink():
    fight = duel(character(["force-field", "cube", "energy-drink"]))
    fight.do("Ann", "item.force-field")
    assert "Switch it off" in refusal(fight.do, "Ann", "item.cube", "Bob")
    assert refusal(fight.do, "Ann", "item.energy-drink", "Ann") == ""


def test_statuses_change_a_thrown_item_and_its_hit_counts_as_one():
    ann = character(["cube"], under("damage-up", 4), a=move("melee", "-overdrive-attack"))
    fight = duel(ann, able("money-finder", 1))
    fight.do("Ann", "item.cube", "Bob", faces=[5])
    assert (lost(fight, "Bob"), fight.battle.members["Bob"].money, fight.pools("Ann")["overdrive.a"]) == (13, 10, 13)


def test_an_itemologist_gets_more_from_a_drink():
    fight = duel(able("itemologist", 2) | {"gear": {"d": {"item": "energy-drink"}}, "play": {"sp": 0}})
    assert fight.do("Ann", "item.d", "Ann").total == 45


def test_a_shield_takes_a_tp_to_put_down_and_frees_a_hand():
    gear = {"s": {"item": "human-shield", "equipped": True}, "w": {"kind": "weapon", "equipped": True}}
    fight = duel(character() | {"gear": gear | {"c": {"item": "cube"}}})
    assert "hands are full" in refusal(fight.do, "Ann", "item.c", "Bob")
    fight.do("Ann", "shield.s")
    assert (fight.pools("Ann")["tp"], fight.battle["Ann"].sheet["evasion"]) == (3, 14)
    assert refusal(fight.do, "Ann", "item.c", "Bob") == ""


def test_the_gear_tab_charges_for_a_shield_too():
    fight = duel(character(["human-shield", "cube"], {"tp": 1}))

    def equip():
        fight.battle.happen("Ann", "", lambda scene: fight.battle.rules.equipped(scene, ["human-shield", "cube"]))

    assert [refusal(equip), refusal(equip)] == ["", "TP: this takes 1, and you have 0."]


def test_a_deflect_shield_stays_up_for_sp_alone():
    bolt = move("ranged", element="fire")
    fight = duel(character(play={"tp": 8}, a=bolt), character(d=move("melee", *SHIELD, "deflect-shield")))
    paid = []
    for _ in range(2):
        fight.do("Ann", "attack.a", "Bob")
        fight.defend("Bob", "deflect-d", [1, 1])
        paid.append((fight.pools("Bob")["tp"], fight.pools("Bob")["sp"]))
    next_round(fight)
    assert [*paid, fight.pools("Bob")["sp"]] == [(1, 76), (1, 74), 72]
    fight.end_turn()
    fight.do("Bob", "lower-shield")
    fight.end_turn()
    assert fight.pools("Bob")["sp"] == 72


def test_a_damage_shield_that_is_up_hurts_a_touch():
    shield = move("melee", *SHIELD, "deflect-shield", "damage-shield")
    assert lost(swing(at=character(play={"turn": {"shield_up": "d"}}, d=shield)), "Ann") == 5 + 2


def test_what_is_sent_back_brings_its_status_and_an_item_can_be():
    deflector = character(d=move("melee", "defender", "deflector"))
    fight = swing(inflicting("slow", kind="ranged", save="none"), at=deflector)
    fight.defend("Bob", "deflect-d", [1, 19])
    assert (lost(fight, "Ann"), fight.statuses("Ann")) == (10, {"slow": 3})
    fight = duel(character(["cube"], under("accuracy-down", 5)), deflector)
    fight.do("Ann", "item.cube", "Bob")
    fight.defend("Bob", "deflect-d", [1, 19])
    assert lost(fight, "Ann") == 10


def test_absorption_doubles_an_element_that_heals():
    bob = able("absorption", 1) | {"play": {"hp": 100}}
    bob["build"]["resistances"] = {"fire": 200}
    fight = duel(character(a=move(element="fire")), bob)
    assert fight.plan("Ann", "attack.a").odds("Bob").distribution[-68] == Fraction(12, 20)
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    assert fight.health("Bob") == 168


def test_thick_skinned_blocks_a_self_debuff():
    fight = swing(able("thick-skinned", 3, {"a": move("melee", "-self-debuff")}, status="stat-debuff"))
    assert fight.statuses("Ann") == {}


@pytest.mark.parametrize("status", ["stop", "fear", "confusion", "berserk"])
def test_the_bound_make_no_counter_and_no_free_attack(status):
    fight = swing(
        move("melee", "-risky-strike"), [1, 20], at=character(play=under(status), a=move(), d=move("melee", "defender"))
    )
    assert (fight.state.declared, lost(fight, "Ann")) == (None, 0)


def test_one_whom_a_flurry_has_just_stopped_does_not_counter_its_miss():
    attack = adding(inflicting("slow", "stop", save="none"), "flurry")
    fight = swing(attack, at=character(d=move("melee", "defender")), strikes=2)
    fight.defend("Bob", "counter-d", [8, 1, 20])
    assert (lost(fight, "Ann"), fight.pools("Bob")["tp"]) == (0, 4)


def test_a_counters_status_lasts_three_whole_turns_of_its_victim():
    fight = swing(at=character(d=adding(inflicting("hp-poison", save="none"), "defender")))
    fight.defend("Bob", "counter-d", [1, 8])
    for _ in range(5):
        next_round(fight)
    assert lost(fight, "Ann") == 34 + 3 * 5


def test_a_status_stored_by_the_first_release_skips_the_turn_that_gave_it():
    fight = duel(character())
    fight.battle.change("Ann", {"play": under("armor-up", rounds=3, fresh=True)})
    fight.end_turn()
    assert fight.statuses("Ann") == {"armor-up": 3}


def test_a_stat_block_has_areas_statuses_knockback_and_abilities():
    blast = {"type": "ranged", "damage": 30, "area": True, "knockback": 2, "status": "hold", "save": "mental"}
    block = {"attacks": {"a": blast}, "abilities": {"x": {"ability": "elemental-aura", "tier": 2}}}
    fight = party({"Ann": character(), "Cat": character()}, {"Bob": {"block": block}}, "Bob").place(Ann=4, Cat=4)
    # The blast and the status are both at DC 15.
    fight.do("Bob", "attack.a", "Ann", faces=[10, 13, 1, 12])
    assert [(lost(fight, name), fight.position(name)) for name in ("Ann", "Cat")] == [(25, 6), (25, 4)]
    fight.place(Ann=1).do("Ann", "attack.a", "Bob", faces=[15])
    assert lost(fight, "Ann") == 25 + 2 * 2


@pytest.mark.parametrize(
    ("choice", "statuses", "position", "asked_again"),
    [("fear", {"fear": 3}, 2, True), ("knockback", {}, 3, True), ("never", {}, 2, False)],
)
def test_a_written_effect_asks_the_gm_and_the_answer_takes_effect(choice, statuses, position, asked_again):
    fight = against_block(character(), {"attacks": {"a": {"effect": "It howls."}}}, "Bob").place(Ann=2)
    fight.do("Bob", "attack.a", "Ann", faces=[15])
    fight.judge(choice)
    assert (fight.statuses("Ann"), fight.position("Ann")) == (statuses, position)
    fight.place(Ann=1).do("Bob", "attack.a", "Ann", faces=[15])
    assert bool(fight.state.judgements) == asked_again
