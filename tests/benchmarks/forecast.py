"""A forecast of 4 against 8 over HTTP, and how much slower another user's sheet opens meanwhile."""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from urllib.parse import urlencode

from tests.benchmarks.rig import Browser, show, site
from tests.benchmarks.tactic import SYSTEMS

PAUSE = 0.1


def main():
    print("A forecast of an even fight, 4 against 8")
    with site() as running, ThreadPoolExecutor(1) as pool:
        for system in SYSTEMS:
            seeded = running.seed("battle", system, import_module(f"tests.rules.{system}.rosters").EVEN_FOE)
            browser, other = Browser(running.url, seeded["session"]), Browser(running.url, seeded["other"])
            browser.fetch(f"/api/v1/{seeded['route']}")
            alone = statistics.median(open_sheet(other, seeded["sheet"]) for _ in range(30))
            forecasting, meanwhile = pool.submit(batches, browser, f"{seeded['route']}forecast/"), []
            while not forecasting.done():
                meanwhile.append(open_sheet(other, seeded["sheet"]))
            replies = forecasting.result()
            seconds, figures = replies[-1]
            narrow = next((seconds for seconds, figures in replies if figures["margin"] <= 0.05), float("inf"))
            show(f"{system.title()}: the first figures", replies[0][0], "s", 1)
            show("  within 5 points", narrow, "s", 15)
            summary = "{fights} fights, {chance:.0%} ±{margin:.1%} to win, {rounds:.1f} rounds".format(**figures)
            show(f"  all ({summary})", seconds, "s")
            show("  another user's sheet, against its usual time", statistics.median(meanwhile) / alone, "×", 3)
            seconds, figures = batches(browser, f"{seeded['route']}balance/", chance=90)[-1]
            show(f"  balancing it to 90% ({figures['best']['count']} foes)", seconds, "s")


def open_sheet(browser, address):
    time.sleep(PAUSE)
    start = time.perf_counter()
    browser.fetch(address)
    return time.perf_counter() - start


def batches(browser, route, **query):
    """Gives each reply, with the seconds since the first was asked for."""
    start, replies, after = time.perf_counter(), [], ""
    while after is not None:
        figures = json.loads(browser.text(f"/api/v1/{route}?{urlencode(query | {'after': after})}"))
        replies.append((time.perf_counter() - start, figures))
        after = figures["next"]
    return replies
