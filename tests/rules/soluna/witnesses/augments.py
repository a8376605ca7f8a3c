"""Where the book gives only an augment's name, the expected figure is that of the default in its entry."""

from functools import partial

from tests.rules.soluna.skirmishes import damage_to_bob, hero, is_allowed, piece, skirmish
from tests.rules.witnessing import witness


def fitted(item, augment, has, **entry):
    return piece(item, *[augment] * has, **entry)


def check_total(augment, item, rolled, has):
    return skirmish(hero(fitted(item, augment, has))).do("Ann", f"check.{rolled}", faces=[3]).total


for augment, item, rolled, bonus in [
    ("combat", "melee-weapon", "combat", 2),
    ("aid", "hand-armor", "aid", 2),
    ("sunder", "melee-weapon", "sunder", 2),
    ("strength-for-dexterity", "hand-armor", "strength", 1),
    ("strength-for-dexterity", "hand-armor", "stealth", -1),
    ("strength", "helmet", "combat", 1),
    ("toughness", "shield", "toughness", 1),
    ("mind", "helmet", "aid", 1),
    ("dexterity", "leg-armor", "deft", 1),
    ("perception", "helmet", "perception", 2),
    ("deft", "hand-armor", "deft", 2),
    ("acrobatics", "leg-armor", "acrobatics", 2),
    ("athletics", "body-armor", "athletics", 2),
    ("stealth", "foot-armor", "stealth", 2),
]:
    witness(f"augments.{augment}", without=3, having=3 + bonus)(partial(check_total, augment, item, rolled))


@witness("augments.health", without=100, having=110)
def health_is_higher(has):
    return skirmish(hero(fitted("helmet", "health", has))).health("Ann")


def blow_and_blast(augment, has):
    """A punch of 5 against 1, and a bomb whose d8 shows 4."""
    armored = hero(fitted("body-armor", augment, has))
    blow = damage_to_bob(skirmish(bob=armored), "brawl", 5, 1)
    return blow, damage_to_bob(skirmish(hero(piece("damaging-item")), armored), "item.g1", 6, 4)


for augment, damage in {
    "negates-1-damage": (3, 4),
    "negates-2-damage": (2, 4),
    "negates-1-elemental-damage": (4, 3),
    "negates-2-elemental-damage": (4, 2),
}.items():
    witness(f"augments.{augment}", without=(4, 4), having=damage)(partial(blow_and_blast, augment))


def damage_with(augment, item, action, faces, has):
    return damage_to_bob(skirmish(hero(fitted(item, augment, has))), action, *faces)


for augment, item, action, faces, without, having in [
    ("brawler", "hand-armor", "brawl", (5, 1), 4, 5),
    ("shield-bash", "shield", "bash.g1", (5, 1), 4, 5),
    ("balanced-for-throwing", "melee-weapon", "throw.g1", (5, 5, 1), 10 - 4 - 1, 10 - 1),
    ("triple-critical", "melee-weapon", "attack.g1", (6, 2, 1), 2 * 6 + 2 - 1, 3 * 6 + 2 - 1),
    ("laser", "ballistics", "attack.g1", (2, 2, 4), 0, 2),
]:
    witness(f"augments.{augment}", without=without, having=having)(partial(damage_with, augment, item, action, faces))


def spell_damage(augment, has):
    fight = skirmish(hero(fitted("helmet", augment, has)), apart=4)
    can_cast = fight.battle.rules.playbook.action(fight.battle["Ann"], "cast.g1")
    return damage_to_bob(fight, "cast.g1", 5, 4, *[3] * 5) if can_cast else 0


for rank, name in enumerate(("acolyte", "devout", "revered", "magister", "master"), 1):
    witness(f"augments.{name}-magic", without=0, having=3 * rank)(partial(spell_damage, f"{name}-magic"))


def longest_shot(augment, item, has):
    ann = hero(fitted(item, augment, has))
    return max(far for far in range(1, 10) if is_allowed(skirmish(ann, apart=far).do, "Ann", "attack.g1", "Bob"))


witness("augments.20-foot-range", without=4, having=8)(partial(longest_shot, "20-foot-range", "bow"))
witness("augments.10-foot-range", without=6, having=8)(partial(longest_shot, "10-foot-range", "ballistics"))


