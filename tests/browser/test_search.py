import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults, scans


@pytest.fixture
def campaign(gm, player):
    campaign = gm.host(player, "systopia")
    text = "🐉 Two quokkas <b>live</b> here. %%And a vampire.%%"
    gm.api("POST", f"{campaign}pages/", title="Marsh", text=text, shown_to="all")
    gm.api("POST", f"{campaign}pages/", title="Quokka king")
    gm.api("POST", f"{campaign}posts/", text="Is that a quokka?")
    return campaign


def box(page):
    return page.locator("#site-search").get_by_role("combobox")


def options(page):
    return page.locator("#site-search").get_by_role("option")


def test_a_gm_searches_by_keyboard(gm, campaign):
    page = gm.page
    page.goto(f"/{campaign}threads/")
    composer = page.locator("textarea").first
    composer.press_sequentially("a/b")
    composer.press("Control+k")
    expect(composer).to_be_focused()
    expect(composer).to_have_value(re.compile("a/b"))
    page.locator("#theme").focus()
    page.keyboard.press("Control+k")
    page.keyboard.press("Escape")
    expect(page.locator("#theme")).to_be_focused()
    page.keyboard.press("/")
    page.keyboard.type("quok")
    expect(options(page).locator("b")).to_have_text(["Quokka king", "Marsh", "A post in The Long Road", "All results"])
    expect(options(page).locator("mark")).to_have_text(["quokkas", "quokka"])
    for key in ("ArrowUp", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    assert accessibility_faults(page) == []
    page.keyboard.press("Enter")
    expect(gm["text"]).to_contain_text("And a vampire.")


@scans("search")
def test_a_player_searches_from_a_sheet_on_a_phone_and_through_a_lost_connection(gm, player, campaign):
    page = player.page
    page.goto(f"/characters/{player.bring(campaign, gm, 'systopia')}/")
    for width in (970, 720, 620, 460, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator(".masthead").evaluate("bar => bar.offsetHeight < 60 && bar.scrollWidth <= innerWidth"), (
            width
        )
    box(page).click()
    page.keyboard.type("vampire quokka")
    player.sees("Nothing has all of those words")
    page.context.set_offline(True)
    box(page).fill("quokk")
    player.sees("The server can't be reached")
    page.context.set_offline(False)
    box(page).fill("quokka")
    options(page).first.dblclick()
    expect(player["text"]).to_have_text("🐉 Two quokkas <b>live</b> here.")
    box(page).fill("quokka")
    box(page).press("Enter")
    expect(player["hits"].get_by_role("link")).to_have_text(["Marsh", "A post in The Long Road"])
    assert accessibility_faults(page) == []
    page.get_by_label("Words to find").fill("marsh")
    gm.api("POST", f"{campaign}posts/", text="Another quokka.")
    expect(player["hits"].get_by_role("link")).to_have_count(3)
    page.get_by_label("Words to find").press("Enter")
    expect(player["hits"].get_by_role("link")).to_have_text(["Marsh"])


def test_the_results_page_works_without_javascript(gm, campaign, new_page):
    page = new_page(390, java_script_enabled=False, storage_state=gm.page.context.storage_state())
    page.goto(f"/{campaign}")
    page.get_by_role("searchbox").fill("quokkas")
    page.keyboard.press("Enter")
    expect(page.locator("#hits li")).to_have_count(3)
    page.get_by_role("link", name="Posts").click()
    expect(page.locator("#hits p")).to_have_text(["Is that a quokka?"])


def test_outside_a_campaign_the_box_searches_the_compendium(page):
    page.goto("/")
    box(page).fill("machinegun")
    options(page).first.click()
    expect(page.locator("article:target")).to_contain_text("One more hit for every 5")
