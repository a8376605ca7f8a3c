from playwright.sync_api import expect

from tests.browser.people import Person

OGRE = {"hp": 500, "initiative": 0, "attacks": {"bite": {"name": "Bite", "damage": 5, "accuracy": 50}}}


def test_two_gms_run_two_expeditions_at_once(gm, player, new_page):
    campaign = gm.host(player, "systopia")
    other_gm, friend = Person(new_page(), "co-gm").sign_up(), Person(new_page(390), "friend").sign_up()
    code = gm.api("POST", f"{campaign}invites/")["code"]
    for person in (other_gm, friend):
        person.api("POST", f"invites/{code}/accept/")
    members = {each["name"]: each["id"] for each in gm.api("GET", f"{campaign}members/")["results"]}
    gm.api("PATCH", f"{campaign}members/{members[other_gm.name]}/", role="gm")
    heroes = [player.bring(campaign, gm, "systopia"), friend.bring(campaign, gm, "systopia", name="Moth")]
    ogre = gm.api("POST", f"{campaign}npcs/", name="Ogre", block=OGRE)["id"]
    for person in (player, friend):
        person.page.goto("/")
        expect(person["inbox"]).to_contain_text("Nothing needs you")

    for its_gm, hero, name in zip((gm, other_gm), heroes, ("The Ford", "The Pass"), strict=True):
        scenes = {"a": {"name": name, "foes": {"a": {"npc": ogre}}}}
        mission = f"missions/{its_gm.api('POST', f'{campaign}missions/', name=name, scenes=scenes)['id']}/"
        its_gm.api("POST", f"{mission}signups/", character=hero)
        its_gm.page.goto(f"/{mission}")
        its_gm.press("Set out: close the sign-ups")
        its_gm.press("Start its game session")
        expect(its_gm["expedition"]).to_contain_text("End its game session")
        its_gm.press(f"Prepare the fight: {name}")
        its_gm.page.get_by_text("Play it by post").click()
        its_gm.page.get_by_label("The foes' turns play themselves").check()
        its_gm.settle()
        its_gm.press("Start the encounter")

    # Each player hears of their own fight alone, with no reload.
    expect(player["inbox"]).to_contain_text("It is Wren's turn in The Ford")
    expect(friend["inbox"]).to_contain_text("It is Moth's turn in The Pass")
    expect(friend["inbox-count"]).to_have_text("1")
    player.press("It is Wren's turn in The Ford", "link")
    player.page.get_by_label("Write a post").fill(f"For the *ford*! @{friend.name}\n/roll d20 # Courage")
    player.page.reload()
    player.page.get_by_label("As", exact=True).select_option(label="Wren")
    player.page.get_by_role("button", name="Post", exact=True).dblclick()
    expect(gm["story"].locator(".post")).to_have_count(1)
    expect(gm["story"]).to_contain_text("Courage (d20)")
    expect(player.page.get_by_label("Write a post")).to_have_value("")
    expect(friend["inbox-count"]).to_have_text("2")
    player.press("End turn")
    expect(gm["story"]).to_contain_text("Bite at Wren")
    expect(player["turn"]).to_have_text("Round 2: your turn, Wren.")
    expect(other_gm["turn"]).to_have_text("Round 1: Moth's turn.")
    expect(other_gm["story"].locator("li")).to_have_count(0)

    # The server's own worker meets the deadline.
    other_gm.api("PATCH", other_gm.page.url.split("/", 3)[3].split("?")[0], turn_limit=1)
    expect(other_gm["story"]).to_contain_text("Time ran out")
    other_gm.api("PATCH", other_gm.page.url.split("/", 3)[3].split("?")[0], turn_limit=None)


