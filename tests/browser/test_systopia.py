import re

from playwright.sync_api import expect

from tests.browser.builder import Builder
from tests.helpers import PASSWORD


def test_a_visitor_builds_a_legal_level_30_character_and_keeps_it_by_signing_up(page):
    page.goto("/")
    page.get_by_role("link", name="Try the builder").click()
    builder = Builder.start(page, "systopia", "Kestrel")
    for stat, value in {"strength": 24, "endurance": 20, "agility": 18, "mental": 14}.items():
        builder.fill(f"build.stats.{stat}", value)
    expect(builder["n-main-hp"]).to_have_text("535")
    expect(builder["build.stats.strength:block"]).to_contain_text(re.compile("Superhuman.*Next point costs 2", re.S))
    builder.pick("Add an ability", "Lucky")
    builder.fill("build.abilities.lucky", 4)
    expect(builder["build.abilities.lucky:row"]).to_contain_text("4 rerolls")
    builder.fill("build.skills.bluff", 5)

    builder.tab("Attacks")
    builder.click("Neutral special")
    page.get_by_label("Name", exact=True).fill("Fireball")
    builder.check("Magical")
    builder.check("Beta")
    builder.choose("Element", "Fire")
    builder.pick("Add a benefit", "Ranged")
    builder.pick("Add a benefit", "Extra Damage")
    builder.click("Raise Extra Damage")
    expect(builder["meter-benefit_points"]).to_contain_text("1 over")
    builder.pick("Add a drawback", "Stationary")
    expect(page.locator("#readout .figure")).to_have_text(["39", "12", "3", "8"])
    builder.click("Fill in the missing attacks")
    builder.mark_ready()

    sheet_url = page.url
    page.get_by_role("link", name="Sign up to keep them").click()
    page.get_by_label("Username").fill("kestrels-player")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("link", name="Kestrel")).to_be_visible()
    page.goto(sheet_url)
    stored = builder.stored()
    assert (stored["status"], stored["sheet"]["legal"], stored["sheet"]["stats"]["level"]["value"]) == (
        "ready",
        True,
        30,
    )
    assert len({attack["slot"] for attack in stored["build"]["attacks"].values()}) == 11
    assert "unfinished" not in [note["code"] for note in stored["sheet"]["notes"]]


def test_an_option_that_cannot_be_taken_says_why_and_does_nothing(builder):
    builder.tab("Attacks")
    builder.click("Side special")
    builder.click("Add a benefit", "link")
    expect(builder.option("Extra Damage")).to_contain_text("Damage 25 → 30")
    expect(builder.option("Accurate")).to_contain_text("needs an attack of 2 TP or less")
    builder.option("Accurate").click(force=True)
    builder.settle()
    assert [attack["benefits"] for attack in builder.stored()["build"]["attacks"].values()] == [{}]


def test_the_status_editor_prices_a_denied_save_and_a_break_roll(builder):
    builder.tab("Attacks")
    builder.click("Side special")
    builder.pick("Add a benefit", "Status Effect")
    builder.pick("Add an effect", "HP Poison")
    builder.check("No save")
    expect(builder["meter-benefit_points"]).to_contain_text("2 / 1")
    builder.page.get_by_role("group", name="Break roll").get_by_label("Endurance").check()
    expect(builder["meter-benefit_points"]).to_contain_text("2 / 2")
    expect(builder["verdict"]).to_contain_text("No problems")


def test_a_combo_makes_its_follow_up_which_cannot_link_back(builder):
    builder.tab("Attacks")
    builder.click("Side special")
    builder.pick("Add a benefit", "Combo")
    builder.click("New move: Follow-up 1")
    builder.click("Open: Follow-up 1", "link")
    expect(builder["n-attack-sp"]).to_have_text("0")
    builder.pick("Add a benefit", "Combo")
    expect(builder.page.get_by_role("option", name="Side special (leads back here)")).to_be_disabled()
    builder.click("Remove Follow-up 1")
    assert [attack["combo"] for attack in builder.stored()["build"]["attacks"].values()] == [{}]
    builder.click("Undo")
    assert len(builder.stored()["build"]["attacks"]) == 2


def test_a_legal_sheet_can_be_built_by_keyboard_alone(builder):
    keys = builder.page.keyboard

    def tab_to(element_id, key="Tab"):
        for _ in range(120):
            keys.press(key)
            if builder.page.evaluate("document.activeElement.id") == element_id:
                return
        raise AssertionError(f"The keyboard never reached {element_id}")

    def press(key):
        keys.press(key)
        builder.settle()

    tab_to("build.stats.strength")
    press("ArrowUp")
    expect(builder["build.stats.strength"]).to_be_focused()
    expect(builder["announcer"]).to_have_text("Power points: 49 left.")
    tab_to("pick:abilities")
    press("Enter")
    keys.type("luck")
    press("Enter")
    expect(builder["build.abilities.lucky"]).to_be_focused()
    tab_to("tab:attacks", "Shift+Tab")
    press("Enter")
    tab_to("fill-in")
    press("Enter")
    expect(builder["build.attacks"]).to_be_focused()
    tab_to("set-status", "Shift+Tab")
    press("Enter")
    expect(builder["set-status"]).to_be_focused()
    stored = builder.stored()
    assert (stored["status"], stored["build"]["abilities"], len(stored["build"]["attacks"])) == (
        "ready",
        {"lucky": 1},
        11,
    )
