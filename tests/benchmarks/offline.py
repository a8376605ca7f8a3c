"""What it costs the server to keep a veteran sheet on a device."""

from functools import partial

from tests.benchmarks.rig import Browser, beside_floor, floor_server, show, site


def main():
    print("Keeping a veteran sheet on a device")
    with floor_server() as floor, site() as running:
        seeded = running.seed("veteran")
        browser, page = Browser(running.url, seeded["session"]), f"/characters/{seeded['id']}/"
        works = {"Open the sheet": page, "Check for changes": "/device/sheets.json", "Copy it": f"{page}copy.json"}
        *times, least = beside_floor(floor, *(partial(browser.fetch, path) for path in works.values()), runs=20)
        for label, taken in zip(works, times, strict=True):
            show(f"{label} ({taken:.1f} ms)", taken / least, "× floor")
        show("  the copy, compressed", len(browser.fetch(works["Copy it"])[0]) / 1000, "KB")