def test_a_thread_quotes_edits_whispers_and_marks_what_is_new(gm, player):
    campaign = gm.host(player, "systopia")
    player.bring(campaign, gm, "systopia")
    gm.api("POST", f"{campaign}posts/", text="Who goes there?")
    player.page.goto(f"/{campaign}threads/")
    expect(player["first-new"]).to_be_visible()
    box, reply = player.page.get_by_label("Write a post"), player.page.get_by_label("Your reply")
    box.fill("A draft")
    player.press(f"Quote {gm.name}", "link")
    expect(reply).to_have_value(f"> **{gm.name}:**\n> Who goes there?\n\n")
    reply.fill(reply.input_value() + "A freind.")
    player.page.locator(".post").get_by_role("button", name="Post").click()
    expect(player["story"].locator("blockquote")).to_contain_text("Who goes there?")
    expect(box).to_have_value("A draft")
    player.press("Edit your post", "link")
    player.page.get_by_label("Your post", exact=True).fill("A friend.")
    player.press("Save the edit")
    expect(player["story"]).to_contain_text("edited")
    box.fill("/roll 2d")
    player.page.get_by_text("Whisper it").click()
    player.page.get_by_label(gm.name, exact=True).check()
    player.press("Post")
    expect(player["story"]).to_contain_text("Line 1")
    box.fill("/roll 2d6 # Lie")
    player.press("Post")
    expect(player["story"].locator(".whisper")).to_contain_text("Lie (2d6)")
    expect(player.page.get_by_label(gm.name, exact=True)).not_to_be_checked()
    assert gm.api("GET", "inbox/count/")["count"] == 1
    player.page.goto(f"/{campaign}threads/")
    expect(player["first-new"]).to_have_count(0)


def test_a_gm_awards_those_ticked_on_the_roster(gm, player):
    campaign = gm.host(player, "systopia")
    for name in ("Wren", "Wick", "Moth"):
        player.bring(campaign, gm, "systopia", name=name)
    gm.page.goto(f"/{campaign}roster/")
    gm.page.locator("#filters input").first.fill("w")
    expect(gm["roster"]).to_contain_text("2 characters")
    gm.page.get_by_label("Tick all that are listed").check()
    gm.fill("Money each", 10)
    gm.fill("Reason", "Bounty")
    gm.page.get_by_label("Split the money").check()
    gm.press("Award it")
    assert [each["money"] for each in gm.api("GET", f"{campaign}characters/")["results"]] == [0, 5, 5]


def test_a_long_roster_is_filtered_from_its_top_and_a_latecomer_must_be_chosen(gm):
    campaign = gm.api("POST", "campaigns/", name="The Long Road", system="saluna")["id"]
    for number in range(52):
        gm.api("POST", "characters/", system="saluna", name=f"Hero {number:02}", campaign=campaign)
    gm.page.goto(f"/campaigns/{campaign}/roster/?page=2")
    expect(gm["roster"]).to_contain_text("51–52 of 52")
    expect(gm["give"]).to_contain_text("Only the ticks on this page count")
    gm.page.locator("#filters input").first.fill("Hero")
    expect(gm["roster"]).to_contain_text("1–50 of 52")

    session = gm.api("POST", f"campaigns/{campaign}/sessions/", attending=[])["id"]
    gm.page.goto(f"/campaigns/{campaign}/sessions/")
    gm.settle()
    gm[f"late:{session}:submit"].click()
    expect(gm.page.get_by_label("Someone has come")).to_be_focused()
    gm.page.get_by_label("Someone has come").select_option(label="Hero 07")
    gm[f"late:{session}:submit"].click()
    expect(gm[f"running:{session}"]).to_contain_text("with Hero 07.")


def test_a_gm_picks_two_of_a_large_party_for_a_fight(gm):
    campaign = gm.api("POST", "campaigns/", name="The Long Road", system="saluna")["id"]
    for name in "ABCDEFG":
        gm.api("POST", "characters/", system="saluna", name=f"Hero {name}", campaign=campaign)
    gm.page.goto(f"/campaigns/{campaign}/encounters/")
    gm.settle()
    gm.page.get_by_text("Choose who fights").click()
    expect(gm["fighters"].get_by_role("checkbox", checked=True)).to_have_count(7)
    gm.press("Tick none: The party")
    for name in "BF":
        gm.page.get_by_label(f"Hero {name}").check()
    gm.press("Prepare it on the line")
    gm.page.wait_for_url("**/encounters/*-*/")
    fight = gm.api("GET", gm.page.url.split("/", 3)[3])
    assert sorted(each["name"] for each in fight["combatants"]) == ["Hero B", "Hero F"]
