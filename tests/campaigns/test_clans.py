import pytest

from tests.campaigns.calls import Hall, call, done, earned, results
from tests.helpers import at_once


@pytest.fixture
def clan(hall, hero):
    return f"clans/{hall.add('clans', hero.client, name='Lanterns', leader=hero.id)['id']}/"


def books(client, clan):
    shown = done(client, "get", clan)
    return shown["won"], shown["lost"], shown["treasury"]


def test_members_pay_in_and_only_the_leader_pays_out(hall, hero, clan, fellow):
    friend = hall.hero(fellow, "Friend")
    hall.award(friend, money=100)
    done(fellow, "post", f"{clan}members/", member=friend.id)

    def pay(by, amount, whom):
        return call(by, "post", f"{clan}treasury/", amount=amount, character=whom and whom.id).status_code

    assert [pay(fellow, 101, friend), pay(fellow, 60, friend), pay(fellow, -10, friend), pay(fellow, 5, None)] == [
        422,
        201,
        403,
        403,
    ]
    assert [pay(hero.client, 10, friend), pay(hero.client, -61, hero), pay(hero.client, -25, hero)] == [403, 409, 201]
    assert (earned(friend)[1], earned(hero)[1], books(fellow, clan)[2]) == (40, 25, 35)
    assert friend.post("undo/").status_code == 409


def test_an_unapproved_character_cannot_pass_money_through_a_treasury(hall, clan, player):
    forger = hall.hero(player, "Forger", approved=False).fund(1_000_000)
    done(player, "post", f"{clan}members/", member=forger.id)
    assert call(player, "post", f"{clan}treasury/", amount=1_000_000, character=forger.id).status_code == 403


@pytest.mark.django_db(transaction=True)
def test_racing_withdrawals_never_overdraw(hall, hero, clan):
    done(hall.gm, "post", f"{clan}treasury/", amount=100)
    at_once(
        hero.client.user, 5, lambda client, _: call(client, "post", f"{clan}treasury/", amount=-40, character=hero.id)
    )
    assert (earned(hero)[1], books(hall.gm, clan)[2]) == (80, 20)


def test_a_character_is_in_one_clan_and_leaves_it_with_the_campaign(hall, hero, clan):
    assert hall.tries("clans", hero.client, name="Second", leader=hero.id).status_code == 409
    assert [each["name"] for each in hall.list("clans")] == ["Lanterns"]
    hero.patch(campaign=None)
    assert done(hall.gm, "get", clan)["members"] == []


def test_a_rival_contests_a_mission_and_takes_its_reward(hall, hero, clan):
    rival = hall.add("clans", name="Crows", rival=True)["id"]
    mission, crows = hall.mission(hero, reward={"exp": 10, "money": 300}, rival=rival), f"clans/{rival}/"
    assert done(hall.gm, "post", f"{mission}fail/", rival_won=True)["rival_won"] is True
    assert (books(hall.gm, crows), books(hall.gm, clan), earned(hero)) == ((1, 0, 300), (0, 1, 0), (43_500, 0))
    done(hall.gm, "post", f"{mission}void/")
    done(hall.gm, "post", f"{mission}complete/")
    assert (books(hall.gm, crows), books(hall.gm, clan)) == ((0, 1, 0), (1, 0, 0))


def test_rivals_are_offered_the_levels_that_the_party_gains(gm, player):
    hall = Hall(gm, player, system="saluna")
    hero = hall.hero(player)
    growth = f"clans/{hall.add('starter')['clans'][0]}/growth/"
    hall.award(hero, exp=99)
    assert (results(gm, growth), call(gm, "post", growth).status_code) == ([], 409)
    hall.award(hero, exp=1)
    assert "Health 37 → 41" in results(gm, growth)[0]["changes"]
    assert "would keep up" in gm.get(hall.page).text
    done(gm, "post", growth)
    levels = {npc["name"]: npc["block"]["level"] for npc in hall.list("npcs")}
    assert (levels["Silvermoon"], levels["Cede"], levels["Civilian Cultist"], results(gm, growth)) == (6, 5, 3, [])


def test_a_rival_with_a_full_build_gains_the_partys_exp(hall, hero):
    npc = hall.add("npcs", name="Warden", kind="build")
    growth = f"clans/{hall.add('clans', name='Crows', rival=True, leader=npc['id'])['id']}/growth/"
    hall.award(hero, exp=3_000)
    done(hall.gm, "post", growth)
    assert done(hall.gm, "get", f"npcs/{npc['id']}/")["profile"]["headline"] == "Level 31"
