"""The tactic against the first release's, and the engine's time for one fight. `SYSTEMS` names the games to try."""

import os
import time
from importlib import import_module

from rules.battle.forecast import MOST_ROUNDS, Forecast, Tally
from rules.battle.tactic import play_turn
from tests.benchmarks import first_tactic
from tests.benchmarks.rig import show
from tests.rules.fighting import Fight
from tests.rules.random_fights import samples

SYSTEMS = os.environ.get("SYSTEMS", "systopia crystallix saluna").split()
FIGHTS = int(os.environ.get("FIGHTS", "200"))


def main():
    print(f"The tactic and the engine, over {FIGHTS} fights")
    for system in SYSTEMS:
        won, lost = mirror(system, FIGHTS)
        show(f"{system.title()}: mirror fights won ({FIGHTS - won - lost} undecided)", 100 * won / FIGHTS, "%")
        first, each, tally = pace(system, FIGHTS // 2)
        show("  4 against 8: CPU for the first fight", 1000 * first, "ms")
        show(f"  each later one ({tally.chance:.0%} won, {tally.turns / tally.fights:.0f} turns)", 1000 * each, "ms")


def mirror(system, fights):
    """Counts the wins and losses of the present tactic, which plays each side in turn."""
    party = samples(system)
    start = Fight(system, *({f"{name}{n}": each for n, each in enumerate(party)} for name in "AB")).battle
    won = lost = 0
    for seed in range(fights):
        ours, theirs = ("party", "foes") if seed % 2 else ("foes", "party")
        battle = start.copy(start.source)
        state = battle.state
        for unit in state.units.values():
            unit.auto_defend = True
        battle.start()
        while battle.standing(ours) and battle.standing(theirs) and state.round <= MOST_ROUNDS:
            unit = state.turn
            (play_turn if state.units[unit].side == ours else first_tactic.play_turn)(battle, unit)
            if state.turn == unit:
                battle.end_turn()
        won += bool(battle.standing(ours)) and not battle.standing(theirs)
        lost += not battle.standing(ours)
    return won, lost


def four_against_eight(system):
    party, foe = samples(system), import_module(f"tests.rules.{system}.rosters").EVEN_FOE
    heroes = {f"Hero{n}": each for n, each in enumerate([*party, *party][:4])}
    return Fight(system, heroes, {f"Foe{n}": {"block": foe} for n in range(8)})


def pace(system, fights):
    forecast, tally, start = Forecast(four_against_eight(system).battle), Tally(), time.process_time()
    forecast.fight(1, tally)
    first = time.process_time() - start
    for _ in range(fights):
        forecast.fight(1, tally)
    return first, (time.process_time() - start - first) / fights, tally
