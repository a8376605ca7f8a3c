import pytest

from questhall.live.models import Event
from rules.registry import games
from tests.campaigns.arena import JAB, OGRE, Arena
from tests.campaigns.calls import Hall, call, done, earned, results


@pytest.fixture
def hero(hall, player):
    return hall.hero(player, build=JAB)


@pytest.fixture
def ogre(hall):
    return hall.add("npcs", name="Ogre", block=OGRE)["id"]


@pytest.fixture
def arena(hall, hero, ogre):
    return Arena(hall, ogre).start(["Kestrel", "Ogre"])


def jab(arena, by, die=15, **more):
    return arena.tries("Kestrel", "actions/", by, action="attack.jab", targets=["Ogre"], dice=[die], **more)


def test_a_player_attacks_on_their_own_turn_and_it_lands_on_both_sheets(arena, hero, hall, fellow):
    tp = hero.read()["sheet"]["pools"]["tp"]["current"]
    assert [jab(arena, fellow).status_code, jab(arena, hero.client).status_code] == [403, 200]
    assert (arena.health("Ogre"), hero.read()["sheet"]["pools"]["tp"]["current"]) == (100 - 20, tp - 2)
    arena.does("Kestrel", "end-turn/", hero.client)
    assert [jab(arena, hero.client).status_code, arena.tries("Kestrel", "end-turn/").status_code] == [409, 409]
    arena.does("Ogre", "actions/", action="attack.bite", targets=["Kestrel"], dice=[10])
    assert hero.read()["sheet"]["pools"]["hp"]["current"] == 390 - 30
    log = [(each["name"], each["report"]["title"]) for each in hall.list("rolls", fellow)[:2]]
    assert log == [("Ogre", "Bite at Kestrel"), ("Kestrel", "Jab at Ogre")]


def test_range_counts_and_moving_costs(arena, hero):
    arena.set("Ogre", position=3)
    assert (jab(arena, hero.client).status_code, jab(arena, hero.client, forced=True).status_code) == (422, 403)
    tp = arena.units()["Kestrel"]["pools"]["tp"]["current"]
    arena.does("Kestrel", "move/", hero.client, to=3)
    assert (arena.units()["Kestrel"]["pools"]["tp"]["current"] < tp, jab(arena, hero.client).status_code) == (True, 200)


def test_odds_and_numbers_of_an_unrevealed_npc_are_the_gms_alone(arena, hero, ogre):
    def odds(by):
        return arena.does("Kestrel", "odds/", by, action="attack.jab")["targets"][0]["odds"]

    # d20 + 5 above 12 takes an 8 or more.
    assert (odds(arena.gm)["chance"], odds(hero.client), arena.units(hero.client)["Ogre"]["pools"]) == (0.65, None, {})
    assert jab(arena, hero.client, numbers={"evasion": 0}).status_code == 403
    done(arena.gm, "patch", f"npcs/{ogre}/", revealed=True)
    assert odds(hero.client)["chance"] == 0.65


def test_the_gm_overrides_any_number(arena, hero):
    arena.set("Ogre", block={"evasion": 40, "hp": 60}, play={"hp": 50})
    jab(arena, hero.client)
    assert arena.health("Ogre") == 50
    jab(arena, arena.gm, numbers={"evasion": 0})
    arena.does("Ogre", "damage/", amount=7)
    assert (arena.health("Ogre"), arena.hall.list("npcs")[0]["block"]["hp"]) == (50 - 20 - 7, 100)
    assert arena.tries("Kestrel", "", hero.client, "patch", play={"hp": 1}).status_code == 403


def test_statuses_tick_once_a_round_and_expire(arena):
    arena.set("Ogre", play={"statuses": {"s": {"status": "stop", "rounds": 2}}})
    left = []
    for _ in range(3):
        left.append([each["rounds"] for each in arena.units()["Ogre"]["statuses"].values()])
        arena.end_turn(), arena.end_turn()
    assert left == [[2], [1], []]


def test_builds_are_locked_until_it_ends(arena, hero):
    assert [hero.set_stats(agility=11).status_code, hero.patch(build={"story": {"notes": "Ow"}}).status_code] == [
        409,
        200,
    ]
    assert arena.hall.tries("clock", period="rest").status_code == 409
    arena.post("end/")
    assert hero.set_stats(agility=11).status_code == 200


def test_changing_the_order_mid_round_neither_moves_the_turn_nor_repeats_one(hall, hero, ogre):
    arena = Arena(hall, ogre, ogre, ogre).start(["Ogre", "Kestrel", "Ogre 2", "Ogre 3"])
    arena.end_turn()
    before = arena.read()["round"], arena.units()["Kestrel"]["pools"]
    arena.post("combatants/", npc=ogre)
    arena.does("Ogre 2", "", method="delete")
    arena.does("Kestrel", "initiative/")
    arena.set("Ogre", initiative=-50)
    assert (arena.turn(), arena.read()["round"], arena.units()["Kestrel"]["pools"]) == ("Kestrel", *before)
    # The first ogre has had its turn, and the newcomer's place in the order had passed.
    assert (arena.end_turn(), arena.read()["round"]) == ("Ogre 3", before[0])
    arena.does("Ogre 3", "", method="delete")
    assert arena.read()["round"] == before[0] + 1


