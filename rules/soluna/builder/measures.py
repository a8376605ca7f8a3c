"""What a character is good at, by the exact odds of the book's tasks and of blows traded with foes of its level."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean, geometric_mean

from rules.dice import MAX_POOL
from rules.dice_pools import DicePool
from rules.play.actors import Combatant
from rules.sheet import Sheet
from rules.soluna.catalog.types import Skill, Task
from rules.soluna.character import SolunaCharacter
from rules.soluna.combat.attack import Clash, clash_odds
from rules.soluna.combat.checks import Check, Contest, roll_of
from rules.soluna.combat.counts import write_counts
from rules.soluna.combat.damage import negated
from rules.soluna.combat.defence import ENDURE, PARRY, defense_of
from rules.soluna.combat.effects import kind_of
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.tasks import TaskQuestion, attempt
from rules.soluna.combat.weapons import Weapon
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.skills import POINT_EVERY
from rules.soluna.sheet.stats import dice_key, healing_of
from rules.suggesting.sparring import MOST_TURNS_STANDING, Measure

PLAIN_CHALLENGES = (5, 10, 15, 20)
"""These stand in for the tasks of a homebrew skill, which has none."""
MOST_ADJUSTMENT = 90
"""With this added, the book's harder tasks still test the largest pool that can try them."""
ADJUSTMENTS = 8
SLIGHT_CHANCE = 5
OPPOSED_PERIMETERS = ("mind", "dexterity")
"""Strength and Toughness are measured by blows instead."""

SolunaCombatant = Combatant[SolunaCharacter]
Challenges = Mapping[int, float]
"""The chance of meeting each number to beat."""


