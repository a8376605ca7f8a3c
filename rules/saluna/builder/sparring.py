"""What a Saluna character can be good at. Weapons, shots and spells are measured apart, as each has its own roles."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from statistics import fmean

from rules.battle.battle_rules import AnyCombatant
from rules.battle.repertoire import RatedStrike
from rules.game import AnyGame
from rules.saluna.actions.spells import RollMind
from rules.saluna.combat.fighter import Fighter
from rules.saluna.house_rules import SalunaRules
from rules.suggesting.sparring import CROWD, MOST_TURNS_STANDING, Measure, Sparring, each_turn

FAR = 12
"""More spaces than this, of Casting Range or of movement, seldom matter."""
ATTACKS = ("attack", "ready.sure-shot")
"""The key of each action that uses the weapons in hand starts with one of these."""
OFFENCE = ("damage", "melee", "shooting", "sorcery", "crowd", "hindering")
SUPPORT = ("healing", "boosting")


class SalunaSparring(Sparring):
    def __init__(self, game: AnyGame, ruleset: SalunaRules, foes: list[AnyCombatant]) -> None:
        super().__init__(game, ruleset, foes)
        self.ruleset, self.attackers = ruleset, [replace(foe, id="actor") for foe in foes]
        slight = self.measures.pop("ranged").slight
        self.measures |= {
            "melee": Measure("damage a turn hand to hand", slight),
            "shooting": Measure("damage a turn with a bow or gun", slight),
            "sorcery": Measure("damage a turn with spells", slight),
            "spell_reach": Measure("spaces that its spells reach", 1),
            "speed": Measure("Speed", 1),
        }

    def measure(self, fighter: AnyCombatant, wanted: Collection[str]) -> dict[str, float]:
        """Work out at least the wanted measures. Hitting back counts as damage only if `endurance` is among them."""
        user, sheet = Fighter(fighter, self.ruleset), fighter.sheet
        found: dict[str, float] = {
            "speed": sheet["speed"],
            "spell_reach": min(sheet["casting_range"], FAR) if user.spells else 0,
        }
        if any(key in wanted for key in OFFENCE):
            found |= self.offence(fighter)
        if any(key in wanted for key in SUPPORT):
            found |= self.support(fighter)
        if "endurance" in wanted:
            found["endurance"], hitting_back = self._under_attack(fighter)
            found["damage"] = found.get("damage", 0) + hitting_back
        return found

    def _offence(self, fighter: AnyCombatant, foe: AnyCombatant) -> dict[str, float]:
        strikes, health = self.strikes(fighter, foe), self.health(foe)

        def damage(some: Iterable[RatedStrike], targets: int = 1) -> float:
            return each_turn(fighter, ((one, one.against(health)[0] * min(one.most_targets, targets)) for one in some))

        # The attack of Stab Through is only its second blow, at a foe who may not be there.
        blows = [each for each in strikes if each.intent.action.startswith(ATTACKS) and each.most_targets == 1]
        # The first roll of Mind is for a spell alone. A second is for one that Blue Arts puts on a blow.
        spells = [each for each in strikes if each.intent.action == RollMind.key]
        shoots = Fighter(fighter, self.ruleset).abilities.loadout.wields("ranged")
        return {
            "damage": damage(strikes),
            "melee": 0 if shoots else damage(blows),
            "shooting": damage(blows) if shoots else 0,
            "sorcery": damage(spells[:1]),
            "crowd": damage(strikes, CROWD),
            "hindering": each_turn(fighter, ((each, each.hinders) for each in strikes)),
        }

    def _under_attack(self, fighter: AnyCombatant) -> tuple[float, float]:
        """Give the turns on its feet, and the damage a turn of its Counter Attacks and Shield Bashes."""
        target, health, taken, dealt = replace(fighter, id="target"), self.health(fighter), [], []
        for foe in self.attackers:
            strikes = self.strikes(foe, target)
            taken.append(each_turn(foe, ((each, each.mean) for each in strikes)))
            best = max(strikes, key=lambda each: each.mean, default=None)
            dealt.append(min(best.recoil, self.health(foe)) if best else 0)
        turns = health / max(fmean(taken), health / MOST_TURNS_STANDING) if health > 0 else 0
        return turns, fmean(dealt)
