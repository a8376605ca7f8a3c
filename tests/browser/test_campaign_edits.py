"""Campaign pages use the same queue as sheets."""

from playwright.sync_api import expect

from tests.browser.people import Person


def mission_editor(gm, player, **plan):
    campaign = gm.host(player, "saluna")
    route = f"missions/{gm.api('POST', f'{campaign}missions/', name='Wolves', **plan)['id']}/"
    gm.page.goto(f"/{route}edit/?open=ford")
    return route


def test_two_gms_in_one_field_get_a_conflict_and_a_deleted_scene_comes_back_whole(gm, player):
    route = mission_editor(gm, player, scenes={"ford": {"name": "The ford", "gm_notes": "An ambush"}})
    gm.page.get_by_label("Briefing").press_sequentially("Mine")
    gm.settle()
    gm.api("PATCH", route, briefing="Theirs", giver="The mayor")
    expect(gm.page.get_by_label("Given by")).to_have_value("The mayor")
    gm.page.keyboard.type(", all mine")
    expect(gm["refusal"]).to_contain_text("Briefing Yours: Mine, all mine Theirs: Theirs")
    gm.press("Use theirs")
    expect(gm.page.get_by_label("Briefing")).to_have_value("Theirs")

    gm.page.context.set_offline(True)
    gm.page.get_by_label("What the party finds").fill("Deep water")
    gm.api("PATCH", route, scenes={"ford": None})
    gm.page.context.set_offline(False)
    gm.press("Keep mine")
    scene = gm.api("GET", route)["scenes"]["ford"]
    assert (scene["name"], scene["gm_notes"], scene["text"]) == ("The ford", "An ambush", "Deep water")


def test_a_date_with_no_time_asks_for_the_time(gm, player):
    route = mission_editor(gm, player)
    when = gm.page.get_by_label("When, in your time zone")
    when.press_sequentially("01092027")
    gm.fill("Given by", "The mayor")
    expect(gm["plan:starts_at:field"]).to_contain_text("Give the time")
    expect(gm["save-state"]).to_have_text("Not saved yet")
    gm.fill("When, in your time zone", "2027-01-09T20:00")
    assert (gm.api("GET", route)["starts_at"], gm["save-state"].inner_text()) == ("2027-01-09T19:00:00Z", "Saved")


def test_a_journal_typed_in_a_form_outlasts_its_tab_and_the_form(gm, player):
    campaign = gm.host(player, "saluna")
    session = gm.api("POST", f"{campaign}sessions/")["id"]
    gm.page.goto(f"/{campaign}sessions/")
    gm.fill("Journal entry", "We crossed the ford.")
    again = Person(gm.page.context.new_page(), "gm")
    gm.page.close()
    again.page.goto(f"/{campaign}sessions/")
    expect(again.page.get_by_label("Journal entry")).to_have_value("We crossed the ford.")
    again.api("POST", f"sessions/{session}/end/")
    expect(again["refusal"]).to_contain_text("Journal entry: We crossed the ford.")
    again.press("Discard")
    expect(again["refusal"]).to_be_empty()


def test_ticks_stay_as_they_were_set_after_a_submit(gm, player):
    campaign = gm.host(player, "saluna")
    for name in ("Wren", "Pike"):
        player.bring(campaign, gm, "saluna", name=name)
    gm.page.goto(f"/{campaign}awards/")
    gm.page.get_by_label("Pike").uncheck()
    gm.fill("Money each", 5)
    gm.fill("Reason", "A tip")
    gm.press("Award it")
    expect(gm["award:reason"]).to_have_value("")
    expect(gm.page.get_by_label("Pike")).not_to_be_checked()

    gm.tab("Rolls")
    gm.page.get_by_label("GM only").check()
    for dice in ("d6", "d8"):
        gm.page.locator("[name=roll]:not([type=hidden])").fill(dice)
        gm.page.keyboard.press("Enter")
        gm.settle()
    assert [len(person.api("GET", f"{campaign}rolls/")["results"]) for person in (gm, player)] == [2, 0]


def test_a_house_rules_error_goes_once_it_is_mended(gm, player):
    gm.page.goto(f"/{gm.host(player, 'systopia')}house-rules/")
    gm.fill("Extra power points", "lots")
    gm.press("Save the rules")
    expect(gm.page.locator(".problem").first).to_be_visible()
    gm.fill("Extra power points", 5)
    expect(gm.page.locator(".problem")).to_have_count(0)


def test_a_page_whose_script_is_late_keeps_what_was_typed_before_it_and_in_an_earlier_visit(gm, player):
    campaign, held = gm.host(player, "saluna"), []
    gm.page.goto(f"/{campaign}rolls/")
    gm.page.get_by_label("GM only").check()
    gm.settle()
    gm.page.route("**/js/campaign*.js", lambda route: held.append(route))
    gm.page.reload(wait_until="commit")
    gm.page.locator("[name=roll]").fill("3d6")
    held.pop().continue_()
    expect(gm.page.get_by_label("GM only")).to_be_checked()
    gm.page.unroute("**/js/campaign*.js")
    gm.page.reload()
    expect(gm.page.locator("[name=roll]")).to_have_value("3d6")


def test_a_form_that_is_mended_while_its_first_press_waits_asks_before_it_is_sent_too(gm, player):
    campaign, asked = gm.host(player, "saluna"), []
    gm.page.on("dialog", lambda dialog: asked.append(dialog.message))
    gm.page.goto(f"/{campaign}rolls/")
    gm.settle()
    gm.page.context.set_offline(True)
    for roll in ("3d6", "3d6+1"):
        gm.page.locator("[name=roll]").fill(roll)
        gm.page.keyboard.press("Enter")
        expect(gm["save-state"]).to_contain_text("Offline")
    assert ["still waiting" in message for message in asked] == [True]


def test_a_gm_gives_homebrew_a_modifier_and_takes_it_away_again(gm, player):
    campaign = gm.host(player, "systopia")
    gm.page.goto(f"/{campaign}homebrew/?open=ability")
    gm.fill("Name", "Thick Hide")
    gm.page.locator("[name='modifiers.modifier.stat']").select_option("defense")
    gm.page.locator("[name='modifiers.modifier.value']").fill("3")
    gm.press("Add it")
    gm.sees("Defense +3")
    gm.press("Edit Thick Hide", "link")
    gm.page.locator("[name='modifiers.modifier.stat']").select_option("")
    gm.press("Save it")
    assert gm.api("GET", f"{campaign}homebrew/")["results"][0]["recipe"]["modifiers"] == {}