class Checks:
    """Measures skills and perimeters as successes in 100 tries.

    The book's challenges don't rise with level, so each is also tried with a GM's adjustment, of up to 1 for each skill
    point that levels have brought.
    """

    def __init__(self, rules: SolunaRules, level: int, skills: Sequence[Skill], foes: Sequence[Sheet]) -> None:
        self.rules, self.skills, self.foes = rules, skills, foes
        catalog, hardest = rules.catalog, min(level // POINT_EVERY, MOST_ADJUSTMENT)
        self.adjustments = sorted({hardest * step // ADJUSTMENTS for step in range(ADJUSTMENTS + 1)})
        self.measures = {
            **{each.key: Measure(f"successes in 100 {each.name} checks", SLIGHT_CHANCE) for each in skills},
            "breadth": Measure("successes in 100 across all skills", SLIGHT_CHANCE),
            **{
                key: Measure(f"wins in 100 contests of {catalog.perimeters[key].name}", SLIGHT_CHANCE)
                for key in OPPOSED_PERIMETERS
            },
        }
        self._tasks = {each.key: [task for task in catalog.tasks.values() if task.rolls == each.key] for each in skills}
        self._synergies: dict[str, list[str]] = {
            task.key: [row.times for row in catalog.rows_of(task).values() if row.times]
            for task in catalog.tasks.values()
        }
        self._challenges: dict[tuple[object, ...], Challenges] = {}
        self._chances: dict[tuple[object, ...], float] = {}

    def measure(self, sheet: Sheet) -> dict[str, float]:
        skills = {each.key: self.successes(each.key, roll_of(sheet, each.key), sheet) for each in self.skills}
        # This kind of mean gains most from the weakest skill.
        breadth = geometric_mean(value + SLIGHT_CHANCE for value in skills.values()) - SLIGHT_CHANCE
        perimeters = {key: self.successes(key, _at_most(roll_of(sheet, key)), sheet) for key in OPPOSED_PERIMETERS}
        return skills | {"breadth": breadth} | perimeters

    def successes(self, key: str, roll: DicePool, sheet: Sheet) -> float:
        """Give each of a skill's tasks an equal share. A pool too large to try them has no successes."""
        if roll.base > MAX_POOL:
            return 0
        tasks = self._tasks.get(key)
        return 100 * (
            fmean(self.chance(key, roll, sheet, task) for task in tasks) if tasks else self.chance(key, roll, sheet)
        )

    def chance(self, key: str, roll: DicePool, sheet: Sheet, task: Task | None = None) -> float:
        synergies = {base: sheet[dice_key(base)] for base in self._synergies[task.key]} if task else {}
        subject = (key, task and task.key, *synergies.values())
        if subject not in self._challenges:
            contests = self._attempts(task, synergies) if task else self._plain_contests(key)
            self._challenges[subject] = self._numbers_to_beat(list(contests))
        if (subject, roll) not in self._chances:
            check = Check(roll, {}, self.rules.house.ties_succeed)
            self._chances[subject, roll] = sum(
                share * _chance_to_reach(roll.base, check.least_to_beat(number) - roll.bonus)
                for number, share in self._challenges[subject].items()
            )
        return self._chances[subject, roll]

    def _attempts(self, task: Task, synergies: Mapping[str, int]) -> Iterator[Contest]:
        """Try each row that sets the challenge, or else each that raises it, with every synergy."""
        rows = self.rules.catalog.rows_of(task).values()
        aims = [row for row in rows if row.effect == "sets"]
        aims = aims or [row for row in rows if row.effect == "challenge" and row.value > 0]
        helps = {row.key: 1 for row in rows if row.times}
        skill = task.opposing_skill
        for aim in [{row.key: max(row.usual or row.least, 1)} for row in aims] or [{}]:
            for opposing in [roll_of(foe, skill) for foe in self.foes] if skill else [DicePool(0)]:
                # Unchecked, as a synergy can come from a pool of any size.
                question = TaskQuestion.model_construct(
                    task=task.key,
                    circumstances=write_counts(aim | helps),
                    base=0,
                    deft=synergies.get("deft", 0),
                    dexterity=synergies.get("dexterity", 0),
                    opposing_base=_at_most(opposing).base,
                    opposing_bonus=opposing.bonus,
                )
                yield attempt(question, self.rules).contest

    def _plain_contests(self, key: str) -> Iterator[Contest]:
        rules, ties = self.rules, self.rules.house.ties_succeed
        if key in OPPOSED_PERIMETERS:
            return (Contest(DicePool(0), 0, ties, _at_most(roll_of(foe, key))) for foe in self.foes)
        items = (item.challenge for item in rules.catalog.base_items.values() if item.key not in rules.retired)
        return (Contest(DicePool(0), challenge, ties) for challenge in (items if key == "craft" else PLAIN_CHALLENGES))

    def _numbers_to_beat(self, contests: Sequence[Contest]) -> Challenges:
        """Mix some contests, less any bonus that their circumstances give."""
        numbers: defaultdict[int, float] = defaultdict(float)
        share = 1 / len(contests) / len(self.adjustments)
        for contest in contests:
            totals = [(total, float(odds)) for total, odds in (contest.opposing_roll or DicePool(0)).chances().items()]
            for adjustment in self.adjustments:
                adjusted = replace(contest, challenge=contest.challenge + adjustment)
                for total, odds in totals:
                    numbers[adjusted.to_beat(total) - contest.roll.bonus] += share * odds
        return numbers


class Blows:
    """Measures attacks on the foes, their attacks in return, and how wounds are mended."""

    measures = {
        "damage": Measure("damage a turn", 1),
        "ranged": Measure("damage a turn from afar", 1),
        "endurance": Measure("turns on its feet", 0.05),
        "recovery": Measure("health from a rest", 1),
        "healing": Measure("health in healing items", 5),
    }

    def __init__(self, rules: SolunaRules, foes: Sequence[SolunaCombatant]) -> None:
        self.rules, self.foes = rules, foes
        self._means: dict[tuple[Clash, int], float] = {}

    def measure(self, who: SolunaCombatant) -> dict[str, float]:
        fighter, health = Fighter.of(who, self.rules), max(who.sheet["health"], 0)
        weapons = fighter.weapons.values()
        shots = [each for each in weapons if each.use == "shot"]
        taken = fmean(self._damage(Fighter.of(foe, self.rules).weapons.values(), who) for foe in self.foes)
        healing = ((each.uses_left, healing_of(each, self.rules)) for each in fighter.gear.values())
        return {
            "damage": fmean(self._damage(weapons, foe) for foe in self.foes),
            "ranged": fmean(self._damage(shots, foe) for foe in self.foes),
            "endurance": health and health / max(taken, health / MOST_TURNS_STANDING),
            "recovery": who.sheet["rest_healing"],
            "healing": sum(uses * heals.value for uses, heals in healing if heals),
        }

    def _damage(self, weapons: Iterable[Weapon], target: SolunaCombatant) -> float:
        """Average the damage of the best weapon against the target's better defense. A throw can't be repeated."""
        kept = (each for each in weapons if each.use != "throw")
        weapon = max(kept, key=lambda each: (each.roll.mean + each.extra_damage, not each.is_melee), default=None)
        if weapon is None:
            return 0
        usual = DicePool(target.sheet[dice_key("toughness")], target.sheet["defense"])
        # A foe that parries with its grown Strength would hide every gain short of matching it.
        choices = (ENDURE,) if any(target is foe for foe in self.foes) else (ENDURE, PARRY)
        defenses = (defense_of(target, usual, weapon, choice, self.rules).roll for choice in choices)
        defense = max(defenses, key=lambda each: each.mean)
        clash = Clash(_at_most(weapon.roll), _at_most(defense), weapon.critical, weapon.extra_damage)
        key = clash, negated(Fighter.of(target, self.rules), kind_of(weapon.piece))
        if key not in self._means:
            odds = clash_odds(*key)
            self._means[key] = float(odds.mean or 0) if odds else 0
        return self._means[key]


def _at_most(roll: DicePool) -> DicePool:
    """Count no more dice than have exact odds."""
    return DicePool(min(roll.base, MAX_POOL), roll.bonus)


@lru_cache(maxsize=8192)
def _chance_to_reach(dice: int, needed: int) -> float:
    return float(DicePool(dice).chance_to_reach(needed))
