"""The numbers that a status can carry. A module, spell or item fills in those that it shares a key with."""

from typing import Annotated

from pydantic import AfterValidator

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
}


def _known(key: str) -> str:
    if key not in STATUS_NUMBERS:
        raise ValueError(f"A status has no number “{key}”.")
    return key


StatusNumber = Annotated[str, AfterValidator(_known)]
