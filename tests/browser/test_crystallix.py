from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults
from tests.browser.builder import Builder


def test_a_visitor_builds_a_legal_character_and_marks_it_ready(page):
    builder = Builder.start(page, "crystallix", "Orrin")
    readout = page.locator("#readout .figure")
    for stat, value in {"health": 50, "agility": 47, "versatility": 20, "magic": 100, "dodge": 40}.items():
        builder.fill(f"build.stats.{stat}", value)
    expect(builder["gain:agi"]).to_contain_text("3 more: +1 AGI")
    builder["build.stats.react:slider"].fill("43")
    expect(builder["build.stats.react"]).to_have_value("43")
    expect(builder["meter-exp"]).to_contain_text("0 left")
    builder.fill("build.skills.sneak", 5)
    builder.fill("build.chronomentia", 12)
    expect(builder["chronomentia"]).to_contain_text("Moderate Chronomentia")

    builder.tab("Gear")
    builder.pick("Add gear", "Custom weapon")
    page.get_by_label("Name", exact=True).fill("Bat")
    page.get_by_label("Damage", exact=True).fill("15")
    builder.click("Raise Accuracy upgrades")

    builder.tab("Attacks")
    builder.pick("Add an attack", "Special")
    page.get_by_label("Name", exact=True).fill("Flare")
    expect(builder["problem-list"]).to_contain_text("at least 2 modules")
    builder.click("Link Bat")
    builder.pick("Add a module", "Damage")
    expect(readout).to_have_text(["115", "51", "2"])
    builder.fill("view.dodge", 0)
    builder.click("Use the best split")
    expect(readout).to_have_text(["165", "1", "2"])
    expect(builder["split-verdict"]).to_contain_text("No split does better")

    builder.click("Back to all attacks", "link")
    builder.pick("Add an attack", "Super")
    builder.pick("Choose a requirement", "Slow Charge")
    expect(readout).to_have_text(["100", "100", "3"])

    builder.tab("Spells")
    builder.pick("Add a spell", "Uruz")
    expect(builder["n-spell-uruz-healing"]).to_have_text("300")
    builder.mark_ready()
    sheet = builder.stored()["sheet"]
    assert (sheet["legal"], sheet["budgets"]["allocation"]["spent"]) == (True, 10 + 20 + 15 + 4)


def test_a_fight_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    builder = Builder.start(page, "crystallix/isolde")
    builder.tab("Play")
    builder.click("Staff Rap", "link")
    page.get_by_label("Rolled at the table?").fill("31")
    builder.click("Roll Staff Rap")
    expect(builder["receipt"]).to_contain_text("Hit for 75")
    expect(builder["pool:agi:now"]).to_have_text("7")

    builder.click("Defend", "link")
    builder.click("Dodge", "link")
    page.get_by_label("Their damage").fill("300")
    page.get_by_label("Rolled at the table?").fill("90")
    builder.click("Roll Dodge")
    expect(builder["receipt"]).to_contain_text("Sitrus Berry goes off")
    expect(builder["pool:hp:now"]).to_have_text(str(450 - 300 + 450 // 4))

    builder.pick("Add a status", "Corrode")
    page.get_by_label("Damage", exact=True).fill("12")
    builder.click("Next round")
    expect(builder["pool:hp:now"]).to_have_text("250")
    builder.click("New game session")
    expect(builder["receipt"]).to_contain_text("Chronomentia 3 → 0")

    builder.click("Dice", "link")
    page.get_by_label("Dice to roll").fill("a40d20")
    expect(builder["free-roll:odds"]).to_contain_text("67% to hit")


def test_each_kind_of_designer_is_accessible(page):
    Builder.start(page, "crystallix/rivet")
    address = page.url
    views = ["attacks&open=a1", "attacks&open=a3&pick=attacks.a3.modules", "attacks&open=a5"]
    for view in (*views, "gear&open=wrench", "play&open=attack.a3", "play&do=Defend"):
        page.goto(f"{address}?tab={view}")
        assert accessibility_faults(page) == [], view
