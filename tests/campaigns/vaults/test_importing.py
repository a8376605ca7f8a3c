import pytest

from campaigns.models import Link, LinkName, Page, Picture
from campaigns.vaults import importing
from tests.campaigns.calls import results
from tests.campaigns.vaults.calls import bring, by_path, path_of, png, send, zip_of
from tests.campaigns.world_pages.calls import Wiki


def reached(hall, page):
    return sorted(path_of(Page.objects.get(pk=key)) for key in Wiki(hall.gm, page.pk).ids("links"))


def meanwhile(monkeypatch, action):
    """Do something after a vault has been read, and before it is stored."""
    read = importing.VaultImport.read
    monkeypatch.setattr(importing.VaultImport, "read", lambda self: (read(self), action()))


def test_notes_become_pages_for_gms_in_their_folders_with_their_text_as_typed(hall, player):
    text = "# Inn\n\n> [!tip]- Ale\n> Good.\n\n```dataview\nLIST [[Coast]] #code\n```\n<% tp.date.now() %> #town/old\n"
    files = {
        "Coast/Inn.md": f"---\nkind: Place\nprice: 3\n---\n{text}",
        "Coast.md": "",
        "A/B/Deep.MD": "x",
        "Bare/": "",
    }
    assert bring(hall, files) == {"created": 3, "warnings": []}
    pages = by_path(hall)
    kinds = {
        "A": "folder",
        "A/B": "folder",
        "A/B/Deep": "lore",
        "Bare": "folder",
        "Coast": "lore",
        "Coast/Inn": "place",
    }
    assert {path: page.kind for path, page in pages.items()} == kinds
    inn = Wiki(hall.gm, pages["Coast/Inn"].pk).read()
    assert (inn["text"], inn["tags"], inn["shown_to"], inn["links"]) == (text, ["town/old"], "gms", [])
    assert (pages["Coast/Inn"].properties, hall.list("pages", player)) == ("price: 3\n", [])
    assert [hit["id"] for hit in results(hall.gm, f"{hall.route}search/?q=dataview")] == [inn["id"]]
    assert Wiki(hall.gm, inn["id"]).set(text="New", base_version=1)["version"] == 2


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("[[index]]", "North/index"),
        ("[[South/index|there]]", "South/index"),
        ("[[../South/index#Top]]", "South/index"),
        ("[[./index.md]]", "North/index"),
        ("[[Caves/index]]", "South/Caves/index"),
        ("[the mill](../South/Old%20mill.md)", "South/Old mill"),
        ("![[old MILL]]", "South/Old mill"),
        ("| [[Ruin\\|it]] |", "South/Old mill"),
    ],
)
def test_a_link_reaches_the_note_that_obsidian_would_open(hall, link, target):
    namesakes = dict.fromkeys(["index.md", "South/Caves/index.md", "South/index.md", "North/index.md"], "")
    bring(hall, namesakes | {"North/Road.md": link, "South/Old mill.md": "---\nalias: Ruin\n---\n"})
    assert reached(hall, by_path(hall)["North/Road"]) == [target]


def test_links_prefer_the_vault_and_join_up_with_what_the_campaign_has(hall):
    old, waiting = Wiki.create(hall, "Mill"), Wiki.create(hall, "Diary", "[[Road]] [[Mill]]")
    ogre = hall.add("npcs", name="Ogre")["id"]
    bring(hall, {"Road.md": "[[Mill]] [[Ogre]] [[Later]]", "Far/Mill.md": ""})
    pages, later = by_path(hall), Wiki.create(hall, "Later")
    assert Wiki(hall.gm, pages["Road"].pk).ids("links") == [later.id, str(pages["Far/Mill"].pk), ogre]
    assert waiting.ids("links") == [old.id, str(pages["Road"].pk)]


def test_something_named_while_the_vault_was_read_is_linked_too(hall, monkeypatch):
    meanwhile(monkeypatch, lambda: Wiki.create(hall, "Mill"))
    bring(hall, {"Road.md": "[[Mill]]"})
    assert reached(hall, by_path(hall)["Road"]) == ["Mill"]


def test_a_secret_passage_gives_a_page_no_tag_and_shows_no_picture(hall, player):
    text = "#open ![[map.png]] %%#traitor ![[Lair/map.png]]%%"
    bring(hall, {"Inn.md": text, "map.png": png(8), "Lair/map.png": png(9)})
    inn = Wiki(hall.gm, by_path(hall)["Inn"].pk)
    inn.set(shown_to="all")
    assert (inn.by(player).read()["tags"], inn.by(player).read()["text"]) == (["open"], "#open ![[map.png]]")
    seen = {each.width: player.get(f"/api/v1/pictures/{each.pk}/").status_code for each in Picture.objects.all()}
    assert seen == {8: 200, 9: 404}


