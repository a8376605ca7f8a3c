from rules.registry import games
from tests.campaigns.calls import Hall, call, done, earned


def test_a_game_session_refreshes_pays_and_is_written_up_for_those_who_came(hall, player):
    came, late, away = (hall.hero(player, name, build={"abilities": {"lucky": 1}}) for name in ("Came", "Late", "Away"))
    (pool,) = (key for key in came.read()["sheet"]["pools"] if key.startswith("uses."))
    for hero in (came, late, away):
        hero.post("pools/", pool=pool, value=0)
    session = f"sessions/{hall.add('sessions', attending=[came.id])['id']}/"
    assert hall.tries("sessions").status_code == 409
    done(hall.gm, "post", f"{session}attendance/", attending=[late.id])
    assert [hero.read()["sheet"]["pools"][pool]["current"] > 0 for hero in (came, late, away)] == [True, True, False]
    ended = done(hall.gm, "post", f"{session}end/", exp=50, journal="We **won**.")
    assert (list(ended["attendance"].values()), [earned(hero)[0] for hero in (came, late, away)]) == (
        ["Came", "Late"],
        [43_550, 43_550, 43_500],
    )
    assert "We <strong>won</strong>." in player.get(f"{hall.page}sessions/").text
    assert call(hall.gm, "post", f"{session}end/", exp=50).status_code == 409


def test_chronomentia_moves_once_a_game_session(gm, player):
    hall = Hall(gm, player, system="crystallix")
    hero = hall.hero(player, build={"chronomentia": 5})
    session = hall.add("sessions")["id"]
    after_one = hero.read()["build"]["chronomentia"]
    done(gm, "post", f"sessions/{session}/attendance/")
    assert hero.read()["build"]["chronomentia"] == after_one < 5


def test_only_the_gm_moves_the_clock(hall, hero):
    hero.post("pools/", pool="hp", change=-90)
    assert hero.post("actions/", action="clock.rest").status_code == 403
    assert "Next round" not in hero.client.get(f"{hero.page}?tab=play").text
    (member,) = hall.add("clock", period="rest")["results"]
    assert (member["health"], hall.tries("clock", period="session").status_code) == (390, 400)


def test_the_gm_confirms_or_strikes_out_mastery(gm, player):
    hall = Hall(gm, player, system="soluna")
    hero = hall.hero(player, build={"abilities": {"a": {"name": "Feint", "exp": 10}, "b": {"name": "Vault"}}})
    session = hall.add("sessions")["id"]
    keys = [each["key"] for each in hero.get("actions/").json()["results"] if each["name"] in ("Feint", "Vault")]
    for key in (*keys, *keys):
        assert hero.post("actions/", action=key).status_code == 200
    gains = hall.list("gains")
    # The book gives 2 for each successful use.
    assert [gain["words"] for gain in gains] == ["Feint · Mastery EXP 10 → 14", "Vault · Mastery EXP 0 → 4"]
    done(gm, "post", f"sessions/{session}/end/", strike=[gains[0]["id"]])
    assert ([each["exp"] for each in hero.read()["build"]["abilities"].values()], hall.list("gains")) == ([10, 4], [])


def test_the_gm_can_strike_out_an_item_that_an_action_made(hall, hero, load_dice):
    box = next(key for key, item in hall_items().items() if getattr(item, "holds", 0))
    hall.award(hero, items={"a": {"item": box}})
    session = hall.add("sessions")["id"]
    load_dice(*[1] * 10)
    key = next(each["key"] for each in hero.get("actions/").json()["results"] if box in each["key"])
    hero.post("actions/", action=key)
    (gain,) = hall.list("gains")
    done(hall.gm, "post", f"sessions/{session}/end/", strike=[gain["id"]])
    assert (gain["amount"], hero.items()) == (hall_items()[box].holds, {})


def hall_items():
    return games()["systopia"].ruleset().items


def test_an_award_for_a_game_session_with_nobody_at_it_is_refused(hall, hero):
    session = f"sessions/{hall.add('sessions', attending=[])['id']}/"
    reply = call(hall.gm, "post", f"{session}end/", exp=50, journal="Quiet.")
    assert (reply.status_code, "Nobody is at this game session" in reply.json()["message"]) == (400, True)
    done(hall.gm, "post", f"{session}attendance/", attending=[hero.id])
    done(hall.gm, "post", f"{session}end/", exp=50, journal="Quiet.")
    assert (earned(hero)[0], len(hall.list("journal"))) == (43_550, 1)


def test_an_awarded_item_is_no_gain_for_having_the_id_of_one_that_was_made(hall, hero, load_dice):
    box = next(key for key, item in hall_items().items() if getattr(item, "holds", 0))
    hall.award(hero, items={"a": {"item": box}})
    load_dice(*[1] * 10)
    hero.post("actions/", action=f"item.{box}")
    ((key, made),) = hero.read()["gear"].items()
    hero.post("sales/", gear=key, quantity=made["quantity"])
    hall.award(hero, items={"a": {"item": made["item"]}})
    assert (list(hero.read()["gear"]), hall.list("gains")) == ([key], [])


def test_attendance_is_in_natural_order(hall, player):
    for name in ("Guard 10", "Charlie", "Guard 2", "bob"):
        hall.hero(player, name, approved=False)
    assert list(hall.add("sessions")["attendance"].values()) == ["bob", "Charlie", "Guard 2", "Guard 10"]
