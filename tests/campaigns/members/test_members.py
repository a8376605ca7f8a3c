from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Invite
from tests.campaigns.calls import Hall, call, done, earned, results


def roles(hall, by=None):
    return {member["name"]: member["role"] for member in hall.list("members", by)}


def test_an_invite_makes_a_player_once(hall, outsider):
    for _ in range(2):
        assert done(outsider, "post", f"invites/{hall.code}/accept/")["role"] == "player"
    assert done(hall.gm, "post", f"invites/{hall.code}/accept/")["role"] == "owner"
    assert roles(hall) == {"gm": "owner", "player": "player", "fellow": "player", "outsider": "player"}


@pytest.mark.parametrize("end", ["expire", "revoke", "archive"])
def test_an_invite_stops_working(hall, outsider, end):
    if end == "expire":
        Invite.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif end == "revoke":
        done(hall.gm, "delete", f"{hall.route}invites/{hall.code}/")
    else:
        hall.set(archived=True)
    reply = call(outsider, "post", f"invites/{hall.code}/accept/")
    assert (reply.status_code, "expired or been revoked" in reply.json()["message"]) == (404, True)
    assert outsider.get(f"/invites/{hall.code}/").status_code == 404


def test_a_guest_signs_up_first_and_is_led_back_to_the_invite(hall, visitor):
    visitor.post("/characters/new/", {"start": "systopia"})
    assert call(visitor, "post", f"invites/{hall.code}/accept/").status_code == 403
    account = {"username": "wren", "password1": "a long quiet road", "password2": "a long quiet road"}
    assert visitor.post(f"/accounts/sign-up/?next=/invites/{hall.code}/", account).url == f"/invites/{hall.code}/"


@pytest.mark.parametrize("address", ["https://example.com/", "//example.com/", "sign-out"])
def test_signing_up_never_leads_off_the_site(visitor, address):
    account = {"username": "wren", "password1": "a long quiet road", "password2": "a long quiet road"}
    assert visitor.post(f"/accounts/sign-up/?next={address}", account).url == "/characters/"


def test_a_player_who_leaves_keeps_their_character_and_loses_its_approval(hall, hero, player):
    hall.award(hero, exp=500, money=70)
    done(player, "delete", f"{hall.route}members/{player.user.pk}/")
    assert (hero.read()["campaign"], hero.read()["approved"], earned(hero)) == (None, False, (44_000, 70))
    assert (call(player, "get", hall.route).status_code, hero.by(hall.gm).get().status_code) == (404, 404)


def test_members_are_removed_only_by_a_higher_rank(hall, co_gm, player, fellow):
    def remove(by, whom):
        return call(by, "delete", f"{hall.route}members/{whom.user.pk}/").status_code

    assert [remove(player, fellow), remove(co_gm, hall.gm), remove(hall.gm, hall.gm)] == [403, 403, 409]
    assert [remove(co_gm, fellow), remove(hall.gm, co_gm)] == [204, 204]


def test_handing_over_leaves_the_old_owner_a_co_gm(hall, player):
    done(hall.gm, "patch", f"{hall.route}members/{player.user.pk}/", role="owner")
    assert roles(hall) == {"gm": "gm", "player": "owner", "fellow": "player"}
    assert call(hall.gm, "delete", hall.route).status_code == 403


def test_an_archived_campaign_can_be_read_but_not_changed(hall, co_gm, player):
    assert call(co_gm, "patch", hall.route, archived=True).status_code == 403
    hall.set(archived=True)
    assert (
        hall.tries("missions", name="More").status_code,
        call(hall.gm, "patch", hall.route, name="X").status_code,
    ) == (409, 409)
    assert hall.list("missions", player) == []
    hall.set(archived=False)
    assert hall.tries("missions", name="More").status_code == 201


def test_deleting_a_campaign_leaves_players_their_characters(hall, hero):
    done(hall.gm, "post", hall.mission(hero, reward={"exp": 100, "money": 5}) + "complete/")
    hall.add("npcs", name="Warden", kind="build")
    done(hall.gm, "delete", hall.route)
    assert (hero.read()["campaign"], earned(hero)) == (None, (43_600, 5))
    assert [character["name"] for character in results(hall.gm, "characters/")] == ["Warden"]


def test_a_campaign_needs_a_name_and_a_known_game(gm):
    assert call(gm, "post", "campaigns/", name=" ", system="saluna").json()["field"] == "name"
    assert call(gm, "post", "campaigns/", name="X", system="chess").json()["field"] == "system"
    assert [each["system"] for each in (Hall(gm, system="soluna") and results(gm, "campaigns/"))] == ["soluna"]


def test_a_removed_player_needs_a_new_invite_and_nobody_else_does(hall, player, fellow, outsider):
    def accept(client, code=hall.code):
        return call(client, "post", f"invites/{code}/accept/").status_code

    done(hall.gm, "delete", f"{hall.route}members/{player.user.pk}/")
    done(fellow, "delete", f"{hall.route}members/{fellow.user.pk}/")
    page = player.get(f"/invites/{hall.code}/")
    assert (page.status_code, "You were removed" in page.text) == (404, True)
    assert [accept(player), accept(fellow), accept(outsider)] == [404, 200, 200]
    assert [accept(player, hall.add("invites")["code"]), accept(player)] == [200, 200]
