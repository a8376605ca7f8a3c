from urllib.parse import urlencode

import pytest
import time_machine
from django.utils import timezone

from campaigns.models import PageRevision
from tests.campaigns.calls import call, done
from tests.campaigns.world_pages.calls import Wiki

FORM = "application/x-www-form-urlencoded"
TEXT = "The inn.\n\n> [!secret]\n> A trapdoor.\n\nThe stables. %%Haunted.%%"


def titles(hall, by, what="pages"):
    return [each["title"] for each in done(by, "get", f"{hall.route}{what}")["results"]]


def test_a_gms_page_is_for_gms_and_a_players_for_all(hall, player, fellow):
    Wiki.create(hall, "Plot")
    Wiki.create(hall, "Diary", by=player)
    assert [each["shown_to"] for each in hall.list("pages")] == ["all", "gms"]
    assert titles(hall, fellow, "pages/") == ["Diary"]


def test_a_page_for_named_members_is_nothing_to_the_others(hall, player, fellow):
    page = Wiki.create(hall, "Letter", shown_to=[str(player.user.pk)])
    assert page.by(player).read()["title"] == "Letter"
    assert [call(fellow, method, page.route).status_code for method in ("get", "patch", "delete")] == [404] * 3


def test_a_player_stays_in_the_audience_of_their_own_page(hall, player):
    assert Wiki.create(hall, "Mine", by=player, shown_to="gms").read()["shown_to"] == [str(player.user.pk)]


@pytest.mark.parametrize("shown_to", ["everyone", 3, ["nobody"], ["00000000-0000-0000-0000-000000000000"]])
def test_a_bad_audience_is_named(hall, shown_to):
    reply = hall.tries("pages", title="A", shown_to=shown_to)
    assert (reply.status_code, "shown_to" in reply.content.decode()) == (400, True)


def test_someone_who_leaves_and_comes_back_is_out_of_the_audience(hall, player):
    page = Wiki.create(hall, "Letter", shown_to=[str(player.user.pk)])
    done(player, "delete", f"{hall.route}members/{player.user.pk}/")
    done(player, "post", f"invites/{hall.code}/accept/")
    assert (page.read()["shown_to"], titles(hall, player, "pages/")) == ("gms", [])


def test_a_player_edits_around_secrets_without_seeing_them(hall, player):
    page = Wiki.create(hall, "Inn", TEXT, shown_to="all")
    assert page.by(player).read()["text"] == "The inn.\n\nThe stables."
    assert page.by(player).set(text="The old inn.\n\nThe stables.\n\nA well.")["text"].endswith("stables.\n\nA well.")
    assert page.read()["text"] == TEXT.replace("The inn", "The old inn") + "\n\nA well."


def test_a_player_can_neither_write_a_secret_nor_hide_or_delete_anothers_page(hall, player):
    page = Wiki.create(hall, "Inn", shown_to="all").by(player)
    assert page.tries(text="%%mine%%").status_code == 400
    assert page.tries(shown_to="gms").status_code == 403
    assert call(player, "delete", page.route).status_code == 403
    assert page.set(shown_to="all", title="The inn")["title"] == "The inn"


def test_a_players_version_and_time_stand_still_while_only_secrets_change(hall, player):
    page = Wiki.create(hall, "Inn", "Draft")
    page.set(text=TEXT)
    page.set(shown_to="all")
    before = page.by(player).read()
    page.set(text=TEXT + "\n\n%%[[Inn]] and more%%")
    assert (before["version"], page.by(player).read()) == (1, before)
    assert (page.set(title="The inn")["version"], page.by(player).read()["version"]) == (5, 2)


def test_stale_edits_to_different_paragraphs_merge_for_a_gm_and_a_player(hall, player):
    page = Wiki.create(hall, "Inn", TEXT, shown_to="all")
    page.set(base_version=1, text=TEXT.replace("trapdoor", "tunnel").replace("The inn", "An inn"))
    page.by(player).set(base_version=1, text="The inn.\n\nThe big stables.", tags=["town"])
    merged = page.set(base_version=2, title="Rest")
    assert merged["text"] == "An inn.\n\n> [!secret]\n> A tunnel.\n\nThe big stables. %%Haunted.%%"
    assert (merged["title"], merged["tags"]) == ("Rest", ["town"])


def test_a_conflict_shows_a_player_only_their_own_view(hall, player):
    page = Wiki.create(hall, "Inn", TEXT, shown_to="all")
    page.set(text=TEXT.replace("The inn", "An inn"))
    reply = page.by(player).tries(base_version=1, text="Our inn.\n\nThe stables.")
    conflict = {"path": "text", "yours": "Our inn.\n\nThe stables.", "theirs": "An inn.\n\nThe stables."}
    conflict["lines"] = {"yours": "Our inn.", "theirs": "An inn."}
    conflict["base_text"] = {"yours": conflict["theirs"], "theirs": conflict["yours"]}
    assert (reply.status_code, reply.json()["conflicts"]) == (409, [conflict])


def test_an_edit_can_name_the_text_that_it_was_typed_over(hall):
    page = Wiki.create(hall, "Inn", "A, mine\n\nB, theirs")
    assert page.set(base_text="A, mine\n\nB", text="A, mine again\n\nB")["text"] == "A, mine again\n\nB, theirs"


def test_a_null_base_text_is_as_good_as_none(hall):
    assert Wiki.create(hall, "Inn", "Old").set(text="New", base_text=None)["text"] == "New"


