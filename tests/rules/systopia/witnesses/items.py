"""Each item that matters in a fight. Without it, the turn is left unspent. The numbers are those of `duels.py`."""

from functools import partial

from tests.rules.systopia.duels import carried, character, duel, lost, under
from tests.rules.witnessing import witness


def using(key, has, *targets, faces=()):
    wounded = character(play={"hp": 20, "sp": 10, **under("slow")})
    fight = duel(character([key]), wounded, Cat=character(play={"hp": 200}))
    if has:
        fight.do("Ann", f"item.{key}", *targets, faces=faces)
    return fight


def pools_after(key, target, faces, has):
    fight = using(key, has, target, faces=faces)
    return fight.health("Bob"), fight.pools("Bob")["sp"], fight.health("Cat")


# Bob's HP and SP, and Cat's HP. A 1 and Agility 18 beat Evasion 14; an 11 escapes a Pseudocube.
for key, target, faces, having in [
    ("cube", "Bob", [1], (10, 10, 200)),
    ("energy-drink", "Bob", [], (20, 40, 200)),
    ("healing-spray", "Bob", [], (120, 10, 200)),
    ("healing-bomb", "Bob", [], (520, 10, 535)),
    ("pseudocube", "Cat", [10, 11, 11], (20, 10, 200 - 145)),
]:
    witness(f"items.{key}", without=(20, 10, 200), having=having)(partial(pools_after, key, target, faces))


@witness("items.megavitamins", without={"slow": None}, having={})
def a_dose_cures(has):
    return using("megavitamins", has, "Bob").statuses("Bob")


@witness("items.force-field", without=34, having=0)
def the_field_takes_the_hit(has):
    fight = using("force-field", has)
    fight.end_turn()
    fight.do("Bob", "attack.a", "Ann", faces=[8])
    return lost(fight, "Ann")


@witness("items.grab-bag", without=["grab-bag"], having=["cube", "healing-spray", "pseudocube"])
def three_items_by_their_numbers(has):
    return carried(using("grab-bag", has, faces=[2, 7, 11]), "Ann")
