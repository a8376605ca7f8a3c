import re
from html import unescape

import pytest
from rest_framework.test import APIClient

from rules.registry import games
from sheets.models import Character
from tests.campaigns.calls import Hall
from tests.helpers import Remote

pytestmark = pytest.mark.django_db
NEW = "/characters/new/"


def meeting(system, **more):
    query = {"game": system, "role": next(iter(games()[system].roles)), "seed": 3, **more}
    return f"{NEW}?{'&'.join(f'{key}={value}' for key, value in query.items())}"


def test_only_a_first_character_is_guided_unless_asked(owner):
    assert "Which game?" in APIClient().get(NEW).text
    assert "Which game?" in owner.get(NEW).text
    assert "Which game?" not in owner.get(f"{NEW}?guide=no").text
    Remote.create(owner)
    assert "Which game?" not in owner.get(NEW).text
    assert "Which game?" in owner.get(f"{NEW}?guide=yes").text


@pytest.mark.parametrize("system", games())
def test_a_visitor_goes_from_a_role_through_every_step_to_a_ready_sheet(system):
    visitor = APIClient()
    assert "Meet your" in visitor.get(meeting(system)).text
    assert not Character.objects.exists()
    address = visitor.post(meeting(system), {"name": "Wren", "seed": 3}).url
    hero, explained = Remote(visitor, address.split("/")[2]), 0
    while "Mark ready, and play" not in (page := visitor.get(address).text):
        explained += 'class="reasons"' in page
        assert visitor.get(address + "&change=yes").status_code == 200
        address = hero.page + unescape(re.search(r'id="next-step" href="([^"]+)"', page)[1])
    assert explained >= 2
    ready = hero.patch(status="ready").json()
    assert (ready["name"], ready["status"]) == ("Wren", "ready")
    assert [note for note in ready["sheet"]["notes"] if note["code"] == "unspent"] == []


def test_asking_for_another_keeps_the_name_and_stores_nothing():
    visitor = APIClient()
    page = visitor.post(meeting("soluna"), {"name": "Zoë <b>", "seed": 3, "another": "yes"}, follow=True).text
    assert 'value="Zoë &lt;b&gt;"' in page
    assert 'name="seed" value="4"' in page
    assert not Character.objects.exists()


def test_a_double_tap_makes_one_character_and_an_empty_name_takes_the_offered_one(owner):
    form = {"seed": 3, "idempotency_key": "once"}
    offered = re.search(r'(?s)<main.*?placeholder="([^"]+)"', owner.get(meeting("soluna")).text)[1]
    first, second = (owner.post(meeting("soluna"), form).url for _ in range(2))
    assert first == second
    assert Character.objects.get().name == unescape(offered)


def test_in_a_campaign_it_skips_the_game_and_follows_the_house_rules(gm, player):
    hall = Hall(gm, player, system="saluna")
    hall.rule(starting_exp=400, starting_money=0)
    assert "Who do you want to be?" in player.get(f"{NEW}?campaign={hall.id}").text
    address = player.post(meeting("saluna", campaign=hall.id), {"seed": 3}).url
    made = Remote(player, address.split("/")[2]).read()
    assert (made["campaign"], made["build"]["exp"], made["money"], made["gear"]) == (hall.id, 400, 0, {})


@pytest.mark.parametrize("query", ["game=chess", "game=saluna&role=juggler"])
def test_an_unknown_game_or_role_is_not_found(query):
    assert APIClient().get(f"{NEW}?{query}").status_code == 404


def test_later_suggestions_start_from_the_role_that_was_picked(owner):
    sheet = owner.post(meeting("soluna", role="medic"), {"seed": 3}).url.partition("?")[0]
    pages = (owner.get(f"{sheet}?tab=suggest{more}").text for more in ("", "&role=all-rounder"))
    assert [re.search(r'<option value="([^"]+)" selected', page)[1] for page in pages] == ["medic", "all-rounder"]


def test_a_steps_heading_suits_a_role_that_starts_with_a_vowel(owner):
    assert "Suggested for your Envoy" in owner.post(meeting("soluna", role="envoy"), {"seed": 3}, follow=True).text


def test_going_back_and_keeping_it_again_opens_the_same_character():
    visitor = APIClient()
    first = visitor.post(meeting("soluna"), {"name": "Wren", "seed": 3, "idempotency_key": "first"}).url
    again = visitor.post(meeting("soluna"), {"name": "Moth", "seed": 3, "idempotency_key": "second"}).url
    assert (again, Character.objects.get().name) == (first, "Wren")
    assert "kept this one already, as Wren" in visitor.get(again).text
    visitor.post(f"{first.split('?')[0]}bin/")
    assert visitor.post(meeting("soluna"), {"seed": 3}).url != first
    visitor.post(meeting("soluna"), {"seed": 4})
    assert Character.objects.count() == 3
