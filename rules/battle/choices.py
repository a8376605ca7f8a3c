"""What a combatant can do next against one foe, with the odds of each choice, and which a coach would pick."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Literal, NamedTuple

from rules.battle.actions import Plan, begin, defend, move, walk_to
from rules.battle.battle import Battle
from rules.checkpoints import checkpoint
from rules.play.actions import Action, Intent, Odds
from rules.play.offers import costs_in_words
from rules.play.playbook import NotNow
from rules.practice import Practice
from rules.wording import counted, decimal, percent

END_TURN = "end"
LOW_HEALTH = Fraction(1, 3)


@dataclass
class Choice:
    """One button of a fight. Its odds and its obstacle are worked out only if they are asked for."""

    kind: Literal["action", "defence", "move", "end"]
    key: str
    name: str
    take: Callable[[], None]
    plan: Plan | None = None
    way: str = ""
    """This names the defence, or an action's answer that isn't the usual one."""
    position: int = 0

    @cached_property
    def odds(self) -> Odds | None:
        plan = self.plan
        if plan is None:
            return None
        if not plan.targets:
            return plan.action.odds(plan.answers())
        return plan.odds(plan.targets[0], self.way if self.kind == "defence" else "")

    @cached_property
    def unavailable(self) -> str:
        if self.plan is None or self.kind != "action":
            return ""
        return self.plan.why_not() or "".join(map(self.plan.why_not_at, self.plan.targets))

    @property
    def cost(self) -> str:
        plan = self.plan
        if plan is None or self.kind != "action":
            return ""
        acts = [counted(count, f"{name} act") for name, count in plan.aim.acts.items() if count]
        return " · ".join(costs_in_words(plan.battle[plan.actor].sheet, plan.action.costs(plan.answers())) + acts)

    @property
    def mean_damage(self) -> Fraction:
        return (self.odds.mean or Fraction()) if self.odds and self.odds.mean_of == "damage" else Fraction()


class Advice(NamedTuple):
    choice: Choice
    reason: str


def choices_of(battle: Battle, unit: str, foe: str, practice: Practice) -> Iterator[Choice]:
    """List a combatant's defences against the action that is waiting, or else all that its turn allows."""
    if battle.state.declared:
        plan = Plan.declared(battle, battle.state.declared)
        prompt = plan.defence(unit)
        for each in prompt.choices if prompt else ():
            take = partial(defend, battle, unit, each.value)
            yield Choice("defence", f"defence:{each.value}", each.label, take, plan, each.value)
        return
    yield Choice("end", END_TURN, "End turn", battle.end_turn)
    for action in battle.rules.playbook.actions(battle[unit]):
        checkpoint()
        if action.group in practice.groups and not action.needs_gm:
            yield from _ways_to_take(battle, unit, foe, action, practice.prompts)
    for to in range(1, battle.rules.length + 1):
        if to != battle.state.units[unit].position:
            with suppress(NotNow):
                walk_to(battle, unit, to)
                yield Choice("move", f"move:{to}", f"Move to {to}", partial(move, battle, unit, to), position=to)


def advise(battle: Battle, unit: str, foe: str, choices: Sequence[Choice]) -> Advice:
    """Pick by the odds on show, so that a beginner can check the reason. This looks no further than one action."""
    if choices[0].kind == "defence":
        safest = min(choices, key=lambda each: each.mean_damage)
        return Advice(safest, f"{safest.name} lets least through: {decimal(safest.mean_damage)} damage on average.")
    if cure := _cure(battle, unit, choices):
        return cure
    # `forced` leaves out the distance, so these are the attacks that only a move stands in the way of, if anything.
    attacks = [
        each
        for each in choices
        if each.plan
        and foe in each.plan.targets
        and not (each.plan.why_not() or each.plan.why_not_at(foe, forced=True))
    ]
    best = max(attacks, key=lambda each: each.mean_damage, default=None)
    if best and best.mean_damage > 0 and (step := _step_towards(battle, foe, best, choices)):
        return Advice(step, "Your strongest attack can't reach from here. Move closer first.")
    best = max((each for each in attacks if not each.unavailable), key=lambda each: each.mean_damage, default=None)
    if best and best.odds and best.mean_damage > 0:
        chance = f", with {percent(best.odds.chance)} {best.odds.chance_of}" if best.odds.chance is not None else ""
        return Advice(best, f"{best.name} does most just now: {decimal(best.mean_damage)} damage on average{chance}.")
    return Advice(choices[0], "You can deal no more damage this turn, so end it and see what they do.")


def _ways_to_take(battle: Battle, unit: str, foe: str, action: Action, prompts: Sequence[str]) -> Iterator[Choice]:
    ways = [("", "", Intent(action=action.key))] + [
        (f":{prompt.key}:{each.value}", each.label, Intent(action=action.key, choices={prompt.key: each.value}))
        for prompt in battle.rules.asks(action)
        for each in prompt.choices
        if prompt.key in prompts and each.value != prompt.default
    ]
    for suffix, way, intent in ways:
        aim = battle.rules.aim(battle[unit], action, action.answers(intent))
        if aim is None:
            continue
        plan = Plan(battle, unit, action, intent, {"self": [], "ally": [unit]}.get(aim.at, [foe]), aim)
        # There is no GM to answer a question.
        if not plan.questions():
            name = f"{action.name} ({way})" if way else action.name
            yield Choice("action", f"do:{action.key}{suffix}", name, partial(begin, plan), plan, way)


def _cure(battle: Battle, unit: str, choices: Sequence[Choice]) -> Advice | None:
    """Find the healing that gives back most, for a combatant who is badly hurt."""
    health = battle[unit].sheet.pools[battle.rules.playbook.health]
    if health.current >= health.maximum.value * LOW_HEALTH:
        return None
    for aid in sorted(battle.rules.aids(battle[unit], battle[unit]), key=lambda aid: -aid.healing):
        for each in choices:
            if aid.healing > 0 and each.plan and each.plan.intent == aid.intent and not each.unavailable:
                return Advice(
                    each, f"You are badly hurt. {each.name} gives back about {aid.healing:.0f} {health.label}."
                )
    return None


def _step_towards(battle: Battle, foe: str, attack: Choice, choices: Sequence[Choice]) -> Choice | None:
    """Find the shortest move that brings the foe within an attack's reach, or else the one that comes nearest."""
    assert attack.plan
    units, reach = battle.state.units, attack.plan.aim.reach
    here, there = units[attack.plan.actor].position, units[foe].position
    if reach is None or abs(here - there) <= reach:
        return None
    nearer = [each for each in choices if each.kind == "move" and abs(each.position - there) < abs(here - there)]
    return min(
        nearer, key=lambda each: (max(abs(each.position - there), reach), abs(each.position - here)), default=None
    )
