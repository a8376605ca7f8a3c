"""Finishes a Saluna character.

A race's slots, the advances, the gear and the abilities each depend on the rest. So whole plans are tried against the
rules, and only the best one's choices are taken.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, reduce
from itertools import permutations
from math import ceil, inf, log
from typing import Any, NamedTuple

from rules.documents import Document, combine
from rules.saluna.builder.candidates import MOST_OFFERS, Candidates
from rules.saluna.builder.plans import Plan, dice_advances, slot_advances
from rules.saluna.builder.sparring import DICE, FAR, SalunaSparring
from rules.saluna.catalog.modifiers import ROLLED_PERIMETERS
from rules.saluna.catalog.types import Consumable, Job
from rules.saluna.character import SalunaCharacter
from rules.saluna.combat.fighter import Fighter
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.abilities import learning_rate
from rules.saluna.sheet.gear import MOST_EQUIPPED, grasp_obstacle
from rules.saluna.sheet.spells import tiers_known
from rules.saluna.sheet.stats import SLOTS
from rules.sheet import Sheet
from rules.suggesting.sparring import Measure
from rules.suggesting.suggester import NO_GAIN, Candidate, Suggester, Trial
from rules.wording import counted

ROLLED_FOR = {"endurance": "toughness", "speed": "speed"} | dict.fromkeys(
    ("sorcery", "hindering", "healing", "boosting"), "mind"
)
"""The perimeter to try first for a role's job, where that isn't Power."""
STARTS = 3
"""The equipment is built around each of this many things that are best at the role's job."""
PACE = 0.6
"""The weight of how fast a job masters abilities, on the scale of a role's weights."""
JOB_KEPT = 0.85
"""Advances move only while the role stays this good at its job, or every role would end up with Power and Parry."""
MOST_STEPS = 20
MOST_RETRIED = 5
MOST_OF_EACH = 3
LONG_FIGHT = 15
"""Lasting more turns than this is worth nothing, as the fight still has to be won."""


class Step(NamedTuple):
    """One way for a plan to grow."""

    subject: str
    plan: Plan
    cost: float
    least_gain: float = NO_GAIN


