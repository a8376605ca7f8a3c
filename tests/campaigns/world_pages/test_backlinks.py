import pytest

from tests.campaigns.calls import done, results
from tests.campaigns.world_pages.calls import Wiki


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("npcs", {"name": "Ogre", "revealed": True}),
        ("missions", {"name": "Ogre", "status": "open"}),
        ("clans", {"name": "Ogre", "rival": True, "revealed": True}),
        ("maps", {"title": "Ogre", "shown_to": "all"}),
    ],
)
def test_whatever_a_link_reaches_lists_the_links_that_the_reader_can_see(hall, gm, player, kind, fields):
    key = hall.add(kind, **fields)["id"]
    Wiki.create(hall, "Cave", "[[Ogre]]", shown_to="all")
    Wiki.create(hall, "Lair", "%%[[Ogre]]%%", shown_to="all")
    for client, titles in ((gm, ["Cave", "Lair"]), (player, ["Cave"])):
        assert [each["title"] for each in results(client, f"{hall.route}backlinks/?target={key}")] == titles
        html = client.get(f"/{kind}/{key}/").content.decode()
        assert [title for title in ("Cave", "Lair") if f">{title}</a>" in html] == titles


def test_namesakes_are_told_apart_by_the_folders_that_the_reader_can_see(hall, gm, player):
    inn = Wiki.create(hall, "Inn", shown_to="all")
    for folder, shown_to in (("North", "all"), ("Plot", "gms")):
        parent = Wiki.create(hall, folder, kind="folder", shown_to=shown_to)
        Wiki.create(hall, "index", "[[Inn]]", parent=parent.id, shown_to="all")
    for route in (f"backlinks/?target={inn.id}", "search/?q=index&type=page"):
        seen = [
            {each["within"] for each in done(client, "get", hall.route + route)["results"]} for client in (gm, player)
        ]
        assert seen == [{"North", "Plot"}, {"North", ""}]


def test_the_offer_to_make_a_page_ends_once_the_reader_can_see_one(hall, gm, player):
    Wiki.create(hall, "Well")
    offered = [
        "no page called Well" in each.get(f"{hall.page}world/?new=Well").content.decode() for each in (gm, player)
    ]
    assert offered == [False, True]


def test_a_sheets_story_lists_the_pages_that_link_to_it(hall, gm, player, hero):
    Wiki.create(hall, "The inn's guests", "[[Kestrel]]", shown_to="all")
    Wiki.create(hall, "The next victim", "[[Kestrel]]")
    seen, whole = (each.get(f"{hero.page}?tab=story").text for each in (player, gm))
    assert ("guests" in seen, "victim" in seen, "victim" in whole) == (True, False, True)
