"""Every page, and some lists and feeds, on two sites of which one has ten times the data."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.benchmarks.rig import Browser, beside_floor, floor_server, show, site

CHARACTERS = 100_000
IN_THE_CAMPAIGN = 250
PATHS = (
    "/characters/",
    "/characters/?search=vane",
    "/api/v1/characters/",
    "/api/v1/changes/",
    "/api/v1/characters/{character}/revisions/",
    "/api/v1/campaigns/{campaign}/characters/",
    "/api/v1/campaigns/{campaign}/missions/",
)


def main():
    print(f"With {CHARACTERS:,} characters and {10 * CHARACTERS:,} revisions, against a tenth of that")
    with floor_server() as floor, site() as small_site, site() as large_site:
        with ThreadPoolExecutor() as pool:
            smaller, larger = pool.map(crowded, (small_site, large_site), (CHARACTERS // 10, CHARACTERS))
        for label, visit in larger.items():
            small, large, least = beside_floor(floor, smaller[label], visit, runs=20)
            show(f"{label} ({large / least:.1f} × floor)", large / small, "×", 1.2)


def crowded(running, characters):
    """Map each label to a function that fetches its page."""
    lists, campaign = running.seed("lived_in"), running.seed("large_campaign", IN_THE_CAMPAIGN)
    running.seed("crowd", characters)
    collector = Browser(running.url, lists["session"])
    visits = {path: partial(collector.fetch, path.format(**lists)) for path in PATHS}
    for role, pages in campaign["pages"].items():
        browser = Browser(running.url, campaign["sessions"][role])
        visits |= {f"As a {role}: {name}": partial(browser.fetch, path) for name, path in pages.items()}
    return visits
