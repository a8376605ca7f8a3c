"""A board of 50 × 50, with 300 walls and 30 combatants: reach and sight, a move, and the forecast against the line."""

import json
import statistics
import time
from importlib import import_module
from itertools import cycle
from random import Random

from rules.battle.forecast import Forecast, Tally
from rules.battle.movement import destinations
from rules.space.board import Board
from rules.space.sight import visible_from
from tests.benchmarks.rig import JSON, Browser, beside_floor, floor_server, show, site
from tests.benchmarks.tactic import SYSTEMS
from tests.rules.fighting import Fight
from tests.rules.random_fights import samples

SIDE, WALLS, EACH_SIDE, FIGHTS = 50, 300, 15, 12


def main():
    print(f"A board of {SIDE} × {SIDE}, with {WALLS} walls and {2 * EACH_SIDE} combatants")
    for system in SYSTEMS:
        line, board = (fight(system, each).battle for each in (None, ruin()))
        (line_each, line_turns), (board_each, board_turns) = pace(line), pace(board)
        turns = f"{board_turns:.0f} turns, against {line_turns:.0f}"
        show(f"{system.title()}: a forecast's fight against the line's ({turns})", board_each / line_each, "×", 3)
        show("  reach and sight for one token", reach_and_sight(board), "ms", 20)
    with site() as running, floor_server() as floor:
        seeded = running.seed("board_fight", ruin().document(), EACH_SIDE)
        gm, player = (Browser(running.url, seeded[name]) for name in ("gm", "player"))
        squares = cycle(seeded["squares"])

        def move():
            gm.fetch(f"/api/v1/{seeded['unit']}move/", "POST", json.dumps({"to": next(squares)}), **JSON)

        saved, drawn, base = beside_floor(floor, move, lambda: player.fetch(seeded["page"]), runs=30)
        show(f"A move saved ({saved:.0f} ms) and redrawn ({drawn:.0f} ms)", (saved + drawn) / base, "× floor", 10)


def ruin():
    """Half its walls fill a square, and half are thin ones up to three squares long."""
    random = Random(1)
    cells = {f"{x},{y}": "wall" for x, y in (divmod(each, SIDE) for each in random.sample(range(SIDE**2), WALLS // 2))}
    corners = ((random.randrange(SIDE - 3), random.randrange(SIDE - 3)) for _ in range(WALLS // 2))
    lengths = (random.choice([(length, 0), (0, length)]) for length in cycle((1, 2, 3)))
    walls = [[[x, y], [x + across, y + down]] for (x, y), (across, down) in zip(corners, lengths, strict=False)]
    return Board(width=SIDE, height=SIDE, cells=cells, walls=walls)


def fight(system, board):
    party, foe = samples(system), import_module(f"tests.rules.{system}.rosters").EVEN_FOE
    heroes = {f"Hero{n}": party[n % len(party)] for n in range(EACH_SIDE)}
    return Fight(system, heroes, {f"Foe{n}": {"block": foe} for n in range(EACH_SIDE)}, board=board)


def pace(battle):
    """Gives the CPU time and the turns of a fight."""
    forecast, tally, start = Forecast(battle), Tally(), time.process_time()
    for _ in range(FIGHTS):
        forecast.fight(1, tally)
    return (time.process_time() - start) / FIGHTS, tally.turns / FIGHTS


def reach_and_sight(battle):
    battle.start()
    times = []
    for key, unit in battle.state.units.items():
        start = time.process_time()
        destinations(battle, key)
        visible_from(battle.grid, unit.position)
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)
