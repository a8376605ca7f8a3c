"""How long the rules take, with no database and no memoising."""

import gc
import statistics
import sys
import time
from functools import partial

from pydantic_core import to_json

from rules.registry import games
from rules.saluna.combat.calculators import AttackQuestion, attack_odds
from tests.benchmarks.largest import LARGEST
from tests.benchmarks.rig import show
from tests.benchmarks.veteran import veteran_document


def forget_dice_tables():
    for name in ("rules.dice", "rules.dice_pools", "rules.saluna.combat.attack"):
        for function in vars(sys.modules[name]).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def report(label, work, runs, most=None):
    times = []
    for _ in range(runs):
        forget_dice_tables()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    show(label, 1000 * statistics.median(times), "ms", most)


def kilobytes(character):
    return len(to_json(character.document())) // 1024


def main():
    print("The rules alone")
    systopia = games()["systopia"]
    # As a worker does once it has started.
    gc.freeze()
    gc.set_threshold(20_000, 1, 1)
    report(
        "The veteran sheet", partial(systopia.evaluate, systopia.parse(veteran_document()), systopia.ruleset()), 300, 2
    )
    for game in games().values():
        sample, largest = max(game.samples.values(), key=kilobytes), game.parse(LARGEST[game.key]())
        report(f"{game.name}: its largest sample", partial(game.evaluate, sample, game.ruleset()), 200)
        report(
            f"{game.name}: the worst case, {kilobytes(largest)} KB",
            partial(game.evaluate, largest, game.ruleset()),
            15,
            50 if game is systopia else 100,
        )
    for power, toughness in ((12, 10), (30, 30)):
        question = AttackQuestion(power=power, toughness=toughness, critical=2)
        report(
            f"Saluna: exact odds of {power}d6 against {toughness}d6",
            partial(attack_odds, question, games()["saluna"].ruleset()),
            30,
            30 if power == 12 else None,
        )
