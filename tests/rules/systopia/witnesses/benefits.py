"""Each benefit, on Ann's attack at Bob or on Bob's answer to it. The numbers are those of `duels.py`."""

from functools import partial

from tests.rules.systopia.duels import character, duel, inflicting, lost, move, refusal, swing
from tests.rules.witnessing import witness

SHIELD = ("defender", "-weak-attack", "-no-damage")
BOLT = move("ranged", element="fire")


def taking(key, has, kind="melee", *others, **fields):
    return move(kind, *others, *([key] if has else []), **fields)


def damage_with(key, kind, faces, answers, has):
    return lost(swing(taking(key, has, kind), faces, **(answers if has else {})), "Bob")


# The benefit, the type of attack, the dice, the answers that use it, and the damage without and with it.
for key, kind, faces, answers, without, having in [
    ("accurate", "normal", [6], {}, 0, 24 - 5),
    ("charge", "melee", [8], {"charge": "2"}, 34, 2 * 39 - 5),
    ("critical-attack", "melee", [19], {}, 34, 2 * 39 - 5),
    ("critical-attack", "magical", [2], {}, 24, 2 * 29 - 5),
    ("extra-damage", "melee", [8], {}, 34, 39),
    ("flurry", "melee", [8, 8], {"strikes": 2}, 34, 68),
    ("machinegun", "melee", [17], {}, 34, 3 * 34),
    ("machinegun", "magical", [3], {}, 24, 2 * 24),
    ("magical", "melee", [8], {}, 34, 34 + 4),
    ("random-damage", "melee", [8, 40, 30], {}, 34, 70 - 5),
    ("thrown-projectile", "ranged", [11], {}, 10, 17),
    ("healing", "melee", [8], {}, 34, 0),
]:
    witness(f"benefits.{key}", without=without, having=having)(partial(damage_with, key, kind, faces, answers))


@witness("benefits.healing", without=100 - 34, having=100 + 39)
def healing_restores_the_damage(has):
    return swing(taking("healing", has), at=character(play={"hp": 100})).health("Bob")


@witness("benefits.area-effect", without=0, having=10)
def an_area_takes_in_a_foe_whom_nobody_picked(has):
    fight = duel(character(a=taking("area-effect", has, "ranged")), Cat=character())
    fight.do("Ann", "attack.a", "Bob", faces=[11, 12])
    return lost(fight, "Cat")


@witness("benefits.combo", without=78 - 4, having=78 - 2)
def a_follow_up_costs_no_sp(has):
    moves = {"a": taking("combo", has, combo={"1": "b"}), "b": move(slot="up-special")}
    fight = swing(character(play={"tp": 8}, **moves))
    fight.do("Ann", "attack.b", "Bob")
    return fight.pools("Ann")["sp"]


@witness("benefits.element", without=34, having=17)
def an_element_meets_resistance(has):
    attack = move("melee", "element", element="wind") if has else move()
    return lost(swing(attack, at=character(build={"resistances": {"wind": 50}})), "Bob")


@witness("benefits.extra-element", without=17, having=68)
def a_second_element_finds_a_weakness(has):
    attack = taking("extra-element", has, element="ice-water", extra_elements={"1": "fire"})
    return lost(swing(attack, at=character(build={"resistances": {"fire": -100, "ice-water": 50}})), "Bob")


def position_after(key, face, has):
    attack = taking(key, has, "normal", "accurate")
    return swing(attack, [8, face], **({"to": 12} if has else {})).position("Ann")


# Accurate's +2 counts for Jump Boost and Tumbler. A jump is a space for every 5, and a tumble is a move of 3.
for key, face, position in [("extra-jump", 13, 1 + 2), ("jump-boost", 13, 1 + 3), ("tumbler", 13, 1 + 3)]:
    witness(f"benefits.{key}", without=1, having=position)(partial(position_after, key, face))


@witness("benefits.fast-attack", without=5, having=6)
def a_fast_attack_saves_a_tp(has):
    return swing(taking("fast-attack", has)).pools("Ann")["tp"]


@witness("benefits.high-knockback", without=1, having=2)
def knockback_moves_the_target(has):
    return swing(taking("high-knockback", has)).position("Bob")


