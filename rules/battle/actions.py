"""Moving, acting and defending in a battle. Each raises `NotNow` or `Malformed` before it changes anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.battle.battle import Battle, LogEntry
from rules.battle.battle_rules import Aim, AnyCombatant, Situation
from rules.battle.state import CombatantState, Declared
from rules.play.actions import Action, Answers, Intent, Odds, Prompt
from rules.play.actors import Scene
from rules.play.playbook import NotNow, action_named, carry_out, why_not
from rules.play.rolling import Dice
from rules.validation import Malformed
from rules.wording import counted, listed


class Walk(Action):
    key, name, rolls = "move", "Move", False

    def __init__(self, costs: Mapping[str, int], words: str) -> None:
        self._costs, self.words = costs, words

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return self._costs

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.conclude(self.words)


@dataclass(frozen=True)
class Plan:
    """An action and its targets, before anything is rolled."""

    battle: Battle
    actor: str
    action: Action
    intent: Intent
    targets: Sequence[str]
    aim: Aim

    @classmethod
    def of(cls, battle: Battle, actor: str, intent: Intent, targets: Sequence[str]) -> "Plan":
        combatant, rules = battle[actor], battle.rules
        action = action_named(rules.playbook, combatant, intent.action, own_only=True)
        aim = rules.aim(combatant, action, action.answers(intent))
        if aim is None:
            raise NotNow(f"{action.name} has no place in a battle.")
        return cls(battle, actor, action, intent, [] if aim.at == "self" else list(dict.fromkeys(targets)), aim)

    def answers(self, target: str | None = None, defence: str = "") -> Answers:
        target, battle = target or next(iter(self.targets), None), self.battle
        if target is None:
            return self.action.answers(self.intent)
        place = self.targets.index(target) if target in self.targets else 0
        first = next(iter(self.targets), target)
        from_first = None if first == target else battle.state.distance(first, target)
        situation = Situation(battle.state.distance(self.actor, target), max(len(self.targets), 1), place, from_first)
        return battle.rules.answers_against(
            battle[self.actor], self.action, self.intent, battle[target], situation, defence
        )

    def with_target(self, target: str) -> "Plan":
        """Return the plan with this target added, if it has room for one more."""
        has_room = target not in self.targets and len(self.targets) < self.aim.most_targets
        return replace(self, targets=[*self.targets, target]) if has_room else self

    def odds(self, target: str, defence: str = "") -> Odds | None:
        battle = self.battle
        return battle.rules.odds(battle[self.actor], self.action, self.answers(target, defence), battle[target])

    def defence(self, target: str) -> Prompt | None:
        """Give the target's choice of defence, or None if they have no real choice."""
        battle = self.battle
        prompt = battle.rules.defence(battle[self.actor], self.action, self.answers(target), battle[target])
        return (
            prompt
            if prompt and target != self.actor and len(prompt.choices) > 1 and battle.health(target) > 0
            else None
        )

    def why_not(self, *, forced: bool = False) -> str:
        """Say why the action can't be taken against any target. An empty string allows it."""
        short = "" if forced else lacking(self.battle.state.units[self.actor], self.aim.acts)
        return why_not(self.battle.rules.playbook, self.battle[self.actor], self.action, self.answers()) or short

    def why_not_at(self, target: str, *, forced: bool = False) -> str:
        battle, reach = self.battle, self.aim.reach
        distance = battle.state.distance(self.actor, target)
        if reach is not None and distance > reach and not forced:
            return f"{counted(distance, battle.rules.unit)} away, and this reaches {reach}."
        return battle.rules.obstacle(battle[self.actor], self.action, self.answers(target), battle[target])

    def check(self, *, forced: bool) -> None:
        if self.aim.at != "self" and not 1 <= len(self.targets) <= self.aim.most_targets:
            most = f"1 to {self.aim.most_targets} targets" if self.aim.most_targets > 1 else "one target"
            raise Malformed({"targets": f"{self.action.name} takes {most}."})
        if reason := self.why_not(forced=forced):
            raise NotNow(reason)
        for target in self.targets:
            if reason := self.why_not_at(target, forced=forced):
                raise NotNow(f"{self.battle.state.units[target].name}: {reason}")


def move(battle: Battle, unit_id: str, to: int) -> None:
    unit, rules = battle.state.units[unit_id], battle.rules
    _check_nothing_waits(battle)
    if not 1 <= to <= rules.length or to == unit.position:
        raise Malformed({"to": f"Choose another position from 1 to {rules.length}."})
    walk, acts = walk_to(battle, unit_id, to)
    changes = carry_out(rules.playbook, [battle[unit_id]], walk, [{}], Dice(battle.source))
    battle.apply(changes)
    battle.log.append(LogEntry(unit_id, changes.report, replace(changes.public_report, result=walk.words)))
    unit.position = to
    _spend(unit, acts)


