import pytest
from playwright.sync_api import expect

from tests.browser.builder import Builder
from tests.helpers import PASSWORD

STRENGTH, AGILITY = "build.stats.strength", "build.stats.agility"
API = "**/api/v1/characters/**"
NOTES = "build.story.notes"


def stats(builder):
    return builder.stored()["build"]["stats"]


def click_at_once(locator, times):
    locator.evaluate(f"button => {{ for (let i = 0; i < {times}; i++) button.click() }}")


def go_offline(context):
    """Pages still open, as from a cache. Gives the function that brings the API back."""
    context.route(API, lambda route: route.abort())

    def reconnect(page):
        context.unroute(API)
        page.evaluate("dispatchEvent(new Event('online'))")

    return reconnect


def device_that_hears_no_news(builder, new_page):
    """Its event stream never answers, so it learns of a change only from its own next edit."""
    page = new_page(storage_state={"cookies": builder.page.context.cookies()})
    page.route("**/events/*", lambda route: None)
    page.goto(builder.page.url)
    return Builder(page)


def test_ten_quick_clicks_all_land(builder):
    click_at_once(builder.page.get_by_label("Raise Strength"), 10)
    click_at_once(builder["level-up"], 3)
    builder.settle()
    stored = builder.stored()
    assert (stored["build"]["stats"]["strength"], stored["build"]["exp"], stored["version"]) == (20, 52_800, 14)


def test_a_swap_leaves_text_focus_and_caret_alone(builder):
    builder.tab("Story")
    notes = builder["build.story.notes"]
    notes.press_sequentially("The **end**")
    builder.page.keyboard.press("Home")
    expect(builder["build.story.notes:preview"].locator("strong")).to_have_text("end")
    builder.page.keyboard.type("Not ")
    builder.settle()
    expect(notes).to_be_focused()
    assert builder.stored()["build"]["story"]["notes"] == notes.input_value() == "Not The **end**"


def test_bad_input_stays_at_its_field_while_other_edits_save(builder):
    builder.fill(STRENGTH, "lots")
    builder.fill(AGILITY, " 12 ")
    builder.tab("Story")
    builder.tab("Build")
    expect(builder[STRENGTH]).to_have_value("lots")
    expect(builder[STRENGTH]).to_have_accessible_description("Enter a whole number, such as 12 or 43,500.")
    expect(builder["save-state"]).to_have_text("Not saved yet")
    assert (stats(builder)["strength"], stats(builder)["agility"]) == (10, 12)
    builder.fill(STRENGTH, 15)
    expect(builder["save-state"]).to_have_text("Saved")
    assert stats(builder)["strength"] == 15


def test_a_refused_edit_waits_through_a_reload_until_the_whole_is_legal(builder):
    builder.fill(STRENGTH, 36)
    builder.mark_ready()
    builder.fill(AGILITY, 15)
    expect(builder["refusal"]).to_contain_text("Not saved yet")
    builder.page.reload()
    expect(builder["meter-power_points"]).to_contain_text("3 over")
    assert stats(builder)["agility"] == 10
    builder.fill(STRENGTH, 35)
    expect(builder["refusal"]).to_be_empty()
    assert (stats(builder)["strength"], stats(builder)["agility"]) == (35, 15)


def test_a_refused_edit_can_be_discarded(builder):
    builder.mark_ready()
    builder.fill(STRENGTH, 50)
    builder.click("Discard")
    expect(builder[STRENGTH]).to_have_value("10")
    expect(builder["save-state"]).to_have_text("Saved")


def test_a_refused_mark_ready_does_not_hold_up_later_edits(builder):
    builder.fill(STRENGTH, 50)
    builder.click("Mark ready")
    expect(builder["refusal"]).to_contain_text("can't be marked ready")
    builder.fill(STRENGTH, 49)
    assert (builder.stored()["status"], stats(builder)["strength"]) == ("draft", 49)


def test_two_devices_merge_different_fields_and_choose_between_values_of_one(builder, new_page):
    one, other = (device_that_hears_no_news(builder, new_page) for _ in range(2))
    one.fill(AGILITY, 12)
    other.fill(STRENGTH, 14)
    expect(other[AGILITY]).to_have_value("12")
    one.fill(STRENGTH, 16)
    expect(one["refusal"]).to_contain_text("Yours: 16 Theirs: 14")
    one.click("Keep mine")
    assert stats(builder)["strength"] == 16
    other.fill(STRENGTH, 18)
    other.click("Use theirs")
    expect(other[STRENGTH]).to_have_value("16")
    expect(builder[STRENGTH]).to_have_value("16")


