"""The roll to hit. Its odds and its result come from one function, so they can't disagree."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.arithmetic import percent_of, round_half_up
from rules.checkpoints import checkpoint
from rules.fields import Amount, Model, Number
from rules.odds import AttackOdds, Outcome
from rules.play.actions import Answers, Odds
from rules.play.actors import Scene
from rules.systopia.combat.damage import resisted
from rules.systopia.combat.fighter import Fighter
from rules.systopia.house_rules import SystopiaHouseRules
from rules.systopia.sheet.attacks import BuiltAttack, damage_die
from rules.wording import number

D20 = range(1, 21)
MISS = Outcome(hit=False, damage=0)
# Book: Benefits.
CHARGES = {"1": 1, "2": 2, "3": 4}
"""Damage multipliers, by the multiple of the TP paid."""
# Book: Benefits.
MACHINEGUN_STEP = 5
# Random Damage with a larger die than this has only its chance to hit worked out.
MOST_EXACT_DIE = 200
# So has a Flurry whose totals would take more sums than this.
MOST_SUMS = 200_000


class AttackQuestion(Model):
    """Give `accuracy` and `evasion`, or for a spell `dc` and `save`."""

    accuracy: Number | None = None
    evasion: Number | None = None
    dc: Number | None = Field(None, title="DC")
    """For a spell, in place of accuracy."""
    save: Number | None = None
    """For a spell: the target's Agility mod."""
    damage: Amount
    defense: Number = 0
    resistance: Number = 0
    """A percentage."""
    critical_from: Annotated[int, Field(ge=1, le=21)] = 20
    """21 for an attack that never scores one."""
    dice: list[Number] | None = None
    """The d20, if you have rolled it."""


class RollResult(NamedTuple):
    hit: bool
    damage: int
    missed_by: int


# Book: Secondary Statistics.
# Ruling: reaching-a-dc.
def resolve(attack: AttackQuestion, die: int, house: SystopiaHouseRules, critical: int | None = None) -> Outcome:
    """Settle one d20, which the attacker rolls, or against a spell the target.

    `critical` is the target's own multiplier for critical hits, if they have one.
    """
    if attack.dc is not None:
        hit = die + (attack.save or 0) < attack.dc
        damage = attack.damage if hit else round_half_up(percent_of(house.saved_damage_percent, attack.damage))
    else:
        hit = die + (attack.accuracy or 0) > (attack.evasion or 0)
        if not hit:
            return MISS
        damage = attack.damage * ((critical or house.critical_multiplier) if die >= attack.critical_from else 1)
    return Outcome(hit, resisted(max(damage - attack.defense, 0), attack.resistance))


def critical_taken(target: Fighter) -> dict[str, int]:
    critical = target.sheet.stats.get("critical_damage_taken")
    return {"critical_multiplier": critical.value} if critical else {}


def target_answers(
    user: Fighter, attack: BuiltAttack, faces: Iterable[BuiltAttack | None], target: Fighter
) -> dict[str, int]:
    """Give the target's numbers that no prompt asks for. Each face of a Random Attack has elements of its own."""
    return {
        "resistance": target.resistance_to(user.elements_of(attack)),
        "evasion_die": target.value("evasion_die"),
        **critical_taken(target),
        **{f"resistance.{face.id}": target.resistance_to(user.elements_of(face)) for face in faces if face},
    }


# Ruling: blasts.
def in_the_blast(answers: Answers) -> bool:
    """Tell whether the target is only caught by an attack on someone else."""
    return "area_dc" in answers and answers.get("multi") != "all"


def _two_dice(sides: int) -> dict[int, int]:
    """Count the ways to roll each total."""
    return {total: sides - abs(sides + 1 - total) for total in range(2, 2 * sides + 1)}


def _repeated(once: Mapping[Outcome, int], strikes: int) -> Counter[Outcome] | None:
    """Count the ways for several strikes together, which are a hit if any one is."""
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


