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


MOST_QUERIES = {
    "front": 20,
    "needs-you": 20,
    "inbox-count": 18,
    "kept-sheets": 4,
    "account": 2,
    "account-data": 2,
    "notifications": 12,
    "tokens": 3,
    "new-character": 4,
    "import-character": 2,
    "characters": 8,
    "bin": 3,
    "calendar": 2,
    "campaigns": 4,
    "campaign": 21,
    "roster": 16,
    "talk": 15,
    "thread": 15,
    "members": 7,
    "webhooks": 5,
    "awards": 6,
    "house-rules": 4,
    "homebrew": 10,
    "missions": 12,
    "mission": 27,
    "mission-editor": 9,
    "clans": 11,
    "clan": 26,
    "bestiary": 10,
    "npc": 9,
    "sessions": 15,
    "world": 7,
    "page": 27,
    "page-editor": 7,
    "page-history": 10,
    "link-card": 6,
    "world-maps": 6,
    "world-map": 23,
    "chronicle": 14,
    "vault": 5,
    "campaign-bin": 5,
    "search": 21,
    "rolls": 5,
    "encounters": 8,
}
"""By page, with nothing kept in memory, as a GM or as a player."""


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
    assert counts.keys() == MOST_QUERIES.keys()
    assert {page: count for page, count in counts.items() if count > MOST_QUERIES[page]} == {}
