"""Lists, campaign pages and the feed, as the rest of the database grows tenfold."""

from tests.benchmarks.rig import Browser, beside_floor, floor_server, show, site

SIZES = (10_000, 100_000)


def main():
    print(f"With {SIZES[1]:,} characters and {10 * SIZES[1]:,} revisions, against a tenth of that")
    with floor_server() as floor, site() as running:
        seeded = running.seed("lived_in")
        browser, campaign = Browser(running.url, seeded["session"]), f"campaigns/{seeded['campaign']}/"
        tabs = ("", "missions/", "awards/", "clans/", "bestiary/", "sessions/", "rolls/", "members/")
        pages = [
            "characters/",
            "characters/?search=vane",
            "campaigns/",
            seeded["mission"],
            *(campaign + tab for tab in tabs),
        ]
        lists = [
            "characters/",
            "changes/",
            f"characters/{seeded['character']}/revisions/",
            f"{campaign}characters/",
            f"{campaign}missions/",
        ]
        paths = [f"/{page}" for page in pages] + [f"/api/v1/{route}" for route in lists]
        ratios = []
        for more in (SIZES[0], SIZES[1] - SIZES[0]):
            running.seed("crowd", more)
            ratios.append([beside_floor(floor, lambda path=path: browser.fetch(path), 40) for path in paths])
        for path, (small, small_floor), (large, large_floor) in zip(paths, *ratios, strict=True):
            label = "/".join("…" if len(part) == 36 else part for part in path.split("/"))
            show(f"{label} ({large:.1f} ms)", large / large_floor, "× floor", 10)
            show("  against a tenth of the data", large / large_floor / (small / small_floor), "×", 1.5)
