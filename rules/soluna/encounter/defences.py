"""The choice put to the target of an attack."""

from rules.battle.battle_rules import AnyCombatant
from rules.dice_pools import DicePool
from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.soluna.actions.attacks import DEFENSE, Attack
from rules.soluna.combat.defence import ENDURE, PARRY, defense_of, parry_of


def defence_prompt(attack: Attack, answers: Answers, target: AnyCombatant) -> Prompt | None:
    """Offer a parry to someone who can make one. The roll with the better average is the usual choice."""
    parry = parry_of(target, attack.weapon, attack.rules)
    if parry is None:
        return None
    usual = DicePool(answers["opposing_base"], answers["opposing_bonus"])
    toughness = defense_of(target, usual, attack.weapon, ENDURE, attack.rules).roll
    choices = [Choice(ENDURE, f"Toughness: {toughness}"), Choice(PARRY, f"Parry: {parry.roll}")]
    return Prompt(DEFENSE, "Defend with", PARRY if parry.roll.mean > toughness.mean else ENDURE, choices)
