from functools import partial

from tests.rules.soluna.skirmishes import damage_to_bob, expert, gear_of, hero, is_allowed, piece, skirmish
from tests.rules.witnessing import witness


def attack_from(item, apart, has):
    """Each of Ann's dice shows 4, and Bob's shows 4 too."""
    fight = skirmish(hero(*[piece(item)] * has), apart=apart)
    is_allowed(fight.do, "Ann", "attack.g1" if has else "brawl", "Bob", faces=[4, 4, 4])
    return 100 - fight.health("Bob")


for item, apart in {"melee-weapon": 1, "bow": 4, "ballistics": 6}.items():
    witness(f"base_items.{item}", without=0, having=4)(partial(attack_from, item, apart))


def damage_through(item, has):
    return damage_to_bob(skirmish(bob=hero(*[piece(item, bonuses={"toughness": 2})] * has)), "brawl", 5, 1)


for item in ("body-armor", "helmet", "hand-armor", "leg-armor", "foot-armor", "shield"):
    witness(f"base_items.{item}", without=4, having=2)(partial(damage_through, item))


@witness("base_items.shield", without=4, having=5)
def a_bash_pushes(has):
    fight = skirmish(hero(piece("shield")))
    fight.do("Ann", "bash.g1" if has else "brawl", "Bob", faces=[5, 1])
    return fight.position("Bob")


@witness("base_items.gun-accessory", without=4, having=6)
def an_accessory_lends_its_augments(has):
    fight = skirmish(hero(piece("ballistics"), *[piece("gun-accessory", "laser")] * has))
    return damage_to_bob(fight, "attack.g1", 4, 4, 4)


@witness("base_items.healing-item", without=50, having=55)
def a_salve_heals_a_friend(has):
    fight = skirmish(hero(piece("healing-item") if has else {"name": "Pebble"}), friend=hero(hurt_to=50))
    fight.do("Ann", "item.g1", "Cat")
    return fight.health("Cat")


@witness("base_items.damaging-item", without=0, having=8)
def a_bomb_deals_a_d8(has):
    return damage_to_bob(skirmish(hero(piece("damaging-item") if has else {"name": "Pebble"})), "item.g1", 6, 8)


@witness("base_items.ammunition", without=False, having=True)
def a_quick_reload_needs_ammunition(has):
    fight = skirmish(expert("deft", 20, piece("ballistics", shots_fired=6), *[piece("ammunition")] * has))
    fight.do("Ann", "task.quick-hands", aim="reload")
    return is_allowed(fight.do, "Ann", "attack.g1", "Bob")


def least_total_that_sunders(size, has):
    """Without a size, the piece is a special item with a challenge of 2."""
    weapon = piece("melee-weapon", **{"size": size} if has else {"challenge": 2})
    for total in range(1, 40):
        fight = skirmish(expert("sunder", total - 3), hero(weapon))
        fight.do("Ann", "sunder.weapon", "Bob", faces=[3])
        if gear_of(fight, "Bob")["g1"].hardness_lost:
            return total
    return None


for size, challenge in {"tiny": 6, "small": 10, "medium": 14, "large": 20, "huge": 30}.items():
    witness(f"sizes.{size}", without=3, having=challenge + 1)(partial(least_total_that_sunders, size))
