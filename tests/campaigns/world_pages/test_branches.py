import pytest

from campaigns.world import branches
from questhall.live.models import Event
from tests.campaigns.calls import call, done, results
from tests.campaigns.world_pages.calls import Wiki
from tests.campaigns.world_pages.test_history import texts, told


@pytest.fixture
def coast(hall):
    coast = Wiki.create(hall, "Coast", kind="folder")
    town = Wiki.create(hall, "Town", parent=coast.id)
    Wiki.create(hall, "Inn", "Warm. %%A trapdoor.%%", parent=town.id)
    Wiki.create(hall, "Plot")
    return coast


def seen(hall, client):
    return {each["title"]: each for each in results(client, f"{hall.route}pages/")}


def show(page, shown_to):
    return done(page.client, "post", f"{page.route}branch/show/", shown_to=shown_to)


def test_a_branch_is_revealed_and_hidden_at_once_and_its_readers_are_told_once(hall, coast, player, fellow):
    show(coast, [str(player.user.pk)])
    assert (list(seen(hall, player)), list(seen(hall, fellow))) == (["Inn", "Town"], [])
    assert texts(Wiki(player, seen(hall, player)["Inn"]["id"])) == {1: "Warm."}
    assert (told(player), told(fellow)) == (["Revealed: Coast"], [])
    done(player, "post", "inbox/read/")
    assert show(coast, "all") == show(coast, "all")
    assert [done(each, "get", "inbox/count/")["count"] for each in (player, fellow)] == [0, 1]
    show(coast, "gms")
    assert (seen(hall, player), told(player)) == ({}, [])


def test_a_players_own_page_keeps_its_readers_and_stays_out_of_the_bin(hall, gm, coast, player, fellow):
    coast.set(shown_to="all")
    Wiki.create(hall, "Diary", by=player, parent=coast.id, shown_to="gms")
    show(coast, "all")
    assert list(seen(hall, fellow)) == ["Inn", "Town"]
    done(gm, "delete", f"{coast.route}branch/")
    assert list(seen(hall, player)) == ["Diary"]


def test_a_deleted_branch_is_one_thing_in_the_bin_and_comes_back_whole(hall, gm, coast):
    before = seen(hall, gm)
    done(gm, "delete", f"{coast.route}branch/")
    assert list(seen(hall, gm)) == ["Plot"]
    assert [each["name"] for each in results(gm, f"{hall.route}bin/")] == ["Coast"]
    done(gm, "post", f"{coast.route}unbin/")
    assert (seen(hall, gm), results(gm, f"{hall.route}bin/")) == (before, [])


def test_a_branch_that_comes_back_makes_no_loop(hall, gm, coast, player):
    show(coast, "all")
    pages = seen(hall, gm)
    diary = Wiki.create(hall, "Diary", by=player, parent=pages["Inn"]["id"])
    done(gm, "delete", f"pages/{pages['Town']['id']}/branch/")
    coast.set(parent=diary.id)
    assert done(gm, "post", f"pages/{pages['Town']['id']}/unbin/")["parent"] is None


def test_too_large_a_branch_is_refused_whole(hall, gm, coast, player, monkeypatch):
    monkeypatch.setattr(branches, "MOST_AT_ONCE", 1)
    assert call(gm, "post", f"{coast.route}branch/show/", shown_to="all").status_code == 409
    assert call(gm, "delete", f"{coast.route}branch/").status_code == 409
    assert (len(seen(hall, gm)), len(seen(hall, player))) == (3, 0)


def test_a_page_isnt_offered_a_place_under_its_own_pages(hall, gm, coast):
    offers = gm.get(f"/{coast.route}edit/?under=o").content.decode()
    assert ("under Plot" in offers, "under Town" in offers) == (True, False)


def test_a_readers_inbox_hears_that_a_revealed_page_is_back(hall, player):
    inn = Wiki.create(hall, "Inn")
    inn.set(shown_to="all")
    done(hall.gm, "delete", f"pages/{inn.id}/")
    before = Event.objects.filter(type="inbox").count()
    done(hall.gm, "post", f"pages/{inn.id}/unbin/")
    assert (told(player), Event.objects.filter(type="inbox").count() > before) == (["Revealed: Inn"], True)
