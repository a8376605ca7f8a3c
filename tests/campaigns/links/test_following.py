from tests.campaigns.calls import done
from tests.campaigns.world_pages.calls import Wiki


def test_links_reach_every_kind_of_thing_in_any_case_and_not_from_code(hall, player, hero):
    Wiki.create(hall, "Café Noir", aliases=["The Noir"])
    Wiki.create(hall, "Example")
    hall.add("npcs", name="Ogre")
    hall.add("clans", player, name="Lanterns", leader=hero.id)
    hall.mission()
    text = "[[cafe noir#Cellar|there]] [[the noir]] ![[Ogre]] [[Lanterns]] [us](Kestrel.md) [[Salt Road]] `[[Example]]`"
    links = Wiki.create(hall, "Start", text + " [[Nothing]]").read()["links"]
    assert [(each["title"], each["type"]) for each in links] == [
        ("Café Noir", "page"),
        ("Kestrel", "character"),
        ("Lanterns", "clan"),
        ("Ogre", "npc"),
        ("Salt Road", "mission"),
    ]


def test_a_link_survives_renaming_even_when_another_takes_the_name(hall, hero):
    start = Wiki.create(hall, "Start", "[[Inn]] [[Kestrel]]")
    inn = Wiki.create(hall, "Inn")
    inn.set(title="Tavern")
    hero.patch(name="Merlin")
    second = Wiki.create(hall, "Inn")
    start.set(text="Still [[Inn]] and [[Kestrel]]")
    assert (start.titles("links"), inn.titles("backlinks"), second.titles("backlinks")) == (
        ["Merlin", "Tavern"],
        ["Start"],
        [],
    )
    assert Wiki.create(hall, "Later", "[[Inn]]").ids("links") == [second.id]


def test_a_link_to_a_renamed_page_works_again_when_it_is_pasted_back(hall):
    inn, start = Wiki.create(hall, "Inn"), Wiki.create(hall, "Start", "[[Inn]]")
    inn.set(title="Tavern")
    for _ in range(2):
        assert (start.set(text="Cut")["links"], inn.titles("backlinks")) == ([], [])
        start.set(text="Pasted [[Inn]]")
        assert (start.titles("links"), inn.titles("backlinks")) == (["Tavern"], ["Start"])


def test_any_markdown_links_back_for_those_who_may_read_it(hall, gm, player, fellow, hero):
    inn = Wiki.create(hall, "Inn", shown_to="all")
    hero.patch(build={"story": {"background": "Born at the [[Inn]]"}})
    hall.hero(player, "Quiet", build={"story": {"private_notes": "[[Inn]]"}})
    hall.add("posts", player, text="[[Inn]]?", to=[str(gm.user.pk)])
    hall.add("npcs", name="Ogre", revealed=True, gm_notes="[[Inn]]")
    hall.add("journal", title="Day one", text="[[Inn]]")
    hall.mission(briefing="[[Inn]]", status="draft")
    Wiki.create(hall, "Road", "%%[[Inn]]%%", shown_to="all")
    post = "A post in The Long Road"
    assert inn.titles("backlinks") == [post, "Day one", "Kestrel", "Ogre", "Road", "Salt Road"]
    assert inn.by(player).titles("backlinks") == [post, "Day one", "Kestrel"]
    assert inn.by(fellow).titles("backlinks") == ["Day one", "Kestrel"]


def test_a_player_follows_a_link_to_the_first_thing_that_they_may_see(hall, player):
    secret = Wiki.create(hall, "Ogre")
    npc = hall.add("npcs", name="Ogre", revealed=True)["id"]
    start = Wiki.create(hall, "Start", "[[Ogre]]", shown_to="all")
    assert (start.ids("links"), start.by(player).ids("links")) == ([secret.id], [npc])
    assert Wiki.create(hall, "Exact", "[[NPCs/Ogre]]").ids("links") == [npc]


def test_a_name_that_a_secret_page_once_had_leads_a_player_nowhere(hall, player):
    mayor = Wiki.create(hall, "The Traitor")
    start = Wiki.create(hall, "Start", "%%[[The Traitor]]%%", shown_to="all")
    mayor.set(title="Mayor", shown_to="all")
    assert start.by(player).set(text="[[The Traitor]]")["links"] == []
    assert start.titles("links") == ["Mayor"]


def test_pages_that_share_a_name_are_told_apart_by_their_folders(hall):
    north, south = (Wiki.create(hall, name, kind="folder").id for name in ("North", "South"))
    top, up, down = (Wiki.create(hall, "index", parent=parent).id for parent in (None, north, south))
    for text, parent, found in [
        ("[[index]]", None, top),
        ("[[index]]", south, down),
        ("[[North/index.md]]", south, up),
        ("[x](../North/index.md)", south, up),
        ("[[../index]]", south, top),
    ]:
        assert Wiki.create(hall, "From", text, parent=parent).ids("links") == [found], text
    assert Wiki.create(hall, "From", "[[East/index]]").ids("links") == []


def test_a_binned_page_and_a_character_that_left_are_neither_linked_nor_link_back(hall, player, hero):
    inn = Wiki.create(hall, "Inn", "[[Kestrel]] [[Road]]", shown_to="all")
    road = Wiki.create(hall, "Road", "[[Inn]]")
    hero.patch(build={"story": {"notes": "[[Inn]]"}})
    done(hall.gm, "delete", road.route)
    done(player, "delete", f"{hall.route}members/{player.user.pk}/")
    assert (inn.titles("links"), inn.titles("backlinks")) == ([], [])
    done(hall.gm, "post", f"{road.route}unbin/")
    assert (inn.titles("links"), inn.titles("backlinks")) == (["Road"], ["Road"])


def test_secret_or_binned_namesakes_do_not_crowd_out_what_a_reader_may_see(hall, gm, player, fellow):
    for _ in range(5):
        done(gm, "delete", Wiki.create(hall, "Goblin", shown_to="all").route)
    hidden = [Wiki.create(hall, "Goblin", shown_to=[str(fellow.user.pk)]).id for _ in range(5)]
    npcs = [hall.add("npcs", name="Goblin", revealed=number == 5)["id"] for number in range(6)]
    start = Wiki.create(hall, "Start", "[[Goblin]]", by=player)
    assert (start.ids("links"), start.by(gm).ids("links")) == (npcs[5:], hidden[:1])


def test_a_player_cannot_try_a_guess_at_the_name_of_a_folder_that_they_may_not_see(hall, player, fellow):
    cult = Wiki.create(hall, "Cult", shown_to=[str(fellow.user.pk)])
    inn = Wiki.create(hall, "Inn", shown_to="all", parent=cult.id)
    guesses = Wiki.create(hall, "Guesses", "[[Cult/Inn]] [[Cult/Inn/Bar]] [[Inn/Loft]]", by=player)
    for title in ("Bar", "Loft"):
        Wiki.create(hall, title, by=player, parent=inn.id)
    assert guesses.titles("links") == ["Loft"]
