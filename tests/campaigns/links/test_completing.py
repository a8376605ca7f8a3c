import re

from campaigns.links import completing
from tests.campaigns.calls import call, done
from tests.campaigns.world_pages.calls import Wiki


def offers(hall, client, typed, **more):
    reply = client.get(f"/api/v1/{hall.route}link-names/", {"q": typed, **more})
    assert reply.status_code == 200, reply.content
    return reply.json()["results"]


def links(hall, client, typed):
    return [each["text"] for each in offers(hall, client, typed)]


def preview(hall, client, text, **more):
    return done(client, "post", f"{hall.route}preview/", text=text, **more)["html"]


def test_whole_names_come_before_starts_and_those_before_middles(hall):
    for title in ("Azorka", "Old Zörk", "Zorkmid", "Zork"):
        Wiki.create(hall, title)
    assert links(hall, hall.gm, "zork") == ["[[Zork]]", "[[Zorkmid]]", "[[Old Zörk]]", "[[Azorka]]"]
    assert links(hall, hall.gm, "zork old") == ["[[Old Zörk]]"]
    assert links(hall, hall.gm, "")[:2] == ["[[Zork]]", "[[Zorkmid]]"]
    assert links(hall, hall.gm, "z%k") == links(hall, hall.gm, "x" * 500) == []


def test_every_kind_is_offered_and_an_alias_keeps_the_real_name(hall, player):
    hall.hero(player, "Zork the Bold")
    Wiki.create(hall, "The Keep", shown_to="all", aliases=["Zork's House"])
    Wiki.create(hall, "Zork's folder", shown_to="all", kind="folder")
    hall.add("npcs", name="Zork Minor", revealed=True)
    hall.add("clans", name="Zorks", rival=True, revealed=True)
    hall.mission(name="Find Zork")
    assert {(each["type"], each["text"]) for each in offers(hall, player, "zork")} == {
        ("page", "[[The Keep|Zork's House]]"),
        ("character", "[[Zork the Bold]]"),
        ("npc", "[[Zork Minor]]"),
        ("clan", "[[Zorks]]"),
        ("mission", "[[Find Zork]]"),
    }
    assert links(hall, player, "npcs/") == ["[[Zork Minor]]"]


def test_namesakes_get_the_shortest_addresses_that_reach_them(hall):
    world = Wiki.create(hall, "World", kind="folder")
    north, south = (Wiki.create(hall, name, kind="folder", parent=world.id) for name in ("North", "South"))
    made = [Wiki.create(hall, "Zork", parent=each.id).id for each in (north, south)]
    made.append(hall.add("npcs", name="Zork")["id"])
    offered = links(hall, hall.gm, "zork")
    assert offered == ["[[North/Zork]]", "[[South/Zork]]", "[[NPCs/Zork]]"]
    assert [Wiki.create(hall, "Index", text).ids("links") for text in offered] == [[each] for each in made]


def test_a_rule_is_named_in_full_only_when_something_else_has_its_name(hall, player):
    assert links(hall, player, "human shi") == ["[[Human Shield]]", "[[Superhuman Shield]]"]
    Wiki.create(hall, "Human Shield", shown_to="all")
    assert links(hall, player, "human shi")[:2] == ["[[Human Shield]]", "[[Rules/Human Shield]]"]
    assert "#entry-human-shield" in preview(hall, player, "[[Rules/Human Shield]]")


def test_secrets_change_nothing_that_a_player_is_offered(hall, player, fellow, monkeypatch):
    # So few that the secrets crowd out all that the player may see.
    monkeypatch.setattr(completing, "NAMES_WEIGHED", 3)
    page = Wiki.create(hall, "Zork", shown_to="all")
    den = Wiki.create(hall, "Den", shown_to=[str(fellow.user.pk)])

    def seen():
        asked = ("", "zork", "den/zork", "human shi", "npcs/")
        editor = player.get(f"/{mine}edit/?under=zork").text
        return [offers(hall, player, typed, source=den.id) for typed in asked], re.findall("row-text.*", editor)

    mine = Wiki.create(hall, "Mine", by=player).route
    before = seen()
    page.set(parent=den.id)
    for title in ["Human Shield", *["Zork"] * 15]:
        Wiki.create(hall, title)
    hall.add("npcs", name="Zork")
    hall.add("clans", name="Zork", rival=True, revealed=False)
    hall.mission(name="Zork", status="draft")
    assert seen() == before
    assert (before[0][1][0]["text"], len(before[1])) == ("[[Zork]]", 2)
    assert offers(hall, hall.gm, "zork", see_as=player.user.pk) == before[0][1]


def test_outside_a_campaign_there_are_only_the_rules(player):
    offered = player.get("/api/v1/systems/systopia/link-names/?q=human+shi").json()["results"]
    assert [each["text"] for each in offered] == ["[[Human Shield]]", "[[Superhuman Shield]]"]
    html = done(player, "post", "systems/systopia/preview/", text="**A** [[Human Shield]] [[Inn]] <b>")["html"]
    assert re.fullmatch(
        r'<p><strong>A</strong> <a href="\S+human-shield".*>Human Shield</a> Inn &lt;b&gt;</p>\s*', html
    )
    assert call(player, "post", "systems/chess/preview/", text="A").status_code == 404


def test_a_preview_follows_the_links_only_of_a_text_that_you_may_read(hall, player):
    inn = Wiki.create(hall, "Inn", shown_to="all")
    shown, hidden = Wiki.create(hall, "Road", "[[Inn]]", shown_to="all"), Wiki.create(hall, "Plot", "[[Inn]]")
    inn.set(title="Tavern")
    assert inn.id in preview(hall, player, "[[Inn]]", source=shown.id)
    assert preview(hall, player, "[[Inn]]", source=hidden.id) == preview(hall, player, "[[Inn]]")
    assert "GM only" in preview(hall, hall.gm, "> [!secret]\n> Ha", source=inn.id)


def test_homebrew_is_offered_and_told_from_the_books_namesake(hall, player):
    for name in ("Quokka whistle", "Human Shield"):
        hall.add("homebrew/item", name=name)
    assert links(hall, player, "quokka") == ["[[Quokka whistle]]"]
    assert links(hall, player, "Homebrew/") == ["[[Rules/Homebrew/Human Shield]]", "[[Quokka whistle]]"]
