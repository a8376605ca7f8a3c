"""Deliveries on real servers: a slow receiver, `kill -9`, and two servers at once."""

import os
import signal
import time

from tests.server import fresh_database, serving
from tests.stand_ins.discord import Discord
from tests.wire import Wire


def until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def words(webhook):
    return [embed["description"] for embed in webhook.embeds]


def test_a_silent_receiver_delays_no_other_and_a_kill_repeats_only_the_message_under_way(tmp_path):
    with fresh_database() as database, Discord() as discord:
        silent, quick = discord.webhook(), discord.webhook()
        silent.answering.clear()
        with serving(tmp_path, database=database) as first:
            gm = Wire.signed_up(first.url, "gm")
            campaign = f"campaigns/{gm.do('POST', 'campaigns/', name='Road', system='systopia')['id']}/"
            routes = [
                f"webhooks/{gm.do('POST', f'{campaign}webhooks/', url=each.url)['id']}/" for each in (silent, quick)
            ]
            gm.do("POST", f"{campaign}posts/", text="a")
            until(lambda: silent.calls)
            gm.do("POST", f"{campaign}posts/", text="b")
            until(lambda: {each["state"] for each in gm.do("GET", f"{routes[1]}deliveries/")["results"]} == {"sent"})
            assert (words(silent), words(quick)) == (["a"], ["a", "b"])
            os.kill(first.process.pid, signal.SIGKILL)
        silent.answering.set()
        later = [f"c{number}" for number in range(25)]
        with serving(tmp_path, database=database) as second, serving(tmp_path, database=database) as third:
            for number, text in enumerate(later):
                gm.url = (second, third)[number % 2].url
                gm.do("POST", f"{campaign}posts/", text=text)
            until(lambda: later[-1] in words(silent) and later[-1] in words(quick))
    assert (words(silent), words(quick)) == (["a", "a", "b", *later], ["a", "b", *later])
