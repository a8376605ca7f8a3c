import pytest

from rules.registry import games
from tests.browser.accessibility import accessibility_faults
from tests.browser.builder import Builder
from tests.browser.people import Person


def test_the_site_pages_are_accessible(page):
    Builder.start(page, "systopia")
    public = ["/compendium/", "/compendium/?search=fire", "/games/systopia/", "/games/systopia/abilities/"]
    public += ["/", "/games/systopia/calculators/attack/", "/accounts/sign-up/", "/device/", "/nowhere/"]
    for path in ("/characters/", "/characters/new/", *public):
        page.goto(path)
        assert accessibility_faults(page) == [], path


@pytest.mark.parametrize("system", games())
def test_every_tab_of_a_sample_is_accessible(page, system):
    builder = Builder.start(page, f"{system}/{next(iter(games()[system].samples))}")
    for tab in page.get_by_role("navigation", name="Sheet").get_by_role("link").all_inner_texts():
        builder.tab(tab)
        assert accessibility_faults(page) == [], tab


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
