import json

import pytest

from campaigns.archive import writing
from campaigns.archive.room import Room
from campaigns.models import Campaign, Page
from tests.campaigns.calls import call, done, results
from tests.campaigns.world import add_picture
from tests.campaigns.world_pages.calls import Wiki


def archive_of(hall):
    return done(hall.gm, "get", f"{hall.route}archive/")


def imported(archive, owner, *players):
    route = f"campaigns/{done(owner, 'post', 'campaigns/import/', **archive)['id']}/"
    for player in players:
        done(player, "post", f"invites/{done(owner, 'post', f'{route}invites/')['code']}/accept/")
    return route


def pages_at(route, client):
    return {page["title"]: page for page in results(client, f"{route}pages/")}


def test_pages_keep_their_tree_and_secrets_and_named_members_give_way_to_gms(hall, player, outsider):
    coast = Wiki.create(hall, "Coast", kind="place", shown_to="all", tags=["sea"], aliases=["Shore"])
    Wiki.create(hall, "Inn", "Warm. %%A trap.%%", parent=coast.id, shown_to="all")
    Wiki.create(hall, "Letter", "For you", shown_to=[str(player.user.pk)])
    Page.objects.filter(title="Coast").update(properties="climate: wet\n")
    route = imported(archive_of(hall), outsider, player)
    pages, seen = pages_at(route, outsider), pages_at(route, player)
    assert {title: page["shown_to"] for title, page in pages.items()} == {"Coast": "all", "Inn": "all", "Letter": "gms"}
    assert (pages["Inn"]["parent"], pages["Inn"]["text"]) == (pages["Coast"]["id"], "Warm. %%A trap.%%")
    assert [pages["Coast"][name] for name in ("kind", "tags", "aliases")] == ["place", ["sea"], ["Shore"]]
    assert Page.objects.get(pk=pages["Coast"]["id"]).properties == "climate: wet\n"
    assert (list(seen), seen["Inn"]["text"]) == (["Coast", "Inn"], "Warm.")
    assert Wiki(player, seen["Inn"]["id"]).set(text="Cold.", base_version=seen["Inn"]["version"])["text"] == "Cold."


def test_links_still_reach_what_was_renamed(hall, outsider):
    old = Wiki.create(hall, "Mill")
    clan = hall.add("clans", name="Owls")["id"]
    Wiki.create(hall, "Road", "[[Mill]], [[Owls]] and [[Bridge]]")
    hall.set(description="Start at the [[Mill]].")
    old.set(title="Ruin")
    done(hall.gm, "patch", f"clans/{clan}/", name="Larks")
    Wiki.create(hall, "Mill")
    Wiki.create(hall, "Bridge")
    archive = archive_of(hall)
    assert [link["address"] for link in archive["links"]] == ["Mill", "Mill", "Owls"]
    pages = pages_at(imported(archive, outsider), outsider)
    assert [link["title"] for link in pages["Road"]["links"]] == ["Bridge", "Larks", "Ruin"]
    assert [link["title"] for link in pages["Ruin"]["backlinks"]] == ["Road", "The Long Road"]
    assert pages["Mill"]["backlinks"] == []


def test_pictures_come_along_and_are_shown_to_the_same_people(hall, player, outsider):
    shown, hidden = add_picture(hall, hall.gm), add_picture(hall, hall.gm)
    Wiki.create(hall, "Inn", f"{shown['text']} %%{hidden['text']}%%", shown_to="all")
    route = imported(archive_of(hall), outsider, player)
    copies = {
        each.path: f"/api/v1/pictures/{each.pk}/" for each in Campaign.objects.get(pk=route[10:-1]).pictures.all()
    }
    assert player.get(copies[shown["name"]]).content == player.get(shown["link"]).content
    assert [client.get(copies[hidden["name"]]).status_code for client in (outsider, player)] == [200, 404]


def test_a_picture_that_a_player_guessed_at_stays_hidden(hall, player, outsider):
    Wiki.create(hall, "Trap", "![[lair.png]]", by=player)
    add_picture(hall, hall.gm)
    archive = archive_of(hall)
    archive["pictures"][0] |= {"path": "lair.png", "pasted": False}
    first = imported(archive | {"pages": []}, outsider, player)
    done(player, "post", f"{first}pages/", title="Trap", text="![[lair.png]]")
    second = imported(done(outsider, "get", f"{first}archive/"), outsider, player)
    assert (
        player.get(f"/api/v1/pictures/{Campaign.objects.get(pk=second[10:-1]).pictures.get().pk}/").status_code == 404
    )


def test_a_binned_page_comes_back_with_the_pages_under_it(hall, outsider):
    coast = Wiki.create(hall, "Coast")
    Wiki.create(hall, "Inn", "On the [[Coast]]", parent=coast.id)
    done(hall.gm, "delete", coast.route)
    route = imported(archive_of(hall), outsider)
    assert list(pages_at(route, outsider)) == ["Inn"]
    key = results(outsider, f"{route}bin/")[0]["id"]
    done(outsider, "post", f"pages/{key}/unbin/")
    inn = pages_at(route, outsider)["Inn"]
    assert (inn["parent"], inn["links"][0]["id"]) == (key, key)


def test_an_archive_without_a_world_is_linked_too(hall, outsider):
    hall.add("journal", title="Day one", text="We met the [[Owls]].")
    archive = archive_of(hall)
    assert not archive.keys() & {"pages", "pictures", "links"}
    page = done(outsider, "post", f"{imported(archive, outsider)}pages/", title="Owls")
    assert [link["title"] for link in page["backlinks"]] == ["Day one"]


def test_pictures_that_do_not_fit_are_counted(hall, outsider, monkeypatch):
    Wiki.create(hall, "Inn", add_picture(hall, hall.gm)["text"])
    monkeypatch.setattr(writing, "HISTORY_ROOM", Room(50 * 1024 * 1024, 0))
    archive = archive_of(hall)
    assert (archive["pictures"], archive["left_out"]["pictures"]) == ([], 1)
    assert list(pages_at(imported(archive, outsider), outsider)) == ["Inn"]


@pytest.mark.parametrize(
    ("field", "spoil"),
    [
        ("pages", lambda copy, foreign: copy["pages"][0].update(parent_id=copy["pages"][1]["id"])),
        ("pages.1.parent_id", lambda copy, foreign: copy["pages"][1].update(parent_id=foreign)),
        ("pages.0.shown_to", lambda copy, foreign: copy["pages"][0].update(shown_to=[foreign])),
        ("pages.0.text", lambda copy, foreign: copy["pages"][0].update(text="x" * 100_001)),
        ("pictures.0.image", lambda copy, foreign: copy["pictures"][0].update(image="PHN2Zy8+")),
        ("links.0", lambda copy, foreign: copy["links"][0].update(targets=[foreign])),
        ("links.0", lambda copy, foreign: copy["links"][0].update(source_id=foreign)),
    ],
)
def test_a_damaged_world_is_refused_by_name(hall, outsider, field, spoil):
    coast = Wiki.create(hall, "Coast", add_picture(hall, hall.gm)["text"])
    Wiki.create(hall, "Inn", "[[Coast]]", parent=coast.id)
    coast.set(title="Shore")
    copy = json.loads(json.dumps(archive_of(hall)))
    spoil(copy, Wiki.create(hall, "Theirs").id)
    reply = call(outsider, "post", "campaigns/import/", **copy)
    assert (reply.status_code, reply.json().get("field"), Campaign.objects.count()) == (400, field, 1)
