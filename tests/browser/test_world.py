from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults, scans
from tests.browser.builder import settle
from tests.browser.people import Person

TEXT = "Ask [[Mayor]] about 2d6 rats and the [[Well]].\n\n> [!secret]\n> A trapdoor.\n\n> [!tip] Ale\n\n![[Ogre]]"


def write_inn(gm, player):
    campaign = gm.host(player, "systopia")
    gm.api("POST", f"{campaign}npcs/", name="Ogre", revealed=True)
    gm.api("POST", f"{campaign}pages/", title="Mayor", text="Kind to all.", shown_to="all", tags=["town"])
    return campaign, f"pages/{gm.api('POST', f'{campaign}pages/', title='Inn', text=TEXT)['id']}/"


@scans("page", "world", "page-history")
def test_a_gm_reveals_a_page_and_then_its_passage_and_the_player_sees_each_come(gm, player):
    campaign, inn = write_inn(gm, player)
    player.page.goto(f"/{campaign}world/")
    gm.page.goto(f"/{inn}")
    assert accessibility_faults(gm.page) == []
    gm.page.get_by_text("Choose members").click()
    gm.page.get_by_role("checkbox", name=player.name).check()
    gm.press("Reveal to them: the page")
    player.press("Inn", "link")
    expect(player["text"]).to_contain_text("Ask Mayor")
    expect(player["text"]).not_to_contain_text("trapdoor")
    gm.press("Reveal: A trapdoor.")
    expect(player["text"]).to_contain_text("A trapdoor.")
    for path in (f"{campaign}world/", f"{inn}history/?version=1"):
        player.page.goto(f"/{path}")
        assert accessibility_faults(player.page) == [], path
    player.press("Restore this version")
    expect(player["text"]).not_to_contain_text("trapdoor")


def test_seeing_as_a_player_lasts_across_links_until_the_gm_goes_back(gm, player):
    campaign, _ = write_inn(gm, player)
    player.bring(campaign, gm, "systopia")
    gm.api("POST", f"{campaign}pages/", title="Guests", text="[[Wren]]", shown_to="all")
    gm.page.goto(f"/{campaign}world/")
    gm.press("See")
    gm.press("Guests", "link")
    gm["text"].get_by_role("link", name="Wren").click()
    expect(gm["own-view"]).to_contain_text("your own view")
    gm.press("Back to the player's view", "link")
    gm.press("Mayor", "link")
    expect(gm["backlinks"]).not_to_contain_text("Inn")
    gm.press("Back to your own view", "link")
    expect(gm["backlinks"]).to_contain_text("Inn")


def test_links_preview_dice_roll_and_a_missing_page_is_offered(gm, new_page):
    player = Person(new_page(390, has_touch=True), "player").sign_up()
    campaign, inn = write_inn(gm, player)
    gm.api("PATCH", inn, shown_to="all")
    gm.page.goto(f"/{inn}")
    gm["text"].get_by_role("link", name="Mayor").hover()
    expect(gm["link-card"]).to_contain_text("Kind to all.")
    gm.page.get_by_role("button", name="2d6").click()
    expect(gm["link-card"]).to_contain_text("table's log")
    assert gm["link-card"].locator(".total").inner_text() == str(
        gm.api("GET", f"{campaign}rolls/")["results"][0]["report"]["total"]
    )
    gm.press("Well", "link")
    expect(gm.page.get_by_label("Title")).to_have_value("Well")

    player.page.goto(f"/{inn}")
    player["text"].get_by_role("link", name="Mayor").tap()
    player["link-card"].get_by_role("link", name="Mayor").tap()
    expect(player["shown"]).to_contain_text("Kind to all.")


def test_a_gm_reveals_a_whole_folder_deletes_it_and_undoes_that(gm, player):
    campaign = gm.host(player, "systopia")
    coast = gm.api("POST", f"{campaign}pages/", title="Coast", kind="folder")["id"]
    gm.api("POST", f"{campaign}pages/", title="Inn", parent=coast)
    player.page.goto(f"/{campaign}world/")
    gm.page.goto(f"/pages/{coast}/")
    gm.press("See")
    gm.press("Back to your own view", "link")
    gm.press("Reveal to all: the page")
    gm.press("Reveal 1 page under it too")
    expect(player["pages"]).to_contain_text("Inn")
    gm.press("Delete with all under it")
    expect(player["pages"]).to_contain_text("No pages yet")
    gm.press("Undo")
    expect(gm["under"]).to_contain_text("Inn")
    expect(player["pages"]).to_contain_text("Inn")


def test_secret_marks_outside_the_world_are_held_back(gm):
    campaign = f"campaigns/{gm.api('POST', 'campaigns/', name='The Long Road', system='systopia')['id']}/"
    mission = f"missions/{gm.api('POST', f'{campaign}missions/', name='Rats')['id']}/"
    gm.page.goto(f"/{mission}edit/")
    gm.fill("Briefing", "Find them. %%The mayor")
    gm.sees("hide words only in a page of the world")
    gm.fill("GM notes", "%%The mayor%%")
    saved = gm.api("GET", mission)
    assert (saved["briefing"], saved["gm_notes"]) == ("", "%%The mayor%%")
    gm.fill("Briefing", "Find them. `%%`")
    expect(gm["save-state"]).to_have_text("Saved")

    gm.page.goto(f"/characters/{gm.api('POST', 'characters/', system='systopia', name='Wren')['id']}/?tab=story")
    gm.fill("Background", "%%A spy%%")
    gm.sees("hide words only in a page of the world")
    gm.fill("Background", "A baker")
    expect(gm["save-state"]).to_have_text("Saved")

    # This tab answers no to any question.
    tab = gm.page.context.new_page()
    asked = []
    tab.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    tab.goto(f"/{campaign}threads/")
    settle(tab)
    tab.get_by_label("Write a post").fill("> [!secret]\n> The mayor")
    tab.get_by_role("button", name="Post", exact=True).click()
    settle(tab)
    assert ("Send it anyway?" in asked[0], gm.api("GET", f"{campaign}posts/")["results"]) == (True, [])
