from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults
from tests.browser.builder import Builder


def tick(builder, field, checked=True):
    builder[field].set_checked(checked)
    builder.settle()


def add_gear(builder, name, item):
    builder.pick("Add gear", name)
    return next(f"gear.{key}" for key, entry in builder.stored()["gear"].items() if entry["item"] == item)


def test_a_visitor_builds_a_legal_level_5_mage(page):
    builder = Builder.start(page, "saluna", "Thessaly")
    builder.check("Vaara Elf")
    tick(builder, "build.job:adept")
    builder.fill("build.exp", 420)
    builder.click("Roll Health for level 2")
    tick(builder, "build.advances.3.perimeter:equipment_slots")
    tick(builder, "build.advances.4.health:6")
    tick(builder, "build.advances.5.perimeter:mind")
    roll = builder.stored()["build"]["advances"]["2"]["health"]
    expect(builder[f"build.advances.2.health:{roll}"]).to_be_checked()
    expect(builder["n-main-health"]).to_have_text(str(10 + 10 + 5 + roll + 6))

    builder.tab("Abilities")
    builder["tree:black-arts-2"].click()
    expect(builder["tree:black-arts-2:card"]).to_contain_text("Master Black Arts 1 first.")
    page.keyboard.press("Escape")
    builder["tree:black-arts-1"].click()
    builder.click("Start training")
    expect(builder["tree:black-arts-1"]).to_contain_text("In training")
    page.keyboard.press("Escape")
    builder.click("Master Black Arts 1")
    expect(builder["tree:black-arts-2"]).to_contain_text("Open")
    builder.pick("Start an ability", "Black Arts 2")

    builder.tab("Gear")
    tick(builder, add_gear(builder, "Robe", "robe") + ".equipped")
    dirk = add_gear(builder, "Dirk", "dirk")
    expect(builder[f"{dirk}:difference"]).to_contain_text("Put gear away")
    expect(builder[f"{dirk}:details"]).to_contain_text("teaches Conceal")
    tick(builder, f"{dirk}.equipped")
    expect(builder["meter-equipment_slots"]).to_contain_text("1 over")
    tick(builder, f"{dirk}.concealed")
    expect(builder["meter-equipment_slots"]).to_contain_text("0 left")

    builder.tab("Play")
    expect(builder["do:attack:odds"]).to_contain_text("44.4%")
    page.get_by_label("Their Toughness").fill("1")
    expect(builder["do:attack:odds"]).to_contain_text("83.8%")

    # 4d6 + 1 reaches 12 in 1,090 of 1,296 rolls.
    builder.tab("Magic")
    expect(builder["spell:thundara"]).to_contain_text("84.1%")
    expect(builder["spell:poison"]).to_be_hidden()
    builder.mark_ready()
    stored = builder.stored()
    assert (stored["status"], stored["sheet"]["problems"], stored["sheet"]["notes"]) == ("ready", [], [])


def roll(builder, action, faces):
    builder[f"do:{action}:open"].click()
    builder[f"do:{action}:dice"].fill(faces)
    builder[f"do:{action}:submit"].click()
    builder.settle()


def test_on_a_phone_a_player_buys_a_sword_fights_drinks_and_undoes_a_slip(page):
    page.set_viewport_size({"width": 390, "height": 844})
    builder = Builder.start(page, "saluna", "Bram")
    builder.check("Human")
    builder.tab("Gear")
    builder.click("Shop", "link")
    for item in ("Short Sword", "Potion"):
        page.get_by_label("Search the shop").fill(item)
        builder.click(f"Buy {item}")
    expect(builder["money-held"]).to_have_text("150 credits")
    builder.click("Inventory", "link")
    ids = {entry["item"]: key for key, entry in builder.stored()["gear"].items()}
    expect(builder[f"gear.{ids['short-sword']}:difference"]).to_contain_text("Power 1 → 3")
    tick(builder, f"gear.{ids['short-sword']}.equipped")

    # The book's example of a critical hit.
    builder.tab("Play")
    roll(builder, "attack", "6 2 2 3 4")
    expect(builder["receipt"]).to_contain_text("Hit for 9")

    def type_health(text, then):
        builder["pool:health:amount"].fill(text)
        page.keyboard.press("Enter")
        expect(builder["pool:health:now"]).to_have_text(then)

    type_health("-12", "8")
    builder.click("Items", "link")
    roll(builder, f"item.{ids['potion']}", "5")
    expect(builder["pool:health:now"]).to_have_text("13")
    type_health("-44", "0")
    page.get_by_role("button", name="Undo").first.click()
    expect(builder["pool:health:now"]).to_have_text("13")
    assert list(builder.stored()["gear"]) == [ids["short-sword"]]
    assert accessibility_faults(page) == []


def test_a_mage_rolls_mind_and_then_picks_a_spell(page):
    builder = Builder.start(page, "saluna/thessaly")
    builder.tab("Play")
    builder.click("Spells", "link")
    roll(builder, "magic", "1 1 1 1")
    expect(builder["do:spell.thunder:row"]).to_contain_text("This roll reaches only 5.")
    builder.click("Cast Protect")
    expect(builder["n-main-toughness"]).to_have_text("3")
    expect(builder["play.statuses"]).to_contain_text("3 rounds left")


def test_each_tab_is_accessible_with_choices_waiting_and_a_problem(page):
    builder = Builder.start(page, "saluna/thessaly")
    builder.fill("build.exp", 1500)
    builder.tab("Abilities")
    builder.pick("Start an ability", "Steel Arts")
    for tab in ("Abilities", "Build", "Magic", "Gear", "Play"):
        builder.tab(tab)
        assert accessibility_faults(page) == [], tab
