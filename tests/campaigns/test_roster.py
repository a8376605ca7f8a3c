"""A GM's chores with a large party."""

import pytest

from rules.registry import games
from tests.campaigns.calls import Hall, done, earned, results


@pytest.fixture
def party(hall, player, fellow):
    ash, birch, cedar = hall.hero(player, "Ash"), hall.hero(fellow, "Birch"), hall.hero(fellow, "Cedar", approved=False)
    hall.award(birch, exp=50_000)
    hall.add("clans", player, name="Moths", leader=ash.id)
    done(hall.gm, "post", f"{hall.mission(ash)}complete/")
    hall.add("sessions", attending=[birch.id])
    return ash, birch, cedar


def test_the_roster_sorts_and_filters(hall, party):
    level = party[0].read()["sheet"]["stats"]["level"]["value"]
    expected = {
        "": "Ash Birch Cedar",
        "sort=level&descending=true": "Birch Ash Cedar",
        "sort=last_played": "Cedar Ash Birch",
        "sort=player": "Birch Cedar Ash",
        f"least_level={level + 1}": "Birch",
        f"most_level={level}&state=approved": "Ash",
        "state=waiting": "Cedar",
        "state=away": "Birch",
        "search=CÉD": "Cedar",
        f"clan={hall.list('clans')[0]['id']}": "Ash",
    }
    for query, names in expected.items():
        assert [each["name"] for each in results(hall.gm, f"{hall.route}roster/?{query}")] == names.split(), query
        assert hall.gm.get(f"{hall.page}roster/?{query}").content.count(b'id="line:') == len(names.split())


def test_a_split_loses_nothing_and_the_odd_items_go_to_different_people(hall, party):
    items = {"a": {"name": "Gem", "quantity": 4}, "b": {"name": "Crown"}}
    award = hall.award(*party, exp=1, money=101, items=items, split=True)
    assert sorted(earned(each)[1] for each in party) == [33, 34, 34]
    held = sorted(sorted(each.items().items()) for each in party)
    assert held == [[("Crown", 1), ("Gem", 1)], [("Gem", 1)], [("Gem", 2)]]
    done(hall.gm, "post", f"awards/{award['id']}/reverse/")
    assert [(earned(each)[1], each.items()) for each in party] == [(0, {})] * 3


@pytest.mark.parametrize("system", ["systopia", "crystallix", "saluna", "soluna"])
def test_each_game_has_ready_made_stat_blocks_at_every_strength(gm, system):
    hall = Hall(gm, system=system)
    offered = hall.list("npcs/ready-made")
    assert {each["strength"] for each in offered} == {"minion", "standard", "elite", "boss"}
    added = [hall.add("npcs/ready-made", key=each["key"])["name"] for each in offered]
    assert added == [each.name for each in games()[system].ready_made.values()]
