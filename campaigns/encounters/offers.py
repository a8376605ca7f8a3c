"""What a combatant could do, and its odds against each target."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from campaigns.access import Access
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.reading import ODDS_SECONDS, odds_in_time
from campaigns.encounters.squares import coordinates
from campaigns.encounters.turns import Aimed
from campaigns.models import Encounter
from campaigns.shapes import View
from questhall.http.errors import AgainstRules
from rules.battle.actions import Plan
from rules.battle.movement import destinations, price_of
from rules.checkpoints import checkpoint, time_limit
from rules.collation import sort_key
from rules.documents import Document
from rules.play.actions import Action, Intent, Prompt
from rules.play.offers import costs_in_words
from rules.play.playbook import NotNow
from rules.wording import counted

OTHER = "Other"


class BattleAsk(View):
    key: str
    label: str
    answer: int | str
    choices: dict[str, str]
    is_position: bool
    """On a board, the answer for the square [x, y] is then 1000 × y + x + 1."""


class BattleAction(View):
    key: str
    name: str
    group: str
    verb: str
    description: str
    stock: str
    figures: list[str]
    rolls: bool
    cost: str
    unavailable: str
    at: str
    """Whom it is usually aimed at. With `self`, it takes no target."""
    reach: int | None
    most_targets: int
    asks: list[BattleAsk]
    overrides: list[BattleAsk]
    """For a GM: the numbers that a target would otherwise supply."""


class TargetOdds(View):
    id: str
    name: str
    usual: bool
    """Whether it is the kind of target that the action is meant for."""
    unavailable: str
    odds: Document | None
    """Against an NPC that isn't revealed, only a GM gets them."""


class AimedAction(BattleAction):
    odds: Document | None
    """Of an action that takes no target."""
    targets: list[TargetOdds]
    area: list[list[int]]
    """The squares that it would cover, if it has an area."""
    caught: list[str]
    """All whom that area would catch, friends too."""


class Destination(View):
    at: list[int]
    cost: str


def list_battle_actions(access: Access, encounter: Encounter, combatant: str) -> list[BattleAction]:
    """List what a combatant of yours can do."""
    opened = OpenEncounter.of(access, encounter)
    opened.require_control(combatant)
    return [action_of(opened, plan) for plan in plans_of(opened, combatant)]


def read_odds(access: Access, encounter: Encounter, combatant: str, asked: Aimed) -> AimedAction:
    """Get an action's cost, and its odds against everyone in sight, without taking it.

    The odds against each target are those with it chosen as well as `targets`, where the action has room for it.
    """
    opened = OpenEncounter.of(access, encounter)
    opened.require_control(combatant)
    try:
        intent, opened = (
            asked.checked(opened, combatant),
            replace(opened, battle=asked.battle_after_moving(opened, combatant)),
        )
        return aimed(opened, Plan.of(opened.battle, combatant, intent, asked.targets))
    except NotNow as reason:
        raise AgainstRules(str(reason), problems=[]) from None


def list_destinations(access: Access, encounter: Encounter, combatant: str) -> list[Destination]:
    """List the squares that a combatant of yours can move to, the nearest first."""
    opened = OpenEncounter.of(access, encounter)
    opened.require_control(combatant)
    places = reachable(opened, combatant).items()
    return [Destination(at=coordinates(opened.battle, position), cost=cost) for position, cost in places]


def one_group(opened: OpenEncounter, unit: str, wanted: str) -> tuple[list[str], str, list[BattleAction]]:
    """Name the groups of a combatant's actions, pick the wanted one or else the first, and list its actions.

    Some games have hundreds of actions, so of any other group only enough are looked at to know that it isn't empty.
    """
    actions = list(opened.battle.rules.playbook.actions(opened.battle[unit]))
    found: list[str] = []
    for action in actions:
        if _group(action) not in found and _plan(opened, unit, action):
            found.append(_group(action))
    groups = sorted(found, key=lambda group: group == OTHER)
    group = wanted if wanted in groups else next(iter(groups), "")
    plans = (_plan(opened, unit, action) for action in actions if _group(action) == group)
    return groups, group, [action_of(opened, plan) for plan in plans if plan]


def plans_of(opened: OpenEncounter, unit: str) -> Iterator[Plan]:
    """List a combatant's actions, each with its usual answers and no target."""
    actions = opened.battle.rules.playbook.actions(opened.battle[unit])
    return filter(None, (_plan(opened, unit, action) for action in actions))


