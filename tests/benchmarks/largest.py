"""The slowest well-formed characters found for each game, each close to the limit of 256 KB."""

from pydantic_core import to_json

from rules.registry import games

LIMIT = 256 * 1024


def systopia(count=1, leave_out=("thrown-projectile", "dull-attack", "healing", "fast-attack")):
    """Attacks with every benefit and drawback, under statuses that change them all."""
    game = games()["systopia"]
    attack = {"type": "magical"}
    for section in ("benefits", "drawbacks"):
        attack[section] = {key: count for key in getattr(game.ruleset().catalog, section) if key not in leave_out}
    each = len(to_json(game.parse({"build": {"attacks": {"a": attack}}}).build.attacks["a"].document())) + 8
    statuses = {key: {"status": key, "choice": "mental"} for key in ("stat-buff", "damage-up", "accuracy-down")}
    return {
        "build": {"attacks": {f"a{n}": attack for n in range((LIMIT - 1024) // each)}},
        "play": {"statuses": statuses},
    }


def crystallix():
    """Specials with differing counts of every module that brings numbers, and all 50 spells."""
    catalog = games()["crystallix"].ruleset().catalog
    modules = [m for m in catalog.modules.values() if m.numbers or m.adds or m.amplifies or m.key == "target"]
    attacks = {
        f"a{n}": {"type": "special", "source": "magitek", "modules": {m.key: min(2 + n % 98, m.most) for m in modules}}
        for n in range(495)
    }
    spells = {key: {} for key in catalog.spells}
    return {"build": {"stats": {"magic": 150, "tech": 150}, "spells": spells, "attacks": attacks}}


def saluna():
    game = games()["saluna"]
    bonuses = dict.fromkeys(game.gear_bonuses, -1) | {f"b{n}": 1 for n in range(20)}
    weapon = {"item": "dagger", "equipped": True, "concealed": True, "two_handed": True, "bonuses": bonuses}
    abilities = {key: {"exp": -1} for key in [*game.ruleset().catalog.abilities, *map(str, range(456))]}
    advances = {str(level): {"health": 9, "perimeter": "power"} for level in range(1, 501)}
    build = {"exp": 10**9, "advances": advances, "abilities": abilities}
    return {"build": build, "gear": {f"g{n}": weapon for n in range(500)}}


def soluna():
    bonuses = dict.fromkeys(games()["soluna"].gear_bonuses, 1)
    build = {
        "exp": 10**9,
        "advances": {str(level): {"health": 9999, "perimeter": "mind"} for level in range(1, 501)},
        "modifiers": {f"m{n}": {"target": "mind", "base": 1, "bonus": 1} for n in range(500)},
        "abilities": {f"a{n}": {"exp": 100} for n in range(500)},
    }
    return {"build": build, "gear": {f"g{n}": {"bonuses": bonuses, "equipped": True} for n in range(500)}}


LARGEST = {"systopia": systopia, "crystallix": crystallix, "saluna": saluna, "soluna": soluna}
