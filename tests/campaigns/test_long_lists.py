"""Lists are in natural order, and a page evaluates only the sheets that it shows."""

import re

import pytest

from questhall.http import memory_cache
from rules.registry import games
from tests.campaigns.calls import done

IN_ORDER = ["bob", "Charlie", "Élan", "Guard 2", "Guard 10"]
SHUFFLED = ["Guard 10", "Élan", "Charlie", "Guard 2", "bob"]


def names_on(client, address):
    reply = client.get(address)
    assert reply.status_code == 200
    return list(dict.fromkeys(re.findall(rf">({'|'.join(IN_ORDER)})<", reply.content.decode())))


def test_npcs_and_homebrew_are_in_natural_order_in_lists_and_pick_lists(hall):
    for name in SHUFFLED:
        hall.add("npcs", name=name, kind="build" if name == "Charlie" else "stat-block")
    scene = f"/{hall.mission(scenes={'a': {'foes': {'x': {}}}})}edit/?open=a"
    rival = f"/clans/{hall.add('clans', name='Crows', rival=True)['id']}/"
    for address in (f"{hall.page}bestiary/", scene, rival):
        assert names_on(hall.gm, address) == IN_ORDER

    for name in SHUFFLED:
        hall.add("homebrew/item", name=name)
    assert names_on(hall.gm, f"{hall.page}homebrew/") == names_on(hall.gm, scene) == IN_ORDER
    assert [[each["name"] for each in hall.list(what)] for what in ("npcs", "homebrew")] == [IN_ORDER] * 2


@pytest.fixture
def evaluated(hall, player, monkeypatch):
    """The names on the sheets that get evaluated, in a party of five that is shown two to a page."""
    for name in SHUFFLED:
        hall.hero(player, name, approved=False)
    memory_cache.clear_all()
    game, names = type(games()[hall.system]), set()
    evaluate = game.evaluate

    def noting(self, character, ruleset):
        names.add(character.name)
        return evaluate(self, character, ruleset)

    monkeypatch.setattr(game, "evaluate", noting)
    for subject in ("home", "house_rules"):
        monkeypatch.setattr(f"campaigns.{subject}.pages.SHEETS_A_PAGE", 2)
    return names


def test_a_page_evaluates_only_the_sheets_that_it_shows(hall, evaluated):
    for page in ("awards/", "clans/", "sessions/", "members/", "homebrew/", "house-rules/", "missions/"):
        assert hall.gm.get(hall.page + page).status_code == 200
    assert (names_on(hall.gm, f"/{hall.mission()}"), evaluated) == (IN_ORDER, set())
    assert (names_on(hall.gm, f"{hall.page}?page=2"), evaluated) == (IN_ORDER[2:4], set(IN_ORDER[2:4]))
    assert names_on(hall.gm, f"{hall.page}?page=9") == IN_ORDER[4:]
    assert [each["name"] for each in hall.list("characters")] == IN_ORDER


def test_a_house_rule_is_tried_on_a_few_sheets_until_the_gm_asks_for_all(hall, evaluated):
    address = f"{hall.page}house-rules/?status_rounds=5"
    assert (b"Check the other 3 sheets" in hall.gm.get(address).content, evaluated) == (True, set(IN_ORDER[:2]))
    assert (b"Check the other" in hall.gm.get(f"{address}&everyone=1").content, evaluated) == (False, set(IN_ORDER))


def test_homebrew_lists_each_user_once_and_not_a_mention_in_prose(hall, player):
    key = hall.add("homebrew/item", name="Lamp")["key"]
    hall.add("homebrew/item", name="Lamp oil")
    hall.hero(player, "Wren", approved=False, gear={"a": {"item": key}, "b": {"item": key}})
    hall.mission(name="Raid", reward={"items": {"a": {"item": key}}})
    hall.mission(name="Talk", briefing=f'Say "{key}".')
    refused = hall.gm.delete(f"/api/v1/{hall.route}homebrew/item/{key}/")
    assert refused.json()["message"] == "It is in use by Raid and Wren. Retire it instead."
    done(hall.gm, "delete", f"{hall.route}homebrew/item/{key}-oil/")


def test_the_roster_evaluates_only_the_lines_that_it_shows_unless_it_filters_by_sheet(hall, evaluated, monkeypatch):
    monkeypatch.setattr("campaigns.home.pages.LINES_A_PAGE", 2)
    assert (names_on(hall.gm, f"{hall.page}roster/?page=2"), evaluated) == (IN_ORDER[2:4], set(IN_ORDER[2:4]))
    assert (names_on(hall.gm, f"{hall.page}roster/?least_level=1"), evaluated) == (IN_ORDER[:2], set(IN_ORDER))


def test_a_page_lists_the_latest_backlinks_that_its_reader_can_see_until_asked_for_all(hall, player, monkeypatch):
    monkeypatch.setattr("campaigns.world.pages.FIRST_BACKLINKS", 2)
    inn = f"/pages/{hall.add('pages', title='The inn', shown_to='all')['id']}/"
    for name in SHUFFLED:
        hall.add("pages", title=name, text="[[The inn]]", shown_to="all" if name in SHUFFLED[:2] else "gms")
    assert (names_on(hall.gm, inn), names_on(player, inn)) == (["bob", "Guard 2"], ["Élan", "Guard 10"])
    assert [b'id="all-backlinks"' in client.get(inn).content for client in (hall.gm, player)] == [True, False]
    assert names_on(hall.gm, f"{inn}?open=backlinks") == IN_ORDER
