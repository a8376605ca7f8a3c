"""Scans a page with axe, as it is on a laptop in the light theme and on a phone in the dark one."""

from contextlib import suppress
from functools import wraps
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from django.urls import Resolver404, resolve

SCREENS = (("light", 1280), ("dark", 390))
SCAN = Path(__file__).with_name("scan.js").read_text()
# Each combination of colours and type whose contrast has passed, on any page.
passed_styles = set()
# These are parts of other pages, and count as scanned along with the page that fetched them.
FRAGMENTS = {"link-card", "balance", "forecast"}
LOADED = "type => performance.getEntriesByType(type).filter(e => e.responseStatus === 200).map(e => e.name)"
claimed, scanned = set(), set()


def scans(*names):
    """Says which pages of the permission table a test scans. The test fails if it leaves one out."""
    claimed.update(names)

    def decorate(test):
        @wraps(test)
        def checked(*arguments, **fixtures):
            scanned.clear()
            test(*arguments, **fixtures)
            assert set(names) - scanned == set(), "These pages weren't scanned."

        return checked

    return decorate


def names_loaded(page, entry_type):
    names = set()
    for address in page.evaluate(LOADED, entry_type):
        with suppress(Resolver404):
            names.add(resolve(urlsplit(address).path).url_name)
    return names


def accessibility_faults(page):
    """What axe finds on each screen, and whether the page scrolls sideways there."""
    size, faults = page.viewport_size, []
    scanned.update(names_loaded(page, "navigation"), names_loaded(page, "resource") & FRAGMENTS)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for scheme, width in SCREENS:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        found = page.evaluate(SCAN, "\n".join(passed_styles))
        passed_styles.update(found["passedStyles"])
        faults += [f"{scheme}, {width} px: {fault}" for fault in found["faults"]]
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(size)
    return faults
