"""Who fights in the random fights and the benchmark, beside the samples."""

from tests.rules.systopia.duels import character, inflicting, move

SHIELD = ("defender", "-weak-attack", "-no-damage")
ITEMS = (
    "cube",
    "energy-drink",
    "force-field",
    "grab-bag",
    "healing-bomb",
    "healing-spray",
    "megavitamins",
    "pseudocube",
)


def fighter(abilities, choices=None, items=(), **attacks):
    """Its HP is low, so that people fall within a short fight."""
    return character(items, {"hp": 120}, {"abilities": abilities, "ability_choices": choices or {}}, **attacks)


def choosing(attack, **choices):
    for effect in attack["status"]["effects"].values():
        effect |= choices
    return attack


def plus(attack, *keys):
    more = move("melee", *keys)
    return attack | {section: attack[section] | more[section] for section in ("benefits", "drawbacks")}


WRESTLER = fighter(
    {"hyper": 2, "vengeful": 2, "spike-killer": 3, "enhanced-check": 2, "money-finder": 1, "mega-jumper": 3},
    {"enhanced-check": {"stat": "strength"}},
    grab=move("normal", "grab"),
    hook=move("ranged", "grab", "telekinetic-grab"),
    toss=move("normal", "throw-attack", "high-knockback", "grab", slot="back-throw"),
    slam=move("smash", "throw-attack", "charge"),
    opener=move("melee", "combo", "high-knockback", "-stationary", combo={"1": "closer"}),
    closer=move("normal", "fast-attack", "flurry"),
    big=move("smash", "charge", "-risky-strike", "-backfiring-attack"),
    leap=move("normal", "extra-jump", "jump-boost", "tumbler"),
    parry=move("melee", "defender", "fast-defense", "grab", "weapon-grab", "charge"),
)
GAMBLER = fighter(
    {"crazy": 3, "lucky": 3, "multi-hitter": 2, "mimic": 2, "specialist": 1, "stadium-fan": 2, "world-traveler": 1},
    wheel=move("ranged", "random-attack", "-pain-split", grade="beta", random_moves={"2": "x", "3": "y", "4": "z"}),
    x=move("melee", "random-damage", "area-effect", "-hp-cost", "-limited-uses"),
    y=move("magical", "healing", "-self-debuff"),
    z=inflicting("confusion", save="none"),
    gun=move("ranged", "machinegun", "sp-damage", "flurry", "-dull-attack", "-armor-challenged", "-extra-sp-cost"),
    finisher=move("melee", "increase-gauge", "-overdrive-attack"),
    bat=move("melee", "defender", "deflector", "flurry", "-risky-strike"),
)
HEXER = fighter(
    {"elemental-aura": 3, "elemental-alignment": 3, "evasion": 1, "absorption": 2, "thick-skinned": 2},
    {
        "elemental-aura": {"element": "dark"},
        "elemental-alignment": {"element": "fire", "weakness": "wind"},
        "thick-skinned": {"status": "stop"},
    },
    stop=plus(inflicting("slow", "stop", kind="magical", save="mental"), "ranged", "critical-attack"),
    dread=plus(inflicting("fear", "hp-poison", "sp-venom", kind="ranged", save="none"), "area-effect"),
    rage=inflicting("berserk", "accuracy-down", "damage-down", kind="normal", save="none", break_roll="mental"),
    numb=plus(inflicting("paralysis", "hold", "tp-slow", save="none"), "-pain-split"),
    sap=choosing(
        inflicting("stat-debuff", "elemental-weakness", "element-change-negative", "armor-down", "sour-collision"),
        stat="agility",
        element="fire",
    ),
    mirror=move("magical", *SHIELD, "deflect-shield", "damage-shield", "absorb-shield"),
)
MEDIC = fighter(
    {"itemologist": 2, "item-user": 3, "item-finder": 3, "regeneration": 1, "perceptive": 1, "sharp-eyes": 1},
    items=(*ITEMS, "human-shield"),
    mend=move("magical", "healing", "ranged", "area-effect", "flurry", "charge"),
    bless=plus(
        inflicting("hp-regen", "sp-regen", "tp-haste", "damage-up", "armor-up", kind="magical", target="ally"),
        *("-weak-attack", "-no-damage", "-pain-split"),
    ),
    surge=choosing(
        inflicting(
            "stat-buff", "elemental-resist", "element-change", "movement-up", "concussion-power", also_self=True
        ),
        stat="agility",
        element="wind",
    ),
    bolt=move("ranged", "thrown-projectile", "extra-element", element="fire", extra_elements={"1": "wind"}),
)
URCHIN = {
    "hp": 90,
    "spikes": 6,
    "cover": "fog",
    "footing": "ceiling",
    "temperament": "guardian",
    "abilities": {"a": {"ability": "regeneration"}, "b": {"ability": "elemental-aura", "element": "fire"}},
    "items": {"a": {"item": "healing-spray"}},
    "attacks": {
        "sting": {"status": "hp-poison", "save": "endurance", "knockback": 2, "effect": "It itches.", "morphs": True},
        "spray": {"type": "magical", "area": True, "element": "fire", "tp": 3},
        "lick": {"type": "melee", "heals": True, "status": "armor-up", "tp": 3},
        "snap": {"counter": True, "grabs": True},
        "clamp": {"grabs": True, "charges": True, "tp": 3},
        "fling": {"throws": True},
    },
}
ROSTER = [WRESTLER, GAMBLER, HEXER, MEDIC, {"block": URCHIN}, {"block": {"hp": 60, "attacks": {"a": {}}}}]
HELPLESS = {"stop"}
"""The statuses under which the book allows no action."""
EVEN_FOE = {"hp": 170, "attacks": {"a": {"damage": 140, "accuracy": 9, "tp": 3}}}
"""Eight of this stat block are about a match for the three samples and a copy of the first."""
