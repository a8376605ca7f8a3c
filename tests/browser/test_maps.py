from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults
from tests.campaigns.maps.maps import png, vtt


def upload(gm, name, body):
    with gm.page.expect_navigation():
        gm["map:file"].set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": body})
    gm.settle()


def test_a_gm_prepares_a_map_and_the_scene_keeps_it(gm):
    campaign = f"campaigns/{gm.api('POST', 'campaigns/', name='The Long Road', system='systopia')['id']}/"
    foes = {"a": {"npc": gm.api("POST", f"{campaign}npcs/", name="Ogre")["id"]}}
    mission = gm.api("POST", f"{campaign}missions/", name="Salt", scenes={"inn": {"name": "Inn", "foes": foes}})["id"]

    def prepare():
        gm.page.goto(f"/missions/{mission}/")
        gm.press("Prepare the fight: Inn")
        gm.page.wait_for_url("**/encounters/*/")
        gm.settle()

    prepare()
    gm.press("Use the Crypt layout")
    expect(gm["board"]).to_have_attribute("data-width", "22")
    upload(gm, "inn.dd2vtt", vtt()[:-9])
    gm.sees("The map wasn't changed. That can't be read as a Universal VTT file.")
    upload(gm, "inn.dd2vtt", vtt())
    expect(gm["board"]).to_have_attribute("data-width", "10")

    upload(gm, "inn.png", png((300, 200)))
    gm.fill("Squares across", 15)
    gm.page.get_by_label("Resize the board to the picture").check()
    gm.press("Line it up")
    expect(gm["board"]).to_have_attribute("data-width", "15")
    gm.press("Keep this map for the scene")
    gm.sees("“Inn” keeps this map.")
    assert accessibility_faults(gm.page) == []
    gm.press("Remove the picture")
    expect(gm["board"].locator(".terrain image")).to_have_count(0)

    prepare()
    expect(gm["board"].locator(".terrain image")).to_have_attribute("height", "10.0")
