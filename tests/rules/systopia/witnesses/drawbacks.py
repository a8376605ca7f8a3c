"""Each drawback, on Ann's attack at Bob. The numbers are those of `duels.py`."""

from functools import partial

from tests.rules.systopia.duels import character, duel, lost, move, next_round, refusal, swing
from tests.rules.witnessing import witness


def taking(key, has, kind="melee"):
    return move(kind, *([f"-{key}"] if has else []))


def losses(key, kind, faces, has):
    fight = swing(taking(key, has, kind), faces, at=character(a=move("smash"), b=move("normal")))
    return lost(fight, "Ann"), lost(fight, "Bob")


# The drawback, the type of attack, the dice, and what Ann and Bob lose without it and with it.
for key, kind, faces, without, having in [
    ("armor-challenged", "melee", [8], (0, 34), (0, 29)),
    ("backfiring-attack", "melee", [7], (0, 0), (34, 0)),
    ("dull-attack", "melee", [20], (0, 73), (0, 34)),
    ("hp-cost", "melee", [8], (0, 34), (27, 34)),
    ("pain-split", "melee", [8], (0, 34), (17, 34)),
    ("risky-strike", "melee", [8, 8], (0, 34), (19, 34)),
    ("weak-attack", "melee", [8], (0, 34), (0, 19)),
    ("no-damage", "ranged", [11], (0, 10), (0, 0)),
]:
    witness(f"drawbacks.{key}", without=without, having=having)(partial(losses, key, kind, faces))


@witness("drawbacks.extra-sp-cost", without=76, having=76 - 4)
def five_percent_of_78_more(has):
    return swing(taking("extra-sp-cost", has)).pools("Ann")["sp"]


@witness("drawbacks.limited-uses", without=5, having=3)
def three_uses_a_mission(has):
    fight, made = duel(character(a=taking("limited-uses", has))), 0
    for _ in range(5):
        made += not refusal(fight.do, "Ann", "attack.a", "Bob")
        next_round(fight)
    return made


@witness("drawbacks.overdrive-attack", without="", having="Overdrive: deal 1,000 more damage first.")
def locked_until_a_thousand_damage(has):
    return refusal(swing, taking("overdrive-attack", has))


@witness("drawbacks.self-debuff", without=34, having=19 + 15 - 5)
def strength_falls_by_a_fifth(has):
    fight = swing(taking("self-debuff", has), [1])
    return fight.do("Ann", "attack.a", "Bob", faces=[15]).total


@witness("drawbacks.stationary", without=0, having=34)
def no_agility_in_evasion_until_the_next_turn(has):
    fight = swing(taking("stationary", has))
    fight.end_turn()
    return fight.do("Bob", "attack.a", "Ann", faces=[4]).total
