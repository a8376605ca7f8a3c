"""Each side has 535 HP, 78 SP, Evasion 14 and Defense 5. A melee attack is 39 damage at +7; a spell, 29 at DC 12."""

from rules.play.playbook import NotNow
from rules.validation import Malformed
from tests.rules.fighting import Fight

# Mods +7, +5, +4 and +2; 535 HP and 78 SP.
STATS = {"strength": 24, "endurance": 20, "agility": 18, "mental": 14}


def move(kind="melee", *keys, **fields):
    """Each key is a benefit, or with a leading minus a drawback."""
    benefits = {key: keys.count(key) for key in keys if key[0] != "-"}
    return {"type": kind, "benefits": benefits, "drawbacks": {key[1:]: 1 for key in keys if key[0] == "-"}, **fields}


def inflicting(*effects, kind="melee", **status):
    chosen = {effect: {"effect": effect} for effect in effects}
    return move(kind, *["status-effect"] * len(effects), status={"effects": chosen, **status})


def character(items=(), play=None, build=None, **attacks):
    return {
        "build": {"stats": STATS, "attacks": attacks or {"a": move()}, **(build or {})},
        "gear": {item: {"item": item} for item in items},
        "play": play or {},
    }


def able(ability, tier, attacks=None, **choices):
    return character(build={"abilities": {ability: tier}, "ability_choices": {ability: choices}}, **(attacks or {}))


def duel(first, second=None, ruleset=None, **others):
    """Ann acts first, against Bob and any others."""
    fight = Fight("systopia", {}, {})
    ruleset = fight.battle.rules.playbook.rules = ruleset or fight.game.ruleset()
    for name, document in {"Ann": first, "Bob": second or character(), **others}.items():
        fight.battle.add(
            name, "party" if name == "Ann" else "foes", fight.game.parse(document | {"name": name}), ruleset
        )
    return fight.start("Ann", "Bob", *others)


def lost(fight, name):
    return 535 - fight.health(name)


def next_round(fight):
    for _ in fight.state.units:
        fight.end_turn()


def under(status, levels=1, choice=None, **fields):
    """Give the `play` of one who bears a status, or with None of one who bears none."""
    active = {"status": status, "levels": levels, **({"choice": choice} if choice else {}), **fields}
    return {"statuses": {"s": active}} if status else {}


def swing(attack=None, faces=(8,), *, at=None, play=None, **answers):
    """Have Ann make one attack at Bob, with 8 TP. The usual face just hits."""
    ann = attack if attack and "build" in attack else character(play={"tp": 8, **(play or {})}, a=attack or move())
    fight = duel(ann, at)
    fight.do("Ann", "attack.a", "Bob", faces=faces, **answers)
    return fight


def against_block(hero, block, first="Ann"):
    """Ann, and a stat block called Bob with the duel's own HP, Evasion and Defense."""
    foe = {"block": {"hp": 535, "evasion": 14, "defense": 5, "agility": 18, **block}}
    return Fight("systopia", {"Ann": hero}, {"Bob": foe}).start(first)


def party(heroes, foes, *order):
    return Fight("systopia", heroes, foes).start(*(order or (*heroes, *foes)))


def refusal(attempt, *arguments, **options):
    """Give the reason that the rules refuse something, or an empty string if they allow it."""
    try:
        attempt(*arguments, **options)
    except (NotNow, Malformed) as error:
        return str(error)
    return ""


def carried(fight, name):
    return sorted(entry.item for entry in fight.battle[name].character.gear.values() if entry.item)
