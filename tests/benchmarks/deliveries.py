"""Webhooks: how soon a post reaches a stand-in for Discord, and what is lost when the server is killed."""

import os
import signal
import statistics
import tempfile
import time
from contextlib import suppress
from http.client import HTTPException
from itertools import count, pairwise
from pathlib import Path
from threading import Thread

from tests.benchmarks.rig import show
from tests.server import fresh_database, serving
from tests.stand_ins.discord import Discord
from tests.wire import Wire

CAMPAIGNS, TIMED, POSTS, KILLS = 4, 300, 1000, 3
LONGEST_WAIT = 120


def main():
    print(f"Deliveries to {CAMPAIGNS} webhooks")
    with tempfile.TemporaryDirectory() as folder, fresh_database() as database, Discord() as discord:

        def start():
            return serving(Path(folder), database=database, env={"QUESTHALL_WEBHOOK_HOSTS": discord.host})

        with start() as server:
            gm = Wire.signed_up(server.url, "gm")
            timed, killed = ([campaign_with(gm, discord.webhook()) for _ in range(CAMPAIGNS)] for _ in range(2))
            delays(gm, timed, discord.webhook())
        kills(gm, killed, start)


def campaign_with(gm, webhook):
    route = f"campaigns/{gm.do('POST', 'campaigns/', name='Road', system='systopia')['id']}/"
    gm.do("POST", f"{route}webhooks/", url=webhook.url)
    return route, webhook


def delays(gm, campaigns, silent):
    """The first campaign also has a webhook that never answers."""
    silent.answering.clear()
    extra, caused = gm.do("POST", f"{campaigns[0][0]}webhooks/", url=silent.url)["id"], []
    for number in range(TIMED):
        caused.append(time.monotonic())
        post(gm, campaigns, number)
        time.sleep(0.05)
    wait_for(lambda: len(arrivals(campaigns)) == TIMED)
    taken = [at - caused[number] for number, at in arrivals(campaigns).items()]
    gm.do("DELETE", f"webhooks/{extra}/")
    show("From sending a post to its arrival: median", statistics.median(taken), "s")
    show("  99th percentile", statistics.quantiles(taken, n=100)[98], "s", 2)
    show(f"Messages that the {TIMED} were gathered into", sum(len(each.messages) for _, each in campaigns), "")
    show("Posts that never arrived", TIMED - len(taken), "", 0)


def kills(gm, campaigns, start):
    """Each kill comes while posts are being made, and a message has arrived but has had no answer."""
    stored, numbers = [], count()

    def post_up_to(total):
        while len(stored) < total:
            post(gm, campaigns, number := next(numbers))
            stored.append(number)

    for life in range(KILLS + 1):
        with start() as server:
            gm.url = server.url
            post_up_to(POSTS * (life + 1) // (KILLS + 1))
            wait_for(lambda: arrivals(campaigns).keys() >= set(stored))
            if life < KILLS:
                webhook = campaigns[life][1]
                webhook.answering.clear()
                killer = Thread(target=kill_mid_message, args=(server.process.pid, webhook, len(webhook.calls)))
                killer.start()
                with suppress(OSError, HTTPException):
                    post_up_to(len(stored) + 100)
                killer.join()
                assert server.process.wait(30) == -signal.SIGKILL
    heard = [[int(embed["description"]) for embed in webhook.embeds] for _, webhook in campaigns]
    firsts = [list(dict.fromkeys(numbers)) for numbers in heard]
    show(f"Of {len(stored):,} across {KILLS} kills: lost", len(set(stored) - arrivals(campaigns).keys()), "", 0)
    show("  out of order", sum(later < earlier for each in firsts for earlier, later in pairwise(each)), "", 0)
    show("  repeated, as a kill came before their answer", sum(map(len, heard)) - sum(map(len, firsts)), "")


def kill_mid_message(pid, webhook, calls_before):
    wait_for(lambda: len(webhook.calls) > calls_before)
    # Meanwhile a queue builds up behind it.
    time.sleep(1)
    os.kill(pid, signal.SIGKILL)
    webhook.answering.set()


def post(gm, campaigns, number):
    gm.do("POST", f"{campaigns[number % CAMPAIGNS][0]}posts/", text=str(number))


def arrivals(campaigns):
    """Map each post's number to when it first arrived."""
    calls = [call for _, webhook in campaigns for call in reversed(webhook.calls)]
    return {int(embed["description"]): call.at for call in calls for embed in call.body["embeds"]}


def wait_for(condition):
    end = time.monotonic() + LONGEST_WAIT
    while not condition() and time.monotonic() < end:
        time.sleep(0.02)
