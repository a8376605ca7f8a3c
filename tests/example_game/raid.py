"""Builds, plays and fights a mouse through the API alone. `send(method, address, body)` gives the reply."""


def raid(send):
    def api(method, route, **body):
        reply = send(method, f"/api/v1/{route}", body or None)
        assert reply.status_code < 300, reply.text
        return reply.json()

    def page(address):
        reply = send("GET", address, None)
        assert reply.status_code == 200, address
        return reply.text

    def hp():
        return api("GET", mouse)["sheet"]["pools"]["hp"]["current"]

    campaign = api("POST", "campaigns/", name="The Top Shelf", system="pantry")["id"]
    table = f"campaigns/{campaign}/"
    made = api("POST", "characters/", system="pantry", name="Bramble", campaign=campaign)["id"]
    mouse = f"characters/{made}/"

    # Build: 7 points of 6 is one too many.
    sheet = api("PATCH", mouse, build={"stats": {"brawn": 3, "whiskers": 2}, "knacks": {"thick-fur": 2}})["sheet"]
    assert [(problem["code"], problem["size"]) for problem in sheet["problems"]] == [("over_budget", 1)]
    sheet = api("PATCH", mouse, build={"stats": {"whiskers": 1}}, status="ready")["sheet"]
    assert sheet["stats"]["hp"]["value"] == 6 + 2 * 3 + 2 * 3
    api("POST", f"{mouse}approve/")

    # Play: cheese heals 4, and being Stuffed takes 2 from Dodge.
    api("POST", f"{table}awards/", characters=[made], reason="Pocket money", money=5)
    [cheese] = api("POST", f"{mouse}purchases/", item="cheese")["gear"]
    api("POST", f"{mouse}pools/", pool="hp", change=-6)
    api("POST", f"{mouse}actions/", action=f"item.{cheese}")
    fed = api("GET", mouse)
    assert (hp(), fed["sheet"]["stats"]["dodge"]["value"], fed["money"], fed["gear"]) == (16, 5, 3, {})

    for view, words in {
        "": "Thick Fur",
        "?pick=knacks": "Sharp Teeth",
        "?tab=gear": "3 buttons",
        "?tab=play": "Stuffed",
        "?tab=story": "Bramble",
        "print/": "rank 2",
    }.items():
        assert words in page(f"/{mouse}{view}"), view
    assert "Pantry Raid" in page("/")
    assert "Slippery" in page("/games/pantry/knacks/")

    # Fight: with Accuracy +1 against Dodge 9, a 7 misses and an 8 deals 4.
    spider = api("POST", f"{table}npcs/", name="Spider", block={"hp": 4, "dodge": 9, "damage": 3})["id"]
    fight = f"encounters/{api('POST', f'{table}encounters/', characters=[made])['id']}/"
    api("POST", f"{fight}combatants/", npc=spider)
    ids = {each["name"]: each["id"] for each in api("POST", f"{fight}start/")["combatants"]}
    for each in ids.values():
        api("PATCH", f"{fight}combatants/{each}/", position=1)

    def nip(name, target, dice):
        if (turn := api("GET", fight)["turn"]) != ids[name]:
            api("POST", f"{fight}combatants/{turn}/end-turn/")
        api("POST", f"{fight}combatants/{ids[name]}/actions/", action="nip", targets=[ids[target]], dice=dice)
        return {each["name"]: each["pools"]["hp"]["current"] for each in api("GET", fight)["combatants"]}

    assert nip("Bramble", "Spider", [3, 4]) == {"Bramble": 16, "Spider": 4}
    assert nip("Spider", "Bramble", [6, 6]) == {"Bramble": 13, "Spider": 4}
    assert "Spider" in page(f"/{fight}")
    assert nip("Bramble", "Spider", [4, 4]) == {"Bramble": 13, "Spider": 0}
    api("POST", f"{fight}end/")
    assert (api("GET", mouse)["build"]["exp"], hp()) == (5, 13)
