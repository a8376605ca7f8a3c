import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults, scans
from tests.browser.builder import Builder

NESTED = ":is(a, button, label, summary) .term"


def term(place, words):
    return place.locator(".term").get_by_text(words, exact=True)


def meaning(page):
    return page.locator(":popover-open").last


def test_a_term_on_a_sheet_explains_itself_by_keyboard_and_outlives_a_redraw(builder):
    page, sp = builder.page, term(builder["summary"], "SP")
    builder["build.stats.mental"].fill("14")
    sp.focus()
    page.keyboard.press("Enter")
    expect(builder["n-main-sp"]).to_have_text("78")
    expect(sp).to_be_focused()
    expect(meaning(page)).to_contain_text("SP (smash points)")
    page.keyboard.press("Escape")
    expect(page.locator(":popover-open")).to_have_count(0)


def test_a_breakdown_says_what_its_label_means(builder):
    expect(term(builder["summary"], "HP")).to_be_visible()
    builder["n-power_points"].click()
    expect(meaning(builder.page)).to_contain_text("They buy your four stats")


def test_a_term_in_a_label_is_listed_at_the_foot_of_its_card(builder):
    term(builder.page.locator(".term-list"), "EXP").click()
    expect(meaning(builder.page)).to_contain_text("experience points")


def test_each_card_marks_a_term_once_and_never_inside_a_control(page):
    builder = Builder.start(page, "systopia/kestrel")
    builder.tab("Play")
    expect(term(builder["actions"], "TP")).to_have_count(1)
    assert builder["actions"].inner_text().count("TP") > 10
    expect(page.locator(NESTED)).to_have_count(0)


def test_search_results_use_their_own_games_glossary(page):
    page.goto("/compendium/")
    page.get_by_role("searchbox").fill("flux gm")
    term(page.locator("[data-accent] article").first, "GM").click()
    expect(meaning(page)).to_contain_text("game master")


@scans("primer", "practice")
def test_a_visitor_goes_from_the_primer_to_a_won_fight_on_a_phone(new_page):
    page = new_page(390)
    page.goto("/games/systopia/primer/")
    term(page, "DC").click()
    expect(meaning(page)).to_contain_text("difficulty class")
    assert accessibility_faults(page) == []
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Try a practice fight").click()
    expect(page.locator("#turn")).to_have_text("Round 1: your turn")

    page.goto("/games/systopia/practice/?seed=1#fight")
    expect(page.locator("#advised")).to_be_in_viewport()
    page.locator("#advised").dblclick()
    expect(page.locator("[name=done]")).to_have_value("move:7")
    page.go_back()
    expect(page.locator("[name=done]")).to_have_value("")
    while page.locator("#advised").count():
        with page.expect_navigation():
            page.locator("#advised").evaluate("button => button.form.requestSubmit(button)")
    expect(page.locator("#turn")).to_have_text("You won")
    assert accessibility_faults(page) == []
    assert page.context.cookies() == []


@pytest.mark.parametrize(
    "path",
    ["crystallix/practice/?seed=1", "crystallix/practice/?seed=1&foe=toll-road-gunner&do=end", "soluna/glossary/"],
)
def test_a_turn_a_defence_and_a_glossary_are_accessible(page, path):
    page.goto(f"/games/{path}")
    expect(page.locator(".term").first).to_be_visible()
    assert accessibility_faults(page) == []
