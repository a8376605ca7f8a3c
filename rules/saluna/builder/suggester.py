"""Finishes a Saluna character.

A race's slots, the advances, the gear and the abilities each depend on the rest. So whole plans are tried against the
rules, and only the best one's choices are taken.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, reduce
from itertools import permutations
from math import inf
from typing import NamedTuple

from rules.documents import Document, combine
from rules.saluna.builder.candidates import MOST_OFFERS, Candidates
from rules.saluna.builder.plans import Plan, dice_advances, slot_advances
from rules.saluna.builder.sparring import SalunaSparring
from rules.saluna.catalog.modifiers import ROLLED_PERIMETERS
from rules.saluna.character import SalunaCharacter
from rules.saluna.combat.fighter import Fighter
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.gear import MOST_EQUIPPED, grasp_obstacle
from rules.saluna.sheet.stats import SLOTS
from rules.sheet import Sheet
from rules.suggesting.sparring import Measure, foes_for
from rules.suggesting.suggester import NO_GAIN, Candidate, Suggester, Trial
from rules.wording import counted

ROLLED_FOR = {"endurance": "toughness", "speed": "speed"} | dict.fromkeys(
    ("sorcery", "hindering", "healing", "boosting"), "mind"
)
"""The perimeter to try first for a role's job, where that isn't Power."""
STARTS = 3
"""The equipment is built around each of this many things that are best at the role's job."""
MOST_STEPS = 20
MOST_OF_EACH = 3
MOST_KINDS_OF_SUPPLY = 2


class Step(NamedTuple):
    """One way for a plan to grow."""

    subject: str
    plan: Plan
    cost: float
    least_gain: float = NO_GAIN


