"""What a combatant could do to each other one, worked out once and kept in a form that is quick to weigh."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from pydantic_core import to_json

from rules.battle.battle import Battle
from rules.battle.battle_rules import Aid, AnyCombatant, Strike
from rules.checkpoints import checkpoint

LEAST_SHARE = 0.05
"""An action that costs none of the turn counts as this share of it, so that it has a rate."""
KEPT_SIZE = 100
"""Each kept strike counts as this many bytes towards the limit on kept sheets."""


class Rated:
    """A strike or an aid, with its costs sorted into a share of the turn and what doesn't come back."""

    __slots__ = ("costs", "intent", "key", "most_targets", "reach", "scarce", "share", "spread", "uses")

    def __init__(self, option: Strike | Aid, budget: Mapping[str, int]) -> None:
        checkpoint()
        self.intent, self.key, self.uses = option.intent, to_json(option.intent), option.uses
        self.reach = 10**9 if option.reach is None else option.reach
        self.most_targets, self.spread = option.most_targets, option.spread
        self.costs = [(key, cost) for key, cost in option.costs.items() if cost > 0]
        self.scarce = [(key, cost) for key, cost in self.costs if key not in budget]
        shares = [cost / max(budget[key], 1) for key, cost in self.costs if key in budget]
        self.share = max(*shares, LEAST_SHARE) if shares else LEAST_SHARE


class RatedAid(Rated):
    __slots__ = ("aid",)

    def __init__(self, aid: Aid, budget: Mapping[str, int]) -> None:
        super().__init__(aid, budget)
        self.aid = aid


class RatedStrike(Rated):
    __slots__ = ("_amounts", "_chances", "_means", "catches_allies", "hinders", "mean", "recoil", "spares_allies")

    def __init__(self, strike: Strike, budget: Mapping[str, int]) -> None:
        super().__init__(strike, budget)
        damage = sorted((amount, float(chance)) for amount, chance in strike.damage.items())
        self._amounts = [amount for amount, _ in damage]
        self._chances = [*accumulate((chance for _, chance in damage), initial=0.0)]
        self._means = [*accumulate((amount * chance for amount, chance in damage), initial=0.0)]
        self.mean, self.hinders, self.catches_allies = self._means[-1], strike.hinders, strike.catches_allies
        self.recoil = sum(amount * float(chance) for amount, chance in (strike.recoil or {}).items())
        self.spares_allies = strike.spares_allies
        if strike.turns > 1:
            self.share = max(self.share, strike.turns)

    def against(self, health: int) -> tuple[float, float]:
        """Give the average damage that isn't wasted on a target with this much health, and the chance to fell them."""
        index = bisect_left(self._amounts, health)
        fells = self._chances[-1] - self._chances[index]
        return self._means[index] + fells * health, fells


class Repertoire:
    """All combatants with one build, gear and `tactic_state` share one of these."""

    def __init__(self, battle: Battle, combatant: AnyCombatant) -> None:
        self.rules, self.sheets, self.combatant = battle.rules, battle.sheets, combatant
        self.budget = battle.rules.turn_budget(combatant)
        self._strikes: dict[Repertoire, tuple[Sequence[RatedStrike], float]] = {}
        self._aids: dict[Repertoire | None, Sequence[RatedAid]] = {}

    @classmethod
    def of(cls, battle: Battle, unit_id: str) -> "Repertoire":
        member = battle.members[unit_id]
        if member.tactics is None:
            loadout = member.loadout or battle.sheets.loadout(member.fighter.character, member.ruleset)
            state = battle.rules.tactic_state(member.play)
            key = to_json(state)
            if (kept := loadout.tactics.get(key)) is None:
                play = loadout.playing(state)
                kept = cls(battle, battle.sheets.combatant(loadout, "actor", "Actor", play, play.document()))
                loadout.tactics[key] = kept
            member.tactics = kept
        found: Repertoire = member.tactics
        return found

    def strikes(self, target: "Repertoire") -> Sequence[RatedStrike]:
        return (self._strikes.get(target) or self._rate(target))[0]

    def threat(self, target: "Repertoire") -> float:
        """Give the most damage that a turn could deal the target, on average."""
        return (self._strikes.get(target) or self._rate(target))[1]

    def aids(self, ally: "Repertoire | None") -> Sequence[RatedAid]:
        """List the ways to help an ally or, given None, oneself."""
        if ally not in self._aids:
            helped = replace(ally.combatant, id="target") if ally else self.combatant
            self._aids[ally] = [RatedAid(aid, self.budget) for aid in self.rules.aids(self.combatant, helped)]
            self.sheets.count(KEPT_SIZE * len(self._aids[ally]))
        return self._aids[ally]

    def _rate(self, target: "Repertoire") -> tuple[Sequence[RatedStrike], float]:
        strikes = self.rules.strikes(self.combatant, replace(target.combatant, id="target"))
        rated = (RatedStrike(each, self.budget) for each in strikes)
        useful = [each for each in rated if each.mean > 0 or each.hinders > 0]
        threat = max((each.mean / max(each.share, 0.25) for each in useful if each.uses is None), default=0.0)
        self.sheets.count(KEPT_SIZE * len(useful))
        self._strikes[target] = useful, threat
        return useful, threat
