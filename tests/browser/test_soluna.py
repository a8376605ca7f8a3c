from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults
from tests.browser.builder import Builder


def tick(builder, key):
    builder[f"view.with-{key}"].check()
    builder.settle()


def roll(builder, form, faces):
    builder[f"{form}:dice"].fill(faces)
    builder[f"{form}:submit"].click()
    builder.settle()


def on_a_phone(page, tab):
    page.set_viewport_size({"width": 390, "height": 800})
    builder = Builder.start(page, "soluna/ilvane")
    builder.tab(tab)
    return builder


def test_a_visitor_builds_a_legal_character_and_levels_it_up(page):
    builder = Builder.start(page, "soluna", "Ilvane")
    builder.fill("build.race", "Vaara")
    builder.check("Psych")
    builder.fill("build.origin.mind", 2)
    builder.fill("build.exp", 300)
    builder.fill("build.advances.2.health", 7)
    builder.click("Roll the d10")
    builder.fill("build.advances.4.health", 3)
    builder.click("Mind 2d6 → 3d6")
    expect(builder["level-up-guide"]).to_have_count(0)

    builder.fill("build.skills.craft", 3)
    expect(builder["build.skills:messages"]).to_contain_text("Move a point there")
    builder.click("Lower Craft")
    builder.click("Raise Perception")
    builder.click("Add a modifier")
    expect(page.get_by_label("From", exact=True)).to_be_focused()
    page.keyboard.type("Focus")
    builder.choose("Changes", "Mind")
    page.get_by_label("Bonus", exact=True).fill("1")
    expect(builder["n-perception_bonus"]).to_have_text("+1")
    builder.click("Add an ability")
    page.get_by_label("Ability", exact=True).fill("Jury-rig")
    builder.click("Raise Mastery EXP of Jury-rig")
    expect(builder["build.abilities"]).to_contain_text("49 successful uses to go")
    assert accessibility_faults(page) == []
    builder.mark_ready()

    stored = builder.stored()
    rolled, sheet = stored["build"]["advances"]["3"]["health"], stored["sheet"]
    assert 1 <= rolled <= 10
    assert (stored["status"], sheet["legal"], sheet["notes"]) == ("ready", True, [])
    assert [sheet["stats"][key]["value"] for key in ("health", "mind_dice", "craft_dice")] == [20 + rolled, 3, 3]


def test_the_check_helper_and_the_workshop_work_on_a_phone_and_change_nothing(page):
    builder = on_a_phone(page, "Build")
    builder.mark_ready()
    version = builder.stored()["version"]

    builder.tab("Checks")
    builder.click("Technical 2d6+1", "link")
    builder.click("Use a device", "link")
    builder.choose("Device", "Complex appliance: 10")
    expect(builder["chance"]).to_have_text("16.7%")
    tick(builder, "constant-use")
    expect(builder["n-challenge"]).to_have_text("8")
    expect(builder["chance"]).to_have_text("41.7%")
    assert accessibility_faults(page) == []

    builder.tab("Craft")
    tick(builder, "parrying")
    tick(builder, "strength")
    builder.check("Fine")
    builder.fill("view.price", 451)
    expect(page.locator("#readout .figure")).to_have_text(["15", "226", "5"])
    expect(builder["chance"]).to_have_text("76.1%")
    expect(builder["view.with-acolyte-magic"]).to_be_disabled()
    builder.choose("Base item", "Bow or crossbow: 15")
    expect(builder["view.with-parrying:row"]).to_contain_text("Fits only melee weapons")
    expect(builder["n-craft-challenge"]).to_have_text("19")
    assert accessibility_faults(page) == []
    assert builder.stored()["version"] == version


def test_a_base_item_takes_bonuses_that_count_once_it_is_equipped(page):
    builder = Builder.start(page, "soluna")
    builder.tab("Gear")
    builder.pick("Add gear", "Body armor")
    page.get_by_role("textbox", name="Health").fill("10")
    page.get_by_label("Equipped").check()
    expect(builder["n-main-health"]).to_have_text("20")
    assert accessibility_faults(page) == []
    builder.tab("Story")
    assert accessibility_faults(page) == []


def test_the_checks_tab_rolls_the_task_as_it_is_set_up(page):
    builder = on_a_phone(page, "Checks")
    builder.click("Technical 2d6+1", "link")
    builder.click("Use a device", "link")
    builder.choose("Device", "Complex appliance: 10")
    tick(builder, "constant-use")
    roll(builder, "roll-task", "4 4")
    expect(builder["receipt"]).to_contain_text("2d6+1 against 8, beaten by 1")
    builder["view.with-constant-use"].uncheck()
    roll(builder, "roll-task", "4 4")
    expect(builder["receipt"]).to_contain_text("Failure with 9")


def test_a_weapon_is_crafted_sundered_and_repaired(page):
    builder = on_a_phone(page, "Gear")
    builder.click("Money", "link")
    page.get_by_label("Amount").fill("100")
    page.get_by_label("Reason").fill("Wages")
    page.keyboard.press("Enter")
    expect(builder["money-held"]).to_have_text("$100")
    builder.tab("Craft")
    builder.click("Pay $75 and start")
    builder.click("Other tools or your own dice", "link")
    roll(builder, "do:craft.work.melee-weapon", "4 4 3 3")
    expect(builder["receipt"]).to_contain_text("Melee weapon is in your gear")

    builder.tab("Gear")
    builder.click("Melee weapon", "link")
    builder.click("Sunder or repair it", "link")
    builder.click("A foe strikes Melee weapon", "link")
    roll(builder, "do:sundered.melee-weapon", "6 5")
    expect(builder["receipt"]).to_contain_text("hardness 5 → 4")
    builder.click("Repair Melee weapon", "link")
    assert accessibility_faults(page) == []
    roll(builder, "do:repair.melee-weapon", "5 5")
    expect(builder["receipt"]).to_contain_text("hardness 4 → 5")
    assert builder.stored()["money"] == 25


def test_damage_is_healed_by_an_item_and_a_mistake_undone(page):
    builder = on_a_phone(page, "Play")
    builder["pool:health:amount"].fill("-12")
    page.keyboard.press("Enter")
    expect(builder["pool:health:now"]).to_have_text("42")
    builder.click("Items", "link")
    builder.click("Use Healing item")
    expect(builder["pool:health:now"]).to_have_text("48")
    page.locator("#receipt").get_by_role("button", name="Undo").click()
    expect(builder["pool:health:now"]).to_have_text("42")
    expect(builder["do:item.g2:row"]).to_contain_text("2 left")
