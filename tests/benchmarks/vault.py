"""Importing a vault of 2,000 notes, and what it does to another user's reads and writes."""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from tests.benchmarks.costly_requests import new_campaign
from tests.benchmarks.limits import Sheet, cpu_seconds
from tests.benchmarks.rig import Browser, resident_mb, site

NOTES, FOLDERS, PICTURES, MOST_SECONDS = 2000, 100, 50, 20
PAUSE = 0.05


def vault():
    """Each note has front matter, 300 words, 10 links and a secret. Each folder has a note called "index"."""
    dice, file = Random(1), BytesIO()
    words = ["".join(dice.choices("aeioubcdfglmnprst", k=dice.randint(3, 9))) for _ in range(8000)]
    paths = [f"Region {n % FOLDERS}/{'index' if n < FOLDERS else f'Note {n}'}" for n in range(NOTES)]
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        for number, path in enumerate(paths):
            links = ["index", "Nowhere", *(dice.choice([each, each.split("/")[1]]) for each in dice.sample(paths, 8))]
            text = "\n\n".join(f"{' '.join(dice.choices(words, k=30))} [[{link}]]." for link in links)
            front = f"---\naliases: [Other {number}]\ntags: [{words[number % 40]}]\nseen: 2024-01-01\n---\n"
            zipped.writestr(f"{path}.md", f"{front}{text}\n\n#lore %%A secret.%% ![[{number % PICTURES}.jpg]]\n")
        for number in range(PICTURES):
            with zipped.open(f"Attachments/{number}.jpg", "w") as picture:
                small = Image.frombytes("RGB", (80, 60), dice.randbytes(80 * 60 * 3))
                small.resize((800, 600)).save(picture, "JPEG")
    return file.getvalue()


def main():
    body = vault()
    print(f"A vault of {NOTES:,} notes and {PICTURES} pictures ({len(body) / 2**20:.1f} MB). Target: {MOST_SECONDS} s")
    print(
        f"  {'':<10}{'seconds':>9}{'CPU s':>7}{'peak MB':>9}   another user's reads, then writes: median and longest ms"
    )
    with site() as running:
        veteran, pid = running.seed("veteran"), running.server.process.pid
        sheet, gm = Sheet(running.url, pid, veteran), Browser(running.url, running.seed("account", "importer"))
        other = Browser(running.url, veteran["session"])
        route, journal = f"/api/v1/{new_campaign(gm)}pages/", f"{new_campaign(other)}journal/"

        def write():
            start = time.perf_counter()
            other.api("POST", journal, title="Meanwhile")
            return time.perf_counter() - start

        def send(path):
            reply, content = gm.send(
                route + path, "POST", body, **{"Content-Type": "application/zip", "Accept-Encoding": "identity"}
            )
            assert reply.status < 300, content
            assert json.loads(content)["created"] == NOTES

        steps = {
            "Idle": lambda: time.sleep(1),
            "Preview": lambda: send("import/preview/"),
            "Import": lambda: send("import/"),
            "Export": lambda: gm.fetch(f"{route}export/"),
        }
        for label, step in steps.items():
            measure(label, step, pid, sheet.fetch, write)
        assert not sheet.refusals


def measure(label, step, pid, *others):
    def repeat(other):
        times = [other()]
        while not running.done():
            time.sleep(PAUSE)
            times.append(other())
        return f"{1000 * statistics.median(times):>8.0f}{1000 * max(times):>7.0f}"

    start, cpu = time.perf_counter(), cpu_seconds(pid)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(step)
        meanwhile = pool.map(repeat, others)
        running.result()
        took = f"{time.perf_counter() - start:>9.1f}{cpu_seconds(pid) - cpu:>7.1f}{resident_mb(pid, 'VmHWM'):>9.0f}"
        print(f"  {label:<10}{took}{''.join(meanwhile)}")
