"""What an encounter is worth to one character."""

from collections import Counter
from collections.abc import Iterable

from rules.advancement import MASTERY, battle_exp
from rules.battle.battle_rules import Mastery, Spoils
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.abilities import exp_gained
from rules.sheet import Stat
from rules.wording import counted


# Book: Leveling.
# Ruling: weaker-foes.
def spoils_of(user: Fighter, foe_levels: Iterable[int]) -> Spoils:
    level, abilities = user.sheet["level"], user.abilities
    exp = Stat("EXP", remark=f"Each foe gives its level less your {level}, and the party doesn't share it.")
    for foe_level, count in sorted(Counter(foe_levels).items()):
        label = f"{counted(count, 'foe')} of level {foe_level}"
        exp.add(label, battle_exp(level, [foe_level] * count), "ruling" if foe_level < level else "book")
    mastery = [
        Mastery(("build", "abilities", key, "exp"), ability.name, gain)
        for key, ability in abilities.working.items()
        if not ability.set_exp and abilities.gains_exp(key)
        if (gain := min(exp_gained(ability, user.job, exp.value), MASTERY - abilities.exp(key)))
    ]
    return Spoils(exp, mastery)
