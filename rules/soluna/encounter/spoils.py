"""What an encounter is worth to one character."""

from collections.abc import Sequence

from rules.advancement import battle_exp
from rules.battle.battle_rules import AnyCombatant, Spoils
from rules.sheet import Stat


# Ruling: battle-exp.
def spoils_of(combatant: AnyCombatant, beaten: Sequence[AnyCombatant]) -> Spoils:
    level = combatant.sheet["level"]
    exp = Stat("EXP", remark="Each foe is worth its level less yours, and never less than 0.")
    for foe in beaten:
        theirs = foe.sheet["level"]
        exp.add(f"{foe.character.name}, level {theirs}", battle_exp(level, [theirs]), "ruling")
    return Spoils(exp)
