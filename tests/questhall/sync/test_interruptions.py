import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import httpx
import pytest

from questhall.cli import main
from questhall.sync.state import State
from tests.questhall.sync.device import Device, create, listed, stats, stats_of
from tests.server import ROOT

# Everything that has an effect outside the process.
STEPS = [(httpx.Client, "request"), (State, "save"), (State, "forget"), (Path, "replace"), (Path, "rename")]

HANGS_AFTER_SENDING = """
import sys
from questhall.cli import main
from questhall.sync.server import Server

send = Server.send
Server.send = lambda *arguments: (send(*arguments), print("sent", flush=True), sys.stdin.read())
main()
"""


class PowerCut(BaseException):
    pass


def cut_short(device, steps):
    """Ends a run right after that many steps, and says whether it had so many."""
    taken = count(1)

    def counted(step):
        def take(*arguments, **options):
            result = step(*arguments, **options)
            if next(taken) == steps:
                raise PowerCut
            return result

        return take

    with pytest.MonkeyPatch.context() as patched, suppress(PowerCut):
        for owner, name in STEPS:
            patched.setattr(owner, name, counted(getattr(owner, name)))
        with suppress(SystemExit):
            main(device.arguments())
        return False
    return True


def test_a_run_cut_short_after_any_step_is_finished_by_the_next(sign_up, tmp_path):
    for steps in count(1):
        zoe = sign_up()
        laptop = Device(tmp_path / str(steps), zoe)
        kestrel, _, doomed = create(zoe), create(zoe, "Deleted here"), create(zoe, "Deleted there")
        laptop.sync()
        laptop.edit(**stats(strength=12))
        laptop.write("New here", {"system": "saluna", "name": "New here"})
        laptop.path("Deleted here").unlink()
        zoe.do("PATCH", kestrel, **stats(agility=14))
        zoe.do("DELETE", doomed)
        create(zoe, "New there")

        was_cut = cut_short(laptop, steps)
        laptop.edit(**stats(strength=13))
        laptop.sync()

        assert laptop.names() == listed(zoe) == ["Kestrel", "New here", "New there"], steps
        for side in (laptop.read(), zoe.do("GET", kestrel)):
            assert stats_of(side, "strength", "agility") == (13, 14), steps
        if not was_cut:
            break
    assert steps > 20


def test_a_second_run_is_kept_out_and_a_killed_one_makes_one_character(laptop, zoe):
    laptop.write("Kestrel", {"system": "systopia", "name": "Kestrel"})
    command = [sys.executable, "-c", HANGS_AFTER_SENDING, *laptop.arguments()]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as first:
        assert first.stdout.readline() == "sent\n"
        assert "Another sync is running" in laptop.sync(status=2)
        first.kill()
    laptop.path().rename(laptop.path("hero"))
    laptop.edit("hero", name="Merlin")
    laptop.sync()
    assert (laptop.names(), listed(zoe)) == (["hero"], ["Merlin"])


@pytest.mark.parametrize(("refusals", "wait", "status"), [(3, "0", 0), (4, "0", 2), (1, "3600", 2)])
def test_a_busy_server_is_waited_for_but_not_for_long(laptop, monkeypatch, refusals, wait, status):
    request, asked = httpx.Client.request, count(1)

    def busy_at_first(*arguments, **options):
        busy = next(asked) <= refusals
        return httpx.Response(429, headers={"Retry-After": wait}) if busy else request(*arguments, **options)

    monkeypatch.setattr(httpx.Client, "request", busy_at_first)
    assert ("in step" if status == 0 else "busy") in laptop.sync(status=status)
