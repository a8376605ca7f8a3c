from playwright.sync_api import expect

from rules.registry import games

# Strong enough that no roll of 2d6 cultists can make this a long test.
CHAMPION = {
    "g": {
        "name": "Meteor Bow",
        "kind": "weapon",
        "range": 12,
        "equipped": True,
        "bonuses": {"power": 25, "health": 900},
    }
}


def test_the_first_fight_of_mission_001_is_played_to_its_end_without_a_reload(gm, player):
    campaign = gm.host(player, "saluna")
    player.bring(campaign, gm, "saluna", gear=CHAMPION)
    player.page.goto(f"/{campaign}")
    gm.page.goto(f"/{campaign}missions/")
    gm.press("Add the book's mission, NPCs and rival clan")
    gm.press("Vol a Diz", "link")
    gm.press("Prepare the fight: The sky port")
    expect(gm["fights"]).to_contain_text("fights")
    gm.press("Start the encounter")
    player.press("Go to The sky port", "link")
    for person in (gm, player):
        person.page.evaluate("window.neverReloaded = true")

    route, attacks = gm.page.url.split("/", 3)[3], 0
    while not (state := gm.api("GET", route))["winner"]:
        name = next(each["name"] for each in state["combatants"] if each["id"] == state["turn"])
        if state["declared"]:
            player.page.locator("#declared .choice").first.click()
            player.settle()
        elif name == "Wren":
            expect(player["turn"]).to_have_text(f"Round {state['round']}: your turn, Wren.")
            # Walls may leave her nobody to shoot at, until they come to her.
            for target in player.page.locator("#act button.choice:visible:not([aria-disabled])").all()[:1]:
                target.click()
                player.settle()
                expect(player["log"]).to_contain_text("Meteor Bow at Civilian Cultist")
                attacks += 1
            player.press("End turn")
        else:
            expect(gm["turn"]).to_have_text(f"Round {state['round']}: {name}'s turn.")
            gm.press("Play it for me")

    foes = sum(each["side"] == "foes" for each in state["combatants"])
    expect(player["winner"]).to_contain_text("No foe in sight is standing.")
    expect(gm["winner"]).to_contain_text("Every foe is down.")
    gm.press("End it and award that")
    # Each cultist is two levels above Wren.
    expect(player["paid"]).to_contain_text(f"Wren got {2 * foes} EXP")
    assert (attacks > 0, [person.page.evaluate("window.neverReloaded") for person in (gm, player)]) == (
        True,
        [True, True],
    )


def test_a_player_is_asked_for_their_defence_on_their_own_device(gm, player):
    campaign = gm.host(player, "crystallix")
    sample = next(iter(games()["crystallix"].samples.values())).document()
    player.bring(
        campaign, gm, "crystallix", **sample | {"name": "Wren", "build": {"stats": {"health": 50, "react": 50}}}
    )
    block = {"attacks": {"zap": {"name": "Zap", "range": "long"}}}
    robot = gm.api("POST", f"{campaign}npcs/", name="Robot", block=block)["id"]
    route = f"encounters/{gm.api('POST', f'{campaign}encounters/')['id']}/"
    gm.api("POST", f"{route}combatants/", npc=robot)
    gm.api("POST", f"{route}start/")
    for person in (gm, player):
        person.page.goto(f"/{route}")
    gm.press("Robot", "link")
    gm.press("Act as them", "link")
    player["log"].scroll_into_view_if_needed()
    gm.page.locator("#act .choice", has_text="Wren").click()
    expect(player["to-defence"]).to_be_in_viewport()
    player["to-defence"].click()
    expect(player["declared"]).to_be_in_viewport()
    player.page.locator("#declared .choice", has_text="Block").click()
    expect(gm["latest"]).to_contain_text("Zap at Wren")
    expect(player["actions"]).to_contain_text("Blocks 1")
    gm.page.locator("#undo button").click()
    expect(player["declared"]).to_be_visible()


def test_a_gm_renames_a_fight_forecasts_it_midway_and_keeps_a_half_typed_status(gm, player):
    campaign = gm.host(player, "systopia")
    hero = player.bring(campaign, gm, "systopia")
    route = f"encounters/{gm.api('POST', f'{campaign}encounters/')['id']}/"
    ogre = gm.api("POST", f"{campaign}npcs/", name="Ogre", block={"attacks": {"a": {}}})["id"]
    gm.api("POST", f"{route}combatants/", npc=ogre)
    gm.api("POST", f"{route}start/")
    gm.page.goto(f"/{route}?open={hero}")
    gm.page.get_by_text("Rename it").click()
    gm.fill("The encounter's name", "The ford")
    expect(gm["turn-bar"]).to_contain_text("The ford")
    gm.press("Forecast the rest of the fight", "link")
    expect(gm["fights"]).to_contain_text("fights")
    gm.fill("Rounds", 4)
    gm.api("POST", f"{route}combatants/{hero}/damage/", amount=7)
    expect(gm["latest"]).to_contain_text("Wren")
    expect(gm.page.get_by_label("Rounds", exact=True)).to_have_value("4")


def test_a_gm_balances_a_fight_and_reads_how_it_ends(gm, player):
    campaign = gm.host(player, "systopia")
    route = f"encounters/{gm.api('POST', f'{campaign}encounters/')['id']}/"
    duellist = {"hp": 1, "evasion": 10, "attacks": {"cut": {"name": "Cut", "damage": 50, "accuracy": 0, "tp": 4}}}
    for name, initiative, side in (("Quick", 99, "party"), ("Slow", 0, "foes")):
        npc = gm.api("POST", f"{campaign}npcs/", name=name, block=duellist | {"initiative": initiative})["id"]
        added = gm.api("POST", f"{route}combatants/", npc=npc, side=side)["combatants"]
    for each in added:
        gm.api("PATCH", f"{route}combatants/{each['id']}/", position=8)
    gm.page.goto(f"/{route}")
    expect(gm["forecast"]).to_contain_text("Slow: Cut")
    gm.page.get_by_label("% to win").fill("most")
    gm.press("Find out")
    expect(gm["balance:found"]).to_contain_text("whole number")
    # Against two, Quick wins 4 times in 21.
    gm.page.get_by_label("% to win").fill("20")
    gm.press("Find out")
    expect(gm["balance:best"]).to_contain_text("With 2, the party wins", timeout=60_000)
    gm.press("Make it 2")
    expect(gm["order"]).to_contain_text("Slow 2")
