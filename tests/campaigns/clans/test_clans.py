import pytest

from questhall.live.models import Event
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


def people(client, clan):
    """The members, with a star on the leader, and then the applicants."""
    shown = done(client, "get", clan)
    members = [each["name"] + ("*" if each["leader"] else "") for each in shown["members"]]
    return members, [each["name"] for each in shown["applicants"]]


def test_joining_needs_the_leaders_consent(hall, hero, clan, fellow):
    friend, stranger = hall.hero(fellow, "Friend"), hall.hero(fellow, "Stranger")
    assert call(hero.client, "post", f"{clan}members/", member=friend.id).status_code == 403
    for each in (friend, stranger):
        done(fellow, "post", f"{clan}members/", member=each.id)
    assert call(fellow, "post", f"{clan}members/", member=friend.id).status_code == 409
    assert people(fellow, clan) == (["Kestrel*"], ["Friend", "Stranger"])
    assert ["Let in" in client.get(f"/{clan}").text for client in (hero.client, fellow)] == [True, False]
    done(hero.client, "post", f"{clan}members/", member=friend.id)
    done(hero.client, "delete", f"{clan}members/{stranger.id}/")
    assert people(fellow, clan) == (["Kestrel*", "Friend"], [])


@pytest.mark.parametrize("how", ["leaves the clan", "leaves the campaign", "is binned", "is removed"])
def test_when_the_leader_goes_the_longest_standing_approved_member_leads(hall, hero, clan, fellow, how):
    for name in ("Unapproved", "Veteran", "Newcomer"):
        done(hall.gm, "post", f"{clan}members/", member=hall.hero(fellow, name, approved=name != "Unapproved").id)
    if how == "leaves the clan":
        done(hero.client, "delete", f"{clan}members/{hero.id}/")
    elif how == "leaves the campaign":
        hero.patch(campaign=None)
    elif how == "is binned":
        hero.client.delete(hero.url)
    else:
        done(hall.gm, "delete", f"{hall.route}members/{hero.client.user.pk}/")
    assert people(fellow, clan) == (["Veteran*", "Newcomer", "Unapproved"], [])
    assert done(fellow, "patch", clan, name="Ours")["you_lead"] is True


def test_a_joiner_cannot_drain_a_treasury_that_was_left_behind(hall, hero, clan, fellow):
    done(hall.gm, "post", f"{clan}treasury/", amount=500)
    hero.patch(campaign=None)
    joiner = hall.hero(fellow, "Joiner", approved=False)

    def drain():
        return call(fellow, "post", f"{clan}treasury/", amount=-500, character=joiner.id).status_code

    done(fellow, "post", f"{clan}members/", member=joiner.id)
    assert (people(fellow, clan), drain()) == (([], ["Joiner"]), 403)
    done(hall.gm, "post", f"{clan}members/", member=joiner.id)
    assert (people(fellow, clan), drain()) == ((["Joiner*"], []), 403)
    joiner.by(hall.gm).post("approve/")
    assert drain() == 201


def test_the_first_to_join_an_empty_clan_leads_it(hall, hero):
    clan = f"clans/{hall.add('clans', name='Lanterns')['id']}/"
    done(hero.client, "post", f"{clan}members/", member=hero.id)
    assert people(hero.client, clan) == (["Kestrel*"], [])


def test_an_applicant_adds_nothing_to_the_clans_record(hall, clan, fellow):
    friend = hall.hero(fellow, "Friend")
    done(fellow, "post", f"{clan}members/", member=friend.id)
    done(hall.gm, "post", f"{hall.mission(friend)}complete/")
    assert books(fellow, clan) == (0, 0, 0)


def test_a_rival_and_a_hidden_member_change_nothing_that_a_player_sees(hall, hero, clan, monkeypatch):
    monkeypatch.setattr("campaigns.clans.operations.MAX_CLANS", 2)

    def seen():
        events = Event.objects.filter(secret=False).count()
        return [hall.list(what, hero.client) for what in ("clans", "news", "missions", "awards")], events

    before = seen()
    crows = hall.add("clans", name="Crows", rival=True, leader=hall.add("npcs", name="Boss")["id"])
    done(hall.gm, "post", f"clans/{crows['id']}/treasury/", amount=50)
    spy = hall.add("npcs", name="Spy")["id"]
    done(hall.gm, "post", f"{clan}members/", member=spy)
    assert (seen(), call(hero.client, "get", f"clans/{crows['id']}/").status_code) == (before, 404)
    done(hall.gm, "delete", f"{clan}members/{spy}/")
    assert seen() == before
    assert hall.tries("clans", hero.client, name="Moths", leader=hall.hero(hero.client).id).status_code == 201
    done(hall.gm, "patch", f"clans/{crows['id']}/", revealed=True)
    assert hall.list("news", hero.client)[0]["text"] == "A rival appears: Crows."


def test_clans_are_listed_by_name_with_rivals_last(hall):
    for name in ("Wing 10", "Crows", "Wing 2", "bats"):
        hall.add("clans", name=name, rival=name == "Crows")
    assert [each["name"] for each in hall.list("clans")] == ["bats", "Wing 2", "Wing 10", "Crows"]
