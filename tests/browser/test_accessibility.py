import re
from importlib import import_module
from pathlib import Path

import pytest
from playwright.sync_api import expect

from questhall.routes.table import PAGES
from rules.registry import games
from tests.browser.accessibility import accessibility_faults, claimed, scans
from tests.browser.builder import Builder
from tests.browser.people import Person

# These give a file, or only send the visitor on.
NOT_HTML = {"health", "glossary", "manifest", "service-worker", "kept-sheets", "sheet-copy", "shared-portrait"}
NOT_HTML |= {"calendar", "sign-out", "running-encounter", "metrics", "glossary-script"}


def test_every_page_is_scanned_by_some_test():
    for file in Path(__file__).parent.glob("test_*.py"):
        import_module(f"tests.browser.{file.stem}")
    pages = {page.name for page in PAGES if page.method == "GET"}
    assert pages - NOT_HTML == claimed, "Scan a new page in a test, and name it in that test's @scans."


@scans("characters", "new-character", "compendium", "game", "chapter", "front", "calculator", "sign-up", "device")
def test_the_site_pages_are_accessible(page):
    Builder.start(page, "systopia")
    public = ["/compendium/", "/compendium/?search=fire", "/games/systopia/", "/games/systopia/abilities/"]
    public += ["/", "/games/systopia/calculators/attack/", "/accounts/sign-up/", "/device/", "/nowhere/"]
    for path in ("/characters/", "/characters/new/", *public):
        page.goto(path)
        assert accessibility_faults(page) == [], path


@pytest.mark.parametrize("system", games())
@scans("sheet")
def test_every_tab_of_a_sample_is_accessible(page, system):
    builder = Builder.start(page, f"{system}/{next(iter(games()[system].samples))}")
    for tab in page.get_by_role("navigation", name="Sheet").get_by_role("link").all_inner_texts():
        builder.tab(tab)
        assert accessibility_faults(page) == [], tab


@scans("sign-in", "reset-password", "account", "change-password", "tokens", "account-data", "discord-link")
@scans("notifications", "bin", "import-character", "import-campaign")
def test_the_account_pages_are_accessible(page):
    for path in ("/accounts/sign-in/", "/accounts/password/reset/"):
        page.goto(path)
        assert accessibility_faults(page) == [], path
    Person(page, "keeper").sign_up()
    account = ("/accounts/", "/accounts/password/", "/accounts/tokens/", "/accounts/data/")
    account += ("/accounts/discord/", "/accounts/notifications/")
    for path in (*account, "/characters/bin/", "/characters/import/", "/campaigns/import/"):
        page.goto(path)
        assert accessibility_faults(page) == [], path


def test_the_designer_is_accessible_with_a_list_open_and_an_edit_refused(page):
    builder = Builder.start(page, "systopia/kestrel")
    builder.mark_ready()
    builder.tab("Attacks")
    builder.click("Clip Wings", "link")
    builder.click("Raise Extra Damage")
    builder.click("Add a benefit", "link")
    assert accessibility_faults(page) == []


@scans(
    "campaigns",
    "campaign",
    "missions",
    "sessions",
    "awards",
    "clans",
    "bestiary",
    "house-rules",
    "members",
    "encounters",
)
@scans("homebrew", "encounter", "webhooks", "mission", "mission-editor", "clan", "npc", "rolls")
def test_the_campaign_pages_are_accessible(page, player):
    gm = Person(page, "gm").sign_up()
    campaign = gm.host(player, "saluna")
    hero = player.bring(campaign, gm, "saluna")
    starter = gm.api("POST", f"{campaign}starter/")
    mission = f"missions/{starter['missions'][0]}/"
    gm.api("PATCH", mission, status="open")
    gm.api("POST", f"{mission}signups/", character=hero)
    gm.api("POST", f"{campaign}awards/", characters=[hero], reason="Well played", exp=100)
    gm.api("POST", f"{campaign}sessions/")
    gm.api("POST", f"{campaign}journal/", title="Day one", text="It rained.")
    fight = gm.api("POST", f"{campaign}encounters/", mission=starter["missions"][0], scene="church")
    encounter = f"encounters/{fight['id']}/"
    tabs = ("", "missions/", "sessions/", "awards/", "clans/", "bestiary/", "house-rules/", "members/", "encounters/")
    paths = ["campaigns/", *(campaign + tab for tab in (*tabs, "homebrew/?open=spell")), encounter]
    paths += [f"{campaign}webhooks/"]
    paths += [mission, f"{mission}edit/?open=sky-port", f"clans/{starter['clans'][0]}/", f"npcs/{starter['npcs'][0]}/"]
    for path in (*paths, f"characters/{hero}/?tab=review"):
        page.goto(f"/{path}")
        assert accessibility_faults(page) == [], path
    gm.api("POST", f"{encounter}start/")
    gm.api("POST", f"{campaign}rolls/", roll="3d6", gm_only=True)
    for path in (f"{encounter}?as={hero}&open={fight['combatants'][-1]['id']}", f"{campaign}rolls/"):
        page.goto(f"/{path}")
        assert accessibility_faults(page) == [], path


@scans("needs-you", "roster", "talk", "thread", "campaign-bin", "print", "invite", "link-card")
def test_the_pages_of_an_open_table_are_accessible(gm, player, page):
    campaign = gm.host(player, "saluna")
    hero = player.bring(campaign, gm, "saluna")
    gm.api("DELETE", f"npcs/{gm.api('POST', f'{campaign}npcs/', name='Imp')['id']}/")
    gm.api("POST", f"{campaign}npcs/", name="Ogre")
    player.api("POST", f"characters/{hero}/posts/", text=f"@{gm.name}, may I?\n/roll 2d6")
    gm.api("POST", f"{campaign}posts/", text="Beware the [[Ogre]].")
    paths = ("roster/", "bin/", f"threads/{hero}/", "threads/")
    for path in ("needs-you/", f"characters/{hero}/print/", *(campaign + each for each in paths)):
        gm.page.goto(f"/{path}")
        if path.endswith("threads/"):
            gm.page.get_by_role("link", name="Ogre").focus()
            expect(gm["link-card"]).to_contain_text("Ogre")
        assert accessibility_faults(gm.page) == [], path
    page.goto(gm.api("POST", f"{campaign}invites/")["link"])
    assert accessibility_faults(page) == []


@scans("forecast", "balance", "shared-screen")
def test_a_forecast_and_the_shared_screen_are_accessible(gm, player):
    campaign = gm.host(player, "systopia")
    player.bring(campaign, gm, "systopia", **games()["systopia"].samples["kestrel"].document())
    encounter = f"encounters/{gm.api('POST', f'{campaign}encounters/', board={'width': 6, 'height': 6})['id']}/"
    gm.api("POST", f"{encounter}combatants/", npc=gm.api("POST", f"{campaign}npcs/", name="Ogre")["id"])
    # One batch of each is enough to scan, and the rest would take many seconds.
    gm.page.route(re.compile(r"/(forecast|balance)/\?.*after="), lambda route: route.fulfill(status=204))
    gm.page.goto(f"/{encounter}")
    expect(gm["forecast"]).to_contain_text("Who is likely to fall")
    gm.page.get_by_role("button", name="Find out").click()
    expect(gm["balance:found"]).to_be_visible()
    assert accessibility_faults(gm.page) == []
    gm.api("POST", f"{encounter}start/")
    gm.page.goto(f"/{encounter}screen/")
    assert accessibility_faults(gm.page) == []