def test_the_turn_passing_a_hidden_combatant_gives_nothing_away(hall, hero, ogre, fellow):
    hall.hero(fellow, "Wren")
    lurker = hall.add("npcs", name="Lurker", block=OGRE)["id"]
    arena = Arena(hall, ogre)
    arena.post("combatants/", npc=lurker, hidden=True)
    arena.start(["Kestrel", "Lurker", "Wren", "Ogre"])
    arena.does("Kestrel", "end-turn/", hero.client)
    assert arena.turn(fellow) == "Wren"

    seen, last = arena.read(fellow), Event.objects.latest("number").number
    arena.does("Lurker", "move/", to=2)
    arena.does("Lurker", "damage/", amount=1)
    assert (arena.read(fellow), Event.objects.filter(number__gt=last, secret=False).exists()) == (seen, False)
    pages = (f"/{arena.route}", f"/api/v1/{hall.route}rolls/", f"{hero.url}revisions/", f"{hero.url}rolls/", hall.page)
    assert [page for page in pages if "Lurker" in hero.client.get(page).text] == []
    assert arena.tries("Wren", "odds/", fellow, action="attack.jab", targets=["Lurker"]).status_code == 400

    arena.does("Lurker", "actions/", action="attack.bite", targets=["Wren"], forced=True)
    assert "Lurker" in arena.units(fellow)


def test_undoing_goes_back_to_any_step_on_every_sheet(arena, hero, hall):
    before, sheet = arena.read(), hero.read()["sheet"]
    jab(arena, hero.client)
    first = results(arena.gm, f"{arena.route}steps/")[0]
    arena.end_turn()
    arena.does("Ogre", "actions/", action="attack.bite", targets=["Kestrel"], dice=[10])
    arena.post("end/", exp={hero.id: 70})
    assert (first["summary"].startswith("Kestrel: Jab at Ogre"), earned(hero)[0], hero.post("undo/").status_code) == (
        True,
        43_570,
        409,
    )
    arena.post("undo/", step=first["number"])
    assert (arena.read() | {"version": 0}, hero.read()["sheet"]) == (before | {"version": 0}, sheet)
    assert ([each["undone"] for each in hall.list("rolls")[:2]], done(arena.gm, "get", hall.route)["in_encounter"]) == (
        [True, True],
        True,
    )


def test_a_character_that_leaves_mid_fight_is_passed_over(arena, hero):
    hero.patch(campaign=None)
    assert (arena.units()["Kestrel"]["condition"], arena.end_turn(), arena.end_turn()) == ("down", "Ogre", "Ogre")


def test_only_one_encounter_runs_at_a_time_and_none_outgrows_its_limit(arena, hall, ogre):
    second = Arena(hall)
    assert call(hall.gm, "post", f"{second.route}start/").status_code == 409
    assert call(hall.gm, "post", f"{second.route}combatants/", npc=ogre, count="1000000").json()["field"] == "count"


def test_the_defender_chooses_before_anything_is_rolled(gm, player, load_dice):
    hall = Hall(gm, player, system="crystallix")
    hero = hall.hero(player, build={"stats": {"health": 50, "react": 50, "dodge": 80}})
    npc = hall.add("npcs", name="Robot", revealed=True, block={"attacks": {"zap": {"damage": 100, "accuracy": 60}}})
    arena = Arena(hall, npc["id"]).start(["Robot", "Kestrel"])
    arena.does("Robot", "actions/", action="attack.zap", targets=["Kestrel"])
    (awaited,) = arena.read(player)["declared"]["waiting"]
    odds = {each["value"]: each["odds"] for each in awaited["choices"]}
    # The miss line is 100 × 20 ÷ (60 + 20).
    assert (odds["dodge"]["chance"], arena.health("Kestrel")) == (0.75, 500)
    assert [
        arena.tries("Robot", "end-turn/").status_code,
        arena.tries("Kestrel", "defence/", player, choice="fly").status_code,
    ] == [422, 400]
    load_dice(30)
    arena.does("Kestrel", "defence/", player, choice="block")
    pools = hero.read()["sheet"]["pools"]
    assert (pools["hp"]["current"], pools["block_points"]["current"], arena.read()["declared"]) == (500 - 30, 1, None)


