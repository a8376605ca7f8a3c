"""The first release's tactic, for the present one to beat.

It goes for the nearest foe, and of those the one with least health. It makes the strike with the most average damage
that is in reach and affordable, at that foe alone and with no item, or else walks until one is in reach.
"""

from contextlib import suppress

from rules.battle.actions import Plan, begin, move
from rules.battle.repertoire import Repertoire
from rules.battle.tactic import MOST_ACTIONS
from rules.play.playbook import NotNow
from rules.validation import Malformed


def play_turn(battle, unit):
    with suppress(NotNow):
        for _ in range(MOST_ACTIONS):
            if battle.state.turn != unit or not _act(battle, unit):
                return


def _act(battle, unit):
    state = battle.state
    foes = battle.standing("party" if state.units[unit].side == "foes" else "foes")
    if not foes:
        return False
    target = min(foes, key=lambda foe: (state.distance(unit, foe), battle.health(foe)))
    distance, longest = state.distance(unit, target), -1
    resources = {key: pool.current for key, pool in battle[unit].sheet.pools.items()} | state.units[unit].acts
    for strike in sorted(Repertoire.of(battle, unit).strikes(Repertoire.of(battle, target)), key=lambda s: -s.mean):
        is_plain = strike.mean > 0 and not strike.intent.action.startswith("item.") and strike.share <= 1
        if not is_plain or any(cost > resources.get(key, 0) for key, cost in strike.costs):
            continue
        with suppress(NotNow, Malformed):
            plan = Plan.of(battle, unit, strike.intent, [target])
            plan.check(forced=distance > strike.reach)
            if plan.questions():
                continue
            if distance <= strike.reach:
                begin(plan)
                return True
            longest = max(longest, strike.reach)
    if longest < 0:
        return False
    here, step = state.units[unit].position, min(battle.rules.stride(battle[unit]).length, distance - longest)
    if step < 1:
        return False
    move(battle, unit, here + (step if state.units[target].position > here else -step))
    return True
