"""A deadline on real servers: it outlives `kill -9`, and two servers meet it once."""

import os
import signal
import time
from datetime import datetime, timedelta
from itertools import pairwise

from tests.server import fresh_database, serving
from tests.wire import Wire


def test_a_deadline_survives_a_kill_and_fires_once_on_two_servers(tmp_path):
    with fresh_database() as database:
        with serving(tmp_path, database=database) as first:
            gm = Wire.signed_up(first.url, "gm")
            campaign = f"campaigns/{gm.do('POST', 'campaigns/', name='Road', system='systopia')['id']}/"
            route = f"encounters/{gm.do('POST', f'{campaign}encounters/')['id']}/"
            for side in ("party", "foes"):
                gm.do("POST", f"{route}combatants/", npc=gm.do("POST", f"{campaign}npcs/", name=side)["id"], side=side)
            gm.do("POST", f"{route}start/")
            gm.do("PATCH", route, turn_limit=1)
            os.kill(first.process.pid, signal.SIGKILL)
        with serving(tmp_path, database=database) as second, serving(tmp_path, "--workers", 2, database=database):
            gm.url = second.url
            for _ in range(600):
                if len(lapses := [each for each in gm.do("GET", f"{campaign}rolls/")["results"] if is_lapse(each)]) > 3:
                    break
                time.sleep(0.1)
    moments = [datetime.fromisoformat(each["created_at"]) for each in lapses]
    assert len(moments) > 3
    # Had one fired twice, two turns would have ended less than their second apart.
    assert min(later - earlier for later, earlier in pairwise(moments)) >= timedelta(seconds=0.9)


def is_lapse(roll):
    return roll["report"]["title"] == "Time ran out"
