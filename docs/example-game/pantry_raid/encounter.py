"""A fight on a pantry floor. A turn has one move and one action."""

from collections.abc import Sequence

from rules.battle.battle_rules import Aim, AnyCombatant, BattleRules, Spoils, Stride
from rules.play.actions import Action, Answers
from rules.play.rolling import Dice
from rules.sheet import Stat

from .actions import Nip, PantryPlaybook


class PantryBattleRules(BattleRules[PantryPlaybook]):
    unit = "tile"
    acts = {"move": 1, "main": 1}

    def initiative(self, fighter: AnyCombatant, dice: Dice) -> int:
        return dice.total(1, 6, "Initiative") + fighter.sheet["scurry"]

    def stride(self, fighter: AnyCombatant) -> Stride:
        return Stride(fighter.sheet["speed"], acts={"move": 1})

    def aim(self, fighter: AnyCombatant, action: Action, answers: Answers) -> Aim:
        return Aim("foe" if isinstance(action, Nip) else "ally", reach=1, acts={"main": 1})

    def spoils(self, fighter: AnyCombatant, beaten: Sequence[AnyCombatant]) -> Spoils:
        return Spoils(Stat("EXP").add("5 for each foe", 5 * len(beaten)))
