"""The EXP for a battle. Book: Stage 5: The End Phase."""

from collections.abc import Sequence

from rules.battle.battle_rules import Spoils
from rules.crystallix.combat.fighter import CrystallixCombatant
from rules.sheet import Stat
from rules.wording import number


def spoils_of(beaten: Sequence[CrystallixCombatant]) -> Spoils:
    strength = sum(max(each.character.build.exp, 0) for each in beaten)
    remark = "The book has no formula: the GM goes by how the battle went, and by who is behind."
    remark += f" The beaten foes had {number(strength)} EXP in all." if strength else ""
    return Spoils(Stat("EXP", remark=remark).add("The GM's call", 0))
