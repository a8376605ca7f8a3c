"""Each status, on Ann or on Bob. The numbers are those of `duels.py`."""

from functools import partial

from tests.rules.systopia.duels import character, duel, lost, move, next_round, party, refusal, swing, under
from tests.rules.witnessing import witness


def pool_next_round(key, pool, has):
    fight = duel(character())
    fight.end_turn()
    fight.battle.change("Ann", {"play": {"hp": 100, "sp": 10, "tp": 0, **under(has and key)}})
    fight.end_turn()
    return fight.pools("Ann")[pool]


for key, pool, without, having in [
    ("hp-regen", "hp", 100, 105),
    ("hp-poison", "hp", 100, 95),
    ("sp-regen", "sp", 10, 12),
    ("sp-venom", "sp", 10, 8),
    ("tp-haste", "tp", 4, 5),
    ("tp-slow", "tp", 4, 3),
]:
    witness(f"status_effects.{key}", without=without, having=having)(partial(pool_next_round, key, pool))


def damage_under(key, bearer, choice, face, has):
    play = under(has and key, choice=choice)
    bob = character(play=play if bearer == "Bob" else {}, build={"resistances": {"wind": -100, "dark": 50}})
    return lost(swing(move(element="fire"), [face], at=bob, play=play if bearer == "Ann" else {}), "Bob")


# Ann's attack is 39 fire damage, less 5. Bob is weak to wind, and resists dark.
for key, bearer, choice, face, having in [
    ("stat-buff", "Ann", "strength", 10, 25 + 15 - 5),
    ("stat-debuff", "Ann", "strength", 10, 23 + 15 - 5),
    ("elemental-resist", "Bob", "fire", 8, 31),
    ("elemental-weakness", "Bob", "fire", 8, 37),
    ("element-change", "Ann", "wind", 8, 68),
    ("element-change-negative", "Ann", "dark", 8, 17),
    ("damage-up", "Ann", None, 8, 41 - 5),
    ("damage-down", "Ann", None, 8, 37 - 5),
    ("armor-up", "Bob", None, 8, 32),
    ("armor-down", "Bob", None, 8, 36),
    ("accuracy-down", "Ann", None, 9, 0),
]:
    witness(f"status_effects.{key}", without=34, having=having)(partial(damage_under, key, bearer, choice, face))


def jump_under(key, has):
    fight = duel(character(play=under(has and key)))
    fight.do("Ann", "jump", faces=[10], to=12)
    return fight.position("Ann")


def smash_under(key, bearer, has):
    play = under(has and key)
    bob = character(play=play if bearer == "Bob" else {})
    return swing(move("smash"), at=bob, play=play if bearer == "Ann" else {}).position("Bob")


for key, having in [("movement-up", 4), ("slow", 2)]:
    witness(f"status_effects.{key}", without=3, having=having)(partial(jump_under, key))
for key, bearer, having in [("concussion-power", "Ann", 3), ("sour-collision", "Ann", 1), ("hold", "Bob", 1)]:
    witness(f"status_effects.{key}", without=2, having=having)(partial(smash_under, key, bearer))


@witness("status_effects.paralysis", without=False, having=True)
def a_failed_save_loses_the_turn(has):
    fight = duel(character(), character(play=under(has and "paralysis")))
    fight.faces[:] = [9]
    fight.end_turn()
    return bool(refusal(fight.do, "Bob", "attack.a", "Ann"))


@witness("status_effects.stop", without=[False, False], having=[True, True])
def stop_allows_nothing(has):
    fight = duel(character(play=under(has and "stop")))
    return [bool(refusal(fight.do, "Ann", "attack.a", "Bob")), bool(refusal(fight.move, "Ann", 2))]


@witness("status_effects.confusion", without=(0, 5), having=(19, 6))
def a_die_picks_the_attack(has):
    fight = swing(character(play={"tp": 8, **under(has and "confusion")}, a=move(), b=move("normal")), [2, 8])
    return lost(fight, "Bob"), fight.pools("Ann")["tp"]


@witness("status_effects.berserk", without=0, having=34)
def a_die_picks_the_target(has):
    fight = party({"Ann": character(play=under(has and "berserk")), "Cat": character()}, {"Bob": character()})
    fight.do("Ann", "attack.a", "Bob", faces=[1, 8])
    return lost(fight, "Cat")


@witness("status_effects.fear", without=(False, 6), having=(True, 1))
def the_turn_goes_on_running(has):
    fight = duel(character(play=under(has and "fear"))).place(Ann=6, Bob=7)
    is_refused = bool(refusal(fight.do, "Ann", "attack.a", "Bob"))
    next_round(fight)
    return is_refused, fight.position("Ann")
