import json

import httpx
from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults
from tests.browser.people import Person
from tests.questhall.discord.users import ENDPOINT, PUBLIC_KEY, DiscordUser, signature
from tests.server import serving


def test_an_account_is_linked_by_its_code_and_unlinked(browser, tmp_path):
    with (
        serving(tmp_path, env={"QUESTHALL_DISCORD_PUBLIC_KEY": PUBLIC_KEY}) as server,
        browser.new_context(base_url=server.url, viewport={"width": 390, "height": 800}) as context,
    ):
        page = context.new_page()
        Person(page, "ann").sign_up()
        page.goto("/accounts/")
        page.get_by_role("link", name="Discord").click()
        page.get_by_role("button", name="Get a code").dblclick()
        code = page.locator("#link-code").inner_text().removeprefix("/link code:")
        assert accessibility_faults(page) == []
        body = json.dumps(DiscordUser().command("link", code=code)).encode()
        assert (
            httpx.post(server.url + ENDPOINT, content=body, headers=signature(body), trust_env=False).status_code == 200
        )
        # On a slow machine the response is a deferral, and the link comes a little later.
        for _ in range(100):
            if page.request.get("/api/v1/account/discord/").json()["link"]:
                break
            page.wait_for_timeout(100)
        page.get_by_role("link", name="I've sent it").click()
        expect(page.get_by_text("wanderer")).to_be_visible()
        assert accessibility_faults(page) == []
        page.get_by_role("button", name="Unlink").click()
        expect(page.get_by_role("button", name="Get a code")).to_be_visible()