def test_a_form_sends_lists_as_text(hall, gm, player):
    page = Wiki.create(hall, "Inn")
    form = {"tags": "#town, old road,Town", "aliases": "The Rest", "shown_to": str(player.user.pk)}
    reply = gm.patch(f"/api/v1/{page.route}", urlencode(form), content_type=FORM).json()
    assert [reply[name] for name in form] == [["town", "old road"], ["The Rest"], [str(player.user.pk)]]


def test_a_page_under_a_secret_one_is_at_the_top_for_players_and_stays_put_when_they_edit(hall, player):
    villains = Wiki.create(hall, "Villains", kind="folder")
    mayor = Wiki.create(hall, "Mayor", parent=villains.id, shown_to="all")
    assert (titles(hall, player, "pages/tree/"), titles(hall, hall.gm, "pages/tree/")) == (["Mayor"], ["Villains"])
    assert titles(hall, player, f"pages/tree/?parent={villains.id}") == []
    assert mayor.by(player).set(text="Kind", parent=None)["parent"] is None
    assert mayor.read()["parent"] == villains.id
    assert mayor.by(player).tries(parent=villains.id).status_code == 400


def test_the_tree_has_no_circles_even_through_the_bin(hall):
    top = Wiki.create(hall, "Top")
    middle = Wiki.create(hall, "Middle", parent=top.id)
    low = Wiki.create(hall, "Low", parent=middle.id)
    assert top.tries(parent=low.id).status_code == 400
    done(hall.gm, "delete", middle.route)
    top.set(parent=low.id)
    done(hall.gm, "post", f"{middle.route}unbin/")
    assert [each.read()["parent"] for each in (top, middle, low)] == [low.id, None, middle.id]


def test_a_tag_in_the_text_counts_while_it_is_there_and_not_in_a_secret(hall, player):
    inn = Wiki.create(
        hall, "Inn", "# Rooms\n\nA #Haunted #town house, `#code`. %%#lair%%", shown_to="all", tags=["town"]
    )
    assert inn.by(player).read()["text_tags"] == ["Haunted", "town"]
    assert [titles(hall, player, f"pages/?tag={tag}") for tag in ("haunted", "lair")] == [["Inn"], []]
    for path in (f"/pages/{inn.id}/", f"{hall.page}world/"):
        assert [player.get(path).text.count(f">#{tag}</a>") for tag in ("Haunted", "town", "lair")] == [1, 1, 0]
    inn.set(text="A house.")
    assert [titles(hall, player, f"pages/?tag={tag}") for tag in ("haunted", "town")] == [[], ["Inn"]]


def test_pages_are_filtered_by_kind_and_tag(hall):
    Wiki.create(hall, "Inn", kind="place", tags=["Café"])
    Wiki.create(hall, "Mayor", kind="person", tags=["cafés"])
    Wiki.create(hall, "People", kind="folder")
    found = [titles(hall, hall.gm, f"pages/?{query}") for query in ("", "kind=person", "tag=CAFÉ", "kind=folder")]
    assert found == [["Inn", "Mayor"], ["Mayor"], ["Inn"], ["People"]]


def test_an_author_brings_back_what_they_deleted_but_not_what_a_gm_did(hall, player):
    page = Wiki.create(hall, "Diary", by=player)
    done(player, "delete", page.route)
    assert [(each["type"], each["name"]) for each in hall.list("bin")] == [("page", "Diary")]
    assert done(player, "post", f"{page.route}unbin/")["title"] == "Diary"
    done(hall.gm, "delete", page.route)
    assert call(player, "post", f"{page.route}unbin/").status_code == 404


def test_a_gm_sees_a_page_as_one_player_does(hall, gm, player, fellow):
    page, plot = Wiki.create(hall, "Inn", TEXT + " [[Plot]]", shown_to="all"), Wiki.create(hall, "Plot")
    assert done(gm, "get", f"{page.route}?see_as={player.user.pk}") == page.by(player).read()
    assert call(gm, "get", f"{plot.route}?see_as={player.user.pk}").status_code == 404
    assert call(fellow, "get", f"{page.route}?see_as={gm.user.pk}").status_code == 403
    assert call(gm, "get", f"{page.route}?see_as=nobody").status_code == 404


def test_history_keeps_the_last_fifty_changes_and_the_last_of_each_ten_minutes(hall):
    with time_machine.travel(timezone.now().replace(minute=0), tick=False) as clock:
        page = Wiki.create(hall, "Inn")
        for version in range(2, 61):
            clock.shift(600 if version == 4 else 1)
            page.set(text=str(version))
    assert list(PageRevision.objects.order_by("version").values_list("version", flat=True)) == [3, *range(11, 61)]
    assert page.tries(base_version=2, text="Late").status_code == 409


@pytest.mark.parametrize(
    "fields", [{"title": "Mayor %%the killer%%"}, {"tags": ["%%killer%%"]}, {"aliases": ["> [!secret] Killer"]}]
)
def test_a_secret_where_nothing_would_hide_it_is_refused(hall, fields):
    reply = Wiki.create(hall, "Mayor", shown_to="all").tries(**fields)
    assert (reply.status_code, "only be in its text" in reply.content.decode()) == (400, True)


def test_secret_passages_leave_room_for_all_that_a_player_may_write(hall):
    replies = [hall.tries("pages", title="A", text=f"%%{'x' * length}%%") for length in (99_996, 99_997)]
    assert [reply.status_code for reply in replies] == [201, 400]
