"""A forecast of 4 against 8 over HTTP, and how long another request waits meanwhile."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from tests.benchmarks.rig import Browser, show, site

# Each is tough enough to last some rounds.
FOES = {
    "systopia": {"attacks": {"a": {"damage": 40}}},
    "crystallix": {"hp": 300, "attacks": {"a": {"damage": 40, "accuracy": 40}}},
    "saluna": {"health": 40, "power": 4, "toughness": 3},
}


def main():
    print("A forecast of 1,000 fights, 4 against 8")
    with site() as running, ThreadPoolExecutor(1) as pool:
        for system, block in FOES.items():
            seeded = running.seed("battle", system, block)
            browser, other = Browser(running.url, seeded["session"]), Browser(running.url)
            browser.fetch(f"/api/v1/{seeded['route']}")
            forecasting, waits = pool.submit(forecast, browser, seeded["route"]), []
            while not forecasting.done():
                start = time.perf_counter()
                other.fetch("/healthz")
                waits.append(1000 * (time.perf_counter() - start))
                time.sleep(0.02)
            times, figures = forecasting.result()
            show(f"{system.title()}: the first figures", times[0], "ms", 300)
            show(
                f"  all of them ({figures['chance']:.0%} to win, in {figures['rounds']:.1f} rounds)",
                times[-1],
                "ms",
                3000,
            )
            show("  the longest wait of another request", max(waits), "ms")


def forecast(browser, route):
    start, times, after = time.perf_counter(), [], ""
    while after is not None:
        figures = json.loads(browser.text(f"/api/v1/{route}forecast/?{urlencode({'after': after})}"))
        times.append(1000 * (time.perf_counter() - start))
        after = figures["next"]
    return times, figures