def test_a_scene_rolls_its_counts_and_its_survivors_carry_over(gm, player, settings):
    hall = Hall(gm, player, system="saluna")
    hero = hall.hero(player, build={"abilities": {"potency": {}}})
    mission = hall.add("starter")["missions"][0]
    settings.ROLL_DIE = lambda sides: 2
    first = Arena(hall, mission=mission, scene="sky-port")
    cultists = [f"Civilian Cultist {number}" for number in (1, 2, 3, 4)]
    assert set(first.units()) == {"Kestrel", "Rionas Moyante", "Empyreal Gunner 1", "Empyreal Gunner 2", *cultists}
    assert call(player, "get", first.route).status_code == 404
    first.start()
    for name, damage in (("Rionas Moyante", 6), ("Empyreal Gunner 1", 99), *((name, 99) for name in cultists)):
        first.does(name, "damage/", amount=damage)

    # Four foes of level 3, against level 1.
    (spoils,) = results(gm, f"{first.route}spoils/")
    assert (first.read()["winner"], spoils["exp"]["value"], [each["gain"] for each in spoils["mastery"]]) == (
        "party",
        8,
        [8],
    )
    first.post("end/")
    assert (earned(hero)[0], hero.read()["build"]["abilities"]["potency"]["exp"]) == (8, 8)

    second = Arena(hall, mission=mission, scene="first-patrol")
    assert set(second.units()) == {"Kestrel", "Rionas Moyante", "Empyreal Gunner 2", *cultists[:2]}
    assert second.health("Rionas Moyante") == 30


def test_soluna_has_turn_order_and_typed_damage_but_no_forecast(gm, player):
    hall = Hall(gm, player, system="soluna")
    hall.hero(player)
    arena = Arena(hall, hall.add("npcs", name="Fox", block={"dexterity": 30})["id"]).start()
    arena.does("Kestrel", "damage/", amount=4)
    assert (arena.turn(), arena.health("Kestrel"), call(gm, "get", f"{arena.route}forecast/").status_code) == (
        "Fox",
        6,
        409,
    )


@pytest.mark.rendering
@pytest.mark.parametrize("system", games())
def test_every_action_has_its_page(gm, player, system):
    hall, game = Hall(gm, player, system=system), games()[system]
    for sample in game.samples.values():
        hall.hero(player, **sample.document())
    arena = Arena(
        hall, *(hall.add("npcs", name=kind, kind=kind)["id"] for kind in (*game.stat_blocks, "build"))
    ).start()
    for unit in arena.units().values():
        actions = results(gm, f"{arena.route}combatants/{unit['id']}/actions/")
        for action in {each["group"]: each for each in actions}.values():
            view = {"as": unit["id"], "group": action["group"], "do": action["key"], "open": unit["id"]}
            assert 'id="act"' in gm.get(f"/{arena.route}", view).text
        for action in actions:
            arena_odds = call(gm, "post", f"{arena.route}combatants/{unit['id']}/odds/", action=action["key"])
            assert arena_odds.status_code == 200
    assert "Turn order" in player.get(f"/{arena.route}").text


def test_an_ended_encounter_is_not_rewound_while_another_runs(arena, hall, ogre):
    arena.post("end/")
    Arena(hall, ogre).post("start/")
    first = results(arena.gm, f"{arena.route}steps/")[-1]["number"]
    assert call(arena.gm, "post", f"{arena.route}undo/", step=first).status_code == 409
    assert done(arena.gm, "get", hall.route)["in_encounter"]


def test_survivors_take_the_place_of_allies_that_were_prepared_in_advance(hall, hero, ogre):
    first, second = Arena(hall), Arena(hall, ogre)
    for each in (first, second):
        each.post("combatants/", npc=hall.list("npcs")[0]["id"], side="party", count="2")
    first.post("start/")
    first.does("Ogre 1", "damage/", amount=100)
    first.does("Ogre 2", "damage/", amount=30)
    first.post("end/")
    for _ in range(2):
        second.post("combatants/", after=first.read()["id"])
    ogres = [
        (each["side"], each["pools"]["hp"]["current"]) for each in second.read()["combatants"] if not each["character"]
    ]
    assert sorted(ogres) == [("foes", 100), ("party", 70)]


def test_a_sheets_banner_leads_to_the_running_encounter(arena, hall, hero):
    address = f"{hall.page}encounters/running/"
    assert f'href="/{arena.route}"' in hero.client.get(f"/characters/{hero.id}/").text
    assert hero.client.get(address).url == f"/{arena.route}"
    arena.post("end/")
    assert hero.client.get(address).url == f"{hall.page}encounters/"


def test_a_missions_page_lists_the_encounters_that_its_reader_may_see(hall, hero):
    mission = hall.mission(hero)
    arena = Arena(hall, mission=mission.split("/")[1])
    assert [arena.route in client.get(f"/{mission}").text for client in (hall.gm, hero.client)] == [True, False]


def test_a_purchase_is_not_refunded_once_it_has_been_taken_into_a_fight(hall, hero, ogre):
    hall.award(hero, money=20_000)
    hero.post("purchases/", item="human-shield")
    arena = Arena(hall, ogre).start(["Kestrel", "Ogre"])
    arena.post("end/")
    assert (hero.post("undo/").status_code, hero.post("sales/", gear="human-shield").status_code < 300) == (403, True)


def test_an_undo_during_an_encounter_is_refused_and_offered_again(hall, player, ogre):
    hero = hall.hero(player)
    hero.set_stats(strength=12)
    Arena(hall, ogre).start()
    assert hero.post("undo/", pass_over=True).status_code == 409
    assert hero.get("undo/").json()["next"]["words"] == "Strength 10 → 12"
