"""The costliest requests that the limits allow, under a 2 GB cap, and what each does to another user's sheet."""

import os
import resource
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.benchmarks.costly_requests import SUBJECTS
from tests.benchmarks.rig import Browser, resident_mb, show, site

CAP = 2 * 1024**3
MOST_SECONDS, MOST_MB, MOST_SLOWDOWN = 5, 400, 5
# A quick request is repeated for this long, so that the sheet is fetched often enough meanwhile.
LEAST_SECONDS = 0.4


def main():
    print(
        f"Costly requests. Targets: {MOST_SECONDS} s, {MOST_MB} MB, another user's sheet {MOST_SLOWDOWN} times slower"
    )
    print(f"  {'':<58}{'reply':>8}{'seconds':>9}{'CPU s':>7}{'peak MB':>9}{'median x':>10}{'longest ms':>12}")
    with site() as running:
        resource.prlimit(running.server.process.pid, resource.RLIMIT_AS, (CAP, CAP))
        veteran = running.seed("veteran")
        sheet = Sheet(running.url, running.server.process.pid, veteran)
        session = running.seed("account", "costly")
        wanted = os.environ.get("SUBJECTS", "").split()
        for subject in SUBJECTS:
            if subject.__name__ in wanted or not wanted:
                for request in subject(Browser(running.url, session)):
                    measure(running, session, request, sheet)
        assert "Traceback" not in (log := running.server.log.read_text()), log
    client_in_a_loop()


class Sheet:
    def __init__(self, url, pid, veteran):
        self.browser, self.page = Browser(url, veteran["session"]), f"/characters/{veteran['id']}/"
        self.refusals = 0
        self.browser.fetch(self.page)
        cpu_before = cpu_seconds(pid)
        self.usual = statistics.median(self.fetch() for _ in range(50))
        assert not self.refusals, "The sheet was refused while the server was idle."
        self.cpu = (cpu_seconds(pid) - cpu_before) / 50

    def fetch(self):
        start = time.perf_counter()
        self.refusals += self.browser.send(self.page)[0].status != 200
        return time.perf_counter() - start


def measure(running, session, request, sheet):
    def send(_):
        browser, times = Browser(running.url, "" if request.anonymous else session), []
        while not times or (request.repeatable and sum(times) < LEAST_SECONDS):
            start = time.perf_counter()
            reply, request.content = browser.send(request.path, request.method, request.body, **request.headers)
            times.append(time.perf_counter() - start)
        return reply.status, times

    pid, waits, sheet.refusals = running.server.process.pid, [], 0
    # This starts the count of peak memory afresh.
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    cpu_before = cpu_seconds(pid)
    with ThreadPoolExecutor(request.at_once) as pool:
        sending = [pool.submit(send, number) for number in range(request.at_once)]
        while not waits or not all(each.done() for each in sending):
            waits.append(sheet.fetch())
            time.sleep(0.02)
    statuses, series = zip(*(each.result() for each in sending), strict=True)
    times = [taken for each in series for taken in each]
    cpu = max(cpu_seconds(pid) - cpu_before - len(waits) * sheet.cpu, 0) / len(times)
    peak, slowdown = resident_mb(pid, "VmHWM"), statistics.median(waits) / sheet.usual
    met = max(times) <= MOST_SECONDS and peak <= MOST_MB and slowdown <= MOST_SLOWDOWN and 500 not in statuses
    replies = " ".join(map(str, sorted(set(statuses))))
    figures = f"{replies:>8}{max(times):>9.2f}{cpu:>7.2f}{peak:>9.0f}{slowdown:>10.1f}{1000 * max(waits):>12.0f}"
    print(f"  {request.label:<58}{figures}  {'ok' if met and not sheet.refusals else 'MISS'}", flush=True)
    if sheet.refusals:
        show("  Meanwhile the other user's sheet was refused", sheet.refusals, "times")


def cpu_seconds(pid):
    """Of a process and its finished children."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def client_in_a_loop():
    with site(throttle="on") as running:
        browser = Browser(running.url, running.seed("account", "looping"))
        answered = 0
        while answered < 5000 and browser.send("/api/v1/campaigns/")[0].status == 200:
            answered += 1
        show("A signed-in client in a loop is refused after", answered, "requests", 2000)
