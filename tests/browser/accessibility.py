"""Scans a page with axe, as it is on a laptop in the light theme and on a phone in the dark one."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

SCREENS = (("light", 1280), ("dark", 390))
SCAN = Path(__file__).with_name("scan.js").read_text()
# Each combination of colours and type whose contrast has passed, on any page.
passed_styles = set()


def accessibility_faults(page):
    """What axe finds on each screen, and whether the page scrolls sideways there."""
    size, faults = page.viewport_size, []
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
