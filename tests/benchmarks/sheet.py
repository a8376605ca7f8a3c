"""Opening and editing a veteran sheet, what a first visit downloads, a worker's memory, and a list of characters."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from urllib.parse import urljoin

from tests.benchmarks.rig import Browser, beside_floor, floor_server, resident_mb, show, site

CLIENTS, REQUESTS_A_CLIENT = 8, 50
# The stylesheet names these, but a browser doesn't fetch them for a Systopia sheet.
OTHER_FONTS = re.compile(r"vendor/(cinzel|fraunces|grenze|righteous)/")
LINKS = re.compile(r'(?:src|href)="(/static/[^"]+\.(?:css|js))"|from "(\./[^"]+)"|url\("([^"]+\.woff2)"\)')


def main():
    print("A veteran sheet: level 200, 20 attacks, 100 items, 500 revisions")
    with floor_server() as floor, site() as running:
        seeded, numbers = running.seed("veteran"), count()
        page, api = f"/characters/{seeded['id']}/", f"/api/v1/characters/{seeded['id']}/"
        browser, on_postgresql = Browser(running.url, seeded["session"]), bool(running.server.database)

        def edit():
            return api, "PATCH", f"build.skills.balance={20 + next(numbers) % 100}"

        def opening():
            browser.fetch(page)

        _, changed, unchanged, least = beside_floor(floor, lambda: browser.fetch(*edit()), opening, opening)
        show("The floor", least, "ms")
        show(f"Open it, just changed ({changed:.1f} ms)", changed / least, "× floor", 3.5 if on_postgresql else 3)
        show(f"Open it again, unchanged ({unchanged:.1f} ms)", unchanged / least, "× floor", 1.9)
        show("  queries", seeded["queries"], "", 10)
        show("  HTML", len(browser.text(page).encode()) / 1000, "KB", 100)
        # As the page does, it says which cards it has, but for the one being edited.
        cards = dict(re.findall(r'data-digest="(\w+)"[^>]* id="([^"]+)"', browser.text(page)))
        has = " ".join(digest for digest, card in cards.items() if card != "build.skills")
        headers = {"Accept": "text/html", "Questhall-Has": has}
        editing, least = beside_floor(floor, lambda: browser.fetch(*edit(), **headers))
        show(f"One edit ({editing:.1f} ms)", editing / least, "× floor", 4.5 if on_postgresql else 3.5)
        show("  fragments", len(browser.text(*edit(), **headers).encode()) / 1000, "KB", 30)
        show(
            "  the whole tab, for a client that has none of it",
            len(browser.text(*edit(), Accept="text/html").encode()) / 1000,
            "KB",
        )
        show("  the same, compressed", len(browser.fetch(*edit(), Accept="text/html")[0]) / 1000, "KB")
        show(
            "CSS, JavaScript and fonts of a first visit, compressed",
            downloaded(browser, page) / 1000,
            "KB",
            200,
        )

        def load(_):
            client = Browser(running.url, seeded["session"])
            for number in range(REQUESTS_A_CLIENT):
                client.fetch(f"{page}?tab={('', 'attacks', 'gear', 'play')[number % 4]}")
                client.fetch(*edit(), Accept="text/html")

        sizes = []
        for _ in range(4):
            with ThreadPoolExecutor(CLIENTS) as pool:
                list(pool.map(load, range(CLIENTS)))
            sizes.append(resident_mb(running.server.process.pid))
        each = 2 * CLIENTS * REQUESTS_A_CLIENT
        show(f"The worker's memory after {4 * each:,} requests from {CLIENTS} clients", sizes[-1], "MB", 150)
        show(f"  growth over the last {2 * each:,}", sizes[-1] - sizes[1], "MB")
    character_list()


def character_list():
    with floor_server() as floor, site() as running:
        browser, numbers = Browser(running.url, running.seed("lived_in")["session"]), count()
        hero = browser.api("GET", "characters/")["results"][0]["id"]

        def change():
            browser.api("PATCH", f"characters/{hero}/", name=f"Hero {next(numbers)}")

        _, listing, least = beside_floor(floor, change, lambda: browser.fetch("/characters/"), runs=100)
        show(f"A page of 24 characters, one just changed ({listing:.1f} ms)", listing / least, "× floor", 4)


def downloaded(browser, page):
    """Everything that the page links, and that those import in turn."""
    seen, waiting, total = set(), [page], 0
    while waiting:
        path = waiting.pop()
        total += len(browser.fetch(path)[0]) if path != page else 0
        links = () if path.endswith("woff2") else LINKS.findall(browser.text(path))
        new = {urljoin(path, "".join(link)) for link in links if not OTHER_FONTS.search("".join(link))} - seen
        seen |= new
        waiting += new
    return total
