"""Who fights in the random fights and the benchmark, beside the samples."""

from rules.registry import games
from tests.rules.saluna.blocks import block, mage, npc

CATALOG = games()["saluna"].ruleset().catalog


def character(race, job, *items, abilities=(), **build):
    gear = {item: {"item": item, "equipped": item not in {*CATALOG.medicines, *CATALOG.assists}} for item in items}
    known = {key: {"exp": 100} for key in abilities} | {"unlucky": {"exp": 10}}
    return {"build": {"race": race, "job": job, "abilities": known, **build}, "gear": gear}


ROSTER = [
    {"block": {}},
    *map(npc, games()["saluna"].starter["npcs"]),
    mage("vestment", "rod", white=4, mind=4, casting_range=3, also=["nightingale", "mummer"]),
    mage("cowl", "kris", black=4, blue=4, mind=4, casting_range=3, also=["rondelle", "concentration"]),
    mage("robe", "club", red=4, black=3, mind=6, casting_range=2, also=["monster-skill", "mummer"]),
    mage("crystal-shield", "dirk", red=2, mind=3, also=["train", "hijack", "astral-pact", "steal"]),
    block(*CATALOG.medicines, "mace", "jerkin", power=2, abilities=["perimeter-break", "bloodletting", "potency"]),
    block(*CATALOG.assists, "handgun", "handgun", abilities=["double-strike", "dual-grasp", "sure-shot"], speed=2),
    block("great-bow", "arrow-quiver", "miner", "grenade", abilities=["eagle-eye-shot"], speed=3, steel="wind"),
    block("tower-shield", "full-plate", "scimitar", abilities=["cover", "shield-bash", "counter-attack", "bushido"]),
    block("scythe", abilities=["stab-through", "jump-strike"], speed=4, steel="earth", temperament="reckless"),
    block("claw", abilities=["steelskin"], element="water", steel="water", traits=["elemental-breath"]),
    block("tournesol", element="ice", own_element="ignores", steel="ice", statuses=["blink"], temperament="guardian"),
    block("katar", element="dark", weak_to="star", steel="lightning", statuses=["zombie", "float"]),
    block("boomstick", "ammo-clip", traits=["machine"], level=4, statuses=["reflect", "reraise"]),
    block("spear", statuses=["confuse", "regen"], temperament="cautious"),
    block("halberd", statuses=["charm", "aqua-veil"]),
    block("dagger", statuses=["sleep"]),
    character("umbrian", "adept", "staff", "elixir", abilities=["black-arts-1", "white-arts-1"]),
    character("ryth", "militant", "defender", "caltrops", "phoenix-down", breath="acid"),
    character("eidran", "tech", "crossbow", "buckler-shield", "arrow-quiver", "shuriken", abilities=["counter-attack"]),
]
HELPLESS = {"petrify", "freeze", "stop", "paralyze", "sleep", "death"}
"""The statuses under which the book allows no action."""
EVEN_FOE = {"health": 14, "power": 6, "toughness": 3, "speed": 2}
"""Eight of this stat block are about a match for the three samples and a copy of the first."""
