from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults
from tests.stand_ins.discord import Discord


def test_a_gm_adds_a_channel_watches_its_deliveries_and_is_told_when_it_dies(gm, player):
    campaign = gm.host(player, "saluna")
    gm.page.goto(f"/{campaign}members/")
    gm.tab("Discord")
    with Discord() as discord:
        remote = discord.webhook()
        gm.press("Add the channel")
        gm.sees("Paste the webhook's address.")
        gm.fill("Webhook address", remote.url)
        gm.press("Add the channel")
        gm.press("Send a test to Channel 1")
        rows = gm.page.locator("[id^='delivery:']")
        expect(rows).to_contain_text(["Sent"])
        assert remote.token not in gm.page.content()
        expect(gm.page.get_by_label("Webhook address")).to_have_value("")

        gm.page.get_by_role("region", name="Channel 1", exact=True).get_by_label("Rolls").uncheck()
        gm.settle()
        player.api("POST", f"{campaign}rolls/", roll="d6")
        player.api("POST", f"{campaign}posts/", text="Hello")
        expect(rows).to_contain_text(["Sent", "Sent"])
        assert [embed["title"] for embed in remote.embeds] == ["Questhall is connected", player.name]

        remote.is_deleted = True
        gm.press("Send a test to Channel 1")
        expect(rows.first).to_contain_text("Failed")
        assert accessibility_faults(gm.page) == []
        gm.page.goto("/")
        gm.page.get_by_role("link", name="Nothing more is sent to a Discord channel").click()
        remote.is_deleted = False
        gm.press("Switch on Channel 1")
        gm.press("Remove Channel 1")
        gm.sees("Tell a Discord channel")
