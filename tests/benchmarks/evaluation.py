"""`make bench`: how long the rules take, with no database and no memoising."""

import statistics
import time
from functools import partial

from pydantic_core import to_json

from rules import dice
from rules.registry import games

LIMIT = 256 * 1024


def median_ms(work, runs):
    times = []
    for _ in range(runs):
        dice.pool_totals.cache_clear()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def largest_systopia(count, leave_out=()):
    """Attacks with every benefit and drawback, until the character is as large as it may be."""
    game = games()["systopia"]
    attack = {"type": "magical"}
    for section in ("benefits", "drawbacks"):
        attack[section] = {key: count for key in getattr(game.ruleset().catalog, section) if key not in leave_out}
    each = len(to_json(game.parse({"build": {"attacks": {"a": attack}}}).build.attacks["a"].document())) + 8
    return game.parse({"build": {"attacks": {f"a{n}": attack for n in range((LIMIT - 1024) // each)}}})


def main():
    def report(label, work, runs=200):
        print(f"{label:<58}{median_ms(work, runs):8.2f} ms")

    def evaluation(game, character):
        return partial(game.evaluate, character, game.ruleset())

    for game in games().values():
        sample = max(game.samples.values(), key=lambda character: len(to_json(character.document())))
        report(f"{game.name}: its largest sample", evaluation(game, sample))
    systopia = games()["systopia"]
    report("Systopia: 256 KB of attacks, every count out of range", evaluation(systopia, largest_systopia(9)), 15)
    compatible = largest_systopia(1, leave_out=("thrown-projectile", "dull-attack", "healing", "fast-attack"))
    report("Systopia: 256 KB of attacks, every requirement met", evaluation(systopia, compatible), 15)


if __name__ == "__main__":
    main()
