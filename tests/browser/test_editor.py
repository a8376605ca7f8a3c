"""The editor, and two people writing one page."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults, scans
from tests.browser.builder import Builder
from tests.campaigns.world import picture

SECRET = "> [!secret]\n> The cook is a spy."
GIVE_A_FILE = """(area, [type, bytes, name, kind]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], name, { type: kind }));
  const options = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
  area.dispatchEvent(type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options));
}"""


class Writing:
    def __init__(self, person, page):
        self.person, self.page, self.route = person, person.page, f"pages/{page['id']}/"
        self.page.goto(f"/{self.route}edit/")
        self.area = person["page:text"]
        expect(self.page.get_by_role("toolbar")).to_be_visible()

    def type_after(self, words, more):
        self.area.evaluate(
            "(area, words) => { area.focus(); const at = area.value.indexOf(words) + words.length; "
            "area.setSelectionRange(at, at); }",
            words,
        )
        self.page.keyboard.type(more)

    def has(self, text):
        expect(self.area).to_have_value(text)

    def stored(self):
        self.person.settle()
        return self.person.api("GET", self.route)["text"]


@pytest.fixture
def campaign(gm, player):
    return gm.host(player, "systopia")


@pytest.fixture
def both(gm, player, campaign):
    inn = gm.api("POST", f"{campaign}pages/", title="Inn", text=f"Hall.\n\n{SECRET}\n\nYard.\n\nLoft.", shown_to="all")
    return Writing(gm, inn), Writing(player, inn)


def give(area, how="paste", content=None, name="sketch.png", kind="image/png"):
    area.evaluate(GIVE_A_FILE, [how, list(content or picture()), name, kind])


def test_two_people_type_at_once_and_keep_their_words_and_their_carets(both):
    gm, player = both
    gm.type_after("spy.", " Or")
    player.type_after("Yard.", " Mud")
    player.type_after("Hall.", " Warm")
    player.type_after("Loft", "s")
    gm.has(f"Hall. Warm\n\n{SECRET} Or\n\nYard. Mud\n\nLofts.")
    # Lines have arrived on both sides of the GM's caret.
    gm.page.keyboard.type(" two.")
    gm.type_after("Warm", " and loud.\n\nCellar.")
    for word in (" one", " two", " three"):
        gm.page.keyboard.type(word, delay=30)
        player.page.keyboard.type(word, delay=30)
    shared = "Hall. Warm and loud.\n\nCellar. one two three\n\n{}Yard. Mud\n\nLofts one two three."
    player.has(shared.format(""))
    gm.has(shared.format(f"{SECRET} Or two.\n\n"))
    player.page.keyboard.type("!")
    assert player.stored() == shared.format("").replace("three.", "three!.")
    expect(player.page.get_by_role("button", name="Secret passage")).to_have_count(0)


def test_lost_replies_a_dropped_connection_and_a_reload_lose_nobodys_words(both):
    gm, player = both
    address = f"**/api/v1/{player.route}"
    player.page.context.set_offline(True)
    player.type_after("Loft.", " Hay")
    expect(player.person["save-state"]).to_contain_text("Offline")
    gm.type_after("Hall.", " Warm")
    gm.stored()
    player.page.route(address, lambda route: (route.fetch(), route.abort()))
    player.page.context.set_offline(False)
    gm.has(f"Hall. Warm\n\n{SECRET}\n\nYard.\n\nLoft. Hay")
    # The player's save was merged with the GM's words, which their textarea still lacks.
    player.page.keyboard.type(" and")
    player.has("Hall.\n\nYard.\n\nLoft. Hay and")
    player.page.reload()
    player.has("Hall.\n\nYard.\n\nLoft. Hay and")
    player.type_after("Hay and", " mice")
    gm.type_after("Yard.", " Mud")
    gm.stored()
    player.page.unroute_all(behavior="wait")
    player.has("Hall. Warm\n\nYard. Mud\n\nLoft. Hay and mice")
    gm.has(f"Hall. Warm\n\n{SECRET}\n\nYard. Mud\n\nLoft. Hay and mice")
    expect(player.person["refusal"]).to_be_empty()


@pytest.mark.parametrize(("choice", "yard"), [("Keep mine", "Dry"), ("Use theirs", "Mud")])
def test_a_conflict_asks_only_about_its_own_paragraph(both, choice, yard):
    gm, player = both
    player.page.context.set_offline(True)
    player.type_after("Yard.", " Dry")
    player.type_after("Loft.", " Hay")
    gm.type_after("Yard.", " Mud")
    gm.type_after("Hall.", " Warm")
    gm.stored()
    player.page.context.set_offline(False)
    expect(player.person["refusal"]).to_contain_text("Text Yours: Yard. Dry Theirs: Yard. Mud")
    player.person.press(choice)
    player.has(f"Hall. Warm\n\nYard. {yard}\n\nLoft. Hay")
    gm.has(f"Hall. Warm\n\n{SECRET}\n\nYard. {yard}\n\nLoft. Hay")


def test_lines_that_arrive_above_leave_the_line_being_written_where_it_is(gm, player, campaign):
    text = "\n\n".join(f"Room {number}." for number in range(60))
    writing = Writing(player, gm.api("POST", f"{campaign}pages/", title="Keep", text=text, shown_to="all"))
    writing.type_after("Room 40.", " Dark")
    text = writing.stored()
    bottom = "area => area.getBoundingClientRect().bottom"
    before = writing.area.evaluate(bottom)
    gm.api("PATCH", writing.route, text=f"\nGate.\n\nMoat.\n\n{text}")
    writing.has(f"\nGate.\n\nMoat.\n\n{text}")
    assert writing.area.evaluate(bottom) == pytest.approx(before, abs=2)


@scans("page-editor")
def test_the_tools_can_be_undone_and_a_page_is_filed(gm, campaign):
    folder = gm.api("POST", f"{campaign}pages/", title="Places", kind="folder")
    writing = Writing(gm, gm.api("POST", f"{campaign}pages/", title="Inn"))
    writing.type_after("", "Warm")
    gm.page.keyboard.press("Shift+Home")
    gm.press("Bold")
    assert writing.stored() == "**Warm**"
    gm.page.keyboard.press("Control+z")
    writing.has("Warm")
    gm.page.keyboard.press("End")
    gm.press("Secret passage")
    gm.page.keyboard.type("A spy.\nThe cook.\n\nAll may read this.")
    writing.has("Warm\n\n> [!secret]\n> A spy.\n> The cook.\n\nAll may read this.")
    gm.press("Preview")
    expect(gm.page.locator(".editor-preview .secret")).to_contain_text("The cook.")
    gm.fill("Tags", "old town, ale")
    gm.fill("Aliases", "The Boar")
    gm.page.get_by_label("Kind").select_option("place")
    gm.fill("Move it under", "pla")
    assert accessibility_faults(gm.page) == []
    gm.press("Move here: under Places")
    gm.sees("It is under Places")
    stored = gm.api("GET", writing.route)
    filed = [stored[name] for name in ("tags", "aliases", "kind", "parent")]
    assert filed == [["old town", "ale"], ["The Boar"], "place", folder["id"]]
    gm.press("Move to the top")
    gm.fill("Title", "")
    expect(gm["page:title:field"].get_by_role("alert")).to_be_visible()
    assert gm.api("GET", writing.route)["parent"] is None


def test_a_post_completes_links_through_a_redraw_and_takes_pictures(gm, player, campaign):
    gm.api("POST", f"{campaign}pages/", title="Zork Inn", aliases=["Boar's Head"], shown_to="all")
    gm.api("POST", f"{campaign}pages/", title="Zork Mines", shown_to="all")
    page = player.page
    page.goto(f"/{campaign}threads/")
    area, options = page.locator(".composer textarea"), page.get_by_role("listbox").get_by_role("option")
    area.scroll_into_view_if_needed()
    before = area.bounding_box()
    area.click()
    expect(page.get_by_role("toolbar")).to_be_visible()
    assert area.bounding_box() == before
    page.keyboard.type("To [[zork")
    expect(options).to_have_text(["Zork Inn Page", "Zork Mines Page"])
    page.keyboard.press("ArrowDown")
    gm.api("POST", f"{campaign}posts/", text="Well?")
    player.sees("Well?")
    expect(area).to_have_attribute("aria-activedescendant", options.nth(1).get_attribute("id"))
    assert accessibility_faults(page) == []
    page.keyboard.type("\n or [[boars")
    options.filter(has_text="Boar's Head").click()
    page.keyboard.type(" [[zork m\n")
    expect(area).to_have_value("To [[Zork Mines]] or [[Zork Inn|Boar's Head]] [[Zork Mines]]")

    give(area, "drop", b"Not one")
    player.sees("sketch.png wasn't added. That isn't a whole JPEG")
    page.context.set_offline(True)
    give(area)
    player.sees("The server can't be reached.")
    page.context.set_offline(False)
    expect(page.locator(".editor-notes")).to_be_empty()
    with page.expect_file_chooser() as chooser:
        player.press("Picture")
    chooser.value.set_files({"name": "map.png", "mimeType": "image/png", "buffer": picture()})
    expect(player["announcer"]).to_have_text("Added map.png.")
    player.press("Post")
    expect(area).to_have_value("")
    gm.page.goto(f"/{campaign}threads/")
    expect(gm.page.locator(".post img")).to_have_count(2)
    expect(gm.page.locator(".post img").last).to_have_js_property("naturalWidth", 8)


def test_a_story_outside_a_campaign_loads_the_editor_late_and_links_to_the_rules(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    builder = Builder.start(page, "systopia")
    builder.tab("Story")
    assert not any("editor" in url for url in asked)
    area = page.get_by_label("Background", exact=True)
    area.click()
    expect(page.get_by_role("toolbar").get_by_role("button")).to_have_count(7)
    page.keyboard.type("A [[human shi\n")
    expect(area).to_have_value("A [[Human Shield]]")
    builder.click("Preview")
    expect(page.locator(".editor-preview a")).to_have_text("Human Shield")
    expect(area).to_be_focused()
    give(area)
    expect(page.locator(".editor-notes")).to_contain_text("Pictures go only in a campaign's")
