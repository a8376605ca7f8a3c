from playwright.sync_api import expect

from tests.browser.builder import Builder

STRENGTH, AGILITY = "build.stats.strength", "build.stats.agility"
API = "**/api/v1/characters/**"
# A route that aborts lets through the request that a page makes as it unloads.
FAIL_WHILE_OFFLINE = """{
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (body) {
    if (localStorage.offline) setTimeout(() => this.dispatchEvent(new ProgressEvent("error")));
    else send.call(this, body);
  };
}"""


def stats(builder):
    return builder.stored()["build"]["stats"]


def click_at_once(locator, times):
    locator.evaluate(f"button => {{ for (let i = 0; i < {times}; i++) button.click() }}")


def tab_that_hears_no_news(builder):
    """Its event stream never answers, so it learns of a change only from its own next edit."""
    page = builder.page.context.new_page()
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
    builder.page.on("dialog", lambda dialog: dialog.accept())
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


def test_two_tabs_merge_different_fields_and_choose_between_values_of_one(builder):
    one, other = tab_that_hears_no_news(builder), tab_that_hears_no_news(builder)
    one.fill(AGILITY, 12)
    other.fill(STRENGTH, 14)
    expect(other[AGILITY]).to_have_value("12")
    one.fill(STRENGTH, 16)
    expect(one["refusal"]).to_contain_text("yours is 16, theirs is 14")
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

    builder.page.route(API, lose_the_reply)
    builder["level-up"].click()
    expect(builder["save-state"]).to_have_text("Offline, retrying…")
    builder.page.unroute(API)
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
    builder.page.get_by_role("link", name="Tumble can't be above 33").click()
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


def test_edits_made_offline_wait_visibly_survive_a_reload_and_are_sent_on_return(builder):
    page = builder.page
    page.on("dialog", lambda dialog: dialog.accept())
    page.add_init_script(FAIL_WHILE_OFFLINE)
    page.reload()
    page.evaluate("localStorage.offline = true")
    builder[STRENGTH].fill("14")
    builder[AGILITY].fill("12")
    expect(builder["save-state"]).to_have_text("Offline, retrying…")
    page.reload()
    expect(builder["save-state"]).to_have_text("Offline, retrying…")
    expect(builder[STRENGTH]).to_have_value("14")
    expect(builder[AGILITY]).to_have_value("12")
    builder.patch(build={"stats": {"endurance": 11}})
    assert stats(builder)["strength"] == 10
    page.evaluate("delete localStorage.offline")
    expect(builder["save-state"]).to_have_text("Saved", timeout=30_000)
    assert [stats(builder)[name] for name in ("strength", "agility", "endurance")] == [14, 12, 11]