class SalunaSuggester(Suggester[SalunaCharacter, SalunaRules]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._slots: dict[tuple[str, ...], int] = {}
        self._measures: dict[tuple[str, ...], Mapping[str, float]] = {}

    @cached_property
    def sparring(self) -> SalunaSparring:
        return SalunaSparring(self.game, self.ruleset, self.given.character.build.exp)

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        return self.sparring.measures

    def measure(self, trial: Trial[SalunaCharacter]) -> Mapping[str, float]:
        return self.sparring.measure(trial.fighter, self.measures)

    @cached_property
    def candidates(self) -> Candidates:
        return Candidates(self.given.character, self.ruleset, self.given.sheet["level"], self.random)

    def finish(self) -> None:
        if self.leave == "npc" and self.candidates.roll_levels:
            self.take(self.candidates.average_rolls())
        for alternatives in self.candidates.unmade_choices(awarding=self.leave == "npc"):
            self.choose(alternatives)
        for ammunition in self.candidates.ammunition(self.candidates.known.loadout.ammunition):
            self.take(self.candidates.bought(ammunition))
        plan = self._plan()
        mastery = [self.candidates.mastery(key) for key in plan.mastered]
        for each in self._choices(plan):
            # An NPC can have mastered dozens of abilities, which are too many to measure one by one.
            self.take(_left_to_buy(each) if _has_to_be_bought(each) else each, measuring=each not in mastery)
        self._grasp()
        self._buy_supplies(plan)

    def uses(self) -> Iterator[Candidate]:
        offered, sheet = self.candidates, self.given.sheet
        odd = ("casting_range", SLOTS) if self._schools(Plan()) else (SLOTS,)
        for keys, levels in ((ROLLED_PERIMETERS, offered.dice_levels), (odd, offered.slot_levels)):
            for key in keys if levels else ():
                name = f"{sheet.stats[key].label} {sheet[key]} → {sheet[key] + len(levels)}"
                yield replace(offered.advances(key, levels), name=name)
        slot = [] if sheet.budgets[SLOTS].left > 0 else [offered.advances(SLOTS, offered.slot_levels[:1])]
        for equipment in (*offered.equipment, *offered.to_train((), free=False)):
            each = equipment.candidate
            patch, name = _patch([*slot, each]), f"{each.name}, in a new slot" if slot else each.name
            is_had = not each.price or (not equipment.ability and each.price <= self.money)
            if is_had and (trial := self.trial(patch)) and not _has_more_notes(trial.sheet, sheet):
                yield replace(each, name=name, patch=patch)

    def _gains(self, trial: Trial[SalunaCharacter]) -> dict[str, float]:
        """Leave out the gains that a reason's own words give, such as a point of Mind."""
        return {key: gain for key, gain in super()._gains(trial).items() if key not in (*DICE, "spell_reach")}

    def _plan(self) -> Plan:
        races = [Plan(race=each) for each in self.candidates.races()]
        first = ROLLED_FOR.get(self.role.job, "power")
        dice = tuple(len(self.candidates.dice_levels) if key == first else 0 for key in ROLLED_PERIMETERS)
        # The race with most slots shows what the equipment could be. The others then try as much of that as they hold.
        plan = self._equipped(replace(max(races, key=self._free_slots, default=Plan()), dice=dice))
        plan = self._employed(plan)
        if self.leave == "npc":
            plan = self._grown(plan, self._mastery_steps)
        plan = self._balanced(plan)
        if self.leave == "npc":
            plan = self._rounded_out(plan)
        plan = max((self._fitted(replace(plan, race=each.race)) for each in races), key=self._liking, default=plan)
        return self._grown(plan, self._equipment_steps)

    def _equipped(self, plan: Plan) -> Plan:
        """Fill the slots in a few ways, each starting from something that is good at the role's job."""
        starts = self._starts(plan) or [plan]
        if len(starts) == 1:
            # A mage has only its Art to start from, so the ways part at the next slot.
            starts = self._starts(starts[0]) or starts
        rates: dict[str, float] = {}
        return max((self._grown(each, self._equipment_steps, rates) for each in starts), key=self._liking)

    def _starts(self, plan: Plan) -> list[Plan]:
        """Add each of the things that are best at the role's job, outright or for their price."""
        job = self.role.job

        def at_the_job(plan: Plan) -> float:
            trial = self._tried(self._choices(plan))
            return self.sparring.measure(trial.fighter, [job])[job] if trial else -inf

        before = at_the_job(plan)
        gains = [
            ((at_the_job(step.plan) - before) * self._fancy(step.subject), step) for step in self._equipment_steps(plan)
        ]
        best = sorted((each for each in gains if each[0] > NO_GAIN), key=lambda each: -each[0])
        best_value = sorted(best, key=lambda each: -each[0] / each[1].cost)
        return list({step.subject: step.plan for _, step in (*best[: STARTS - 1], *best_value)}.values())[:STARTS]

    def _employed(self, plan: Plan) -> Plan:
        """Choose the job. Where a plan is built around an ability, a job that masters it sooner is favoured."""

        def worth(job: Job, candidate: Candidate) -> float:
            pace = sum(log(learning_rate(each, job)) for each in plan.in_training[:1] if plan.equipment[0].ability)
            return self._score(replace(plan, job=(candidate,))) + PACE * pace * self.taste(job.name)

        best = max(self.candidates.jobs(), key=lambda each: worth(*each), default=None)
        return replace(plan, job=(best[1],)) if best else plan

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
            # Money is worth more while there are other slots to fill. After the last, it still buys supplies.
            cost = 1 + min(max(room - 1, 1), 2) * price / max(money, 1)
            # These are better than an empty slot, even if they are no help against these foes.
            is_welcome = (
                not (price or each.ability.art) if each.ability else each.kind != "shield" and not held[each.kind]
            )
            yield Step(each.candidate.path, plan.equipping(each), cost, -NO_GAIN if is_welcome else NO_GAIN)

    # Ruling: rivals.
    def _mastery_steps(self, plan: Plan) -> Iterator[Step]:
        """An NPC has mastered an ability for each level after the first, as a rival would have."""
        known = self.candidates.known
        left = self.given.sheet["level"] - 1 - sum(map(known.is_mastered, known.trainings)) - len(plan.mastered)
        for key in list(self.candidates.abilities)[:MOST_OFFERS]:
            way = [each for each in self.candidates.way_to(key) if each not in plan.mastered]
            if 0 < len(way) <= left:
                yield Step(key, plan.mastering(way), len(way))

    def _rounded_out(self, plan: Plan) -> Plan:
        """Spend the mastery that no fight calls for: on what is in use, and then on anything but a new school."""
        abilities, trial = self.ruleset.catalog.abilities, self._tried(self._choices(plan))
        in_use = Fighter(trial.fighter, self.ruleset).abilities.working if trial else {}
        schools, refused = self._schools(plan), set[str]()
        for _ in range(MOST_OFFERS):
            steps = [
                step
                for step in self._mastery_steps(plan)
                if step.cost == 1 and step.subject not in refused and self._schools(step.plan) == schools
            ]
            if not steps:
                break
            step = max(
                steps,
                key=lambda step: (
                    step.subject in in_use,
                    abilities[step.subject].applied == "engine",
                    self.taste(step.subject),
                ),
            )
            if self._tried(self._choices(step.plan)):
                plan = step.plan
            else:
                refused.add(step.subject)
        return plan

    def _schools(self, plan: Plan) -> set[str]:
        mastered = map(self.ruleset.catalog.abilities.__getitem__, plan.mastered)
        return set(tiers_known([*self.candidates.known.working.values(), *mastered, *plan.in_training]))

    def _grown(
        self, plan: Plan, steps: Callable[[Plan], Iterable[Step]], first_rates: dict[str, float] | None = None
    ) -> Plan:
        """Keep taking the step that gains most for its cost. As in `spend`, only the best so far is tried again.

        Plans that are much alike can share `first_rates`, which keeps what each step gained when it was first tried.
        """
        first_rates = {} if first_rates is None else first_rates
        rates, useless = dict(first_rates), set[str]()
        for _ in range(MOST_STEPS):
            offered = {step.subject: step for step in steps(plan) if step.subject not in useless}
            fresh: list[str] = []
            while offered:
                best = max(offered.values(), key=lambda step: (rates.get(step.subject, inf), self.taste(step.subject)))
                if best.subject in fresh or (len(fresh) >= MOST_RETRIED and best.subject in rates):
                    best = max((offered[subject] for subject in fresh), key=lambda step: rates[step.subject])
                    break
                gain = self._score(best.plan) - self._score(plan)
                rates[best.subject] = max(gain, 0) * self._fancy(best.subject) / best.cost
                if gain > -inf:
                    first_rates.setdefault(best.subject, rates[best.subject])
                if gain >= best.least_gain:
                    fresh.append(best.subject)
                else:
                    useless.add(best.subject)
                    del offered[best.subject]
            if not offered:
                break
            plan = best.plan
        return plan

    def _balanced(self, plan: Plan) -> Plan:
        """Move advances between the perimeters while that gains, in lots of several sizes."""
        total, job, least = sum(plan.dice), self.role.job, 0.0
        # A small lot goes first, as a little Mind can end a threat that hides what the rest are worth.
        for count in (ceil(total / share) for share in (16, 1, 2, 4, 8, 16) if total):
            for _ in range(2):
                pairs = permutations(range(len(plan.dice)), 2)
                moves = [plan.moving(count, source, target) for source, target in pairs if plan.dice[source] >= count]
                least = 0 if job in DICE else max(least, JOB_KEPT * self._measured(plan).get(job, 0))
                plan = max(
                    [plan, *(each for each in moves if self._measured(each).get(job, 0) >= least)], key=self._score
                )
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
            *slot_advances(offered, lacking, FAR - self.given.sheet["casting_range"] if self._schools(plan) else 0),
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

    def _measured(self, plan: Plan) -> Mapping[str, float]:
        """Measure what the role cares about. A plan that can't be had has no measures."""
        choices = self._choices(plan)
        key = tuple(sorted(f"{each.path} {each.name}" for each in choices))
        if key not in self._measures:
            trial = self._tried(choices)
            found = self.sparring.measure(trial.fighter, [self.role.job, *self.role.weights]) if trial else {}
            self._measures[key] = found | {"endurance": min(found.get("endurance", 0), LONG_FIGHT)} if found else {}
        return self._measures[key]

    def _score(self, plan: Plan) -> float:
        return self.score(measured) if (measured := self._measured(plan)) else -inf

    def _fancy(self, subject: str) -> float:
        """Sharpen the seed's taste. One die is so wide a gap that every seed would have the same gear."""
        return self.taste(subject) ** 2

    def _liking(self, plan: Plan) -> float:
        """Add this seed's taste for the race and the chief equipment to the score."""
        chief = [*plan.race[:1], *(each.candidate for each in plan.equipment[:2])]
        return self._score(plan) + sum(self.role.weights.values()) / 2 * sum(
            self.taste(each.name) - 1 for each in chief
        )

    def _grasp(self) -> None:
        abilities = Fighter(self.now.fighter, self.ruleset).abilities
        for weapon in abilities.loadout.weapons:
            if not (weapon.entry.two_handed or grasp_obstacle(weapon, abilities.loadout, abilities.working)):
                self.take(self.candidates.grasp(weapon.id, weapon.name))

    def _buy_supplies(self, plan: Plan) -> None:
        """Spend what the equipment leaves on spare shots, and on one thing each to heal, hurt and hinder with."""
        offered, choices = self.candidates, self._choices(plan)
        kept = _price(each for each in choices if _has_to_be_bought(each))
        self.money -= kept
        for ammunition in offered.ammunition(Fighter(self.now.fighter, self.ruleset).abilities.loadout.ammunition):
            one, two = offered.bought(ammunition), offered.bought(ammunition, 2)
            if one.path.removeprefix("gear.") in self.now.character.gear:
                self.take(replace(two, price=one.price))
        supplies = [each for each in offered.supplies if not each.ammunition]
        for measure in ("healing", "damage", "hindering"):
            if best := self._best_supply(supplies, measure):
                self.take(self._lot(best))
                supplies.remove(best)
        self.money += kept

    def _lot(self, supply: Consumable) -> Candidate:
        """Half of the money is kept for the next kind, unless that would buy none."""
        return self.candidates.bought(supply, min(max(self.money // 2 // max(supply.price or 0, 1), 1), MOST_OF_EACH))

    def _best_supply(self, supplies: list[Consumable], measure: str) -> Consumable | None:
        before, gains = self.sparring.measure(self.now.fighter, [measure])[measure], []
        for supply in supplies:
            lot = self._lot(supply)
            if (
                supply.effect.heals == (measure == "healing")
                and lot.price <= self.money
                and (trial := self.trial(lot.patch))
            ):
                gain = self.sparring.measure(trial.fighter, [measure])[measure] - before
                # Even a healer carries medicine, for when it is silenced.
                if gain > NO_GAIN or (supply.effect.heals and not supply.effect.revives):
                    gains.append(((gain * self.taste(lot.path), lot.price), supply))
        return max(gains, key=lambda each: each[0])[1] if gains else None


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
