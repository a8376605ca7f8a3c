"""Each release's data folder opens whole, and play goes on from where it stopped."""

import re
from io import BytesIO

import pytest
from django.db import connection
from PIL import Image
from rest_framework.test import APIClient

from questhall.accounts.models import User
from questhall.upkeep.pruning import prune
from rules.registry import games
from sheets.models import Character
from tests.campaigns.calls import call, done, results
from tests.helpers import Remote
from tests.releases.differences import unexplained_differences
from tests.releases.reading import bearing

PAGE_LINK = r'href="(/(?:campaigns|characters|clans|encounters|maps|missions|npcs|pages)/[0-9a-f-]{36}/[\w/-]*)"'

pytestmark = pytest.mark.django_db


@pytest.fixture
def site(data_folder):
    return data_folder


@pytest.fixture
def gm(site):
    return bearing(site["tokens"]["gm"])


@pytest.fixture
def player(site):
    return bearing(site["tokens"]["player"])


@pytest.fixture(params=games())
def campaign(site, request):
    return site["campaigns"][request.param]


def test_everything_reads_as_it_did(release, site):
    assert set(prune().values()) == {0}
    assert not (found := unexplained_differences(release, site)), "\n".join(found)


@pytest.mark.rendering
@pytest.mark.parametrize("username", ["gm", "player"])
def test_every_page_of_a_campaign_opens(campaign, username):
    client = APIClient()
    client.force_login(User.objects.get(username=username), "questhall.accounts.backends.AccountBackend")
    hero = f"/characters/{campaign['hero']}/"
    waiting = [f"/campaigns/{campaign['id']}/", f"/encounters/{campaign['fight']}/", hero]
    seen = set(waiting)
    while waiting:
        address = waiting.pop()
        page = client.get(address, follow=True)
        assert page.status_code == 200, address
        links = set(re.findall(PAGE_LINK, page.text))
        if address == hero:
            links |= {hero + tab for tab in re.findall(r'href="(\?tab=[\w-]+)"', page.text)}
        waiting += links - seen
        seen |= links
    assert {f"{hero}?tab=history", f"{hero}print/", f"/campaigns/{campaign['id']}/missions/"} <= seen


def test_what_it_holds_can_be_searched_for(player, campaign):
    name = Remote(player, campaign["hero"]).read()["name"]
    assert campaign["hero"] in [hit["id"] for hit in results(player, f"campaigns/{campaign['id']}/search/?q={name}")]


def test_a_fight_is_carried_on_and_then_undone_to_its_start(gm, player, campaign):
    route, hero = f"encounters/{campaign['fight']}/", Remote(player, campaign["hero"])
    assert ["Lurker" in each.get(f"/api/v1/{route}").text for each in (gm, player)] == [True, False]
    fight, steps, play = done(gm, "get", route), results(gm, f"{route}steps/"), hero.read()["play"]
    for awaited in fight["declared"]["waiting"] if fight["declared"] else ():
        done(player, "post", f"{route}combatants/{hero.id}/defence/", choice=awaited["choices"][0]["value"])
    for _ in fight["combatants"]:
        done(gm, "post", f"{route}combatants/{done(gm, 'get', route)['turn']}/end-turn/")
    assert done(gm, "get", route)["round"] > fight["round"]
    done(gm, "post", f"{route}end/")

    first_new = min(each["number"] for each in results(gm, f"{route}steps/") if each["number"] > steps[0]["number"])
    done(gm, "post", f"{route}undo/", step=first_new)
    assert (done(gm, "get", route) | {"version": 0}, hero.read()["play"]) == (fight | {"version": 0}, play)
    done(gm, "post", f"{route}undo/", step=steps[-1]["number"])
    assert done(gm, "get", route)["status"] == "preparing"


def test_an_old_version_of_a_sheet_is_restored(gm, player, campaign):
    done(gm, "post", f"encounters/{campaign['fight']}/end/")
    route = f"characters/{campaign['hero']}/"
    history = results(player, f"{route}revisions/")
    renamed = next(each for each in history if "Renamed" in [change["after"] for change in each["changes"]])
    assert done(gm, "post", f"{route}restore/", version=renamed["version"])["name"] == "Renamed"


def test_an_old_award_is_taken_back(gm, player, campaign):
    done(gm, "post", f"encounters/{campaign['fight']}/end/")
    hero, awards = Remote(player, campaign["hero"]), results(gm, f"campaigns/{campaign['id']}/awards/")
    award = next(each for each in awards if "Brass key" in str(each["shares"]) and not each["reversed_at"])
    money, keys = hero.read()["money"], hero.items()["Brass key"]
    done(gm, "post", f"awards/{award['id']}/reverse/")
    assert (hero.read()["money"], hero.items().get("Brass key", 0)) == (money - 20, keys - 1)


def test_portraits_and_links_still_work(gm, player, outsider, campaign):
    hero = Remote(player, campaign["hero"])
    assert Image.open(BytesIO(hero.get("portrait/").content)).format == "WEBP"
    shared = f"/shared/{Character.objects.get(pk=hero.id).share_token}/"
    assert hero.read()["name"] in APIClient().get(shared).text
    calendar = done(player, "get", f"campaigns/{campaign['id']}/")["calendar"]
    assert "DTSTART:20990109T190000Z" in APIClient().get(calendar).text
    done(outsider, "post", f"invites/{campaign['invite']}/accept/")
    assert [each["id"] for each in results(outsider, "campaigns/")] == [campaign["id"]]


def test_a_write_that_is_sent_again_gets_its_first_reply(site, player):
    write = site["keyed_write"]
    reply = player.post(write["route"], write["body"], format="json", headers={"Idempotency-Key": write["key"]})
    assert reply.json() == write["reply"]
    assert [each["amount"] for each in player.get(write["route"]).json()["results"]] == [7, 500]


def test_a_binned_character_comes_back(site, player):
    assert done(player, "post", f"characters/{site['binned']}/unbin/")["name"] == "Binned"


def test_a_read_only_token_still_only_reads(site):
    client = bearing(site["read_only_token"])
    replies = call(client, "get", "characters/"), call(client, "post", "characters/", system="soluna", name="Pim")
    assert [reply.status_code for reply in replies] == [200, 403]


@pytest.mark.parametrize("name", ["player", "guest"])
def test_a_browser_stays_signed_in_unless_the_site_has_moved(site, name):
    client = APIClient()
    client.cookies["sessionid"] = site["sessions"][name]
    page = site["guest_sheet"] if name == "guest" else "/accounts/tokens/"
    # The move to PostgreSQL is by a backup, which leaves sign-ins out.
    assert client.get(page).status_code == (200 if connection.vendor == "sqlite" else 302)
