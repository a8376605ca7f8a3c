"""Emblems, ranks, invitations, the stash and the standings."""

import pytest

from tests.campaigns.calls import call, done, results


@pytest.fixture
def clan(hall, hero):
    return f"clans/{hall.add('clans', hero.client, name='Moths', leader=hero.id)['id']}/"


@pytest.fixture
def friend(hall, fellow):
    return hall.hero(fellow, "Birch")


@pytest.fixture
def member(clan, hero, friend):
    done(hero.client, "post", f"{clan}invitations/", member=friend.id)
    done(friend.client, "post", f"{clan}members/", member=friend.id)
    return friend


def names(shown, listed):
    return [each["name"] for each in shown[listed]]


def test_a_leader_designs_the_emblem(clan, hero):
    shown = done(hero.client, "patch", clan, motto="To the light", emblem={"symbol": "star"})
    assert (shown["motto"], shown["emblem"]) == (
        "To the light",
        {"shape": "shield", "colour": "tide", "symbol": "star"},
    )
    assert call(hero.client, "patch", clan, emblem={"colour": '"><script>'}).status_code == 400


def test_an_invitation_is_accepted_by_joining_or_declined(clan, hero, friend):
    assert names(done(hero.client, "post", f"{clan}invitations/", member=friend.id), "invited") == ["Birch"]
    assert [each["kind"] for each in results(friend.client, "inbox/")] == ["clan_invitation"]
    assert call(hero.client, "post", f"{clan}members/", member=friend.id).status_code == 403
    done(friend.client, "delete", f"{clan}invitations/{friend.id}/")
    done(hero.client, "post", f"{clan}invitations/", member=friend.id)
    shown = done(friend.client, "post", f"{clan}members/", member=friend.id)
    assert (names(shown, "members"), shown["invited"], results(friend.client, "inbox/")) == (
        ["Kestrel", "Birch"],
        [],
        [],
    )


def test_an_officer_lets_people_in_but_promotes_nobody(hall, clan, hero, member, outsider):
    done(outsider, "post", f"invites/{hall.code}/accept/")
    applicant = hall.hero(outsider, "Cedar")
    done(outsider, "post", f"{clan}members/", member=applicant.id)
    assert results(member.client, "inbox/") == []
    done(hero.client, "patch", f"{clan}members/{member.id}/", rank="officer", title="Scribe")
    assert [each["kind"] for each in results(member.client, "inbox/")] == ["clan_request"]
    shown = done(member.client, "post", f"{clan}members/", member=applicant.id)
    assert [(each["rank"], each["title"]) for each in shown["members"][1:]] == [("officer", "Scribe"), ("member", "")]
    assert call(member.client, "patch", f"{clan}members/{applicant.id}/", rank="officer").status_code == 403


def test_the_stash_passes_gear_between_members_and_logs_it(hall, clan, hero, member):
    hall.award(hero, items={"a": {"name": "Rope", "quantity": 3}})
    gear = next(iter(hero.read()["gear"]))
    (stashed,) = done(hero.client, "post", f"{clan}stash/deposits/", character=hero.id, gear=gear, quantity=2)["stash"]
    take = {"character": member.id, "gear": stashed["id"]}
    assert call(member.client, "post", f"{clan}stash/withdrawals/", **take, quantity=3).status_code == 409
    done(member.client, "post", f"{clan}stash/withdrawals/", **take)
    assert (hero.items(), member.items()) == ({"Rope": 1}, {"Rope": 1})
    assert [each["reason"] for each in results(hall.gm, f"{clan}treasury/")] == [
        "Birch took Rope",
        "Kestrel put in Rope ×2",
    ]
    assert (hero.post("undo/").status_code, call(hero.client, "delete", clan).status_code) == (409, 409)
    done(hero.client, "patch", f"{clan}members/{member.id}/", rank="recruit")
    assert call(member.client, "post", f"{clan}stash/withdrawals/", **take).status_code == 403


def test_an_unapproved_character_cannot_stock_the_stash(hall, clan, fellow):
    forger = hall.hero(fellow, "Forger", approved=False, gear={"g": {"name": "Crown"}})
    done(hall.gm, "post", f"{clan}members/", member=forger.id)
    assert call(fellow, "post", f"{clan}stash/deposits/", character=forger.id, gear="g").status_code == 403


def test_the_standings_rank_the_clans_that_one_can_see(hall, clan, hero):
    crows, moles = (
        hall.add("clans", name=name, rival=True, revealed=name == "Crows")["id"] for name in ("Crows", "Moles")
    )
    for rival, outcome in ((crows, "complete"), (crows, "complete"), (crows, "fail"), (moles, "fail")):
        done(
            hall.gm,
            "post",
            f"{hall.mission(hero, rival=rival)}{outcome}/",
            **{"rival_won": True} if outcome == "fail" else {},
        )
    table = [
        (
            each["place"],
            each["name"],
            each["won"],
            each["lost"],
            [(one["name"], one["won"], one["lost"]) for one in each["against"]],
        )
        for each in hall.list("standings", hero.client)
    ]
    assert table == [(1, "Moths", 2, 2, [("Crows", 2, 1)]), (2, "Crows", 1, 2, [("Moths", 1, 2)])]


def stash_a_shield(hall, clan, hero):
    award = hall.award(hero, items={"a": {"item": "human-shield"}})
    gear = list(hero.read()["gear"])[-1]
    return award, done(hero.client, "post", f"{clan}stash/deposits/", character=hero.id, gear=gear)["stash"][0]["id"]


def test_a_reversed_award_is_followed_through_the_stash(hall, clan, hero, member):
    award, stashed = stash_a_shield(hall, clan, hero)
    done(member.client, "post", f"{clan}stash/withdrawals/", character=member.id, gear=stashed)
    (share,) = done(hall.gm, "post", f"awards/{award['id']}/reverse/")["shares"]
    assert (share["flags"], member.read()["gear"]) == (["Had passed Human Shield on, so Birch lost it."], {})


def test_an_abandoned_stash_is_not_for_the_first_comer(hall, clan, hero, friend):
    stash_a_shield(hall, clan, hero)
    done(hero.client, "delete", f"{clan}members/{hero.id}/")
    shown = done(friend.client, "post", f"{clan}members/", member=friend.id)
    assert (names(shown, "members"), names(shown, "applicants")) == ([], ["Birch"])


def test_homebrew_in_a_stash_is_in_use(hall, clan, hero):
    key = hall.add("homebrew/item", name="Zap")["key"]
    hall.award(hero, items={"a": {"item": key}})
    done(hero.client, "post", f"{clan}stash/deposits/", character=hero.id, gear=list(hero.read()["gear"])[-1])
    refused = call(hall.gm, "delete", f"{hall.route}homebrew/item/{key}/")
    assert (refused.status_code, "Moths" in refused.text) == (409, True)
