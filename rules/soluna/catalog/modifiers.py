"""What the `modifiers` of a status, a base item or an augment can name."""

from typing import Literal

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
PlayStat = Literal[
    "health_regained",  # What a rest really restores. It starts from `rest_healing`.
    "actions",  # This isn't a number, so it can only be forbidden.
]
CHOSEN_DICE = "chosen_dice"


class SolunaModifier(Modifier):
    only_forbidden = ("actions",)

    stat: Literal[
        "health",
        DiceStat,
        BonusStat,
        DerivedKey,
        PlayStat,
        "chosen_dice",  # On a status: the dice of the perimeter that is chosen when it is given.
    ]
    of: None = None
    when: None = None


class AugmentModifier(SolunaModifier):
    """A crafted item stores its augments as gear `bonuses`, which are flat additions."""

    stat: Literal["health", BonusStat]
    operation: Literal["add"] = "add"
