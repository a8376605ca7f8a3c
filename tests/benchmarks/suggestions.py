"""How fast suggestions come, and how good they are. `SYSTEMS` names the games to try, and `DUELS` how many a role."""

import os
import time
from random import Random
from statistics import fmean

from rules.registry import games
from rules.suggesting.suggestions import strengths, suggester_for
from tests.benchmarks.rig import show
from tests.rules import suggesting
from tests.rules.fighting import Fight
from tests.rules.suggesting import random_builds, suggest

SYSTEMS = os.environ.get("SYSTEMS", "").split() or suggesting.SYSTEMS
DUELS = int(os.environ.get("DUELS", "60"))
SEEDS = 3


def main():
    for system in SYSTEMS:
        game, exps = games()[system], random_builds(system).EXPS
        print(f"Suggestions for {game.name}")
        for exp in (exps[0], exps[1], exps[-1]):
            made, slowest = suggested(game, exp)
            show(f"{exp:,} EXP: CPU for the slowest of {SEEDS * len(made)}", 1000 * slowest, "ms")
            for key, role in game.roles.items():
                show(f"  {role.name}: {role.job}, against the next best role", lead(game, made, key), "×")
                if role.fights and exp != exps[-1]:
                    show(f"  {role.name}: duels won", 100 * duels(game, made[key], exp), "%")


def suggested(game, exp):
    made, slowest = {key: [] for key in game.roles}, 0
    for key in game.roles:
        for seed in range(SEEDS):
            start = time.process_time()
            made[key].append(suggest(game.key, key, {"build": {"exp": exp}}, seed=seed)[0])
            slowest = max(slowest, time.process_time() - start)
    return made, slowest


def lead(game, made, key):
    role, ruleset = game.roles[key], game.ruleset()

    def at_the_job(character):
        return next(
            each.value for each in strengths(suggester_for(game, ruleset, character, role)) if each.key == role.job
        )

    means = {other: fmean(map(at_the_job, characters)) for other, characters in made.items()}
    return min(means.pop(key) / max(*means.values(), 1e-9), 99)


def duels(game, characters, exp):
    """Each is played by the engine and the tactic against a new random build. A draw isn't a win."""
    won = 0
    for number in range(DUELS):
        rival = random_builds(game.key).random_character(Random(number), game.ruleset(), exp)
        fight = Fight(game.key, {"Ours": characters[number % SEEDS].document()}, {"Theirs": rival}, seed=number)
        won += fight.forecast(1).won
    return won / DUELS
