"""Acting and defending in a battle. Each raises `NotNow` or `Malformed` before it changes anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.battle.battle import Battle, LogEntry
from rules.battle.battle_rules import Aim, AnyCombatant, Area, Situation
from rules.battle.movement import Walk as Walk
from rules.battle.movement import lacking as lacking
from rules.battle.movement import move as move
from rules.battle.movement import spend_acts
from rules.battle.movement import walk_to as walk_to
from rules.battle.state import Declared, Judgement
from rules.play.actions import Action, Answers, Intent, Odds, Prompt
from rules.play.actors import Report
from rules.play.playbook import Changes, NotNow, action_named, carry_out, why_not
from rules.play.rolling import Dice
from rules.validation import Malformed
from rules.wording import counted, listed


@dataclass(frozen=True)
class Plan:
    """An action and its targets, before anything is rolled."""

    battle: Battle
    actor: str
    action: Action
    intent: Intent
    targets: Sequence[str]
    aim: Aim
    judged: Mapping[str, str] = field(default_factory=dict)
    """These are the GM's answers to `BattleRules.questions`."""
    _answers: dict[tuple[str | None, str], Answers] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def of(cls, battle: Battle, actor: str, intent: Intent, targets: Sequence[str]) -> "Plan":
        combatant, rules = battle[actor], battle.rules
        action = action_named(rules.playbook, combatant, intent.action, own_only=True)
        aim = rules.aim(combatant, action, action.answers(intent))
        if aim is None:
            raise NotNow(f"{action.name} has no place in a battle.")
        return cls(battle, actor, action, intent, [] if aim.at == "self" else list(dict.fromkeys(targets)), aim)

    @classmethod
    def declared(cls, battle: Battle, declared: Declared) -> "Plan":
        return replace(cls.of(battle, declared.actor, declared.intent, declared.targets), judged=declared.judged)

    def answers(self, target: str | None = None, defence: str = "") -> Answers:
        key = target or next(iter(self.targets), None), defence
        if key not in self._answers:
            self._answers[key] = {**self._answers_against(*key), **self.judged}
        return self._answers[key]

    def _answers_against(self, target: str | None, defence: str) -> Answers:
        battle, state = self.battle, self.battle.state
        if target is None:
            return self.action.answers(self.intent)
        place = self.targets.index(target) if target in self.targets else 0
        first = next(iter(self.targets), target)
        from_first = None if first == target else state.distance(first, target)
        count = max(len(self.targets), 1)
        battlefield = battle.battlefield()
        distance, cover = battlefield.distance(self.actor, target), battlefield.has_cover(target, self.actor)
        situation = Situation(distance, count, place, from_first, battlefield, first, cover)
        return battle.rules.answers_against(
            battle[self.actor], self.action, self.intent, battle[target], situation, defence
        )

    def questions(self) -> Sequence[Prompt]:
        return self.battle.rules.questions(self.battle[self.actor], self.action, self.answers())

    def area(self) -> Area | None:
        battle = self.battle
        return battle.rules.area(battle[self.actor], self.action, self.answers(), self.targets, battle.battlefield())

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
        if self.battle.state.units[self.actor].fled:
            return "You have left the fight."
        short = "" if forced else lacking(self.battle.state.units[self.actor], self.aim.acts)
        return why_not(self.battle.rules.playbook, self.battle[self.actor], self.action, self.answers()) or short

    def why_not_at(self, target: str, *, forced: bool = False) -> str:
        battle, reach = self.battle, self.aim.reach
        distance = battle.state.distance(self.actor, target)
        if battle.state.units[target].fled:
            return "They have left the fight."
        if reach is not None and distance > reach and not (forced or self._follows(target)):
            return f"{counted(distance, battle.step_word)} away, and this reaches {reach}."
        if battle.state.board and not (
            forced or self._follows(target) or battle.battlefield().sees(self.actor, target)
        ):
            return "A wall or a closed door is in the way."
        return battle.rules.obstacle(battle[self.actor], self.action, self.answers(target), battle[target])

    def _follows(self, target: str) -> bool:
        declared = self.battle.state.declared
        return bool(self.aim.follows and declared and declared.actor == self.actor and target in declared.targets)

    def check(self, *, forced: bool) -> None:
        if self.aim.at != "self" and not self.aim.least_targets <= len(self.targets) <= self.aim.most_targets:
            most = f"1 to {self.aim.most_targets} targets" if self.aim.most_targets > 1 else "one target"
            raise Malformed({"targets": f"{self.action.name} takes {most}."})
        if reason := self.why_not(forced=forced):
            raise NotNow(reason)
        for target in self.targets:
            if reason := self.why_not_at(target, forced=forced):
                raise NotNow(f"{self.battle.state.units[target].name}: {reason}")


def declare(
    battle: Battle,
    unit_id: str,
    intent: Intent,
    targets: Sequence[str] = (),
    dice: Sequence[int] = (),
    *,
    forced: bool = False,
) -> None:
    """Take an action, or wait for a judgement or a defence. `forced` ignores reach and the turn's acts."""
    battle.require_nothing_waiting()
    plan = Plan.of(battle, unit_id, intent, targets)
    plan.check(forced=forced)
    begin(plan, dice, forced=forced)


