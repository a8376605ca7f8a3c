"""Lists, campaign pages and the feed, on two sites of which one has ten times the data."""

from functools import partial

from tests.benchmarks.rig import Browser, beside_floor, floor_server, show, site

CHARACTERS = 100_000
TABS = ("", "missions/", "awards/", "clans/", "bestiary/", "sessions/", "rolls/", "members/")
PATHS = (
    "/characters/",
    "/characters/?search=vane",
    "/campaigns/",
    "/{mission}",
    *(f"/campaigns/{{campaign}}/{tab}" for tab in TABS),
    "/api/v1/characters/",
    "/api/v1/changes/",
    "/api/v1/characters/{character}/revisions/",
    "/api/v1/campaigns/{campaign}/characters/",
    "/api/v1/campaigns/{campaign}/missions/",
)


def main():
    print(f"With {CHARACTERS:,} characters and {10 * CHARACTERS:,} revisions, against a tenth of that")
    with floor_server() as floor, site() as small_site, site() as large_site:
        visits = [crowded(small_site, CHARACTERS // 10), crowded(large_site, CHARACTERS)]
        for path in PATHS:
            small, large, least = beside_floor(floor, *(partial(visit, path) for visit in visits), runs=60)
            show(f"{path} ({large:.1f} ms)", large / least, "× floor", 10)
            show("  against a tenth of the data", large / small, "×", 1.5)


def crowded(running, characters):
    """Gives a function that fetches a path as its GM."""
    seeded = running.seed("lived_in")
    running.seed("crowd", characters)
    browser = Browser(running.url, seeded["session"])
    return lambda path: browser.fetch(path.format(**seeded))
