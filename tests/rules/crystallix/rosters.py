"""Who fights in the random fights and the benchmark, beside the samples."""

from rules.crystallix import GAME
from tests.rules.crystallix.characters import quester, special, weapon

CATALOG = GAME.ruleset().catalog
STURDY = {"health": 200, "magic": 60, "react": 75}
MODULES = list(CATALOG.modules)
SWORD = {"w": weapon(5, 15, equipped=True, description="It hums."), "mail": {"kind": "armor", "equipped": True}}


def mage(school, **fields):
    spells = {key: {} for key, spell in CATALOG.spells.items() if spell.school == school}
    return quester(stats=STURDY, spells=spells, **fields)


def tinker(modules, berry):
    """Each special has three of the modules, and a self-buff has the first four."""
    attacks = {
        f"s{place}": special(dict.fromkeys(modules[place : place + 3], 1), source="magitek", element="fire")
        for place in range(0, len(modules), 3)
    }
    attacks["buff"] = special(dict.fromkeys([*modules[:4], "heal", "target"], 1), source="magitek", self_buff=True)
    attacks["a"] = {"weapons": ["w"], "targets": 2}
    return quester(stats=STURDY, attacks=attacks, gear=SWORD | {"b": {"item": berry, "equipped": True}})


def champion(requirements):
    supers = {key: {"type": "super", "requirement": key, "modules": {"range": 1}} for key in requirements}
    return quester(stats=STURDY, attacks=supers | {"a": {"range": "long"}}, gear=SWORD, play={"super_bar": 8})


def pedlar(items, **fields):
    return quester(stats=STURDY, gear={key: {"item": key, "quantity": 3} for key in items}, **fields)


def block(attack, **fields):
    return {"block": {"hp": 900, "agi": 8, "magic": 50, "parry_points": 1, "attacks": {"a": attack}, **fields}}


def with_modules(*keys):
    return {"modules": {key: {"module": key} for key in keys}}


ROSTER = [
    *(mage(school) for school in CATALOG.schools),
    mage("time-cop", chronomentia=48, nature={"alignment": "evil", "size": "small"}),
    tinker(MODULES[::3], "lum-berry"),
    tinker(MODULES[1::3], "leppa-berry"),
    tinker(MODULES[2::3], "sitrus-berry"),
    quester(special({"summon": 5, "status-corrode": 3}), stats=STURDY | {"magic": 15}),
    quester(special({"status-grab": 1, "copy": 1, "unremovable": 1}, source="magitek"), stats=STURDY),
    champion(list(CATALOG.requirements)[::2]),
    champion(list(CATALOG.requirements)[1::2]),
    pedlar(list(CATALOG.items)[:9], nature={"machine": "civilian", "ice": "super_weak"}),
    pedlar(list(CATALOG.items)[9:]),
    pedlar(CATALOG.berries, statuses={"metal-cola": {"rounds": None}, "fury-materia": {"rounds": None}}),
    {"block": {}},
    block({"element": "ice", "effect": "It clings."}, nature={"fire": "weak", "water": "immune", "alignment": "holy"}),
    block(with_modules("status-confuse", "multi-hits"), nature={"machine": "civilian"}, temperament="reckless"),
    block(with_modules("status-disarm", "steal", "summon") | {"range": "long"}, nature={"boss": True, "size": "huge"}),
    {"kind": "vehicle", "block": {"hp": {"value": 60}, "energy": {"value": 30}, "weapons": {"gun": {"energy": 4}}}},
]
HELPLESS = {"self-ko", "stationary", "shut-down"}
"""The statuses under which the book allows no action."""
EVEN_FOE = {"hp": 900, "attacks": {"a": {"damage": 70, "accuracy": 40}}}
"""Eight of this stat block are about a match for the three samples and a copy of the first."""