@witness("augments.filtered", without={"poisoned": None}, having={})
def a_filter_keeps_out_gas(has):
    fight = skirmish(hero(piece("damaging-item", inflicts="poisoned")), hero(fitted("helmet", "filtered", has)))
    fight.do("Ann", "item.g1", "Bob", faces=[6, 1])
    return fight.statuses("Bob")


@witness("augments.prevents-disarm", without=True, having=False)
def gloves_prevent_a_disarm(has):
    fight = skirmish(bob=hero(piece("melee-weapon"), fitted("hand-armor", "prevents-disarm", has)))
    return is_allowed(fight.do, "Ann", "task.disarm", "Bob")


@witness("augments.slot", without={"main": 0, "move": 1}, having={"main": 1, "move": 0})
def a_weapon_in_a_slot_is_drawn_as_a_move(has):
    fight = skirmish(hero(piece("melee-weapon", equipped=False), fitted("body-armor", "slot", has)))
    fight.do("Ann", "draw.g1")
    return fight.state.units["Ann"].acts


@witness("augments.parrying", without=3, having=1)
def a_parry_rolls_two_higher(has):
    return damage_to_bob(skirmish(bob=hero(fitted("melee-weapon", "parrying", has))), "brawl", 5, 1, 1)


@witness("augments.riposte", without=100, having=100 - (7 - 2) - 2)
def a_good_parry_strikes_back(has):
    fight = skirmish(bob=hero(fitted("melee-weapon", "riposte", has)))
    fight.do("Ann", "brawl", "Bob", faces=[2, 3, 4])
    return fight.health("Ann")


@witness("augments.ricochet", without=(100, 98), having=(100 - (8 - 6), 100))
def a_bullet_is_sent_back(has):
    fight = skirmish(hero(piece("ballistics")), hero(fitted("melee-weapon", "ricochet", has)), apart=3)
    fight.do("Ann", "attack.g1", "Bob", faces=[3, 3, 4, 4])
    return fight.health("Ann"), fight.health("Bob")


@witness("augments.ignores-armor", without=8 - 1 - 3, having=8 - 1)
def armor_adds_nothing(has):
    armored = hero(piece("body-armor", bonuses={"toughness": 2}), piece("shield", bonuses={"toughness": 1}))
    return damage_to_bob(skirmish(hero(fitted("melee-weapon", "ignores-armor", has)), armored), "attack.g1", 4, 4, 1)


@witness("augments.silenced", without=False, having=True)
def a_sniper_stays_hidden(has):
    fight = skirmish(hero(fitted("ballistics", "silenced", has), statuses=["hiding"]), apart=2)
    fight.do("Ann", "attack.g1", "Bob", faces=[1, 1, 5, 4, 3])
    return "hiding" in fight.statuses("Ann")


@witness("augments.increased-ammo-capacity", without=6, having=12)
def more_shots_before_a_reload(has):
    fight = skirmish(hero(fitted("ballistics", "increased-ammo-capacity", has)), house_rules={"limited_turns": False})
    return sum(is_allowed(fight.do, "Ann", "attack.g1", "Bob", faces=[1, 1, 6]) for _ in range(20))


@witness("augments.grenade-launcher", without=0, having=7)
def a_bomb_flies_as_far_as_a_bullet(has):
    """Thrown by hand, 25 feet past the base range is a challenge of 10."""
    fight = skirmish(hero(piece("damaging-item"), fitted("ballistics", "grenade-launcher", has)), apart=6)
    return damage_to_bob(fight, "item.g1", 6, 7)


@witness("augments.bayonet", without=5 - 1, having=5 - 1 - 2)
def a_gun_can_parry(has):
    return damage_to_bob(skirmish(bob=hero(fitted("ballistics", "bayonet", has))), "brawl", 5, 1, 2)


@witness("augments.infrared", without=False, having=True)
def darkness_adds_nothing(has):
    fight = skirmish(hero(fitted("bow", "infrared", has)))
    return fight.do("Ann", "task.look", faces=[3], **{"or-low-light": "darkness"}).success


def the_gm_gives_a_boost(augment, has):
    fight = skirmish(hero(fitted("helmet", augment, has)))
    if fight.battle.rules.playbook.action(fight.battle["Ann"], f"augment.g1.{augment}"):
        fight.do("Ann", f"augment.g1.{augment}")
        fight.judge("mind")
    return fight.do("Ann", "check.perception", faces=[3]).total


for augment in ("terravoce", "alpha-beta-gamma-slots"):
    witness(f"augments.{augment}", without=3, having=5)(partial(the_gm_gives_a_boost, augment))
