from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.campaigns.calls import call, done, earned, problem_paths


def test_one_award_pays_many_and_quick_learners_bonus_applies(hall, hero, fellow):
    learner = hall.hero(fellow, "Learner", build={"abilities": {"quick-learner": 2}})
    award = hall.award(
        hero, learner, exp=1010, money=40, items={"a": {"item": "human-shield"}, "b": {"name": "Map", "quantity": 2}}
    )
    # 8% of 1,010 is 80.8.
    assert (earned(hero), earned(learner)) == ((44_510, 40), (44_591, 40))
    assert learner.items() == {"human-shield": 1, "Map": 2}
    assert hero.get("ledger/").json()["results"][0]["reason"] == "Well played"
    done(hall.gm, "post", f"awards/{award['id']}/reverse/")
    assert (earned(hero), earned(learner), learner.items()) == ((43_500, 0), (43_500, 0), {})
    assert call(hall.gm, "post", f"awards/{award['id']}/reverse/").status_code == 409


def test_a_reversal_flags_whoever_had_spent_it(hall, hero):
    award = hall.award(hero, exp=3_000, money=10_000, items={"a": {"name": "Map"}})
    # Level 31 has 51 power points, and 37 costs 10 + 20 + 21.
    hero.set_stats(strength=37)
    hero.post("purchases/", item="human-shield")
    hero.post("sales/", gear="gear")
    (share,) = done(hall.gm, "post", f"awards/{award['id']}/reverse/")["shares"]
    assert (earned(hero), problem_paths(hero)) == ((43_500, -10_000), ["money", "stats"])
    assert [words in " ".join(share["flags"]) for words in ("51 spent of 50", "owe 10,000", "No longer had Map")] == [
        True
    ] * 3
    assert hero.post("purchases/", item="human-shield").status_code == 422


def test_a_stay_in_the_bin_saves_no_award(hall, hero):
    award = hall.award(hero, money=50)
    hero.client.delete(hero.url)
    done(hall.gm, "post", f"awards/{award['id']}/reverse/")
    assert hero.post("unbin/").json()["money"] == 0


def test_a_penalty_stops_at_no_exp_and_its_reversal_gives_back_only_what_it_took(hall, hero):
    award = hall.award(hero, exp=-50_000)
    assert earned(hero) == (0, 0)
    done(hall.gm, "post", f"awards/{award['id']}/reverse/")
    assert earned(hero) == (43_500, 0)


def test_an_award_is_all_or_nothing(hall, hero, draft):
    refusals = [
        hall.tries("awards", characters=[hero.id, draft.id], reason="R", exp=5),
        hall.tries("awards", characters=[hero.id], reason="R", exp=5, items={"a": {"item": "excalibur"}}),
        hall.tries("awards", characters=[hero.id], reason="R"),
        hall.tries("awards", characters=[], reason="R", exp=5),
    ]
    assert [reply.json()["field"] for reply in refusals] == ["characters", "items.a.item", "exp", "characters"]
    assert earned(hero) == (43_500, 0)


def test_an_award_sent_twice_under_one_key_applies_once(hall, hero):
    body = {"characters": [hero.id], "reason": "R", "money": 5}
    replies = [
        hall.gm.post(f"/api/v1/{hall.route}awards/", body, format="json", headers={"Idempotency-Key": "k"})
        for _ in range(2)
    ]
    assert (replies[0].json(), earned(hero)) == (replies[1].json(), (43_500, 5))


def test_the_news_says_what_each_really_got_or_lost(hall, hero, fellow):
    novice = hall.hero(fellow, "Novice", build={"exp": 0})
    hall.award(hero, novice, exp=-100_000)
    hall.award(hero, novice, exp=20, items={"a": {"name": "Map"}})
    assert [item["text"] for item in hall.list("news")[:2]] == [
        "Kestrel and Novice got 20 EXP and Map: Well played",
        "Kestrel lost 43,500 EXP; Novice neither got nor lost anything: Well played",
    ]


def test_a_count_with_no_item_is_refused_rather_than_dropped(hall, hero):
    reply = hall.tries("awards", characters=[hero.id], reason="R", exp=5, items={"a": {"quantity": 3}})
    assert (reply.status_code, reply.json()["field"], earned(hero)) == (400, "items.a.item", (43_500, 0))


def test_too_many_items_at_once_are_refused(hall, hero, player, monkeypatch):
    monkeypatch.setattr("campaigns.awards.rewards.MAX_ITEMS_AT_ONCE", 3)
    items = {"a": {"name": "Map"}, "b": {"name": "Key"}}
    reply = hall.tries("awards", characters=[hero.id, hall.hero(player).id], reason="R", items=items)
    assert (reply.status_code, "At most 3 lines" in reply.json()["message"], hero.items()) == (400, True, {})


def test_a_mission_with_no_reward_shows_no_payment(hall, hero):
    unpaid, paid = hall.mission(hero), hall.mission(hero, reward={"exp": 5})
    for mission in (unpaid, paid):
        done(hall.gm, "post", f"{mission}complete/")
    assert [">Paid<" in hall.gm.get(f"/{mission}").text for mission in (unpaid, paid)] == [False, True]


def test_paying_many_takes_as_many_queries_as_paying_two(hall, player):
    def counts(heroes):
        ids, reward = [hero.id for hero in heroes], {"exp": 5, "money": 5, "items": {"a": {"name": "Map"}}}
        mission, found = hall.mission(reward=reward), []

        def count(route, **body):
            with CaptureQueriesContext(connection) as captured:
                reply = done(hall.gm, "post", route, **body)
            found.append(len(captured))
            return reply["id"]

        count(f"awards/{count(f'{hall.route}awards/', characters=ids, reason='R', **reward)}/reverse/")
        count(f"{mission}complete/", attended=ids)
        count(f"{mission}void/")
        count(f"sessions/{count(f'{hall.route}sessions/', attending=ids)}/end/", **reward)
        return found

    heroes = [hall.hero(player, f"Hero {number}") for number in range(8)]
    assert counts(heroes[:2]) == counts(heroes[2:])
