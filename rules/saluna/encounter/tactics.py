"""What the automatic tactic can do to a foe: attack with a weapon, or roll Mind and cast the most damaging spell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.battle.battle_rules import Strike
from rules.chances import gathered, mean_of
from rules.checkpoints import checkpoint
from rules.dice import MAX_POOL
from rules.play.actions import Answers, Intent
from rules.saluna.actions.spells import Cast, RollMind
from rules.saluna.combat.fighter import Fighter
from rules.saluna.encounter.attacks import Clash
from rules.saluna.encounter.reach import MAIN

# The other attacks need the GM's word, or deal no damage.
PLAIN_ATTACKS = ("", "double-strike", "bushido", "sure-shot")


def with_ammunition(strikes: Sequence[tuple[Clash, Strike]]) -> Iterator[Strike]:
    """They draw on the same shots, so the best has all that it can use, and the next what is left."""
    spent = 0
    for attack, strike in sorted(strikes, key=lambda pair: -mean_of(pair[1].damage)):
        if not attack.ammunition:
            yield strike
            continue
        uses = (min(map(attack.shots, attack.ammunition)) - spent) // len(attack.perimeters)
        uses = min(uses, 1) if attack.style.charged else uses
        spent += uses * len(attack.perimeters)
        yield replace(strike, uses=uses)


class Barrage:
    """One caster's damaging spells, against one foe."""

    def __init__(self, user: Fighter, guard: Fighter) -> None:
        self.user, self.guard = user, guard
        # Past the limit of exact odds, more dice to counter with change no choice.
        self.answers: Answers = {
            "on": "other",
            "mind": min(guard.dice("mind"), MAX_POOL),
            "magic_bonus": guard.sheet["magic_bonus"],
        }
        casts = (Cast(user, spell) for spell in user.spells if spell.effect.targets != "self")
        self.casts = [cast for cast in casts if cast.delivery({}).hurts]
        self._means: dict[tuple[str, int], Fraction] = {}

    def best(self, total: int, highest: int) -> Cast | None:
        def worth(cast: Cast) -> Fraction:
            return self._mean(cast, total) * cast.chance_to_land(total, self._answers(cast), self.guard)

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
        odds = (cast.odds_from(totals, self._answers(cast), self.guard) for cast, totals in chosen.items())
        damage = gathered(part for each in odds if each for part in (each.distribution or {}).items() if part[0])
        return Strike(Intent(action=roll.key), damage, max(self.user.sheet["casting_range"], 0), MAIN)

    def _answers(self, cast: Cast) -> Answers:
        return self.answers if cast.can_be_countered else {"on": "other"}

    def _mean(self, cast: Cast, total: int) -> Fraction:
        """If it lands."""
        key = (cast.key, cast.times(total))
        if key not in self._means:
            self._means[key] = cast.delivery({}).odds({key[1]: Fraction(1)}, self.guard).mean or Fraction()
        return self._means[key]