def walk_to(battle: Battle, unit_id: str, to: int) -> tuple[Walk, Mapping[str, int]]:
    unit, rules = battle.state.units[unit_id], battle.rules
    stride, distance = rules.stride(battle[unit_id]), abs(to - unit.position)
    if stride.obstacle or stride.length < 1:
        raise NotNow(stride.obstacle or "You can't move.")
    strides = -(-distance // stride.length)
    costs, acts = ({key: cost * strides for key, cost in each.items()} for each in (stride.costs, stride.acts))
    walk = Walk(costs, f"{counted(distance, rules.unit)}, to {to}")
    if reason := why_not(rules.playbook, battle[unit_id], walk, {}) or lacking(unit, acts):
        raise NotNow(reason)
    return walk, acts


def declare(
    battle: Battle,
    unit_id: str,
    intent: Intent,
    targets: Sequence[str] = (),
    dice: Sequence[int] = (),
    *,
    forced: bool = False,
) -> None:
    """Take an action, or wait if a target has a defence to choose. `forced` ignores reach and the turn's acts."""
    _check_nothing_waits(battle)
    plan = Plan.of(battle, unit_id, intent, targets)
    plan.check(forced=forced)
    units = battle.state.units
    # Waiting for a hidden target would give it away.
    waiting = [key for key in plan.targets if not (units[key].auto_defend or units[key].hidden) and plan.defence(key)]
    declared = Declared(
        actor=unit_id, intent=intent, targets=list(plan.targets), dice=list(dice), waiting=waiting, forced=forced
    )
    if waiting and dice:
        # Typed dice that don't fit are the actor's to fix, before anyone else is asked.
        carry_out(
            battle.rules.playbook, _combatants(plan), plan.action, _answers(plan, declared), Dice(lambda sides: 1, dice)
        )
    _resolve_or_wait(battle, plan, declared)


def defend(battle: Battle, unit_id: str, choice: str) -> None:
    declared = battle.state.declared
    if declared is None or unit_id not in declared.waiting:
        raise NotNow("No defence is waiting to be chosen.")
    plan = Plan.of(battle, declared.actor, declared.intent, declared.targets)
    prompt = plan.defence(unit_id)
    if prompt and choice not in (each.value for each in prompt.choices):
        raise Malformed({"choice": f"That isn't open. Choose {listed([each.label for each in prompt.choices], 'or')}."})
    waiting = [each for each in declared.waiting if each != unit_id]
    defences = declared.defences | ({unit_id: choice} if prompt else {})
    _resolve_or_wait(battle, plan, declared.model_copy(update={"waiting": waiting, "defences": defences}))


def lacking(unit: CombatantState, acts: Mapping[str, int]) -> str:
    short = next((key for key, cost in acts.items() if cost > unit.acts.get(key, 0)), None)
    if short is None:
        return ""
    return (
        f"That takes {counted(acts[short], f'{short} act')}, and this turn has {unit.acts.get(short) or 'none'} left."
    )


def _resolve_or_wait(battle: Battle, plan: Plan, declared: Declared) -> None:
    units = battle.state.units
    if not declared.waiting:
        dice = Dice(battle.source, declared.dice, exact=not declared.defences)
        changes = carry_out(battle.rules.playbook, _combatants(plan), plan.action, _answers(plan, declared), dice)
        battle.apply(changes)
        battle.log.append(LogEntry(plan.actor, changes.report, changes.public_report, plan.targets))
        _spend(units[plan.actor], plan.aim.acts)
    if any(not units[target].hidden for target in plan.targets):
        units[plan.actor].hidden = False
    battle.state.declared = declared if declared.waiting else None
    battle.resume()


def _combatants(plan: Plan) -> list[AnyCombatant]:
    return [plan.battle[each] for each in (plan.actor, *plan.targets)]


def _answers(plan: Plan, declared: Declared) -> list[Answers]:
    return [plan.answers(target, declared.defences.get(target, "")) for target in plan.targets] or [plan.answers()]


def _spend(unit: CombatantState, acts: Mapping[str, int]) -> None:
    unit.acts = {key: max(left - acts.get(key, 0), 0) for key, left in unit.acts.items()}


def _check_nothing_waits(battle: Battle) -> None:
    if battle.state.declared:
        raise NotNow("An action is still waiting for a defence.")
