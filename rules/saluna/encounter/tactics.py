"""What the automatic tactic can do to a foe: attack with a weapon, or roll Mind and cast the most damaging spell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.battle.battle_rules import AnyCombatant, BattleRules, Situation, Strike
from rules.chances import gathered
from rules.checkpoints import checkpoint
from rules.dice import MAX_POOL
from rules.play.actions import Answers, Intent
from rules.play.playbook import why_not
from rules.saluna.actions.playbook import SalunaPlaybook
from rules.saluna.actions.spells import Cast, RollMind
from rules.saluna.combat.fighter import Fighter
from rules.saluna.encounter.attacks import EncounterAttack
from rules.saluna.encounter.reach import MAIN

# The other attacks need the GM's word, or deal no damage.
PLAIN_ATTACKS = ("", "double-strike", "bushido", "sure-shot")


def strikes_of(
    battle_rules: BattleRules[SalunaPlaybook], combatant: AnyCombatant, target: AnyCombatant
) -> Iterator[Strike]:
    playbook = battle_rules.playbook
    user, defender = playbook.fighter(combatant), playbook.fighter(target)
    made = []
    for attack in (each for each in EncounterAttack.all_of(user) if each.ability in PLAIN_ATTACKS):
        intent = Intent(action=attack.key)
        answers = battle_rules.answers_against(combatant, attack, intent, target, Situation(1))
        odds = None if why_not(playbook, combatant, attack, answers) else attack.odds(answers, defender)
        if odds and odds.distribution:
            costs, recoil = {**attack.costs(answers), **MAIN}, attack.recoil(answers, defender)
            made.append((attack, Strike(intent, odds.distribution, attack.reach, costs, recoil=recoil)))
    yield from with_ammunition(made)
    roll = RollMind(user)
    if not why_not(playbook, combatant, roll, {}) and (strike := DamagingSpells(user, defender).strike(roll)):
        yield strike


def with_ammunition(made: Sequence[tuple[EncounterAttack, Strike]]) -> Iterator[Strike]:
    """They draw on the same shots, so the best has all that it can use, and the next what is left."""
    spent = 0
    for attack, strike in sorted(made, key=lambda pair: -sum(each * chance for each, chance in pair[1].damage.items())):
        if not attack.ammunition:
            yield strike
            continue
        uses = (min(map(attack.shots, attack.ammunition)) - spent) // len(attack.perimeters)
        uses = min(uses, 1) if attack.style.charged else uses
        spent += uses * len(attack.perimeters)
        yield replace(strike, uses=uses)


class DamagingSpells:
    """One caster's damaging spells, against one foe."""

    def __init__(self, user: Fighter, defender: Fighter) -> None:
        self.user, self.defender = user, defender
        # Past the limit of exact odds, more dice to counter with change no choice.
        self.answers: Answers = {
            "on": "other",
            "mind": min(defender.dice("mind"), MAX_POOL),
            "magic_bonus": defender.sheet["magic_bonus"],
        }
        casts = (Cast(user, spell) for spell in user.spells if spell.effect.targets != "self")
        self.casts = [cast for cast in casts if cast.applied({}).hurts]
        self._means: dict[tuple[str, int], Fraction] = {}

    def best(self, total: int, highest: int) -> Cast | None:
        def worth(cast: Cast) -> Fraction:
            return self._mean(cast, total) * cast.chance_to_land(total, self._answers(cast), self.defender)

        best = max((cast for cast in self.casts if cast.spell.number <= highest), key=worth, default=None)
        return best if best and worth(best) else None

    def strike(self, roll: RollMind) -> Strike | None:
        if not self.casts or roll.mind > MAX_POOL:
            return None
        chosen: defaultdict[Cast, dict[int, Fraction]] = defaultdict(dict)
        for total, chance in roll.totals().items():
            checkpoint()
            if cast := self.best(total, total):
                chosen[cast][total] = chance
        odds = (cast.odds_from(totals, self._answers(cast), self.defender) for cast, totals in chosen.items())
        damage = gathered(part for each in odds if each for part in (each.distribution or {}).items() if part[0])
        return Strike(Intent(action=roll.key), damage, max(self.user.sheet["casting_range"], 0), MAIN)

    def _answers(self, cast: Cast) -> Answers:
        return self.answers if cast.can_be_countered else {"on": "other"}

    def _mean(self, cast: Cast, total: int) -> Fraction:
        """Work out the spell's average damage if it lands."""
        key = (cast.key, cast.times(total))
        if key not in self._means:
            self._means[key] = cast.applied({}).odds({key[1]: Fraction(1)}, self.defender).mean or Fraction()
        return self._means[key]
