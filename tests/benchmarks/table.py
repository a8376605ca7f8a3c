"""Every page of a campaign of 250 characters; a long thread against a short one; and the inbox of a GM of 40."""

from functools import partial
from itertools import count

from tests.benchmarks.rig import Browser, beside_floor, floor_server, show, site

SHORT, LONG, CHARACTERS = 50, 5000, 250
ANY_PAGE, SOONER = 8, 6
WANTED_SOONER = ("front", "needs-you", "inbox-count", "talk", "thread", "page")


def main():
    with site() as running, floor_server() as floor:
        open_table(running, floor)
        large_campaign(running, floor)


def open_table(running, floor):
    print("The open table")
    seeded = running.seed("open_table", SHORT, LONG)
    player, gm = (Browser(running.url, seeded[name]) for name in ("player", "gm"))
    pages = [lambda address=address: player.fetch(address) for address in seeded["threads"]]
    inbox = [lambda: gm.fetch("/"), lambda: gm.fetch("/api/v1/inbox/count/")]
    short, long, home, counting, base = beside_floor(floor, *pages, *inbox, runs=60)
    show(f"A thread of {SHORT} posts ({short:.0f} ms)", short / base, "× floor", SOONER)
    show(f"One of {LONG:,}, against that", long / short, "×", 1.2)
    show(f"Needs you, with 40 sheets to review ({home:.0f} ms)", home / base, "× floor", SOONER)
    show(f"Its count ({counting:.0f} ms)", counting / base, "× floor", SOONER)


def large_campaign(running, floor):
    print(f"A campaign of {CHARACTERS} characters: each page just after one has changed, and again")
    seeded, numbers = running.seed("large_campaign", CHARACTERS), count()
    browsers = {role: Browser(running.url, session) for role, session in seeded["sessions"].items()}

    def change():
        story = {"concept": f"Veteran of {next(numbers)} missions"}
        browsers["player"].api("PATCH", f"characters/{seeded['character']}/", build={"story": story})

    for role, pages in seeded["pages"].items():
        for name, path in pages.items():
            visit = partial(browsers[role].fetch, path)
            _, first, again, base = beside_floor(floor, change, visit, visit, runs=15)
            label = f"As a {role}: {name} ({first:.1f} ms; again {again / base:.1f} ×)"
            show(label, first / base, "× floor", SOONER if name in WANTED_SOONER else ANY_PAGE)
