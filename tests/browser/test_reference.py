from playwright.sync_api import expect


def test_the_compendium_searches_as_you_type(page):
    page.goto("/compendium/")
    page.get_by_role("searchbox").press_sequentially("machinegun")
    page.get_by_role("link", name="Machinegun", exact=True).click()
    expect(page.locator("article:target")).to_contain_text("One more hit for every 5")


def test_a_calculator_answers_as_you_type(page):
    page.goto("/games/systopia/calculators/attack/")
    evasion = page.get_by_label("Evasion")
    evasion.fill("high")
    expect(evasion).to_have_accessible_description("Enter a whole number, such as 12 or 43,500.")
    evasion.fill("22")
    expect(page.locator("#answer dd").first).to_have_text("25%")
    expect(evasion).to_be_focused()
    page.reload()
    expect(evasion).to_have_value("22")
