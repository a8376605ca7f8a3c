"""Search, and opening a page, in a large world."""

from functools import partial
from urllib.parse import quote

from tests.benchmarks.rig import Browser, beside_floor, floor_server, show, site

PAGES, POSTS = 5000, 50_000
OPENING = "opening a world page"
QUERIES = {
    "a rare word": "obsidian",
    "a common word": "roads",
    "the commonest word": "the",
    "three words": "dragon cafe road",
    "a prefix of two letters": "dr",
    "a prefix of four": "drag",
    "no match": "zeppelin",
    "a common word, in posts": "roads&type=post",
    "a prefix, in posts": "dra&type=post",
}


def main():
    print(f"A world of {PAGES:,} pages and {POSTS:,} posts")
    with floor_server() as floor, site() as running:
        seeded = running.seed("world", PAGES, POSTS)
        show("Working out the tokens of 2,000 pages, before the write lock", seeded["preparing"], "s")
        show("Storing them, with their history, links and tokens", seeded["storing"], "s")
        search = f"/campaigns/{seeded['campaign']}/search/?q="
        paths = {label: f"/api/v1{search}{quote(query, '&=')}" for label, query in QUERIES.items()}
        paths |= {"the page of results": f"{search}roads", OPENING: f"/pages/{seeded['page']}/"}
        for role, session in seeded["sessions"].items():
            browser = Browser(running.url, session)
            *times, least = beside_floor(floor, *(partial(browser.fetch, path) for path in paths.values()), runs=20)
            for label, taken in zip(paths, times, strict=True):
                show(f"As a {role}: {label} ({taken:.1f} ms)", taken / least, "× floor", 6 if label == OPENING else 10)
