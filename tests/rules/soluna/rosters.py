"""Who fights in the random fights, beside the samples."""

from tests.rules.soluna.skirmishes import LIMITED, hero, piece

BRAWN = {"health": 40, "strength": 3, "toughness": 2, "mind": 2, "dexterity": 3}
TRAINED = dict.fromkeys(("combat", "acrobatics", "athletics", "deft", "stealth", "deception", "aid", "sunder"), 3)


def veteran(*gear, statuses=(), **build):
    return hero(*gear, statuses=statuses, origin=BRAWN, skills=TRAINED, **build)


ROSTER = [
    {"block": {}},
    {"block": {"size": "huge", "legs": 4, "unarmed": True, "health": 60, "strength": 4}},
    {
        "block": {
            "race": "Umbrian",
            "size": "small",
            "flies": True,
            "health": 30,
            "skills": {"s": {"skill": "combat", "dice": 4}},
        }
    },
    {
        "block": {
            "health": 30,
            "gear": {
                "gun": {"item": "ballistics", "inflicts": "burned", "augments": {"a": {"augment": "laser"}}},
                "clips": {"item": "ammunition", "quantity": 2},
            },
        }
    },
    veteran(
        piece("melee-weapon", "parrying", "riposte", "ricochet", "triple-critical", "ignores-armor", range=10),
        piece("shield", "shield-bash", bonuses={"toughness": 1}),
        piece("body-armor", "negates-2-damage", "slot", "health"),
        piece("melee-weapon", "balanced-for-throwing", equipped=False, quantity=3),
    ),
    veteran(
        piece("ballistics", "silenced", "bayonet", "grenade-launcher", "increased-ammo-capacity", shots_fired=11),
        piece("gun-accessory", "infrared", "10-foot-range"),
        piece("ammunition"),
        piece("damaging-item", inflicts="poisoned", quantity=3),
        piece("damaging-item", "acolyte-magic", inflicts="frozen", quantity=2),
        statuses=["invisible"],
    ),
    veteran(
        piece("helmet", "filtered", "terravoce", "alpha-beta-gamma-slots"),
        piece("hand-armor", "brawler", "prevents-disarm", "negates-1-elemental-damage"),
        piece("melee-weapon", "revered-magic", inflicts="confused", elemental=True),
        piece("healing-item", "devout-magic", quantity=3),
        size="large",
    ),
    veteran(statuses=["underwater", "fatigued"]),
    veteran(piece("bow", "20-foot-range"), statuses=["confused", "climbing"]),
    veteran(statuses=["bound", "burned"]),
]
HOUSE_RULES = LIMITED
HELPLESS = {"frozen", "dying"}
"""The statuses under which no action is allowed."""