def test_every_skipped_file_is_named_with_its_reason(hall):
    skipped = {
        ".obsidian/app.json": ("{}", "hidden"),
        ".trash/Old.md": ("Old", "hidden"),
        "Plan.canvas": ("{}", "neither"),
        "Latin.md": ("é".encode("latin-1"), "UTF-8"),
        "Wide.md": ("wide".encode("utf-16-le"), "UTF-8"),
        "Long.md": ("x" * 100_001, "100,000"),
        "broken.png": (png()[:40], "whole JPEG"),
        "spare.png": (png(), "No note"),
    }
    files = {"Inn.md": "![[broken.png]] ![](art/good%20one.png) ![[gone.jpg]]", "art/good one.png": png()}
    report = bring(hall, files | {name: content for name, (content, _) in skipped.items()})
    assert (report["created"], list(by_path(hall)), Picture.objects.get().path) == (1, ["Inn"], "art/good one.png")
    assert report["warnings"][0] == "“Inn.md”: Its picture “gone.jpg” isn't in the zip."
    for warning, name in zip(report["warnings"][1:], sorted(skipped), strict=True):
        assert warning.startswith(f"“{name}” was skipped.")
        assert skipped[name][1] in warning


def test_a_note_too_deep_for_the_tree_comes_in_higher_up(hall):
    report = bring(hall, {"Top.md": "[[a/a/End]]", "a/" * 30 + "End.md": ""})
    assert reached(hall, by_path(hall)["Top"]) == ["a/" * 19 + "End"]
    assert "20 deep" in report["warnings"][0]


def test_a_preview_stores_nothing_and_says_what_is_here_already(hall):
    Wiki.create(hall, "Inn", parent=Wiki.create(hall, "Coast").id)
    files = {"Inn.md": "![[a.png]]", "Coast/Inn.md": "", "Coast/Bay.md": "", "a.png": png(), "b.pdf": ""}
    preview = send(hall, files, "preview/").json()
    tree = [(page["title"], page["depth"], page["already_here"]) for page in preview["pages"]]
    assert tree == [("Coast", 0, True), ("Bay", 1, False), ("Inn", 1, True), ("Inn", 0, False)]
    assert (preview["already_here"], preview["pictures"], preview["skipped"][0]["path"]) == (1, ["a.png"], "b.pdf")
    assert (Page.objects.count(), Picture.objects.count()) == (2, 0)
    assert bring(hall, files) == {name: preview[name] for name in ("created", "warnings")}


def test_a_retry_imports_once_even_when_there_is_no_room_for_more(hall, monkeypatch):
    monkeypatch.setattr(importing, "MOST_PAGES", 3)
    vault = zip_of({"A.md": "", "B.md": ""})
    first, second = (send(hall, vault, **{"Idempotency-Key": "k"}) for _ in range(2))
    assert (second.status_code, second.json(), Page.objects.count()) == (201, first.json(), 2)
    assert send(hall, {"C.md": ""}, **{"Idempotency-Key": "k"}).status_code == 409
    for route in ("", "preview/"):
        assert "room for 1 more" in send(hall, vault, route).json()["message"]


def test_a_failure_while_storing_leaves_nothing(hall, monkeypatch):
    monkeypatch.setattr(importing, "publish", lambda *given, **named: 1 / 0)
    hall.gm.raise_request_exception = False
    assert send(hall, {"A.md": "[[A]] ![[a.png]]", "a.png": png()}).status_code == 500
    assert [model.objects.count() for model in (Page, Picture, Link, LinkName)] == [0, 0, 0, 0]


def test_a_campaign_archived_while_the_vault_was_read_takes_nothing(hall, monkeypatch):
    meanwhile(monkeypatch, lambda: hall.set(archived=True))
    assert send(hall, {"A.md": ""}).status_code == 409


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("MOST_LINKS", "links at most"),
        ("MOST_SECONDS_ON_NOTES", "notes take"),
        ("MOST_SECONDS_ON_PICTURES", "pictures"),
    ],
)
def test_a_vault_that_is_too_much_work_is_refused_whole(hall, monkeypatch, limit, words):
    monkeypatch.setattr(importing, limit, 0)
    reply = send(hall, {"A.md": "![[a.png]]", "a.png": png()})
    assert (reply.status_code, words in reply.json()["message"], Page.objects.count()) == (413, True, 0)


def test_an_address_that_no_database_could_hold_stays_as_text(hall):
    text = f"[a](b%00c.md) [a]({'(very long)' * 200}.md)"
    bring(hall, {"A.md": text})
    assert (by_path(hall)["A"].text, Link.objects.count()) == (text, 0)
