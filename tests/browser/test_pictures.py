from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults
from tests.browser.builder import Builder


def test_the_plot_follows_the_attack_and_the_foe(page):
    builder = Builder.start(page, "systopia/brann")
    builder.tab("Attacks")
    builder.click("Portcullis", "link")
    expect(builder["plot-line"]).to_contain_text("70% to hit, 35.7 on average")
    builder.choose("Foe", "Scrap Drone (minion, level 30)")
    expect(builder["plot-chance"]).to_have_text("75%")
    builder.click("Lower Extra Damage")
    expect(builder["plot-average"]).to_have_text("35.9")
    builder["damage-table"].get_by_text("The figures").click()
    expect(builder["damage-table"].get_by_role("row", name="42 65%")).to_be_visible()
    assert accessibility_faults(page) == []


def test_the_tree_fits_a_phone_and_works_by_keyboard(new_page):
    page = new_page(390)
    builder = Builder.start(page, "saluna")
    builder.tab("Abilities")
    expect(builder["tree:white-arts-4"]).to_be_attached()
    last = builder["tree:white-arts-4"].bounding_box()
    assert last["x"] + last["width"] <= 390
    builder["tree:potency"].focus()
    page.keyboard.press("Tab")
    expect(builder["tree:jump-strike"]).to_be_focused()
    lines = builder["tree:jump-strike:branch"].locator(".lines path")
    expect(lines).to_have_count(2)
    expect(lines.last).to_have_css("stroke-width", "3px")
    page.keyboard.press("Enter")
    expect(builder["tree:jump-strike:card"]).to_contain_text("Master Potency and Counter Attack first.")
    page.keyboard.press("Escape")
    page.get_by_text("The tree as a table").press("Enter")
    expect(page.get_by_role("row", name="Jump Strike Locked Potency and Counter Attack")).to_be_visible()
    assert accessibility_faults(page) == []


def test_a_character_is_charted_and_put_beside_another(page):
    Builder.start(page, "saluna/thessaly", "Thessaly")
    builder = Builder.start(page, "saluna/ilse")
    builder.click("See these as a chart", "link")
    expect(page.get_by_role("img", name="Stats, against a typical character")).to_be_visible()
    builder.choose("Compare with", "Thessaly")
    expect(page.get_by_role("row", name="Job (differs) Militant Adept")).to_be_visible()
    assert accessibility_faults(page) == []
    page.get_by_label("Only the differences").check()
    expect(builder["versus"].locator("tr:not(.differs) td")).to_have_count(0)
