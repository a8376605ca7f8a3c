"""Slash commands on a real server: how soon Discord has a response, also while the database is locked."""

import json
import sqlite3
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psycopg

from rules.registry import games
from tests.benchmarks.rig import JSON, Browser, show, site
from tests.questhall.discord.stand_in import Application
from tests.questhall.discord.users import ENDPOINT, PUBLIC_KEY, DiscordUser, signature

RUNS, AT_ONCE, LOCKED_SECONDS, MOST_MS = 20, 12, 5, 3000


def main():
    print("Slash commands")
    with Application() as discord:
        env = {"QUESTHALL_DISCORD_PUBLIC_KEY": PUBLIC_KEY, "QUESTHALL_DISCORD_API_URL": discord.api}
        with site(env=env) as running:
            browser, user = Browser(running.url, running.seed("account", "ann")), DiscordUser()
            sample = next(iter(games()["systopia"].samples.values())).document()
            hero = browser.api("POST", "characters/", system="systopia", **sample)["id"]
            send(running, user.command("link", code=browser.api("POST", "account/discord/code/")["code"]))
            for label, asked in (
                ("/check", {"action": "Bluff"}),
                ("Suggestions for /check", {"action": "b", "focused": "action"}),
            ):
                times = [send(running, user.command("check", **asked))[0] for _ in range(RUNS)]
                show(f"{label}, median", statistics.median(times), "ms", MOST_MS)

            def health():
                return browser.api("GET", f"characters/{hero}/")["sheet"]["pools"]["hp"]["current"]

            full, wounds = health(), [user.command("hp", amount="-1") for _ in range(AT_ONCE)]
            with locked(running), ThreadPoolExecutor(AT_ONCE) as pool:
                until = time.monotonic() + LOCKED_SECONDS
                responses = list(pool.map(lambda each: send(running, each), wounds))
                time.sleep(max(until - time.monotonic(), 0))
            assert {response["type"] for _, response in responses} == {5}
            slowest = max(taken for taken, _ in responses)
            show(f"{AT_ONCE} at once with the database locked, slowest deferral", slowest, "ms", MOST_MS)
            until = time.monotonic() + 30
            while len(discord.follow_ups) < AT_ONCE and time.monotonic() < until:
                time.sleep(0.1)
            show("Of those, never answered", AT_ONCE - len(discord.follow_ups), "", 0)
            show("Of those, lost or done twice", abs(full - AT_ONCE - health()), "", 0)


def send(running, interaction):
    body, start = json.dumps(interaction).encode(), time.perf_counter()
    response = Browser(running.url).text(ENDPOINT, "POST", body, **JSON, **signature(body))
    return 1000 * (time.perf_counter() - start), json.loads(response)


@contextmanager
def locked(running):
    if running.server.database:
        with psycopg.connect(running.server.database) as holder:
            holder.execute("LOCK TABLE sheets_character")
            yield
    else:
        with closing(sqlite3.connect(running.server.log.with_name("questhall.sqlite3"))) as holder:
            holder.execute("BEGIN IMMEDIATE")
            yield
