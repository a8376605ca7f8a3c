"""Push: how soon a mention reaches a stand-in for a push service, and what is lost when the server is killed."""

import os
import signal
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.benchmarks.rig import show
from tests.server import fresh_database, serving
from tests.stand_ins.push import push_service
from tests.wire import Wire

PLAYERS, DEVICES, TIMED, POSTS, KILLS = 5, 2, 20, 100, 3
LONGEST_WAIT = 60
ROUTE = "account/notifications/"


def main():
    print(f"Pushes to {PLAYERS} players, with {DEVICES} devices each")
    with tempfile.TemporaryDirectory() as folder, fresh_database() as database, push_service() as service:

        def start():
            return serving(Path(folder), database=database, env={"QUESTHALL_PUSH_HOSTS": service.host})

        with start() as server:
            table = Table(server.url, service)
            delays(table)
        kills(table, start)
        show("Pushes that the stand-in refused", len(service.refusals), "", 0)


class Table:
    def __init__(self, url, service):
        self.gm, self.devices, self.posts = Wire.signed_up(url, "gm"), [], []
        self.route = f"campaigns/{self.gm.do('POST', 'campaigns/', name='Road', system='systopia')['id']}/"
        code = self.gm.do("POST", f"{self.route}invites/")["code"]
        for number in range(PLAYERS):
            player = Wire.signed_up(url, f"player{number}")
            player.do("POST", f"invites/{code}/accept/")
            for _ in range(DEVICES):
                self.devices.append(service.subscribe(player.do("GET", ROUTE)["push_key"]))
                player.do("POST", f"{ROUTE}devices/", **self.devices[-1].subscription)

    def mention_everyone(self):
        names = " ".join(f"@player{number}" for number in range(PLAYERS))
        self.posts.append(time.monotonic())
        self.gm.do("POST", f"{self.route}posts/", text=f"{names} {len(self.posts) - 1}")

    def arrivals(self):
        """List each arrival's device, post and time. A push that gathers several posts has a line for each."""
        pushes = [(device.endpoint, each) for device in self.devices for each in list(device.shown)]
        lines = [(device, line, each["at"]) for device, each in pushes for line in each["body"].splitlines()]
        return [(device, int(line.split()[-1]), at) for device, line, at in lines]

    def missing(self):
        return len(self.posts) * len(self.devices) - len({each[:2] for each in self.arrivals()})

    def furthest_behind(self):
        heard = Counter(device for device, _ in {each[:2] for each in self.arrivals()})
        return len(self.posts) - min(heard[device.endpoint] for device in self.devices)


def wait_for(condition):
    end = time.monotonic() + LONGEST_WAIT
    while not condition() and time.monotonic() < end:
        time.sleep(0.02)


def delays(table):
    for number in range(TIMED):
        table.mention_everyone()
        wait_for(lambda: not table.missing())
        # So that the posts fall at all points of the worker's round.
        time.sleep(0.5 * number / TIMED)
    taken = [at - table.posts[post] for _, post, at in table.arrivals()]
    show("From sending a post to its push: median", statistics.median(taken), "s")
    show("  99th percentile", statistics.quantiles(taken, n=100)[98], "s", 2)


def kills(table, start):
    """The first kill comes as soon as a post is stored, and the others while its pushes are going out."""
    for life in range(KILLS + 1):
        with start() as server:
            table.gm.url = server.url
            while len(table.posts) < TIMED + POSTS * (life + 1) // (KILLS + 1):
                # A push that gathers posts lists only the first five.
                wait_for(lambda: table.furthest_behind() < 3)
                table.mention_everyone()
            if life < KILLS:
                goal = max(table.missing() - life, 0)
                wait_for(lambda goal=goal: table.missing() <= goal)
                os.kill(server.process.pid, signal.SIGKILL)
            else:
                wait_for(lambda: not table.missing())
    show(f"Of {POSTS * len(table.devices):,} across {KILLS} kills: lost", table.missing(), "", 0)
    repeated = len(arrivals := table.arrivals()) - len({each[:2] for each in arrivals})
    show("  repeated, as a kill came before they were recorded", repeated, "")
