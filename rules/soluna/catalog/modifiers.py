"""What the `modifiers` of a status, a base item or an augment can name."""

from typing import Literal, get_args

from rules.modifiers import Modifier

# How many d6 a perimeter or a skill rolls. It never falls below 0.
DiceStat = Literal[
    "strength_dice", "toughness_dice", "mind_dice", "dexterity_dice", "acrobatics_dice", "aid_dice",
    "athletics_dice", "combat_dice", "craft_dice", "deception_dice", "deft_dice", "perception_dice", "repair_dice",
    "stealth_dice", "sunder_dice", "technical_dice",
]  # fmt: skip
# Added to the total. A perimeter's bonus also reaches the skills that it governs.
BonusStat = Literal[
    "strength_bonus", "toughness_bonus", "mind_bonus", "dexterity_bonus", "acrobatics_bonus", "aid_bonus",
    "athletics_bonus", "combat_bonus", "craft_bonus", "deception_bonus", "deft_bonus", "perception_bonus",
    "repair_bonus", "stealth_bonus", "sunder_bonus", "technical_bonus",
]  # fmt: skip
# The numbers that are counted from a base, and never rolled.
DerivedKey = Literal["throwing_range", "rest_healing", "breath", "stamina"]
# The numbers of a fight that belong to the whole character.
FightStat = Literal[
    "defense",  # Added to the roll against an attack. It starts from the Toughness bonus.
    "attacks_against",  # Added to the roll of whoever attacks you, unless they see without light.
    "move",  # Spaces in one move.
    "damage_negated",  # Taken off a blow, a shot or a fall.
    "elemental_negated",  # Taken off elemental damage.
    "brawler_damage",  # Added to a bare-handed hit.
    "slots",  # How many stowed weapons and healing items are at hand.
    "ricochets",  # How many bullets can be parried in a round.
    "health_regained",  # What a rest really restores. It starts from `rest_healing`.
]
# The numbers of the piece that the augment is on. An accessory lends its own to each weapon that they fit.
WeaponStat = Literal[
    "attack",  # Added to the roll.
    "damage",  # Added to a hit.
    "critical",  # How many times a die that shows 6 counts as damage. It starts at 2.
    "parry",  # Added to a parry.
    "riposte",  # With any of this, a parry that beats the attack deals the difference and this much more.
    "range",  # In feet.
    "shots",  # Between reloads.
    "bayonet",  # With any of this, a ranged weapon also stabs and parries.
    "launcher",  # With any of this, a damaging item can be fired as far as the weapon shoots.
    "spell_dice",  # The d6 of its spell.
]
# These aren't numbers, so they can only be forbidden.
Ban = Literal[
    "actions",  # Everything but shaking off a status.
    "main_actions",  # Whatever takes a main action or a move, but for getting free.
    "moving",
    "holding",  # Keeping a grapple.
    "defending",  # Rolling against an attack from the next space, which is then a coup de grace.
    "parrying",
    "shield",
    "being_disarmed",
    "gas",  # The poison of a damaging item.
    "poor_light",  # Its penalty, and that for an invisible target.
    "throwing_penalty",  # This and the rest belong to one weapon.
    "noise",
    "armor_bonus",  # The target's, against this weapon.
]
CHOSEN = {"chosen_dice": "{}_dice", "chosen_bonus": "{}_bonus"}
FLAT_STATS = frozenset(("health", *get_args(BonusStat)))
"""A gear entry's `bonuses` can hold these."""


class SolunaModifier(Modifier):
    only_forbidden = get_args(Ban)

    stat: Literal[
        "health",
        DiceStat,
        BonusStat,
        DerivedKey,
        FightStat,
        WeaponStat,
        Ban,
        "chosen_dice",  # These two are for a status: those of the perimeter that is chosen when it is given.
        "chosen_bonus",
    ]
    of: None = None
    when: None = None


class AugmentModifier(SolunaModifier):
    """A crafted item stores what its augments add to health and to rolls as gear `bonuses`, which are flat."""

    only_added = FLAT_STATS
    also_forbidden = ()

    stat: Literal["health", BonusStat, FightStat, WeaponStat, Ban]
