"""A step in a fight of 4 characters against 8 foes, and the page's redraw after it. `SYSTEMS` names the games."""

import json
import os

from tests.benchmarks.rig import JSON, Browser, beside_floor, floor_server, show, site

SYSTEMS = os.environ.get("SYSTEMS", "systopia crystallix saluna soluna").split()
RUNS, TARGET = int(os.environ.get("RUNS", "20")), 6
STEPS = {"a move": "move/", "an attack": "actions/", "ending the turn": "end-turn/"}


def main():
    print("A step in a fight of 4 against 8")
    with site() as running, floor_server() as floor:
        for system in SYSTEMS:
            for place, layout in (("the line", None), ("a board", "crossroads")):
                seeded = running.seed("ordinary_fight", system, layout)
                gm, player = (Browser(running.url, seeded[name]) for name in ("gm", "player"))
                *times, _, base = beside_floor(floor, *one_turn(seeded, gm, player), runs=RUNS)
                print(f"  {system.title()}, on {place}; the floor is {base:.1f} ms")
                for name, taken in zip(STEPS, times[::3], strict=True):
                    show(f"  {name} ({taken:.0f} ms)", taken / base, "× floor", TARGET)
                for name, redraws in (("the player's", times[1::3]), ("the GM's", times[2::3])):
                    show(
                        f"  the slowest of {name} redraws ({max(redraws):.0f} ms)",
                        max(redraws) / base,
                        "× floor",
                        TARGET,
                    )


def one_turn(seeded, gm, player):
    """Each of the player's steps, followed by their redraw and the GM's. Last, the GM undoes the turn."""

    def step(route):
        body = json.dumps(seeded["bodies"][route])
        return lambda: player.fetch(f"/api/v1/{seeded['unit']}{route}", "POST", body, **JSON)

    def undo():
        steps = gm.api("GET", f"{seeded['route']}steps/?limit={len(STEPS)}")["results"]
        gm.api("POST", f"{seeded['route']}undo/", step=steps[len(STEPS) - 1]["number"])

    redraws = [lambda browser=browser: browser.fetch(f"/{seeded['route']}") for browser in (player, gm)]
    return [*(work for route in STEPS.values() for work in (step(route), *redraws)), undo]
