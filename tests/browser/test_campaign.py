import re

from playwright.sync_api import expect

from tests.browser.builder import Builder


def test_from_an_invite_to_spending_the_reward(gm, newcomer):
    gm.press("Campaigns", "link")
    gm.fill("Name", "The Salt Road")
    gm.page.get_by_label("Game").select_option(label="Saluna")
    gm.press("Start it")
    gm.press("Invite your players", "link")
    gm.press("Make an invite link")
    invite = gm.page.get_by_role("textbox", name="Invite link 1").input_value()
    gm.tab("Party")

    player = newcomer
    player.page.goto(invite)
    player.press("Sign up to join", "link")
    player.sign_up().press("Join the campaign")
    player.press("Build a character", "link")
    player.press("Start from a blank or ready-made sheet", "link")
    player.fill("Name", "Wren")
    player.press("Create")
    sheet = Builder(player.page)
    sheet.mark_ready()

    gm.press("Awaits approval", "link")
    gm.press("Approve")
    expect(sheet["approval-badge"]).to_have_text("Approved")

    gm.press("The Salt Road", "link")
    gm.tab("Missions")
    gm.fill("A new mission", "Wolves at the Ford")
    gm.press("Draft it")
    gm.fill("Money each", "1,000")
    gm.fill("EXP each", 100)
    gm.fill("When, in your time zone", "2097-01-09T20:00")
    gm.press("Done: see the mission", "link")
    gm.press("Open for sign-ups")

    player.press("The Salt Road", "link")
    # The GM is in Paris, and the player in New York.
    player.sees(re.compile(r"Jan 9, 2097, 2:00\sPM EST"))
    player.press("Wolves at the Ford", "link")
    player.press("Sign up Wren")
    expect(gm.page.get_by_role("checkbox", name="Wren")).to_be_checked()
    gm.press("Complete and pay")
    expect(player["mission-status"]).to_have_text("Completed")

    player.press("Wren", "link")
    sheet.tab("Gear")
    sheet.click("Shop", "link")
    sheet.click("Buy Elixir")
    assert (sheet.stored()["money"], sheet.stored()["sheet"]["stats"]["level"]["value"]) == (200 + 1000 - 500, 2)


def test_a_gms_change_never_disturbs_a_sentence_being_typed(gm, player):
    campaign = gm.host(player, "systopia")
    hero = player.bring(campaign, gm, "systopia")
    player.page.goto(f"/characters/{hero}/?tab=story")
    notes = player["build.story.notes"]
    notes.press_sequentially("We met ogre")
    for _ in range(4):
        notes.press("ArrowLeft")
    gm.api("POST", f"{campaign}awards/", characters=[hero], reason="Ogre", exp=3000)
    expect(player["n-main-hp"]).to_have_text("400")
    player.page.keyboard.type("an ")
    expect(notes).to_have_value("We met an ogre")
    expect(player["save-state"]).to_have_text("Saved")
    assert Builder(player.page).stored()["build"]["story"]["notes"] == "We met an ogre"


def test_a_refused_form_keeps_what_was_typed_through_live_updates(gm, player):
    campaign = gm.host(player, "saluna")
    player.bring(campaign, gm, "saluna")
    gm.page.goto(f"/{campaign}awards/")
    gm.fill("Reason", "Found the map")
    gm.fill("Money each", "lots")
    gm.press("Award it")
    player.bring(campaign, gm, "saluna", name="Latecomer")
    gm.sees("Latecomer")
    expect(gm["award:money:field"]).to_contain_text("Enter a whole number")
    gm.fill("Money each", 5)
    gm.press("Award it")
    expect(gm["given"]).to_contain_text("Found the map")
    expect(gm["award:reason"]).to_have_value("")


def test_house_rules_show_their_effect_before_they_are_saved(gm, player):
    campaign = gm.host(player, "systopia")
    player.bring(campaign, gm, "systopia", build={"stats": {"strength": 36}})
    gm.page.goto(f"/{campaign}house-rules/")
    gm.fill("Extra power points", -5)
    expect(gm["impact"]).to_contain_text("48 spent of 45")
    assert gm.api("GET", f"{campaign}house-rules/")["chosen"] == {}
    gm.press("Save the rules")
    assert gm.api("GET", f"{campaign}house-rules/")["chosen"] == {"extra_power_points": -5}


def test_a_page_catches_up_after_a_break_and_closes_on_a_removed_member(gm, player):
    campaign = gm.host(player, "saluna")
    player.page.goto(f"/{campaign}missions/")
    visibility = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    player.page.evaluate(visibility, True)
    gm.api("POST", f"{campaign}missions/", name="Posted meanwhile")
    player.page.evaluate(visibility, False)
    player.sees("Posted meanwhile")
    gm.page.goto(f"/{campaign}members/")
    gm.press(f"Remove {player.name}")
    player.sees("isn't yours to see")


def test_what_is_typed_for_one_homebrew_entry_stays_out_of_the_next(gm, player):
    campaign = gm.host(player, "systopia")
    for name in ("Juggle", "Whistle"):
        gm.api("POST", f"{campaign}homebrew/skill/", name=name)
    gm.page.goto(f"/{campaign}homebrew/")
    gm.press("Edit Juggle", "link")
    gm.fill("Name", "Juggle knives")
    gm.press("Edit Whistle", "link")
    expect(gm.page.get_by_label("Name", exact=True)).to_have_value("Whistle")
