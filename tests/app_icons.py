"""Draws the app's icons from the favicon: `python -m tests.app_icons`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).parents[1] / "static"
# A phone may cut an icon to a circle of 80% of its width, so the die stays inside that.
PAGE = """<style>body {{ margin: 0; background: #f4eddf; }} svg {{ width: 76vw; padding: 12vw; }}</style>{}"""

if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE.format((STATIC / "favicon.svg").read_text()))
            page.screenshot(path=STATIC / f"app/icon-{size}.png")
