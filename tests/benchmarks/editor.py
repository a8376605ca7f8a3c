"""What the editor asks of the server as someone types, in a large world."""

from functools import partial

from tests.benchmarks.rig import Browser, beside_floor, floor_server, show, site

PAGES = 5000
PATHS = {
    "completing `[[`": "/api/v1/campaigns/{campaign}/link-names/?q=",
    "completing a word that every title has": "/api/v1/campaigns/{campaign}/link-names/?q=sto",
    "completing one name": "/api/v1/campaigns/{campaign}/link-names/?q=stone+1234",
    "the page editor": "/pages/{page}/edit/",
    "  with a search for a parent": "/pages/{page}/edit/?under=sto",
}


def main():
    print(f"The editor, among {PAGES:,} pages")
    with floor_server() as floor, site() as running:
        seeded = running.seed("many_titles", PAGES)
        for role, session in seeded["sessions"].items():
            browser = Browser(running.url, session)
            for label, path in PATHS.items():
                taken, least = beside_floor(floor, partial(browser.fetch, path.format(**seeded)), runs=20)
                show(f"{role}: {label} ({taken / least:.1f} × floor)", taken, "ms", 100)
