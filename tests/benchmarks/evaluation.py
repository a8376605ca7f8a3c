"""`make bench`: how long the rules take, with no database and no memoising."""

import statistics
import time
from collections.abc import Callable

from pydantic_core import to_json

from rules import dice
from rules.registry import games

LIMIT = 256 * 1024


def median_ms(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        dice.pool_totals.cache_clear()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def worst_systopia():
    """Attacks with every benefit and drawback out of range, until the character is as large as it may be."""
    game = games()["systopia"]
    catalog = game.ruleset().catalog
    attack = {"benefits": dict.fromkeys(catalog.benefits, 9), "drawbacks": dict.fromkeys(catalog.drawbacks, 9)}
    each = len(to_json(game.parse({"build": {"attacks": {"a": attack}}}).build.attacks["a"].document())) + 8
    return game.parse({"build": {"attacks": {f"a{n}": attack for n in range((LIMIT - 1024) // each)}}})


def main():
    def report(label, work, runs):
        print(f"{label:<58}{median_ms(work, runs):8.2f} ms")

    for game in games().values():
        ruleset = game.ruleset()
        sample = max(game.samples.values(), key=lambda character: len(to_json(character.document())))
        report(f"{game.name}: its largest sample", lambda: game.evaluate(sample, ruleset), 200)  # noqa: B023
    game, worst = games()["systopia"], worst_systopia()
    report("Systopia: 256 KB of illegal attacks", lambda: game.evaluate(worst, game.ruleset()), 15)


if __name__ == "__main__":
    main()
