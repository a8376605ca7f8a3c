import pytest
from playwright.sync_api import expect

from rules.registry import games
from tests.browser.accessibility import accessibility_faults
from tests.browser.builder import Builder


@pytest.mark.parametrize("system", ["systopia", "saluna"])
def test_a_stranger_on_a_phone_is_guided_to_a_ready_sheet(new_page, system):
    page, game = new_page(390), games()[system]
    builder, faults = Builder(page), []
    page.goto("/characters/new/")
    for name in (game.name, next(iter(game.roles.values())).name):
        faults += accessibility_faults(page)
        page.get_by_role("link", name=name, exact=True).click()
        page.wait_for_load_state()
    page.get_by_label("Name", exact=True).fill("Wren")
    with page.expect_navigation():
        page.get_by_role("button", name="Another").click()
    faults += accessibility_faults(page)
    page.get_by_role("button", name="Keep this one").dblclick()
    expect(page.locator(".reasons")).to_be_visible()
    page.wait_for_load_state()
    builder.click("Change these", "link")
    faults += accessibility_faults(page)
    while builder["next-step"].count():
        builder.click("Next", "link")
    builder.click("Mark ready, and play")
    expect(builder["status-badge"]).to_have_text("Ready")
    expect(builder["tab:play"]).to_have_attribute("aria-current", "page")
    listed = page.request.get("/api/v1/characters/").json()["results"]
    assert ([each["name"] for each in listed], faults) == (["Wren"], [])


def test_the_rest_is_spent_and_a_problem_fixed_each_with_one_undo(page):
    builder = Builder.start(page, "crystallix")
    builder.fill("build.stats.magic", 400)
    page.get_by_role("link", name="Fix it").first.click()
    expect(builder["fix"]).to_contain_text("400 → 300")
    builder.click("Fix it")
    expect(builder["fix"]).to_contain_text("That problem is gone")
    builder.click("Back to the sheet", "link")
    builder.fill("build.stats.magic", 60)
    before = builder.stored()["build"]
    builder.click("Spend the rest for me", "link")
    assert (builder.stored()["build"], accessibility_faults(page)) == (before, [])
    builder.click("Take all of it")
    assert builder.stored()["sheet"]["budgets"]["exp"]["left"] == 0
    builder.click("Undo")
    assert builder.stored()["build"] == before
