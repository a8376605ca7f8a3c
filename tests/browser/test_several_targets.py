from playwright.sync_api import expect


def test_ticking_targets_shares_the_damage_in_the_odds_and_then_in_the_attack(gm, player):
    campaign = gm.host(player, "crystallix")
    # Half of Magic 100, and 10 for being unarmed, is 60 damage. With no Dodge, every roll hits.
    sweep = {"name": "Sweep", "targets": 2}
    build = {"stats": {"health": 100, "magic": 100, "agility": 100}, "attacks": {"sweep": sweep}}
    hero = player.bring(campaign, gm, "crystallix", build=build)
    dummy = gm.api("POST", f"{campaign}npcs/", name="Dummy", block={"dodge": 0, "block_points": 0})["id"]
    route = f"encounters/{gm.api('POST', f'{campaign}encounters/')['id']}/"
    gm.api("POST", f"{route}combatants/", npc=dummy, count="2")
    gm.api("POST", f"{route}start/")
    gm.api("PATCH", f"{route}combatants/{hero}/", position=4)
    gm.page.goto(f"/{route}?as={hero}&do=attack.sweep")
    first, second = (gm.page.locator("#act .choice", has_text=name) for name in ("Dummy 1", "Dummy 2"))
    expect(first).to_contain_text("60 average")
    first.click()
    expect(second).to_contain_text("30 average")
    second.click()
    expect(first).to_contain_text("30 average")
    gm.press("Roll Sweep")
    expect(gm["latest"]).to_contain_text("Dummy 2: Hit for 30.")
