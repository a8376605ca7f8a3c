import re

from tests.campaigns.calls import call, done, results
from tests.campaigns.world_pages.calls import Wiki


def texts(page):
    versions = [each["version"] for each in results(page.client, f"{page.route}history/")]
    return {version: done(page.client, "get", f"{page.route}history/{version}/")["text"] for version in versions}


def told(client):
    return [each["text"] for each in results(client, "inbox/") if each["kind"] == "revealed"]


def test_a_players_history_starts_at_the_reveal_and_skips_secret_changes(hall, player):
    page = Wiki.create(hall, "Inn", "A draft")
    page.set(text="Warm. %%One%%")
    page.set(shown_to="all")
    page.set(text="Warm. %%Two%%")
    page.set(text="Cold. %%Two%%")
    assert texts(page.by(player)) == {2: "Cold.", 1: "Warm."}
    assert len(texts(page)) == 5
    assert call(player, "get", f"{page.route}history/3/").status_code == 404


def test_a_players_restore_keeps_todays_secrets_and_a_gms_keeps_todays_audience(hall, gm, player):
    page = Wiki.create(hall, "Inn", "Warm. %%One%%")
    page.set(shown_to="all")
    page.set(text="Cold. %%Two%%", title="Ruin")
    assert done(player, "post", f"{page.route}restore/", version=1)["title"] == "Inn"
    assert page.read()["text"] == "Warm. %%Two%%"
    restored = done(gm, "post", f"{page.route}restore/", version=1)
    assert (restored["text"], restored["shown_to"], restored["version"]) == ("Warm. %%One%%", "all", 5)


def test_making_shown_words_secret_takes_them_out_of_the_players_history(hall, player):
    page = Wiki.create(hall, "Inn", "Warm.\n\nHe did it.", shown_to="all")
    page.set(text="Warm.\n\n> [!secret]\n> He did it.")
    assert texts(page.by(player)) == {2: "Warm."}


def test_a_player_cannot_try_a_guess_at_a_secret_against_their_history(hall, player):
    page = Wiki.create(hall, "Inn", "Warm. %%The cook%%", shown_to="all").by(player)
    page.set(text="Warm. The cook? The maid?")
    page.set(text="Warm.")
    assert list(texts(page)) == [3, 2, 1]


def test_a_reveal_tells_only_those_to_whom_it_is_new_for_as_long_as_they_can_see_it(hall, gm, player, fellow):
    page = Wiki.create(hall, "Letter")
    page.set(shown_to=[str(player.user.pk)])
    assert (told(player), told(fellow), told(gm)) == (["Revealed: Letter"], [], [])
    done(player, "post", "inbox/read/")
    page.set(shown_to="all")
    assert [done(each, "get", "inbox/count/")["count"] for each in (player, fellow)] == [0, 1]
    page.set(shown_to="gms")
    assert (told(player), told(fellow)) == ([], [])


def test_revealing_a_passage_shows_it_once_and_tells_the_readers(hall, gm, player):
    page = Wiki.create(hall, "Inn", "Warm.\n\n> [!secret]\n> A door.\n\nAle. %%Off.%%", shown_to="all")
    done(player, "post", "inbox/read/")
    door, _ = results(gm, f"{page.route}passages/")
    replies = [call(gm, "post", f"{page.route}passages/reveal/", passage=door["id"]) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 409]
    assert page.by(player).read()["text"] == "Warm.\n\nA door.\n\nAle."
    assert done(player, "get", "inbox/count/")["count"] == 1


def test_a_passage_is_revealed_without_its_neighbour_its_twin_or_a_note_inside_it(hall, gm, player):
    text = "Ann %%lies%%. Bob %%lies%%.\n\n> [!secret] One %%DC 15%%\n\n> [!secret] Two"
    page = Wiki.create(hall, "Inn", text, shown_to="all")
    passages = results(gm, f"{page.route}passages/")
    assert [each["text"] for each in passages] == ["lies", "lies", "One", "Two"]
    replies = [call(gm, "post", f"{page.route}passages/reveal/", passage=passages[n]["id"]) for n in (0, 0, 2)]
    assert [reply.status_code for reply in replies] == [200, 409, 200]
    assert page.by(player).read()["text"] == "Ann lies. Bob.\n\nOne"


def test_seeing_as_a_player_gives_their_web_page_but_not_their_calendar(hall, gm, player):
    Wiki.create(hall, "Plot")
    world, missions = (
        gm.get(f"{hall.page}{name}/?see_as={player.user.pk}").content.decode() for name in ("world", "missions")
    )
    assert ("seeing this as <b>player" in world, "Plot" in world) == (True, False)
    assert done(player, "get", hall.route)["calendar"] not in missions


def test_every_section_offered_while_seeing_as_a_player_stays_in_their_view(hall, gm, player):
    def seen(address):
        return gm.get(f"{address}?see_as={player.user.pk}").content.decode()

    sections = re.findall(r'<a id="tab:[\w-]+" href="([^"]+)"', seen(f"{hall.page}world/"))
    assert {'id="seeing-as"' in seen(address) for address in sections} == {True}


def test_seeing_a_hidden_page_as_a_player_offers_a_way_back(hall, gm, player):
    address = f"/{Wiki.create(hall, 'Plot').route}"
    replies = gm.get(f"{address}?see_as={player.user.pk}"), player.get(address)
    assert [(each.status_code, b"your own view" in each.content) for each in replies] == [(404, True), (404, False)]