@witness("benefits.increase-gauge", without=1000 - 302, having=1200 - 302)
def the_gauge_starts_higher(has):
    attack = taking("increase-gauge", has, "melee", "-overdrive-attack")
    return swing(attack, play={"overdrive": {"a": 1000}}).pools("Ann")["gauges.a"]


@witness("benefits.ranged", without=True, having=False)
def a_ranged_spell_reaches(has):
    fight = duel(character(a=taking("ranged", has, "magical"))).place(Bob=9)
    return bool(refusal(fight.do, "Ann", "attack.a", "Bob"))


@witness("benefits.random-attack", without=0, having=19)
def the_second_face_is_the_linked_move(has):
    moves = {"a": taking("random-attack", has, random_moves={"2": "b"}), "b": move("normal")}
    return lost(swing(character(**moves), [2, 8]), "Bob")


@witness("benefits.sp-damage", without=78, having=78 - 7)
def a_fifth_of_34_comes_off_sp(has):
    return swing(taking("sp-damage", has)).pools("Bob")["sp"]


@witness("benefits.status-effect", without={}, having={"slow": 3})
def a_failed_save_gives_the_status(has):
    attack = inflicting("slow", save="endurance")
    return swing(attack if has else attack | {"benefits": {}}, [8, 11]).statuses("Bob")


def held(fight):
    fight.end_turn()
    return "has hold of you" in refusal(fight.move, "Bob", 4)


@witness("benefits.grab", without=(34, False), having=(20 - 5, True))
def a_grab_holds_for_half_damage(has):
    # After the grab's two checks come those of Bob's struggle.
    fight = swing(taking("grab", has), [8, 10, 10, 10, 10])
    return lost(fight, "Bob"), held(fight)


@witness("benefits.telekinetic-grab", without=True, having=False)
def a_telekinetic_grab_rolls_mental(has):
    return held(swing(taking("telekinetic-grab", has, "melee", "grab"), [8, 14, 10, 10, 10]))


@witness("benefits.weapon-grab", without=False, having=True)
def a_weapon_grab_needs_no_check(has):
    return held(swing(taking("weapon-grab", has, "melee", "grab"), [8, 1, 20]))


@witness("benefits.throw-attack", without=(7, 4, 1), having=(7 + 19, 6, 3))
def a_throw_cannot_miss_costs_no_tp_and_hurls(has):
    moves = {"a": move("normal", "grab", "weapon-grab"), "b": taking("throw-attack", has, "normal")}
    fight = swing(character(play={"tp": 8}, **moves))
    fight.do("Ann", "attack.b", "Bob", faces=[1])
    return lost(fight, "Bob"), fight.pools("Ann")["tp"], fight.position("Bob")


def answered(attack, reply, choice, faces, play=None):
    """Bob answers as chosen if he is asked at all, and keeps his TP if that answer isn't open."""
    fight = swing(attack, faces, at=character(play=play, d=reply))
    if fight.state.declared:
        offered = [each.value for each in fight.plan("Ann", "attack.a", "Bob").defence("Bob").choices]
        fight.defend("Bob", choice if choice in offered else "none")
    return fight


@witness("benefits.defender", without=0, having=34)
def a_defender_move_answers_a_miss(has):
    return lost(answered(move(), taking("defender", has), "counter-d", [7, 8]), "Ann")


@witness("benefits.fast-defense", without=34, having=0)
def fast_defense_adds_two_to_evasion(has):
    return lost(answered(move(), taking("fast-defense", has, "melee", "defender"), "fast-counter-d", [9]), "Bob")


def sent_back(key, others, faces, has):
    return lost(answered(BOLT, taking(key, has, "melee", *SHIELD, *others), "deflect-d", faces), "Ann")


# The bolt is 15 damage. It goes back at +4, less 6 or 2, against Evasion 14.
for key, others, faces, without, having in [
    ("deflector", [], [10, 17], 0, 10),
    ("deflect-shield", [], [5, 13], 0, 10),
    ("damage-shield", ["deflect-shield"], [5, 13], 10, 10 + 5 + 2),
]:
    witness(f"benefits.{key}", without=without, having=having)(partial(sent_back, key, others, faces))


@witness("benefits.absorb-shield", without=100, having=108)
def an_absorb_shield_heals_half_of_15(has):
    shield = taking("absorb-shield", has, "melee", *SHIELD)
    return answered(BOLT, shield, "absorb-hp-d", [5], {"hp": 100}).health("Bob")
