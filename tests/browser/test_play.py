from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults, scans
from tests.browser.builder import Builder


def kestrel(page, tab):
    page.set_viewport_size({"width": 390, "height": 844})
    builder = Builder.start(page, "systopia/kestrel")
    builder.tab(tab)
    return builder


def test_ten_quick_taps_all_land(page):
    builder = kestrel(page, "Play")
    for _ in range(10):
        page.get_by_role("button", name="Lower SP").click()
    expect(builder["pool:sp:now"]).to_have_text("126")


def test_a_refused_entry_stays_in_its_field_until_it_is_corrected(page):
    builder = kestrel(page, "Play")
    builder["pool:hp:amount"].fill("-1x")
    page.keyboard.press("Enter")
    expect(builder["pool:hp:refusal"]).to_contain_text("whole number")
    builder.click("Next round")
    expect(builder["pool:hp:amount"]).to_have_value("-1x")
    builder["pool:hp:amount"].fill("-12")
    page.keyboard.press("Enter")
    expect(builder["pool:hp:now"]).to_have_text("573")
    expect(builder["pool:hp:amount"]).to_have_value("")
    expect(builder["pool:hp:amount"]).to_be_focused()


def test_a_roll_uses_the_number_just_typed_and_marks_physical_dice(page):
    builder = kestrel(page, "Play")
    builder.click("Clip Wings", "link")
    page.get_by_label("Rolled at the table?").fill("15")
    page.get_by_label("Their Evasion").fill("25")
    page.get_by_role("button", name="Roll Clip Wings").click()
    expect(builder["receipt"]).to_contain_text("25 against Evasion 25")
    expect(builder["receipt"]).to_contain_text("typed in")
    assert accessibility_faults(page) == []


def test_the_free_roller_explains_before_and_after(page):
    builder = kestrel(page, "Play")
    builder.click("Dice", "link")
    page.get_by_label("Dice to roll").fill("300d6")
    expect(builder["view.roll:messages"]).to_contain_text("200 dice")
    page.get_by_label("Dice to roll").fill("3d6+2")
    expect(builder["free-roll:odds"]).to_have_text("From 5 to 20. 12.5 average total")
    page.keyboard.press("Enter")
    expect(page.locator("#receipt .die")).to_have_count(3)


def test_history_compares_and_restores(page):
    builder = kestrel(page, "Build")
    builder.click("Lower Strength")
    builder.click("History", "link")
    builder.click("Compare version 1 with now", "link")
    expect(builder["comparison"]).to_contain_text("Strength 26 → 25, 2 power points freed")
    assert accessibility_faults(page) == []
    builder.click("Restore version 1", "link")
    builder.click("Restore it")
    assert (builder.stored()["version"], builder.stored()["build"]["stats"]["strength"]) == (3, 26)


@scans("shared")
def test_a_link_is_made_and_revoked(page):
    builder = kestrel(page, "Story")
    builder.click("Make a link")
    link = builder["link:address"].inner_text()
    reader = page.context.new_page()
    reader.goto(link)
    assert (accessibility_faults(reader), reader.get_by_role("heading", level=1).inner_text()) == (
        [],
        "Kestrel Vane",
    )
    builder.click("Revoke the link")
    assert reader.reload().status == 404
