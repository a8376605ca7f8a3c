"""The index follows what is written and deleted."""

from datetime import timedelta
from uuid import UUID

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from campaigns.access import enter
from campaigns.links.texts import written
from campaigns.models import Link, LinkName, Page, SearchEntry
from campaigns.search.indexing import prepared
from campaigns.world.storing import fill_players_text
from questhall.account_data import delete_account
from questhall.upkeep.pruning import prune
from tests.campaigns.calls import done
from tests.campaigns.search.asking import found, page, titles
from tests.campaigns.world_pages.bulk import store_new
from tests.helpers import queries


@pytest.fixture(autouse=True)
def fts5_agrees_with_the_entries(db):
    yield
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO fts_searchentry (fts_searchentry, rank) VALUES ('integrity-check', 1)")


def rows_about(*ids):
    rows = SearchEntry.objects.filter(target__in=ids), LinkName.objects.filter(target__in=ids)
    return [each.count() for each in (*rows, Link.objects.filter(source__in=ids))]


def test_an_edit_the_bin_and_a_reveal_show_at_once(hall, gm, player):
    route = f"pages/{page(hall, 'Marsh', 'A quokka.', shown_to='gms')['id']}/"
    done(gm, "patch", route, text="Samphire.", shown_to="all")
    assert (titles(hall, "quokka"), titles(hall, "samphire", player)) == ([], ["Marsh"])
    done(gm, "delete", route)
    assert titles(hall, "samphire") == []
    done(gm, "post", f"{route}unbin/")
    assert titles(hall, "samphire") == ["Marsh"]


def test_a_post_is_found_as_it_now_reads(hall, gm):
    route = f"posts/{hall.add('posts', text='A quokka.')['id']}/"
    done(gm, "patch", route, text="Samphire.")
    assert (titles(hall, "quokka"), titles(hall, "samphire")) == ([], ["Samphire."])
    done(gm, "delete", route)
    assert titles(hall, "samphire") == []


def test_a_character_is_found_by_its_new_name_until_it_leaves(hall, hero):
    hero.patch(name="Quokka")
    assert (titles(hall, "kestrel"), titles(hall, "quokka")) == ([], ["Quokka"])
    hero.patch(campaign=None)
    assert (titles(hall, "quokka"), rows_about(hero.id)) == ([], [0, 0, 0])


def test_homebrew_is_found_as_it_now_reads(hall, gm):
    key = hall.add("homebrew/item", name="Quokka whistle")["key"]
    assert titles(hall, "quokka") == ["Quokka whistle"]
    done(gm, "patch", f"{hall.route}homebrew/item/{key}/", name="Samphire")
    assert (titles(hall, "quokka"), titles(hall, "samphire")) == ([], ["Samphire"])


def test_migrating_indexes_a_campaign_that_never_was(hall, hero):
    hall.add("npcs", name="Quokka")
    post = hall.add("posts", text="Ask [[Quokka]].")
    for model in (SearchEntry, Link, LinkName):
        model.objects.all().delete()
    assert found(hall, "quokka") == []
    call_command("migrate", verbosity=0)
    assert (titles(hall, "quokka"), titles(hall, "kestrel")) == (["Quokka", "Ask Quokka."], ["Kestrel"])
    assert Link.objects.get(source=post["id"]).target_type == "npc"


def test_pruning_drops_the_rows_of_what_has_left_the_bin(hall, gm):
    kept, clan = page(hall, "Marsh", "[[Shore]]"), hall.add("clans", name="Lanterns", description="[[Marsh]]")
    post = done(gm, "post", f"clans/{clan['id']}/posts/", text="[[Marsh]]")
    done(gm, "delete", f"clans/{clan['id']}/")
    assert (prune()["index entries"], rows_about(clan["id"], post["id"])) == (0, [2, 1, 2])
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert prune()["index entries"] == 2
    assert (rows_about(clan["id"], post["id"]), rows_about(kept["id"])) == ([0, 0, 0], [1, 1, 1])


@pytest.mark.parametrize("has_left", [False, True])
def test_a_deleted_accounts_words_go_at_once(hall, gm, player, has_left):
    hero = hall.hero(player, build={"story": {"notes": "[[Marsh]]"}})
    post = hall.add("posts", by=player, text="[[Marsh]]")
    proposal = hall.add("proposals", by=player, name="A hunt", briefing="[[Marsh]]")
    assert rows_about(hero.id, post["id"], proposal["id"]) == [3, 1, 3]
    if has_left:
        done(gm, "delete", f"{hall.route}members/{player.user.pk}/")
    delete_account(player.user)
    assert rows_about(hero.id, post["id"], proposal["id"]) == [0, 0, 0]


def test_a_deleted_campaign_leaves_no_entry(hall, gm, hero):
    page(hall, "Marsh", "A quokka.")
    done(gm, "delete", hall.route)
    assert not SearchEntry.objects.exists()


def test_tokens_worked_out_beforehand_are_not_worked_out_again(hall, gm, monkeypatch):
    access = enter(gm.user, UUID(hall.id))
    note = Page(campaign=access.campaign, title="Marsh", text="A quokka. %%Samphire.%%")
    fill_players_text(note)
    with prepared(access.campaign.pk, [written(note, by_gm=True)]):
        monkeypatch.delattr("campaigns.search.indexing.tokens_of")
        store_new(access, [note])
    assert titles(hall, "quokka samphire") == ["Marsh"]


def test_more_results_take_no_more_queries(hall, player):
    def count_with_more(number):
        for _ in range(number):
            page(hall, "Marsh", "A quokka.")
            hall.add("posts", text="A quokka.")
        return queries(lambda: player.get(f"/api/v1/{hall.route}search/?q=quokka"))

    # Two, as namesakes take one query to tell apart.
    assert count_with_more(2) == count_with_more(7)