def test_an_edit_whose_reply_was_lost_is_retried_and_applied_once(builder):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    builder.page.route(API, lose_the_reply, times=1)
    builder["level-up"].click()
    expect(builder["n-level"]).to_have_text("31")
    expect(builder["save-state"]).to_have_text("Saved")
    assert builder.stored()["version"] == 2


def test_text_too_large_to_send_stays_in_its_field(builder):
    builder.tab("Story")
    builder.fill("build.story.notes", "é " * 200_000)
    builder.fill("build.story.concept", "Still saves")
    expect(builder["save-state"]).to_have_text("Too large to save")
    assert len(builder["build.story.notes"].input_value()) == 400_000
    assert builder.stored()["build"]["story"]["concept"] == "Still saves"


def test_a_problem_links_to_its_field_on_another_tab(builder):
    builder.fill("build.skills.tumble", 40)
    builder.tab("Attacks")
    builder.page.get_by_role("link", name="Tumble can't be above 33").first.click()
    expect(builder["build.skills.tumble"]).to_be_focused()
    expect(builder["build.skills.tumble"]).to_be_in_viewport()


def test_a_number_opens_its_breakdown(builder):
    builder["n-main-hp"].click()
    expect(builder["why-main-hp"].get_by_role("row")).to_have_text(["Base100", "29 levels × 10+290", "HP390"])


def test_the_back_button_returns_to_the_tab_before(builder):
    builder.tab("Attacks")
    builder.tab("Story")
    builder.page.go_back()
    expect(builder["panel:attacks"]).to_be_visible()


def test_edits_made_offline_outlast_their_tab_and_are_sent_from_any_page(builder):
    context, address = builder.page.context, builder.page.url
    reconnect = go_offline(context)
    builder[STRENGTH].fill("14")
    builder[AGILITY].fill("12")
    expect(builder["save-state"]).to_have_text("Offline, retrying…")
    again = Builder(context.new_page())
    builder.page.close()
    again.page.goto(address)
    expect(again["save-state"]).to_have_text("Offline, retrying…")
    expect(again[STRENGTH]).to_have_value("14")
    again.patch(build={"stats": {"endurance": 11}})
    again.page.goto("/characters/")
    expect(again["refusal"]).to_contain_text("waiting for the server")
    reconnect(again.page)
    expect(again["refusal"]).to_be_empty()
    again.page.goto(address)
    again.settle()
    assert [stats(again)[name] for name in ("strength", "agility", "endurance")] == [14, 12, 11]


@pytest.mark.parametrize("mishap", ["lost reply", "typed and deleted offline"])
def test_typing_on_after_a_break_meets_what_was_written_meanwhile(builder, mishap):
    builder.page.set_viewport_size({"width": 390, "height": 700})
    builder.tab("Story")
    page, theirs = builder.page, "Theirs. " * 600

    def fail(route):
        if mishap == "lost reply" and route.request.method == "PATCH":
            route.fetch()
        route.abort()

    page.route(API, fail)
    builder[NOTES].press("a")
    if mishap != "lost reply":
        page.keyboard.press("Backspace")
    expect(builder["save-state"]).to_have_text("Offline, retrying…")
    builder.patch(build={"story": {"notes": theirs}})
    # A retry may be in the handler's hands.
    page.unroute_all(behavior="wait")
    expect(builder["save-state"]).not_to_have_text("Offline, retrying…", timeout=30_000)
    page.keyboard.type("Mine")
    expect(builder["refusal"]).to_contain_text("Mine Theirs: Theirs")
    expect(page.get_by_role("button", name="Use theirs")).to_be_in_viewport(ratio=1)
    assert builder.stored()["build"]["story"]["notes"] == theirs


def test_keeping_an_edit_to_a_deleted_attack_brings_all_of_it_back(page):
    builder = Builder.start(page, "systopia/kestrel")
    key, attack = next(iter(builder.stored()["build"]["attacks"].items()))
    page.goto(f"{page.url}?tab=attacks&open={key}")
    reconnect = go_offline(page.context)
    builder[f"build.attacks.{key}.name"].fill("Renamed")
    builder.patch(build={"attacks": {key: None}})
    reconnect(page)
    expect(builder["refusal"]).to_contain_text("Yours: Renamed Theirs: deleted")
    builder.click("Keep mine")
    assert builder.stored()["build"]["attacks"][key] == attack | {"name": "Renamed"}