class AttackRoll:
    """One attack against one target."""

    def __init__(self, user: Fighter, attack: BuiltAttack, answers: Answers) -> None:
        self.user, self.attack, self.answers, self.house = user, attack, answers, user.rules.house
        stats = {key: stat.value for key, stat in user.sheet.attacks[attack.id].stats.items()}
        self.charge, self.strikes = CHARGES[answers.get("charge", "1")], answers.get("strikes", 1)
        self.damage = stats["damage"]
        self.damage_die = damage_die(self.damage) if "damage_die" in stats else 0
        self.bystander = in_the_blast(answers)
        self.save = answers.get("escape" if self.bystander else "save", 0)
        self.certain = attack.always_lands and not self.bystander
        self.dc: int | None = None
        if not self.certain:
            self.dc = answers["area_dc"] if self.bystander else stats.get("dc")
        specialist = user.sheet["specialist_accuracy"] if answers.get("specialist") == "yes" else 0
        self.accuracy = stats.get("accuracy", 0) + specialist
        self.evasion = answers.get("evasion", 0) + answers.get(f"evasion.{answers.get('defence')}", 0)
        self.defense = attack.value("target_defense", user.sheet, answers["defense"])
        self.resistance = answers.get(f"resistance.{attack.id}", answers.get("resistance", 0))
        self.critical_from = 21 if self.certain else stats.get("critical_from", 21)
        self.evasion_die = answers.get("evasion_die", 0) if self.dc is not None and not self.bystander else 0

    @property
    def charged_damage(self) -> int:
        return max(self.damage, 0) * self.charge

    def outcome(self, die: int, damage: int) -> Outcome:
        return self._outcome(die, self._question(damage))

    def _question(self, damage: int) -> AttackQuestion:
        return AttackQuestion.model_construct(
            accuracy=self.accuracy,
            # Just low enough for any face to hit.
            evasion=self.accuracy if self.certain else self.evasion,
            dc=self.dc,
            save=self.save,
            damage=max(damage, 0) * self.charge,
            defense=self.defense,
            resistance=self.resistance,
            critical_from=self.critical_from,
            dice=None,
        )

    def _outcome(self, die: int, question: AttackQuestion) -> Outcome:
        outcome = resolve(question, die, self.house, self.answers.get("critical_multiplier"))
        if not outcome.hit:
            return MISS if self.bystander else outcome
        if self.attack.has("machinegun") and self.dc is None and not self.certain:
            return Outcome(True, outcome.damage * (1 + (die + self.accuracy - self.evasion) // MACHINEGUN_STEP))
        return outcome

    def odds(self) -> Odds:
        if self.damage_die <= MOST_EXACT_DIE and (ways := _repeated(self._ways(), self.strikes)):
            return Odds.of_attack(AttackOdds(ways))
        misses = Fraction(sum(not self.outcome(die, 0).hit for die in D20), 20)
        return Odds(1 - misses**self.strikes, chance_of="to hit")

    def roll(self, scene: Scene) -> RollResult:
        """Roll one strike."""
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
        if sides == 1 or (sides > 1 and scene.dice.theirs.total(1, sides, "Their Evasion ability") == 1):
            scene.say("Their Evasion ability spares them all of it.")
            outcome = MISS
        return RollResult(*outcome, missed_by)

    def _ways(self) -> Counter[Outcome]:
        ways: Counter[Outcome] = Counter()
        sides = self.evasion_die
        for damage, count in (_two_dice(self.damage_die) if self.damage_die > 0 else {self.damage: 1}).items():
            checkpoint()
            question = self._question(damage)
            for die in D20:
                outcome = self._outcome(die, question)
                if sides > 0 and not outcome.hit:
                    ways[MISS] += count
                    ways[outcome] += count * (sides - 1)
                else:
                    ways[outcome] += count * max(sides, 1)
        return +ways
