from rules.crystallix import GAME
from tests.rules.fighting import Fight
from tests.rules.playing import Player


def attacker(attack, magic=100, tech=0):
    """A build with one attack, "a", and 12 AGI."""
    return {"exp": 900, "stats": {"magic": magic, "tech": tech, "agility": 100}, "attacks": {"a": attack}}


def special(modules, **fields):
    return {"type": "special", "modules": modules, **fields}


def weapon(accuracy=0, damage=0, **fields):
    return {"kind": "weapon", "bonuses": {"accuracy": accuracy, "damage": damage}, **fields}


def values(stats, *keys):
    return tuple(stats[key].value for key in keys)


STATS = {"health": 50, "flux": 10, "agility": 100, "magic": 100, "tech": 60, "dodge": 80, "react": 50}


def quester(attack=None, *, gear=None, statuses=None, play=None, stats=None, **build):
    """500 HP, 12 AGI, 3 actions, Magic 100, Tech 60, Dodge 20, 2 blocks and 2 parries. The attack is "a".

    Left alone, it is a normal with 60 damage and 50 accuracy.
    """
    build = {"exp": 2000, "stats": STATS | (stats or {}), "attacks": {"a": attack or {}}, **build}
    active = {key: {"status": key, "rounds": 1, **fields} for key, fields in (statuses or {}).items()}
    return {"build": build, "gear": gear or {}, "play": {"statuses": active, **(play or {})}}


def player(attack=None, **fields):
    return Player("crystallix", **quester(attack, **fields))


def foe(damage=50, accuracy=40, **block):
    """A stat block with 1,000 HP, Dodge 20 and no choice but to dodge. Its attack is "a"."""
    attacks = {"a": {"damage": damage, "accuracy": accuracy}}
    return {"block": {"hp": 1000, "dodge": 20, "block_points": 0, "attacks": attacks, **block}}


def duel(first, second, **options):
    """Between "A", whose turn it is, and "B"."""
    return Fight("crystallix", {"A": first}, {"B": second}).start("A", "B", **options)


def fight_under(ruleset, hero, **foes):
    """Between "A", whose turn it is, and stat blocks, with any ruleset."""
    fight = Fight("crystallix", {}, foes, ruleset=ruleset)
    fight.battle.add("A", "party", GAME.parse(hero), ruleset)
    return fight.start("A")


def caster(*spells, **fields):
    return player(spells={spell: {} for spell in spells}, **fields)


def carrying(item, *, equipped=False, **fields):
    return player(gear={"g": {"item": item, "equipped": equipped}}, **fields)


def left(who, *pools):
    return tuple(who.pools[pool] for pool in pools)
