"""Takes the README's pictures from a new demo: `python -m tests.readme_pictures`."""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.questhall.hosting.site import demo_password
from tests.server import ROOT, serving

PICTURES = ROOT / "docs/pictures"
# All are as high as each other, so that they make one row.
DESK, PHONE = {"width": 1200, "height": 780}, {"width": 390, "height": 780}


def save(page, name):
    page.mouse.move(0, 0)
    page.evaluate("document.fonts.ready")
    picture = Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    picture.save(PICTURES / f"{name}.webp", quality=80, method=6)


def take_pictures(page, password):
    def first(route, **wanted):
        listed = page.request.get(f"/api/v1/{route}").json()["results"]
        return next(each["id"] for each in listed if wanted.items() <= each.items())

    page.goto("/accounts/sign-in/")
    page.locator("[name=username]").fill("demo")
    page.locator("[name=password]").fill(password)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("link", name="Account")).to_be_visible()

    page.goto(f"/characters/{first('characters/', name='Brann Tollgate')}/?tab=attacks")
    page.get_by_role("link", name="Portcullis").click()
    expect(page.get_by_text("on average").first).to_be_visible()
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    page.locator("[popovertarget]", has_text="49").first.click()
    expect(page.locator(":popover-open")).to_be_visible()
    save(page, "sheet")

    fight = first(f"campaigns/{first('campaigns/')}/encounters/")
    page.goto(f"/encounters/{fight}/")
    expect(page.get_by_text("to hit").first).to_be_visible()
    save(page, "fight")

    page.set_viewport_size(PHONE)
    page.goto(f"/characters/{first('characters/', name='Isolde Varr')}/?tab=play")
    save(page, "phone")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, serving(Path(folder), "--demo") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        page = browser.new_page(base_url=server.url, viewport=DESK, service_workers="block")
        take_pictures(page, demo_password(server))
