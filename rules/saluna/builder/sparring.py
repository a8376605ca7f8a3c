"""What a Saluna character can be good at. Weapons, shots and spells are measured apart, as each has its own roles."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from statistics import geometric_mean

from rules.battle.battle_rules import AnyCombatant
from rules.battle.repertoire import RatedStrike
from rules.game import AnyGame
from rules.play.actors import Combatant
from rules.saluna.actions.spells import RollMind
from rules.saluna.combat.fighter import Fighter
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.gear import ammunition_in
from rules.suggesting.sparring import CROWD, MOST_TURNS_STANDING, Measure, Sparring, each_turn, foes_for

FAR = 12
"""More Casting Range than this seldom matters."""
MOST_CARRIED = 16
IN_REACH = 1 / 3
"""On this share of turns, a foe is taken to attack from close enough to be hit back."""
ATTACKS = ("attack", "ready.sure-shot")
"""The key of each action that uses the weapons in hand starts with one of these."""
DICE = ("toughness", "mind", "speed")
"""These are worth having for what the foes don't test: checks, the turn order, and Arts that are still to master."""
OFFENCE = ("damage", "melee", "shooting", "sorcery", "crowd", "hindering")
SUPPORT = ("healing", "boosting")


class SalunaSparring(Sparring):
    """Attacks are tried on the standard and the elite foe. Any armour stops those, so a boss tests the defences."""

    def __init__(self, game: AnyGame, ruleset: SalunaRules, exp: int) -> None:
        standard, elite, boss = foes_for(game, ruleset, exp, ("standard", "elite", "boss"))
        super().__init__(game, ruleset, [standard, elite])
        # Spells are slow to weigh. Once the standard foe has grown to cast them too, it tests every defence alone.
        casts = any(spell.offensive for spell in Fighter(standard, ruleset).spells.values())
        attackers = [standard] if casts else [standard, boss]
        self.ruleset, self.attackers = ruleset, [replace(foe, id="actor") for foe in attackers]
        slight = self.measures.pop("ranged").slight
        self.measures |= {
            "melee": Measure("damage a turn hand to hand", slight),
            "shooting": Measure("damage a turn with a bow or gun", slight),
            "sorcery": Measure("damage a turn with spells", slight),
            "spell_reach": Measure("spaces that its spells reach", 1),
            **{key: Measure(f"{key.title()} dice", 1) for key in DICE},
        }
        self._judged = [f"attack.{key}" for key, each in ruleset.catalog.abilities.items() if each.judgement]

    def strikes(self, fighter: AnyCombatant, target: AnyCombatant) -> list[RatedStrike]:
        """Leave out Eagle Eye Shot. No roll defends against it, but only a partly hidden target is open to it."""
        return [each for each in super().strikes(fighter, target) if each.intent.action not in self._judged]

    def measure(self, fighter: AnyCombatant, wanted: Collection[str]) -> dict[str, float]:
        """Work out at least the wanted measures. Hitting back counts as damage only if `endurance` is among them."""
        fighter = self._travelling_light(fighter)
        user, sheet = Fighter(fighter, self.ruleset), fighter.sheet
        found: dict[str, float] = {key: user.dice(key) for key in DICE}
        found["spell_reach"] = min(sheet["casting_range"], FAR) if user.spells else 0
        if any(key in wanted for key in OFFENCE):
            found |= self.offence(fighter)
        if any(key in wanted for key in SUPPORT):
            found |= self.support(fighter)
        if "endurance" in wanted:
            found["endurance"], hitting_back = self._under_attack(fighter)
            for key in ("damage", "shooting" if user.abilities.loadout.wields("ranged") else "melee"):
                found[key] = found.get(key, 0) + hitting_back
        return found

    def _travelling_light(self, fighter: AnyCombatant) -> AnyCombatant:
        """Leave out most of a very full pack, as every item in it would be weighed. The sheet stays the same."""
        if len(fighter.character.gear) <= MOST_CARRIED:
            return fighter
        user = Fighter(fighter, self.ruleset)
        shots = [each.id for kind in user.abilities.loadout.ammunition for each in ammunition_in(user.gear, kind)]
        worn = [each.id for each in user.gear.values() if each.equipped and each.kind != "item"]
        kept = [*worn, *shots, *reversed(list(user.gear))][:MOST_CARRIED]
        gear = {gear_id: user.gear[gear_id].entry for gear_id in kept}
        return Combatant(fighter.id, fighter.character.model_copy(update={"gear": gear}), fighter.sheet)

    def _offence(self, fighter: AnyCombatant, foe: AnyCombatant) -> dict[str, float]:
        strikes, health = self.strikes(fighter, foe), self.health(foe)

        def damage(some: Iterable[RatedStrike], targets: int = 1) -> float:
            return each_turn(fighter, ((one, one.against(health)[0] * min(one.most_targets, targets)) for one in some))

        blows = [each for each in strikes if each.intent.action.startswith(ATTACKS)]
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
        target, health = replace(fighter, id="target"), self.health(fighter)
        if health <= 0:
            return 0, 0
        strikes = [self.strikes(foe, target) for foe in self.attackers]
        taken = [
            max(each_turn(foe, ((each, each.mean) for each in some)), health / MOST_TURNS_STANDING)
            for foe, some in zip(self.attackers, strikes, strict=True)
        ]
        # A boss hits every turn, and so would flatter Counter Attack. It would swamp a plain average, too.
        usual = max(strikes[0], key=lambda each: each.mean, default=None)
        return health / geometric_mean(taken), IN_REACH * min(usual.recoil, self.health(self.foes[0])) if usual else 0
