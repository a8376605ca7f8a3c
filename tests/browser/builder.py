from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


class Builder:
    """Drives a sheet page. Each action waits until the page has its answer."""

    def __init__(self, page):
        self.page = page

    @classmethod
    def start(cls, page, start, name=""):
        """`start` is a game's key, or "game/sample"."""
        page.goto("/characters/new/?guide=no")
        page.get_by_label("Name", exact=True).fill(name)
        page.locator(f"[name=start][value='{start}']").check()
        page.get_by_role("button", name="Create").click()
        expect(page.locator("#sheet")).to_be_visible()
        page.wait_for_load_state()
        return cls(page)

    def __getitem__(self, element_id):
        return self.page.locator(f"[id='{element_id}']")

    def settle(self):
        settle(self.page)

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()
        self.settle()

    def tab(self, name):
        self.page.get_by_role("navigation", name="Sheet").get_by_role("link", name=name).click()
        self.settle()

    def fill(self, field, text):
        self[field].fill(str(text))
        self[field].blur()
        self.settle()

    def choose(self, label, value):
        self.page.get_by_label(label, exact=True).select_option(label=value)
        self.settle()

    def check(self, name):
        self.page.get_by_role("radio", name=name).first.check()
        self.settle()

    def option(self, name):
        return self.page.locator(f'.option[data-name="{name}"]').first

    def pick(self, list_name, option):
        self.click(list_name, "link")
        self.option(option).click()
        self.settle()

    @property
    def api_url(self):
        return "/api/v1" + urlsplit(self.page.url).path

    def stored(self):
        return self.page.request.get(self.api_url).json()

    def patch(self, **body):
        """Behind the page's back, as another client would."""
        token = next(cookie["value"] for cookie in self.page.context.cookies() if cookie["name"] == "csrftoken")
        reply = self.page.request.patch(self.api_url, data=body, headers={"X-CSRFToken": token})
        assert reply.ok, reply.text()

    def mark_ready(self):
        self.click("Mark ready")
        expect(self["status-badge"]).to_have_text("Ready")


def settle(page):
    # Moving away tells the page that the next press is not the second of a double click.
    page.mouse.move(0, 0)
    # A page that waits to try again isn't marked busy, but it has no answer yet either.
    expect(page.locator("[aria-busy], [data-state=offline], [data-state=busy]")).to_have_count(0)


def accessibility_violations(page):
    violations = Axe().run(page).response["violations"]
    return [(violation["id"], [node["html"][:160] for node in violation["nodes"][:3]]) for violation in violations]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
