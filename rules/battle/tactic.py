"""How an automatic turn is played, in an encounter and in its forecast alike.

Each strike and each aid is worth the damage that it would spare one's own side. The tactic takes the one that is
worth most for its share of the turn, walking into reach if it must, and repeats until nothing more is worth doing.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.battle.actions import Plan, begin
from rules.battle.battle import Battle, LogEntry
from rules.battle.battle_rules import Compulsion
from rules.battle.footwork import close_in, retreat, take_cover
from rules.battle.repertoire import Rated, RatedStrike
from rules.battle.weighing import Candidate, Outlook
from rules.checkpoints import checkpoint
from rules.play.actors import Report
from rules.play.playbook import NotNow
from rules.play.rolling import Dice
from rules.validation import Malformed

MOST_ACTIONS = 12
"""A turn has at most this many actions, in case something costs nothing."""
MOST_TRIES = 40
"""The tactic gives up once the rules have refused this many of its choices in a row."""


class Steps(NamedTuple):
    """How far a combatant can walk."""

    length: int
    strides: int
    share: float
    """One stride takes this share of the turn."""

    @property
    def most(self) -> int:
        return self.length * self.strides


def play_turn(battle: Battle, unit_id: str) -> None:
    """Play a combatant's turn without ending it. This stops early if a target has a defence to choose."""
    state, turn = battle.state, battle.state.turn
    compulsion = battle.rules.compulsion(battle[unit_id], battle.battlefield(), Dice(battle.source)) or Compulsion()
    if compulsion.away_from and not state.declared:
        _retreat(battle, unit_id, compulsion.away_from)
    for _ in range(MOST_ACTIONS):
        checkpoint()
        goes_on = state.turn == turn and unit_id in state.units and not state.declared
        if not goes_on:
            return
        if not _take_best(battle, unit_id, compulsion):
            if battle.rules.cover_effect and battle.grid.cover and compulsion == Compulsion():
                take_cover(battle, unit_id)
            return


def play_and_end_turn(battle: Battle, unit_id: str) -> None:
    """Play a turn at the table, saying so if there was nothing to do. It stays open while a defence is chosen."""
    state, logged = battle.state, len(battle.log)
    play_turn(battle, unit_id)
    if state.turn == unit_id and not state.declared:
        if len(battle.log) == logged:
            report = Report("Ends the turn", "There is nothing more worth doing")
            battle.log.append(LogEntry(unit_id, report, report))
        battle.end_turn()


def _take_best(battle: Battle, unit_id: str, compulsion: Compulsion) -> bool:
    """Act or move once, and say whether anything was done."""
    outlook = Outlook(battle, unit_id, compulsion.targets)
    candidates = outlook.candidates()
    if not candidates:
        return False
    steps = None
    if any(each.short_by for each in candidates):
        steps = None if compulsion.away_from else _steps(battle, unit_id, outlook)
    refused: set[bytes] = set()
    for tries, candidate in enumerate(_best_first(candidates, steps)):
        if tries >= MOST_TRIES:
            break
        if candidate.option.key not in refused and _attempt(battle, unit_id, candidate, steps, refused):
            return True
    return False


def _best_first(candidates: Sequence[Candidate], steps: Steps | None) -> Iterator[Candidate]:
    rates = []
    for place, candidate in enumerate(candidates):
        share = candidate.option.share
        if candidate.short_by:
            if steps is None:
                continue
            strides = -(-candidate.short_by // steps.length)
            # A walk that can't be finished this turn costs the turn.
            share += strides * steps.share + max(strides - steps.strides, 0) / steps.strides + 0.01 * strides
        rates.append((-candidate.worth / share, place))
    return (candidates[place] for _, place in sorted(rates))


def _attempt(battle: Battle, unit_id: str, candidate: Candidate, steps: Steps | None, refused: set[bytes]) -> bool:
    """Take a candidate, or walk towards it, unless the rules refuse or a GM would have to judge it."""
    option: Rated = candidate.option
    try:
        plan = Plan.of(battle, unit_id, option.intent, candidate.targets[:1])
    except (NotNow, Malformed):
        refused.add(option.key)
        return False
    if plan.why_not() or plan.questions():
        refused.add(option.key)
        return False
    if plan.targets and plan.why_not_at(plan.targets[0], forced=bool(candidate.short_by)):
        return False
    if candidate.short_by and steps:
        way = f"{candidate.targets[0]}:{option.reach}".encode()
        if way not in refused and close_in(battle, unit_id, candidate.targets[0], option.reach, steps.most):
            return True
        refused.add(way)
        return False
    for target in candidate.targets[1:] if plan.targets else ():
        wider = plan.with_target(target)
        if not (wider.why_not_at(target) or wider.why_not()):
            plan = wider
    if not plan.targets and plan.aim.at != "self":
        return False
    if battle.state.board and isinstance(option, RatedStrike) and option.spares_allies and _catches_an_ally(plan):
        return False
    try:
        begin(plan)
    except (NotNow, Malformed):
        # Only performing it shows some faults, such as too many dice.
        refused.add(option.key)
        return False
    target = candidate.targets[0]
    if not battle.state.declared and {unit_id, target} <= battle.members.keys():
        _follow_up(battle, unit_id, target)
    return True


def _catches_an_ally(plan: Plan) -> bool:
    area, battlefield = plan.area(), plan.battle.battlefield()
    return any(
        key not in plan.targets and battlefield.are_allies(plan.actor, key) for key in (area.caught if area else ())
    )


def _follow_up(battle: Battle, unit_id: str, target: str) -> None:
    if intent := battle.rules.follow_up(battle[unit_id], battle[target]):
        plan = Plan.of(battle, unit_id, intent, [target])
        if not (plan.why_not() or plan.why_not_at(target)):
            begin(plan)


def _steps(battle: Battle, unit_id: str, outlook: Outlook) -> Steps | None:
    stride = battle.rules.stride(battle[unit_id])
    costs = [(key, cost) for key, cost in {**stride.costs, **stride.acts}.items() if cost > 0]
    strides = min((outlook.resources.get(key, 0) // cost for key, cost in costs), default=battle.rules.length)
    if stride.obstacle or stride.length < 1 or strides < 1:
        return None
    budget = outlook.own.budget
    # An act that is only for moving takes nothing from the rest of the turn.
    share = max((cost / max(budget[key], 1) for key, cost in stride.costs.items() if key in budget), default=0.0)
    return Steps(stride.length, strides, share)


def _retreat(battle: Battle, unit_id: str, away_from: str) -> None:
    if steps := _steps(battle, unit_id, Outlook(battle, unit_id, ())):
        retreat(battle, unit_id, away_from, steps.most)