def test_levels_gained_offline_are_saved_from_another_view(builder):
    reconnect = go_offline(builder.page.context)
    click_at_once(builder["level-up"], 2)
    builder["tab:story"].click()
    reconnect(builder.page)
    expect(builder["panel:story"]).to_be_visible()
    builder.settle()
    assert builder.stored()["sheet"]["stats"]["level"]["value"] == 32


def test_a_stepper_follows_its_slider_before_any_reply(page):
    builder = Builder.start(page, "crystallix")
    builder.fill("build.stats.health", 50)
    reconnect = go_offline(page.context)
    builder["build.stats.health:slider"].fill("23")
    expect(builder["build.stats.health"]).to_have_value("23")
    page.get_by_label("Raise Health").click()
    reconnect(page)
    expect(builder["save-state"]).to_have_text("Saved")
    assert stats(builder)["health"] == 24


def test_an_edit_that_the_server_fails_on_waits_for_a_retry_while_others_save(builder):
    builder.page.route(API, lambda route: route.fulfill(status=500, body="<h1>Server Error</h1>"), times=1)
    builder.fill(STRENGTH, 14)
    builder.fill(AGILITY, 12)
    expect(builder["refusal"]).to_contain_text("Strength: 14")
    expect(builder[STRENGTH]).to_have_value("14")
    assert (stats(builder)["strength"], stats(builder)["agility"]) == (10, 12)
    builder.click("Retry")
    expect(builder["save-state"]).to_have_text("Saved")
    assert stats(builder)["strength"] == 14


def test_a_networks_own_page_is_not_taken_for_a_save(builder):
    builder.page.route(API, lambda route: route.fulfill(content_type="text/html", body="<h1>Hotel Wi-Fi</h1>"), times=1)
    builder[STRENGTH].fill("14")
    builder[STRENGTH].blur()
    with builder.page.expect_response(
        lambda reply: reply.request.method == "PATCH" and "questhall-sheet" in reply.headers
    ):
        pass
    assert stats(builder)["strength"] == 14


def test_another_button_of_a_form_does_not_retry_the_one_that_failed(builder):
    builder.tab("Play")
    builder.page.route("**/pools/*", lambda route: route.fulfill(status=500), times=1)
    builder.click("Raise HP")
    expect(builder["refusal"]).to_contain_text("Raise HP")
    full = builder.stored()["sheet"]["pools"]["hp"]["current"]
    builder["pool:hp:amount"].fill("12")
    builder.page.route("**/pools/*", lambda route: route.fulfill(status=500), times=1)
    builder.click("Raise HP")
    with builder.page.expect_response("**/pools/*"):
        builder.click("Lower HP")
    assert builder.stored()["sheet"]["pools"]["hp"]["current"] == full - 12


def sign_in(page, name):
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Account")).to_be_visible()


def test_an_edit_waits_for_its_own_account_to_sign_in_again(gm, player):
    hero = player.bring(gm.host(player, "systopia"), gm, "systopia")
    sheet, context = Builder(player.page), player.page.context
    sheet.page.goto(f"/characters/{hero}/?tab=story")
    context.clear_cookies(name="sessionid")
    sheet.fill(NOTES, "The player's")
    expect(sheet["refusal"]).to_contain_text("You are signed out")

    # The GM may edit this sheet, so only the queue stands in the way.
    other = context.new_page()
    other.goto("/accounts/sign-in/")
    sign_in(other, gm.name)
    with sheet.page.expect_response(lambda reply: reply.request.method == "PATCH") as retried:
        sheet.page.evaluate("dispatchEvent(new Event('online'))")
    assert (retried.value.status, gm.api("GET", f"characters/{hero}/")["build"]["story"]["notes"]) == (401, "")

    context.clear_cookies(name="sessionid")
    sheet.page.get_by_role("link", name="Sign in again").click()
    sign_in(sheet.page, player.name)
    expect(sheet[NOTES]).to_have_value("The player's")
    expect(sheet["save-state"]).to_have_text("Saved")
    assert sheet.stored()["build"]["story"]["notes"] == "The player's"


def test_a_calculator_shows_no_old_answer_while_offline(page):
    page.goto("/games/saluna/")
    page.locator("a[href*='/calculators/']").first.click()
    page.wait_for_load_state()
    page.context.set_offline(True)
    page.locator("main form input").first.fill("7")
    expect(page.locator("#answer")).to_have_text("The server can't be reached just now. Trying again…")
    page.context.set_offline(False)
    expect(page.locator("#answer dl").first).to_be_visible()
