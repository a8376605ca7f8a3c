"""Names for suggested attacks, and a newcomer's words for what they do."""

import re
from collections.abc import Collection
from random import Random

from rules.sheet import AttackSheet
from rules.systopia.sheet.attacks import BuiltAttack
from rules.wording import listed

SPELT_OUT = {
    "HP": "hit points",
    "SP": "smash points",
    "TP": "turn points",
    "DC": "difficulty class",
    "EXP": "experience",
}
ELEMENT_WORDS = {
    "fire": ("Ember", "Cinder", "Blazing", "Scorching", "Wildfire", "Furnace", "Phoenix"),
    "ice-water": ("Frost", "Glacier", "Tidal", "Winter", "Riptide", "Crystal", "Hailstone"),
    "electricity": ("Thunder", "Static", "Lightning", "Storm", "Voltaic", "Spark", "Neon"),
    "wind": ("Gale", "Cyclone", "Zephyr", "Tempest", "Howling", "Skyborne", "Monsoon"),
    "light": ("Dawn", "Radiant", "Solar", "Prism", "Halo", "Starlight", "Golden"),
    "dark": ("Shadow", "Midnight", "Umbral", "Eclipse", "Raven", "Dusk", "Phantom"),
}
PLAIN_WORDS = {
    "strength": ("Iron", "Granite", "Bear", "Anvil", "Tiger", "Boulder", "Rhino", "Titan", "Mammoth", "Bronze"),
    "agility": ("Falcon", "Viper", "Silver", "Hornet", "Swallow", "Cobra", "Lynx", "Mantis", "Fox", "Heron"),
    "mental": ("Spirit", "Astral", "Dream", "Rune", "Ghost", "Mystic", "Lotus", "Echo", "Mirage", "Moon"),
}
NOUNS = {
    "helping": ("Blessing", "Anthem", "Boon", "Rally", "Vigour"),
    "healing": ("Remedy", "Balm", "Renewal", "Mercy", "Embrace"),
    "hindering": ("Hex", "Curse", "Snare", "Jinx", "Omen", "Whisper"),
    "hindering-blow": ("Sting", "Bite", "Ambush", "Barb", "Gambit"),
    "area": ("Nova", "Burst", "Eruption", "Maelstrom", "Wave", "Blast"),
    "melee-many": ("Frenzy", "Rampage", "Onslaught", "Dance", "Fury"),
    "many": ("Barrage", "Volley", "Salvo", "Rain", "Swarm"),
    "melee": ("Strike", "Fang", "Rush", "Cleaver", "Breaker", "Claw"),
    "ranged": ("Shot", "Arrow", "Dart", "Javelin", "Needle"),
    "magical": ("Bolt", "Lance", "Ray", "Orb", "Surge", "Spear"),
    "forward-smash": ("Haymaker", "Ram", "Hammer", "Wallop"),
    "up-smash": ("Launcher", "Geyser", "Toss", "Ascent"),
    "down-smash": ("Stomp", "Quake", "Slam", "Drop"),
    "neutral-attack": ("Jab", "Palm", "Knuckle", "Snap"),
    "forward-attack": ("Kick", "Lunge", "Thrust", "Elbow"),
    "up-attack": ("Uppercut", "Rise", "Arc", "Flip"),
    "down-attack": ("Sweep", "Trip", "Slide", "Scythe"),
}
KINDS = {
    "normal": "A quick blow",
    "smash": "A slow, heavy blow",
    "melee": "A close-range special move",
    "ranged": "A shot",
    "magical": "A spell",
}
DOES = {
    "healing": "restores hit points",
    "ranged": "reaches any distance",
    "area-effect": "bursts over everyone beside its target",
    "accurate": "is hard to avoid",
    "charge": "can be charged up for double damage or more",
    "critical-attack": "scores more critical hits",
    "extra-damage": "has extra force",
    "extra-jump": "lets you jump as you make it",
    "fast-attack": "takes less of your turn",
    "high-knockback": "sends its target flying",
    "jump-boost": "carries you further in a jump",
    "machinegun": "lands more hits the better the roll goes",
    "magical": "draws more power from your Mental",
    "random-damage": "rolls dice for its power",
    "sp-damage": "drains the smash points that pay for a foe's specials",
    "thrown-projectile": "has your Strength behind it",
    "tumbler": "lets you roll away afterwards",
}
PRICES = {
    "armor-challenged": "the target's Defense counts twice",
    "backfiring-attack": "a miss hits you",
    "extra-sp-cost": "it costs more smash points",
    "risky-strike": "foes beside you get a free attack",
    "weak-attack": "it starts from less damage",
    "no-damage": "it has no damage of its own",
    "dull-attack": "it never scores a critical hit",
}


def spelt_out(text: str) -> str:
    return re.sub(rf"\b({'|'.join(SPELT_OUT)})\b", lambda found: SPELT_OUT[found[0]], text)


def name_for(attack: BuiltAttack, stat: str, taken: Collection[str], random: Random) -> str:
    """Make a name from the attack's element or its owner's best stat, and what it does. It avoids words in use."""
    used = {word for name in taken for word in name.split()}
    first = ELEMENT_WORDS.get(attack.design.element or "") or PLAIN_WORDS[stat]
    pools = (first, NOUNS.get(_kind(attack), NOUNS["melee"]))
    names = [f"{one} {two}" for one in pools[0] for two in pools[1]]
    random.shuffle(names)
    return min(names, key=lambda name: (name in taken, sum(word in used for word in name.split())))


def _kind(attack: BuiltAttack) -> str:
    if not attack.special:
        return attack.design.slot or ""
    if attack.effects(positive=True):
        return "helping"
    if attack.heals:
        return "healing"
    if attack.effects():
        return "hindering" if attack.type.spell else "hindering-blow"
    if attack.is_area:
        return "area"
    if attack.has("flurry") or attack.has("machinegun"):
        return "melee-many" if attack.design.type == "melee" else "many"
    return attack.design.type


def described(attack: BuiltAttack, numbers: AttackSheet) -> str:
    """Say in one sentence what an attack does."""
    catalog = attack.catalog
    does = [words for key, words in DOES.items() if attack.has(key)]
    if strikes := numbers.stats.get("strikes"):
        does.append(f"{'works' if attack.heals else 'strikes'} up to {strikes.value} times")
    if effects := list(dict.fromkeys(each.effect for each in attack.effects())):
        entries = [catalog.status_effects[key] for key in effects]
        does.append("gives " + listed([f"{each.name} ({_clause(each.description)})" for each in entries]))
    others = [
        key for key in attack.counts if key not in (*DOES, "flurry", "status-effect", "element") and attack.has(key)
    ]
    if named := [catalog.benefits[key].name for key in others if key in catalog.benefits]:
        does.append(f"has {listed(named)}")
    prices = [PRICES.get(key) or f"it has {catalog.drawbacks[key].name}" for key in others if key in catalog.drawbacks]
    sentence = KINDS[attack.design.type] + (f" that {listed(does)}" if does else "")
    return sentence + (f", but {listed(prices)}." if prices else ".")


def _clause(description: str) -> str:
    first = spelt_out(description).split(". ")[0].removesuffix(".")
    return first[:1].lower() + first[1:]
