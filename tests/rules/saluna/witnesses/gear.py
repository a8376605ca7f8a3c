"""Weapons, their families, shields and armour."""

from functools import partial

from tests.rules.saluna.blocks import attempt, block, given, lost, skirmish
from tests.rules.saluna.witnesses.measures import caster, measured, plus
from tests.rules.witnessing import witness

# What each adds to one who has 1 of everything. A range of 4 is 3 more than bare hands have.
WEAPONS = {
    "dagger": plus(power=1),
    "stiletto": plus(power=1, critical=1),
    "dirk": plus(power=1, mind=1),
    "short-sword": plus(power=2),
    "scimitar": plus(power=2, speed=1),
    "fleurette": plus(power=1, speed=1, critical=1),
    "kris": plus(power=2, mind=1),
    "bastard-blade": plus(power=3, range=1),
    "tournesol": plus(power=3, range=1, critical=1),
    "defender": plus(power=2, range=1, toughness=1),
    "save-the-queen": plus(power=3, range=1, speed=1),
    "club": plus(power=1, casting_range=1),
    "mace": plus(power=1, mind=1),
    "staff": plus(mind=1),
    "rod": plus(mind=1, casting_range=1),
    "spear": plus(power=1, range=1, critical=1),
    "halberd": plus(power=2, range=1, critical=1),
    "scythe": plus(power=3, range=1, critical=1),
    "bow": plus(power=1, range=2),
    "great-bow": plus(power=2, range=3),
    "crossbow": plus(power=1, range=3),
    "handgun": plus(power=1, range=4, critical=1),
    "rifle": plus(power=2, range=5, critical=1),
    "boomstick": plus(power=3, range=3, critical=1),
    "brass-knuckles": plus(power=1),
    "katar": plus(power=1, critical=1),
    "claw": plus(power=2),
}
# These are worn with Speed 3, so that a penalty shows.
SHIELDS = {
    "buckler-shield": plus(speed=2, toughness=1),
    "round-shield": plus(speed=2, toughness=2),
    "tower-shield": plus(speed=2 - 1, toughness=3),
    "crystal-shield": plus(speed=2, toughness=1, mind=1, casting_range=1),
}
ARMOR = {
    "jerkin": plus(speed=2, toughness=1),
    "mail": plus(speed=2 - 1, toughness=2),
    "full-plate": plus(speed=2 - 2, toughness=3),
    "bodysuit": plus(speed=2 + 1, toughness=1),
    "cowl": plus(speed=2, toughness=1, mind=1),
    "robe": plus(speed=2, toughness=1, casting_range=1),
    "vestment": plus(speed=2, toughness=1, mind=1, casting_range=1),
}


def equipped(item, speed, has):
    return measured(caster(*given(has, item), speed=speed))


for section, rows, speed in (("weapons", WEAPONS, 1), ("shields", SHIELDS, 3), ("armor", ARMOR, 3)):
    for key, having in rows.items():
        witness(f"{section}.{key}", without=plus(speed=speed - 1), having=having)(partial(equipped, key, speed))


def wielded(item, has):
    """Without its family, it is the same Power in a weapon of the stat block's own."""
    return block(item, "arrow-quiver", "ammo-clip") if has else block(weapons={"w": {"power": 1}})


def taught_attack(item, key, has):
    fight = skirmish(wielded(item, has)).place(B=3)
    return attempt(fight, "A", "attack", "B") is not None, key in offered(fight)


def offered(fight):
    return [action.key for action in fight.battle.rules.playbook.actions(fight.battle["A"])]


for family, item, key in (
    ("polearm", "spear", "attack.stab-through"),
    ("ranged-militant", "bow", "attack.eagle-eye-shot"),
    ("ranged-tech", "handgun", "attack.double-strike"),
):
    witness(f"weapon_families.{family}", without=(False, False), having=(True, True))(partial(taught_attack, item, key))


@witness("weapon_families.daggers", without=False, having=True)
def a_dagger_reaches_one_space_and_can_hide_itself(has):
    hero = {"gear": {"g": {"equipped": True, "concealed": True} | ({"item": "dagger"} if has else {"kind": "weapon"})}}
    fight = skirmish(hero).place(B=2)
    return bool(attempt(fight, "A", "attack", "B")) and fight.battle["A"].sheet.legal


@witness("weapon_families.swords", without=4, having=0)
def a_sword_teaches_parry(has):
    fight = skirmish(block(), wielded("short-sword", has))
    fight.do("A", "attack", "B", faces=(5, 1, 2, 2))
    return lost(fight, "B")


@witness("weapon_families.knight-swords", without=4, having=0)
def a_knight_sword_teaches_cover(has):
    fight = skirmish(block(), block(), block(*given(has, "bastard-blade"), toughness=3))
    fight.do("A", "attack", "B", faces=(5, 1, 2, 2))
    return lost(fight, "B")


@witness("weapon_families.blunt", without=0, having=3)
def a_blunt_weapon_teaches_concentration(has):
    fight = skirmish(caster(*given(has, "club")), block(mind=1))
    fight.do("A", "spell.fire", "B", faces=(4, 5, 3))
    return lost(fight, "B")


@witness("weapon_families.knuckles", without=4, having=3)
def knuckles_teach_steelskin(has):
    fight = skirmish(block(), wielded("brass-knuckles", has))
    fight.do("A", "attack", "B", faces=(5, 1))
    return lost(fight, "B")
