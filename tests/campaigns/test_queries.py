"""A page's queries don't grow with its campaign."""

from functools import partial

import pytest

from questhall.http import memory_cache
from tests.campaigns.calls import Hall, done
from tests.campaigns.lived_in import addresses, live_in
from tests.conftest import signed_in_client
from tests.helpers import queries

PAGES = (
    "",
    "missions/",
    "awards/",
    "clans/",
    "bestiary/",
    "sessions/",
    "members/",
    "rolls/",
    "encounters/",
    "homebrew/",
    "house-rules/?resale_percent=9",
)
LISTS = ("characters/", "missions/", "awards/", "clans/", "npcs/", "news/")


def queries_afresh(client, address):
    memory_cache.clear_all()
    return queries(partial(client.get, address))


def campaign_of(gm, player, characters, missions):
    hall = Hall(gm, player, system="saluna")
    heroes = [hall.hero(player, f"Hero {number}", gear={"a": {"item": "dagger"}}) for number in range(characters)]
    hall.add("starter")
    hall.add("homebrew/item", name="Lamp")
    hall.add("npcs", name="Warden", kind="build", revealed=True)
    hall.add("clans", name="Lanterns", leader=heroes[0].id)
    hall.award(*heroes, exp=100)
    routes = [hall.mission(heroes[number % characters], reward={"money": 5}) for number in range(missions)]
    for route in routes[1::20]:
        done(gm, "post", f"{route}complete/")
    return hall, routes[0]


@pytest.mark.django_db
def test_50_characters_and_200_missions_take_as_many_queries_as_2(gm, player):
    def counts(hall, mission):
        addresses = (
            [hall.page + page for page in PAGES] + [f"/api/v1/{hall.route}{route}" for route in LISTS] + [f"/{mission}"]
        )
        visits = [(gm, f"{hall.page}bin/"), *((client, address) for client in (gm, player) for address in addresses)]
        return [queries_afresh(client, address) for client, address in visits]

    small = counts(*campaign_of(gm, player, 2, 2))
    assert counts(*campaign_of(gm, player, 50, 200)) == small


MOST_QUERIES = {}


def queries_of_every_page(characters):
    gm, *players = (signed_in_client(f"member{number}") for number in range(3))
    values, counts = live_in(gm, players, characters), {}
    for client in (gm, players[0]):
        for page, address in addresses(values, is_gm=client is gm).items():
            counts[page] = max(queries_afresh(client, address), counts.get(page, 0))
    return counts


@pytest.mark.django_db
@pytest.mark.parametrize("characters", [3, 12])
def test_every_page_keeps_to_its_number_of_queries(characters):
    counts = queries_of_every_page(characters)
    print("COUNTS", counts)
    assert counts.keys() == MOST_QUERIES.keys()
    assert {page: count for page, count in counts.items() if count > MOST_QUERIES[page]} == {}
