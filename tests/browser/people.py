from itertools import count

from playwright.sync_api import expect

from tests.browser.builder import settle
from tests.wire import PASSWORD

numbers = count(1)


class Person:
    """Someone with a browser of their own, on campaign pages. Each action waits until the page has its answer."""

    def __init__(self, page, name):
        self.page, self.name = page, f"{name}{next(numbers)}"
        page.on("dialog", lambda dialog: dialog.accept())

    def sign_up(self):
        if "/sign-up/" not in self.page.url:
            self.page.goto("/accounts/sign-up/")
        for field, text in (("username", self.name), ("password1", PASSWORD), ("password2", PASSWORD)):
            self.page.locator(f"[name={field}]").fill(text)
        self.page.get_by_role("button", name="Sign up").click()
        expect(self.page.get_by_role("link", name="Account")).to_be_visible()
        return self

    def __getitem__(self, element_id):
        return self.page.locator(f"[id='{element_id}']")

    def settle(self):
        self.page.wait_for_load_state()
        settle(self.page)

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()
        self.settle()

    def tab(self, name):
        navigation = self.page.get_by_role("navigation", name="Campaign")
        group = navigation.locator(".nav-group").filter(has=self.page.locator("div > a", has_text=name))
        if not navigation.get_by_role("link", name=name).is_visible():
            group.locator(".group-name").click()
            self.settle()
        navigation.get_by_role("link", name=name).click()
        self.settle()

    def fill(self, label, text):
        field = self.page.get_by_label(label, exact=True).first
        field.fill(str(text))
        field.blur()
        self.settle()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def api(self, method, route, **body):
        token = next(cookie["value"] for cookie in self.page.context.cookies() if cookie["name"] == "csrftoken")
        reply = self.page.request.fetch(
            f"/api/v1/{route}", method=method, data=body or None, headers={"X-CSRFToken": token}
        )
        assert reply.ok, reply.text()
        return reply.json() if reply.body() else None

    def host(self, player, system):
        """Starts a campaign with that player in it. Gives its route, which is also its page."""
        route = f"campaigns/{self.api('POST', 'campaigns/', name='The Long Road', system=system)['id']}/"
        player.api("POST", f"invites/{self.api('POST', f'{route}invites/')['code']}/accept/")
        return route

    def bring(self, campaign, gm, system, **document):
        fields = {"name": "Wren", "status": "ready", "campaign": campaign.split("/")[1]}
        hero = self.api("POST", "characters/", system=system, **fields | document)["id"]
        gm.api("POST", f"characters/{hero}/approve/")
        return hero