class SalunaSuggester(Suggester[SalunaCharacter, SalunaRules]):
    # The elites include casters, against whom only Mind defends.
    foe_strengths = ("standard", "elite")

    @cached_property
    def sparring(self) -> SalunaSparring:
        foes = foes_for(self.game, self.ruleset, self.given.character.build.exp, self.foe_strengths)
        return SalunaSparring(self.game, self.ruleset, foes)

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        return self.sparring.measures

    def measure(self, trial: Trial[SalunaCharacter]) -> Mapping[str, float]:
        return self.sparring.measure(trial.fighter, self.measures)

    @cached_property
    def candidates(self) -> Candidates:
        return Candidates(self.given.character, self.ruleset, self.given.sheet["level"], self.random)

    def finish(self) -> None:
        self._slots: dict[tuple[str, ...], int] = {}
        self._scores: dict[tuple[str, ...], float] = {}
        if self.leave == "npc" and self.candidates.roll_levels:
            self.take(self.candidates.average_rolls())
        for alternatives in self.candidates.unmade_choices(awarding=self.leave == "npc"):
            self.choose(alternatives)
        for ammunition in self.candidates.ammunition(self.candidates.known.loadout.ammunition):
            self.take(self.candidates.bought(ammunition))
        plan = self._plan()
        for each in self._choices(plan):
            self.take(_left_to_buy(each) if _has_to_be_bought(each) else each)
        self._grasp()
        self._buy_supplies(plan)

    def uses(self) -> Iterator[Candidate]:
        offered, sheet = self.candidates, self.given.sheet
        for keys, levels in ((ROLLED_PERIMETERS, offered.dice_levels), (("casting_range", SLOTS), offered.slot_levels)):
            for key in keys if levels else ():
                name = f"{sheet.stats[key].label} {sheet[key]} → {sheet[key] + len(levels)}"
                yield replace(offered.advances(key, levels), name=name)
        slot = [] if sheet.budgets[SLOTS].left > 0 else [offered.advances(SLOTS, offered.slot_levels[:1])]
        for equipment in (*offered.equipment, *offered.to_train((), free=False)):
            each = equipment.candidate
            patch, name = _patch([*slot, each]), f"{each.name}, in a new slot" if slot else each.name
            is_had = not each.price or (equipment.kind != "ability" and each.price <= self.money)
            if is_had and (trial := self.trial(patch)) and not _has_more_notes(trial.sheet, sheet):
                yield replace(each, name=name, patch=patch)

    def _plan(self) -> Plan:
        choosing = self.leave != "points"
        races = [Plan(race=each) for each in self.candidates.races() if choosing]
        first = ROLLED_FOR.get(self.role.job, "power")
        dice = tuple(len(self.candidates.dice_levels) if key == first else 0 for key in ROLLED_PERIMETERS)
        # The race with most slots shows what the equipment could be. The others then try as much of that as they hold.
        plan = self._equipped(replace(max(races, key=self._free_slots, default=Plan()), dice=dice))
        if choosing:
            plan = max((replace(plan, job=(each,)) for each in self.candidates.jobs()), key=self._liking, default=plan)
        if self.leave == "npc":
            plan = self._mastered(plan)
        plan = self._balanced(plan)
        plan = max((self._fitted(replace(plan, race=each.race)) for each in races), key=self._liking, default=plan)
        return self._grown(plan, self._equipment_steps)

    def _equipped(self, plan: Plan) -> Plan:
        """Fill the slots in a few ways, each starting from something that is good at the role's job."""
        job = self.role.job

        def at_the_job(plan: Plan) -> float:
            trial = self._tried(self._choices(plan))
            return self.sparring.measure(trial.fighter, [job])[job] if trial else -inf

        before = at_the_job(plan)
        gains = [
            ((at_the_job(step.plan) - before) * self.taste(step.subject), step) for step in self._equipment_steps(plan)
        ]
        best = sorted((each for each in gains if each[0] > NO_GAIN), key=lambda each: -each[0])
        best_value = sorted(best, key=lambda each: -each[0] / each[1].cost)
        starts = {step.subject: step.plan for _, step in (*best[: STARTS - 1], *best_value[:STARTS])}
        rates: dict[str, float] = {}
        grown = [self._grown(each, self._equipment_steps, rates) for each in list(starts.values())[:STARTS]]
        return max(grown, key=self._liking, default=None) or self._grown(plan, self._equipment_steps)

    def _equipment_steps(self, plan: Plan) -> Iterator[Step]:
        room, money = self._room(plan) - len(plan.equipment), self.money - _price(self._choices(plan))
        if room <= 0:
            return
        held = Counter(each.kind for each in self.candidates.known.loadout.equipped)
        held.update(each.kind for each in plan.equipment)
        paths = [each.candidate.path for each in plan.equipment]
        for each in (*self.candidates.equipment, *self.candidates.to_train(plan.mastered, free=self.leave == "npc")):
            price = each.candidate.price
            if each.candidate.path in paths or price > money or held[each.kind] >= MOST_EQUIPPED.get(each.kind, inf):
                continue
            # Money is worth saving only while there are other slots to fill.
            cost = 1 + min(room - 1, 2) * price / max(money, 1)
            # An empty slot is a waste, so an ability that is no help in a fight will do.
            is_welcome = not price if each.kind == "ability" else each.kind != "shield" and not held[each.kind]
            yield Step(each.candidate.path, plan.equipping(each), cost, -NO_GAIN if is_welcome else NO_GAIN)

    # Ruling: rivals.
    def _mastered(self, plan: Plan) -> Plan:
        """Master an ability for each level after the first, as a rival does: the most useful, then those in use."""
        known, abilities = self.candidates.known, self.candidates.abilities
        most = self.given.sheet["level"] - 1 - sum(map(known.is_mastered, known.trainings))

        def steps(plan: Plan, keys: Collection[str] = abilities, least_gain: float = NO_GAIN) -> Iterator[Step]:
            for key in [key for key in abilities if key in keys][:MOST_OFFERS]:
                chain = [each for each in self.candidates.way_to(key) if each not in plan.mastered]
                if 0 < len(chain) <= most - len(plan.mastered):
                    yield Step(key, plan.mastering(chain), len(chain), least_gain)

        plan = self._grown(plan, steps)
        if trial := self._tried(self._choices(plan)):
            in_use = Fighter(trial.fighter, self.ruleset).abilities.working
            plan = self._grown(plan, lambda plan: steps(plan, in_use, -NO_GAIN), dict.fromkeys(in_use, 0))
        return plan

    def _grown(
        self, plan: Plan, steps: Callable[[Plan], Iterable[Step]], known_rates: dict[str, float] | None = None
    ) -> Plan:
        """Keep taking the step that gains most for its cost. As in `spend`, only the best so far is tried again."""
        known_rates = {} if known_rates is None else known_rates
        rates = dict(known_rates)
        for _ in range(MOST_STEPS):
            offered, fresh = {step.subject: step for step in steps(plan)}, set()
            while offered:
                best = max(offered.values(), key=lambda step: (rates.get(step.subject, inf), self.taste(step.subject)))
                if best.subject in fresh:
                    break
                gain = self._score(best.plan) - self._score(plan)
                rates[best.subject] = max(gain, 0) * self.taste(best.subject) / best.cost
                if gain > -inf:
                    known_rates.setdefault(best.subject, rates[best.subject])
                if gain >= best.least_gain:
                    fresh.add(best.subject)
                else:
                    del offered[best.subject]
            if not offered:
                break
            plan = best.plan
        return plan

    def _balanced(self, plan: Plan) -> Plan:
        """Move advances between the perimeters while that gains, in smaller and smaller lots."""
        total = sum(plan.dice)
        for count in dict.fromkeys(-(-total // share) for share in (1, 2, 4, 8, 16) if total):
            for _ in range(2):
                pairs = permutations(range(len(plan.dice)), 2)
                moves = [plan.moving(count, source, target) for source, target in pairs if plan.dice[source] >= count]
                plan = max([plan, *moves], key=self._score)
        return plan

    def _fitted(self, plan: Plan) -> Plan:
        return replace(plan, equipment=plan.equipment[: max(self._room(plan), 0)])

    def _free_slots(self, plan: Plan) -> int:
        """Count the slots that a plan has for its equipment before any advance."""
        freeing = [self.candidates.mastery(key) for key in plan.mastered if self.candidates.known.trainings]
        choices = [*plan.race, *plan.job, *freeing]
        key = tuple(each.name for each in choices)
        if key not in self._slots:
            self._slots[key] = (self.trial(_patch(choices)) or self.now).sheet.budgets[SLOTS].left
        return self._slots[key]

    def _room(self, plan: Plan) -> int:
        return self._free_slots(plan) + len(self.candidates.slot_levels)

    def _choices(self, plan: Plan) -> list[Candidate]:
        """List a plan's choices in an order in which each is legal."""
        offered, lacking = self.candidates, len(plan.equipment) - self._free_slots(plan)
        loaded = offered.known.loadout.ammunition
        ammunition = offered.ammunition(each.ammunition for each in plan.equipment if each.ammunition not in loaded)
        return [
            *plan.race,
            *plan.job,
            *slot_advances(offered, lacking, self.given.sheet["casting_range"]),
            *map(offered.mastery, plan.mastered),
            *map(offered.bought, ammunition),
            *(each.candidate for each in plan.equipment),
            *dice_advances(offered, plan.dice),
        ]

    @cached_property
    def _rolled(self) -> Trial[SalunaCharacter]:
        """Plans count on average Health rolls, as the player is about to make them."""
        return self.trial(self.candidates.average_rolls().patch) or self.now

    def _tried(self, choices: list[Candidate]) -> Trial[SalunaCharacter] | None:
        trial = self.trial(_patch(choices), self._rolled) if _price(choices) <= self.money else None
        return None if trial is None or _has_more_notes(trial.sheet, self._rolled.sheet) else trial

    def _score(self, plan: Plan) -> float:
        choices = self._choices(plan)
        key = tuple(sorted(f"{each.path} {each.name}" for each in choices))
        if key not in self._scores:
            trial = self._tried(choices)
            self._scores[key] = self.score(self.sparring.measure(trial.fighter, self.role.weights)) if trial else -inf
        return self._scores[key]

    def _liking(self, plan: Plan) -> float:
        """Add this seed's taste for the race, the job and the chief piece of equipment to the score."""
        chief = [*plan.race[:1], *plan.job, *(each.candidate for each in plan.equipment[:1])]
        return self._score(plan) + sum(self.role.weights.values()) / 2 * sum(
            self.taste(each.name) - 1 for each in chief
        )

    def _grasp(self) -> None:
        abilities = Fighter(self.now.fighter, self.ruleset).abilities
        for weapon in abilities.loadout.weapons:
            if not (weapon.entry.two_handed or grasp_obstacle(weapon, abilities.loadout, abilities.working)):
                self.take(self.candidates.grasp(weapon.id, weapon.name))

    def _buy_supplies(self, plan: Plan) -> None:
        """Spend what the equipment leaves on spare shots, a medicine, and whatever else helps the role most."""
        offered, choices = self.candidates, self._choices(plan)
        kept = _price(each for each in choices if _has_to_be_bought(each))
        self.money -= kept
        for ammunition in offered.ammunition(Fighter(self.now.fighter, self.ruleset).abilities.loadout.ammunition):
            one, two = offered.bought(ammunition), offered.bought(ammunition, 2)
            if one.path.removeprefix("gear.") in self.now.character.gear:
                self.take(replace(two, price=one.price))
        supplies = [each for each in offered.supplies if not each.ammunition]
        for wanted in (["healing"], *[list(self.role.weights)] * MOST_KINDS_OF_SUPPLY):
            # Half is kept for the next kind, unless that would buy none.
            lots = (
                (each, min(max(self.money // 2 // max(each.price or 0, 1), 1), MOST_OF_EACH))
                for each in supplies
                if each.effect.heals == (wanted == ["healing"])
            )
            gains = [(self._supply_gain(offered.bought(*lot), wanted), lot) for lot in lots]
            gain, best = max(gains, key=lambda each: each[0], default=(0, None))
            if best and gain > NO_GAIN:
                self.take(offered.bought(*best))
                supplies.remove(best[0])
        self.money += kept

    def _supply_gain(self, candidate: Candidate, wanted: list[str]) -> float:
        trial = self.trial(candidate.patch) if candidate.price <= self.money else None
        if trial is None:
            return -inf
        before, after = self.measured(self.now), self.sparring.measure(trial.fighter, set(wanted) - {"endurance"})
        if wanted == ["healing"]:
            return after["healing"] * self.taste(candidate.path)
        return (self.score({**before, **after}) - self.score(before)) * self.taste(candidate.path)


def _patch(choices: Iterable[Candidate]) -> Document:
    return reduce(combine, (each.patch for each in choices), {})


def _price(choices: Iterable[Candidate]) -> int:
    return sum(each.price for each in choices)


def _has_more_notes(sheet: Sheet, before: Sheet) -> bool:
    """Tell whether something new would do nothing, or would need the GM's leave."""
    return any(note.code in ("no_effect", "ask_gm") and note not in before.notes for note in sheet.notes)


def _has_to_be_bought(candidate: Candidate) -> bool:
    return candidate.price > 0 and candidate.path.startswith("build.")


# Ruling: bought-abilities.
def _left_to_buy(ability: Candidate) -> Candidate:
    """A patch can't pay for an ability, so the suggestion only says which to buy."""
    why = f"{ability.why} A slot and {counted(ability.price, 'credit')} are kept for it."
    return Candidate(ability.path, f"{ability.name}, to buy on the Abilities tab", {}, why)
