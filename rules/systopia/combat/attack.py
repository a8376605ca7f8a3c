"""One move against one target. Its odds and its roll come from one function, so they can't disagree."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from rules.checkpoints import checkpoint
from rules.odds import AttackOdds, Outcome
from rules.play.actions import Answers, Odds
from rules.play.actors import Scene
from rules.sheet import Sheet
from rules.systopia.catalog.types import TIERS, SystopiaHouseRules
from rules.systopia.combat.calculators import D20, MISS, AttackQuestion, resolve
from rules.systopia.sheet.move import Move
from rules.wording import number

CHARGES = {"1": 1, "2": 2, "3": 4}
"""Damage multipliers, by the multiple of the TP paid."""
FAST = "fast-"
"""Starts a defence that has Fast Defense."""
FAST_DEFENSE = 2
MACHINEGUN_STEP = 5
# The Evasion ability works on a 1 of this die, by tier.
EVASION_DICE = {1: 3, 2: 2, 3: 1}
# Random Damage with a larger die than this has only its chance to hit worked out.
MOST_EXACT_DIE = 200
# So has a Flurry whose totals would take more sums than this.
MOST_SUMS = 200_000


class Swung(NamedTuple):
    hit: bool
    damage: int
    missed_by: int


def in_the_blast(answers: Answers) -> bool:
    """Whether the target is only caught by an attack on someone else."""
    return "area_dc" in answers and answers.get("multi") != "all"


def _two_dice(sides: int) -> dict[int, int]:
    """The ways to roll each total."""
    return {total: sides - abs(sides + 1 - total) for total in range(2, 2 * sides + 1)}


def _repeated(once: Mapping[Outcome, int], strikes: int) -> Counter[Outcome] | None:
    """It counts as a hit if any strike does."""
    ways, sums = Counter(once), 0
    for _ in range(strikes - 1):
        checkpoint()
        sums += len(ways) * len(once)
        if sums > MOST_SUMS:
            return None
        before, ways = ways, Counter()
        for (hit, damage), count in before.items():
            for other, other_count in once.items():
                ways[Outcome(hit or other.hit, damage + other.damage)] += count * other_count
    return ways


class Swing:
    def __init__(self, move: Move, user: Sheet, answers: Answers, house: SystopiaHouseRules) -> None:
        self.move, self.answers, self.house = move, answers, house
        stats = {key: stat.value for key, stat in user.attacks[move.id].stats.items()}
        self.charge, self.strikes = CHARGES[answers.get("charge", "1")], answers.get("strikes", 1)
        self.damage = stats["damage"]
        self.damage_die = (self.damage + 5) // 10 * 10 if move.has("random-damage") else 0
        self.bystander = in_the_blast(answers)
        self.save = answers.get("escape" if self.bystander else "save", 0)
        self.certain = move.always_lands and not self.bystander
        self.dc: int | None = answers["area_dc"] if self.bystander else None if self.certain else stats.get("dc")
        specialist = user["specialist_accuracy"] if answers.get("specialist") == "yes" else 0
        self.accuracy = stats.get("accuracy", 0) + specialist
        self.evasion = answers.get("evasion", 0) + FAST_DEFENSE * answers.get("defence", "").startswith(FAST)
        self.critical_from = 21 if self.certain else stats.get("critical_from", 21)
        dodges = self.dc is not None and not self.bystander
        self.evasion_die = EVASION_DICE.get(min(answers.get("evasion_tier", 0), TIERS), 0) if dodges else 0

    def outcome(self, die: int, damage: int) -> Outcome:
        return self._outcome(die, self._question(damage))

    def _question(self, damage: int) -> AttackQuestion:
        move, answers = self.move, self.answers
        return AttackQuestion.model_construct(
            accuracy=self.accuracy,
            # Just low enough for any face to hit.
            evasion=self.accuracy if self.certain else self.evasion,
            dc=self.dc,
            save=self.save,
            damage=max(damage, 0) * self.charge,
            defense=answers["defense"] * (2 if move.has("armor-challenged") else 1),
            resistance=answers.get(f"resistance.{move.id}", answers.get("resistance", 0)),
            critical_from=self.critical_from,
            dice=None,
        )

    def _outcome(self, die: int, question: AttackQuestion) -> Outcome:
        outcome = resolve(question, die, self.house, self.answers.get("critical_multiplier"))
        if not outcome.hit:
            return MISS if self.bystander else outcome
        if self.move.has("machinegun") and self.dc is None and not self.certain:
            return Outcome(True, outcome.damage * (1 + (die + self.accuracy - self.evasion) // MACHINEGUN_STEP))
        return outcome

    def odds(self) -> Odds:
        if self.damage_die <= MOST_EXACT_DIE and (ways := _repeated(self._ways(), self.strikes)):
            return Odds.of_attack(AttackOdds(ways))
        misses = Fraction(sum(not self.outcome(die, 0).hit for die in D20), 20)
        return Odds(1 - misses**self.strikes, chance_of="to hit")

    def roll(self, scene: Scene) -> Swung:
        """One strike."""
        dice, label = (scene.dice, "To hit") if self.dc is None else (scene.dice.theirs, "Their save")
        die, both = 10 if self.certain else dice.total(1, 20, label), (scene.actor, scene.target)
        hit, damage = self.outcome(die, 0).hit, self.damage
        if self.damage_die > 0 and (hit or (self.dc is not None and not self.bystander)):
            damage = scene.dice.total(2, self.damage_die, "Damage")
        outcome, missed_by = self.outcome(die, damage), 0
        if self.dc is not None:
            missed_by = die + self.save - self.dc
            scene.say(f"Their {number(die + self.save)} against DC {self.dc}.", numbers_of=both)
        elif not self.certain:
            missed_by = self.evasion - die - self.accuracy
            critical = " A critical hit!" if hit and die >= self.critical_from else ""
            contest = f"{number(die + self.accuracy)} against Evasion {self.evasion}."
            scene.say(contest + critical, numbers_of=both, otherwise=critical.strip())
        sides = 0 if hit else self.evasion_die
        if sides == 1 or (sides and scene.dice.theirs.total(1, sides, "Their Evasion ability") == 1):
            scene.say("Their Evasion ability spares them all of it.")
            outcome = MISS
        return Swung(*outcome, missed_by)

    def _ways(self) -> Counter[Outcome]:
        ways: Counter[Outcome] = Counter()
        sides = self.evasion_die
        for damage, count in (_two_dice(self.damage_die) if self.damage_die > 0 else {self.damage: 1}).items():
            checkpoint()
            question = self._question(damage)
            for die in D20:
                outcome = self._outcome(die, question)
                spared = int(sides > 0 and not outcome.hit)
                ways[MISS] += count * spared
                ways[outcome] += count * (max(sides, 1) - spared)
        return +ways