def _plan(opened: OpenEncounter, unit: str, action: Action) -> Plan | None:
    checkpoint()
    battle = opened.battle
    if action.needs_gm and not opened.access.is_gm:
        return None
    aim = battle.rules.aim(battle[unit], action, action.usual_answers())
    return Plan(battle, unit, action, Intent(action=action.key), [], aim) if aim else None


def _group(action: Action) -> str:
    return action.group or OTHER


def aimed(opened: OpenEncounter, plan: Plan, nearest: int | None = None) -> AimedAction:
    """With `nearest`, any further target gets odds only if it can be chosen."""
    state = opened.battle.state
    candidates = (
        []
        if plan.aim.at == "self"
        else [key for key in state.in_order() if opened.sees(key) and not state.units[key].fled]
    )
    # The nearest come first, and so are the last to lose their odds to the time limit.
    candidates.sort(key=lambda key: (state.distance(plan.actor, key), sort_key(opened.name(key))))
    near = candidates[:nearest]
    with time_limit(ODDS_SECONDS):
        targets = [_target(opened, plan.with_target(key), key, key in near) for key in candidates]
        odds = odds_in_time(plan, None) if plan.aim.at == "self" else None
    targets.sort(key=lambda each: (not each.usual, bool(each.unavailable)))
    squares, caught = plan.area() or ((), ())
    return AimedAction(
        **dict(action_of(opened, plan)),
        odds=odds,
        targets=targets,
        area=[coordinates(opened.battle, each) for each in squares if opened.sees_square(each)],
        caught=[key for key in caught if opened.sees(key)],
    )


def reachable(opened: OpenEncounter, unit: str) -> dict[int, str]:
    """List the positions that a combatant can move to, each with its cost."""
    battle = opened.battle
    stride, places = battle.rules.stride(battle[unit]), destinations(battle, unit)
    costs = {strides: _cost(opened, unit, *price_of(stride, strides)) for strides in set(places.values())}
    return {position: costs[strides] for position, strides in places.items()}


def _cost(opened: OpenEncounter, unit: str, costs: Mapping[str, int], acts: Mapping[str, int]) -> str:
    spent = [counted(count, f"{name} act") for name, count in acts.items() if count]
    return " · ".join(costs_in_words(opened.battle[unit].sheet, costs) + spent)


def action_of(opened: OpenEncounter, plan: Plan) -> BattleAction:
    action, answers = plan.action, plan.answers()
    own, is_on_board = opened.battle.rules.asks(action), opened.battle.state.board is not None

    def shown(prompt: Prompt) -> BattleAsk:
        choices = {choice.value: choice.label for choice in prompt.choices}
        return BattleAsk(
            key=prompt.key,
            label=prompt.label,
            # A game may answer None for a target, to say that it has no such number.
            answer=prompt.default if answers[prompt.key] is None else answers[prompt.key],
            choices=choices,
            is_position=prompt.is_position,
        )

    return BattleAction(
        **{name: getattr(action, name) for name in ("key", "name", "verb", "description", "stock", "rolls")},
        group=_group(action),
        figures=[f"{stat.label} {stat}" for stat in action.figures],
        cost=_cost(opened, plan.actor, action.costs(answers), plan.aim.acts),
        unavailable=plan.why_not(),
        at=plan.aim.at,
        reach=plan.aim.reach,
        most_targets=plan.aim.most_targets,
        asks=[shown(prompt) for prompt in own if prompt.on_board in (None, is_on_board)],
        overrides=[
            shown(prompt) for prompt in action.asks if opened.access.is_gm and prompt not in own and not prompt.choices
        ],
    )


def _target(opened: OpenEncounter, plan: Plan, key: str, is_near: bool) -> TargetOdds:
    units, down = opened.battle.state.units, opened.battle.health(key) <= 0
    friend = units[key].team_name == units[plan.actor].team_name
    usual = {"foe": not friend and not down, "ally": friend}.get(plan.aim.at, friend or not down)
    unavailable = plan.why_not_at(key)
    odds = odds_in_time(plan, key) if usual and opened.knows(key) and (is_near or not unavailable) else None
    return TargetOdds(id=key, name=units[key].name, usual=usual, unavailable=unavailable, odds=odds)
