"""What a modifier can name in Crystallix: on a module, a spell, an item or a status."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator

from rules.fields import MAX_NUMBER, Key
from rules.modifiers import Modifier

DefenceKind = Literal["dodge", "block", "parry"]
DEFENCES: tuple[DefenceKind, ...] = get_args(DefenceKind)

RollStat = Literal[
    # Forbid one of these to deny the target that defence.
    "target_dodge",
    "target_block",
    "target_parry",
    "parry_chip_percent",  # How much more chip damage gets through the target's parry.
]
SpellStat = Literal[
    RollStat,
    "roll",  # The d100 to hit. On a status or gear, skill and initiative rolls too.
]
ModuleStat = Literal[
    RollStat,
    "damage",
    "accuracy",
    "agi",  # What the attack costs, once every module has been paid for.
    "targets",  # The most that it can be aimed at.
    "long_range",  # Above 0, it reaches any row.
    "weapon_places",  # How many weapons can be linked to it.
    "parry_point_cost",  # Of a parry that is made with it.
    "teamed_damage",  # Extra damage when an ally joins in.
]
CharacterStat = Literal[
    SpellStat,
    # The numbers of these names on the sheet.
    "hp",
    "agi",
    "actions",
    "block_points",
    "parry_points",
    "stagger",
    # The character's own defences, which can be forbidden. As a number, `parry` is the accuracy of a parry.
    "dodge",
    "block",
    "parry",
    "accuracy",  # Of attacks, spells and thrown items.
    "damage",  # Of attacks and spells.
    "tech_damage",  # Of tech and magitek attacks. It comes before `damage`.
    # Percentages gained or lost, one after another, once the number's other modifiers have applied.
    "accuracy_percent",
    "dodge_percent",
    "parry_percent",
    # What each attack or spell costs.
    "attack_agi",
    "spell_agi",
    "other_attack_agi",  # Of a spell or an item that attacks.
    # The share of that cost that is left to pay, and at least 1 AGI. A full-turn spell needs level 2.
    "attack_agi_percent",
    "spell_agi_percent",
    "other_attack_agi_percent",
    "full_turn_attacks",  # Forbid it, and no spell that takes a full turn can attack.
    "amplify_up_to",  # Attacks and spells can be amplified by any whole number up to this.
    "several_targets",  # Forbid it, and an encounter allows one target at a time.
    "repeat_die",  # Each attack happens this die less 1 times.
    "stray_attack_percent",  # The chance that an attack also lashes out at someone nearby.
    "contact_damage",  # To whoever hits the character in melee.
    # The HP that the character loses or regains.
    "damage_per_attack",
    "damage_per_hit",
    "damage_per_action",
    "damage_per_defence",
    "damage_each_round",
    "healing_each_round",
    # The next turn: forbid it, add actions to it, or take from it down to 3 AGI and 1 action.
    "next_turn",
    "next_turn_actions",
    "agi_lost",
    "actions_lost",
]
StatusStat = Literal[
    CharacterStat,
    "acting",  # Forbid it, and the character can only defend.
    "moving",  # Forbid it, and the character can't move or flee.
    "magic",  # Forbid it, and the character has no spells and no magic or magitek attacks.
    "extra_blocks",  # Block points that are spent first, and go with the status.
]

TARGET_DEFENCES: Mapping[str, DefenceKind] = {f"target_{kind}": kind for kind in DEFENCES}
TAKE_ANY_ARITHMETIC = {
    *("hp", "agi", "actions", "block_points", "parry_points", "stagger", "dodge", "parry", "accuracy", "damage"),
    *("attack_agi", "spell_agi", "repeat_die", "targets", "weapon_places", "parry_point_cost"),
}
"""Any other number can only be added to."""

# The numbers that are stored with a status, by their labels. A module, spell or item fills in those that it has too.
STATUS_NUMBERS = {
    "accuracy_bonus": "Accuracy",
    "accuracy_percent": "Accuracy (%)",
    "roll_bonus": "Rolls",
    "damage_bonus": "Damage",
    "tech_damage_bonus": "Tech damage",
    "damage_percent": "Damage becomes (%)",
    "dodge_bonus": "Dodge",
    "dodge_percent": "Dodge (%)",
    "parry_percent": "Parries (%)",
    "block_points_bonus": "Extra blocks",
    "stagger_bonus": "Stagger points",
    "turn_order": "Places earlier",
    "actions_bonus": "Extra actions",
    "actions_lost": "Actions lost",
    "actions_drained": "Actions lost",
    "agi_lost": "AGI lost",
    "agi_saved": "AGI saved",
    "attack_agi_added": "Extra AGI",
    "attack_agi_percent": "Attack AGI (%)",
    "spell_agi_percent": "Spell AGI (%)",
    "stray_attack_percent": "Lashing out (%)",
    "ongoing_damage": "Damage",
    "rounds_suffered": "Rounds so far",
    "ongoing_healing": "Healing",
    "contact_damage": "Damage",
    "self_damage": "Damage to you",
    "self_damage_per_hit": "Damage to you",
    "self_damage_percent": "HP burned (%)",
    "self_damage_spared": "HP spared",
    "summon_hp": "Its HP",
    "summon_dodge": "Its Dodge",
    "summon_damage": "Its damage",
    "summon_accuracy": "Its accuracy",
    "throw_damage": "Damage if thrown",
    "grip": "Grip",
}


def _known(key: str) -> str:
    if key not in STATUS_NUMBERS:
        raise ValueError(f"A status has no number “{key}”.")
    return key


StatusNumber = Annotated[str, AfterValidator(_known)]


def denied_defences(modifiers: Iterable[Modifier]) -> tuple[DefenceKind, ...]:
    """List the defences that these take away from a target."""
    return tuple(TARGET_DEFENCES[each.stat] for each in modifiers if each.stat in TARGET_DEFENCES)


class CrystallixModifier(Modifier):
    only_forbidden = frozenset(
        {*TARGET_DEFENCES, "block", "several_targets", "full_turn_attacks", "next_turn", "acting", "moving", "magic"}
    )
    also_forbidden = DEFENCES
    only_added = frozenset(get_args(Literal[StatusStat, ModuleStat])) - TAKE_ANY_ARITHMETIC

    when: None = None

    def changed(self, before: int, count: int = 1, of: int = 1) -> int:
        after = super().changed(before, count, of)
        if self.of:
            # A strength of 0 hasn't been typed in yet.
            return after if of else before
        # Homebrew can multiply a number any number of times.
        limit = max(abs(before), MAX_NUMBER)
        return min(max(after, -limit), limit)


class SpellModifier(CrystallixModifier):
    """It changes the spell's own attack roll."""

    stat: SpellStat
    of: None = None


class ModuleModifier(CrystallixModifier):
    """It changes the attack that has the module, and adds again for each copy."""

    stat: ModuleStat
    of: Key | None = None
    """For damage or accuracy, `main` is the attack's main stat. The stats in `AT_THE_ROLL` take a module's number."""


AT_THE_ROLL = ("parry_chip_percent", "teamed_damage")


class ItemModifier(CrystallixModifier):
    """On gear, it changes whoever has that equipped. On an item that is thrown, it changes the attack roll."""

    stat: CharacterStat
    of: None = None


class StatusModifier(CrystallixModifier):
    """It changes whoever has the status. A list of values goes by the status's level."""

    stat: StatusStat
    of: StatusNumber | None = None
    """One of the status's `numbers`, as it was given or typed. In a label, {strength} stands for it."""
    stacks: bool = False