def begin(plan: Plan, dice: Sequence[int] = (), *, forced: bool = False) -> None:
    """Take an action whose plan has been checked."""
    battle, units, rolled = plan.battle, plan.battle.state.units, Dice(plan.battle.source)
    if astray := battle.rules.redirection(battle[plan.actor], plan.action, plan.targets, battle.battlefield(), rolled):
        report = Report(plan.action.name, lines=[astray.reason], rolls=rolled.rolls)
        battle.log.append(LogEntry(plan.actor, report, report))
        # Nobody chose the new targets, so their distance is no obstacle.
        plan, forced = replace(plan, targets=astray.targets), True
    # Waiting for a hidden target would give it away.
    asked = [key for key in plan.targets if not (units[key].auto_defend or units[key].hidden)]
    standing = {key: choice for key in plan.targets if (choice := _standing_defence(plan, key))}
    waiting = [key for key in asked if key not in standing and plan.defence(key)]
    declared = Declared(
        actor=plan.actor,
        intent=plan.intent,
        targets=[*plan.targets],
        dice=[*dice],
        defences=standing,
        waiting=waiting,
        forced=forced,
    )
    questions = plan.questions()
    if waiting and dice and not questions:
        # Typed dice that don't fit are the actor's to fix, before anyone else is asked.
        _carry_out(plan, declared, Dice(lambda sides: 1, dice))
    for prompt in questions:
        battle.ask_gm(_before_roll(plan, prompt))
    _resolve_or_wait(plan, declared)


def defend(battle: Battle, unit_id: str, choice: str) -> None:
    declared = battle.state.declared
    if declared is None or unit_id not in declared.waiting:
        raise NotNow("No defence is waiting to be chosen.")
    plan = Plan.declared(battle, declared)
    prompt = plan.defence(unit_id)
    if prompt and choice not in (each.value for each in prompt.choices):
        raise Malformed({"choice": f"That isn't open. Choose {listed([each.label for each in prompt.choices], 'or')}."})
    waiting = [each for each in declared.waiting if each != unit_id]
    defences = declared.defences | ({unit_id: choice} if prompt else {})
    _resolve_or_wait(plan, declared.model_copy(update={"waiting": waiting, "defences": defences}))


def resume_declared(battle: Battle) -> None:
    """Go on with the declared action after a GM's answer, if it is still possible."""
    declared = battle.state.declared
    assert declared
    try:
        plan = Plan.declared(battle, declared)
        plan.check(forced=declared.forced)
    except Malformed:
        raise NotNow("It can't be done any more.") from None
    _resolve_or_wait(plan, declared)


def call_off(battle: Battle, reason: str) -> None:
    """Drop the declared action, which has cost nothing."""
    if declared := battle.state.declared:
        report = Report("An action was called off", lines=[reason])
        battle.log.append(LogEntry(declared.actor, report, report, declared.targets))
    battle.drop_declared()


def obstacle(battle: Battle, unit: str, intent: Intent) -> str:
    """Say what stops a combatant from taking this action in an encounter, whoever's turn it is."""
    playbook, combatant = battle.rules.playbook, battle[unit]
    action = playbook.action(combatant, intent.action)
    return playbook.obstacle(combatant, action) if action else ""


def _resolve_or_wait(plan: Plan, declared: Declared) -> None:
    battle, units = plan.battle, plan.battle.state.units
    waits = declared.waiting or any(each.before_roll for each in battle.state.judgements)
    dice = Dice(battle.source, declared.dice, exact=not (declared.defences or declared.judged))
    changes = None if waits else _carry_out(plan, declared, dice)
    battle.state.declared = declared if waits else None
    actor, is_seen = units[plan.actor], any(not units[target].hidden for target in plan.targets)
    if changes:
        battle.apply(changes, LogEntry(plan.actor, changes.report, changes.public_report, plan.targets))
    if is_seen:
        actor.hidden = False
    battle.resume()


def _carry_out(plan: Plan, declared: Declared, dice: Dice) -> Changes:
    battle, battlefield = plan.battle, plan.battle.battlefield()
    combatants: list[AnyCombatant] = [battle[each] for each in (plan.actor, *plan.targets)]
    answers = [plan.answers(target, declared.defences.get(target, "")) for target in plan.targets] or [plan.answers()]
    spend_acts(battlefield, plan.actor, plan.aim.acts)
    return carry_out(battle.rules.playbook, combatants, plan.action, answers, dice, battlefield)


def _standing_defence(plan: Plan, target: str) -> str:
    wanted = plan.battle.state.units[target].standing_defences
    prompt = plan.defence(target) if wanted else None
    return next((each for each in wanted if prompt and each in (choice.value for choice in prompt.choices)), "")


def _before_roll(plan: Plan, prompt: Prompt) -> Judgement:
    return Judgement(
        key=prompt.key,
        title=plan.action.name,
        question=prompt.label,
        choices=[(choice.value, choice.label) for choice in prompt.choices],
        actor=plan.actor,
        target=next(iter(plan.targets), None),
        before_roll=True,
    )
