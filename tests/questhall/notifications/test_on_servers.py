"""Push from real servers: across `kill -9`, two servers at once, and a restore."""

import os
import signal

from tests.questhall.hosting.site import run, wait_until
from tests.questhall.notifications.steps import ROUTE, said
from tests.server import fresh_database, serving
from tests.stand_ins.push import push_service
from tests.wire import Wire


def test_each_entry_is_pushed_once_across_a_kill_two_servers_and_a_restore(tmp_path):
    with push_service() as service, fresh_database() as database, fresh_database() as restored:
        env = {"QUESTHALL_PUSH_HOSTS": service.host}

        def post(server, text):
            Wire(server.url, gm.token).do("POST", f"{campaign}posts/", text=f"@player {text}")

        def all_sent(server, count):
            deliveries = Wire(server.url, player.token).do("GET", f"{ROUTE}deliveries/")["results"]
            return [each["state"] for each in deliveries] == ["sent"] * count

        with serving(tmp_path, database=database, env=env) as first:
            gm, player = Wire.signed_up(first.url, "gm"), Wire.signed_up(first.url, "player")
            campaign = f"campaigns/{gm.do('POST', 'campaigns/', name='Road', system='systopia')['id']}/"
            player.do("POST", f"invites/{gm.do('POST', f'{campaign}invites/')['code']}/accept/")
            phone = service.subscribe(player.do("GET", ROUTE)["push_key"])
            player.do("POST", f"{ROUTE}devices/", **phone.subscription)
            post(first, "killed")
            os.kill(first.process.pid, signal.SIGKILL)
        with serving(tmp_path, database=database, env=env) as one, serving(tmp_path, database=database, env=env) as two:
            wait_until(lambda: all_sent(one, 1))
            # The kill may have come between sending it and recording that.
            assert set(phone.bodies) == set(said("killed"))
            phone.shown.clear()
            post(one, "one")
            post(two, "two")
            wait_until(lambda: all_sent(one, 3))
            assert run(tmp_path, "backup", tmp_path / "site.backup", database=database)[0] == 0
        (elsewhere := tmp_path / "elsewhere").mkdir()
        assert run(elsewhere, "restore", tmp_path / "site.backup", database=restored)[0] == 0
        with serving(elsewhere, database=restored, env=env) as last:
            post(last, "restored")
            wait_until(lambda: all_sent(last, 4))
    assert (sorted(phone.bodies), service.refusals) == (said("one", "restored", "two"), [])
