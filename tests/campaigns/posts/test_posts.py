import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.posts import writing
from questhall.live.models import Event
from sheets.models import LoggedRoll
from tests.campaigns.arena import JAB, OGRE, Arena
from tests.campaigns.calls import call, done, results
from tests.helpers import PASSWORD, Remote


@pytest.fixture
def sixes(settings):
    settings.ROLL_DIE = lambda sides: min(6, sides)


def member(client):
    return str(client.user.pk)


def texts(hall, by):
    return [each["text"] for each in hall.list("posts", by)]


def test_one_post_is_read_by_whoever_sees_it_in_its_thread(hall, player, fellow):
    whisper = hall.add("posts", text="Psst", to=[member(player)])["id"]
    assert [done(player, "get", f"posts/{whisper}/")] == hall.list("posts", player)
    assert call(fellow, "get", f"posts/{whisper}/").status_code == 404


def test_each_kind_of_subject_has_a_thread_of_its_own(hall, hero, player, fellow):
    clan = hall.add("clans", player, name="Moths", leader=hero.id)["id"]
    subjects = [hall.route, hall.mission(), Arena(hall).start().route, f"characters/{hero.id}/", f"clans/{clan}/"]
    for subject in subjects:
        assert call(player, "post", f"{subject}posts/", text=subject).status_code == 201
    assert [[each["text"] for each in results(fellow, f"{each}posts/")] for each in subjects] == [
        [each] for each in subjects
    ]
    listed = [(each["kind"], each["unread"]) for each in hall.list("threads", fellow)]
    assert listed == [(kind, 1) for kind in ("clan", "character", "encounter", "mission", "campaign")]


def test_a_character_outside_a_campaign_has_no_thread(player):
    loner = Remote.create(player)
    assert (loner.get("posts/").json()["results"], loner.post("posts/", text="Hello?").status_code) == ([], 409)


def test_roll_lines_are_rolled_by_the_server_and_quoted_ones_are_not(hall, player, sixes):
    text = "Up I go.\r\n/roll 2d6+1 # Climb\r\n  /R d4\n> /roll d20\n```\n/roll d20\n```\n/rolling along"
    rolls = hall.add("posts", player, text=text)["rolls"]
    assert [(each["label"], each["roll"], each["faces"], each["total"]) for each in rolls] == [
        ("Climb", "2d6+1", [6, 6], 13),
        ("", "d4", [4], 4),
    ]
    assert [each["report"]["total"] for each in hall.list("rolls")] == [4, 13]


@pytest.mark.parametrize(
    ("text", "words"),
    [("/roll d6\n/roll 2d6 Climb", "Line 2"), ("/roll", "Line 1"), ("/roll d6\n" * 21, "20 rolls"), (" \n", "Write")],
)
def test_a_faulty_post_is_refused_by_its_line_and_rolls_nothing(hall, player, text, words):
    reply = hall.tries("posts", player, text=text)
    assert (reply.status_code, words in reply.json()["message"], hall.list("rolls")) == (400, True, [])


@pytest.mark.parametrize("remover", ["author", "gm"])
def test_no_edit_or_deletion_changes_or_hides_a_roll(hall, player, fellow, remover):
    post = hall.add("posts", player, text="/roll d1000 # Stealth")
    route = f"posts/{post['id']}/"
    edited = done(player, "patch", route, text="/roll d1000 # Stealth\n/roll d1000 # Again")
    assert (edited["rolls"], post["edited_at"], bool(edited["edited_at"])) == (post["rolls"], None, True)
    assert call(player, "patch", route, to=[member(player)]).status_code == 400
    done(player if remover == "author" else hall.gm, "delete", route)
    (left,) = hall.list("posts", fellow)
    assert (left["text"], left["removed_by"], left["rolls"]) == ("", remover, post["rolls"])
    assert call(player, "patch", route, text="Back").status_code == 409


def test_a_deleted_post_without_rolls_is_gone(hall, player):
    done(player, "delete", f"posts/{hall.add('posts', player, text='Oops')['id']}/")
    assert (texts(hall, hall.gm), hall.list("threads")) == ([], [])


def test_a_whisper_reaches_only_its_author_its_readers_and_the_gms(hall, player, fellow, outsider, co_gm):
    done(outsider, "post", f"invites/{hall.code}/accept/")
    since = Event.objects.latest("number").number
    post = hall.add("posts", player, text="Psst, @outsider\n/roll d6", to=[member(fellow)])
    assert [len(texts(hall, by)) for by in (player, fellow, co_gm, outsider)] == [1, 1, 1, 0]
    assert [hall.list(what, outsider) for what in ("rolls", "threads")] + [results(outsider, "inbox/")] == [[], [], []]
    assert call(outsider, "delete", f"posts/{post['id']}/").status_code == 404
    for_players = Event.objects.filter(number__gt=since, secret=False)
    assert {each.user_id for each in for_players} == {player.user.pk, fellow.user.pk}


def test_a_post_is_in_character_only_for_ones_own_or_by_a_gm(hall, hero, player, fellow):
    npc = hall.add("npcs", name="Innkeeper")["id"]
    tried = [(player, hero.id), (fellow, hero.id), (player, npc), (hall.gm, npc)]
    assert [hall.tries("posts", by, text="Hail", **{"as": who}).status_code for by, who in tried] == [
        201,
        403,
        400,
        201,
    ]
    assert [each["speaker"] for each in hall.list("posts", fellow)] == [
        {"character": None, "name": "Innkeeper", "portrait": None},
        {"character": hero.id, "name": "Kestrel", "portrait": None},
    ]


def test_a_post_can_take_one_of_the_characters_own_actions(hall, player, sixes):
    hero = hall.hero(player, build=JAB)
    tp = hero.read()["sheet"]["pools"]["tp"]["current"]
    (roll,) = hall.add("posts", player, action="attack.jab", **{"as": hero.id})["rolls"]
    assert (roll["label"], roll["roll"], roll["faces"]) == ("Jab", "1d20", [6])
    assert hero.read()["sheet"]["pools"]["tp"]["current"] == tp - 2
    assert b'value="attack.jab"' in player.get(f"{hall.page}threads/?as={hero.id}").content
    assert hall.tries("posts", player, action="attack.jab").status_code == 400


def test_only_gms_write_in_a_locked_thread(hall, player):
    route, lock = f"posts/{hall.add('posts', player, text='First')['id']}/", f"{hall.route}threads/{hall.id}/"
    done(hall.gm, "patch", lock, locked=True)
    refused = [
        hall.tries("posts", player, text="More"),
        call(player, "patch", route, text="X"),
        call(player, "delete", route),
    ]
    assert ([each.status_code for each in refused], hall.tries("posts", text="Enough").status_code) == ([409] * 3, 201)
    done(hall.gm, "patch", lock, locked=False)
    assert hall.tries("posts", player, text="More").status_code == 201


def test_posts_are_rate_limited_for_each_user(hall, player, fellow, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(writing, "POSTS_A_MINUTE", 2)
    replies = [hall.tries("posts", by, text="Hi") for by in (player, player, player, fellow)]
    assert [each.status_code for each in replies] == [201, 201, 429, 201]
    assert 50 <= int(replies[2].headers["Retry-After"]) <= 60


def test_the_unread_mark_moves_only_forwards(hall, player, fellow):
    first, second, _ = (hall.add("posts", player, text=text) for text in "abc")
    route = f"{hall.route}threads/{hall.id}/read/"
    assert [done(fellow, "post", route, until=each["created_at"])["unread"] for each in (second, first)] == [1, 1]
    page = fellow.get(f"{hall.page}threads/").content.decode()
    assert page.index(f"post:{second['id']}") < page.index('id="first-new"') < page.index("<p>c</p>")
    assert (done(fellow, "post", route)["unread"], hall.list("threads", player)[0]["unread"]) == (0, 0)


def test_a_long_thread_takes_no_more_queries_and_a_link_finds_an_old_post(hall, player, fellow):
    def queries():
        with CaptureQueriesContext(connection) as made:
            fellow.get(f"{hall.page}threads/")
        return len(made)

    first = hall.add("posts", player, text="The first word", to=[member(fellow)])["id"]
    with_one = queries()
    for _ in range(31):
        hall.add("posts", player, text="More", to=[member(fellow)])
    assert queries() == with_one
    assert b"The first word" not in fellow.get(f"{hall.page}threads/").content
    assert b"The first word" in fellow.get(f"{hall.page}threads/?around={first}").content


def test_an_encounters_page_shows_a_roll_for_gms_only_to_them(hall, player):
    hall.hero(player, build=JAB)
    arena = Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"]).start(["Kestrel", "Ogre"])
    arena.does("Kestrel", "actions/", player, action="attack.jab", targets=["Ogre"], dice=[15])

    def shown():
        return ["Jab at Ogre" in each.get(f"/encounters/{arena.row().pk}/").text for each in (hall.gm, player)]

    assert shown() == [True, True]
    LoggedRoll.objects.update(gm_only=True)
    assert shown() == [True, False]


def test_an_encounter_exports_as_one_story_without_its_secrets(hall, player, fellow):
    hero = hall.hero(player, "Kes*trel", build=JAB)
    arena = Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"]).start(["Kes*trel", "Ogre"])
    done(player, "post", f"{arena.route}posts/", text="I **lunge** [b]now[/b]", **{"as": hero.id})
    arena.does("Kes*trel", "actions/", player, action="attack.jab", targets=["Ogre"], dice=[15])
    arena.post("posts/", text="It is bluffing", to=[member(fellow)])
    arena.post("posts/", text="It howls.")

    def story(by, query):
        return by.get(f"/api/v1/{hall.route}threads/{arena.row().pk}/story/?{query}").content.decode()

    markdown, bbcode = story(hall.gm, ""), story(player, "markup=bbcode&whispers=true")
    told = ["**Kes\\*trel** (player)", "I **lunge**", "> **Kes\\*trel: Jab at Ogre** Hit for 20 (d20: 15)", "It howls."]
    assert sorted(told, key=markdown.index) == told
    assert "I [b]lunge[/b] [\u200bb]now[\u200b/b]" in bbcode
    assert "[quote][b]Kes*trel: Jab at Ogre[/b] Hit for 20" in bbcode
    assert ["bluffing" in each for each in (markdown, bbcode, story(fellow, "whispers=true"))] == [False, False, True]


def test_an_account_takes_its_posts_along_and_deleting_it_leaves_only_the_rolls(hall, player):
    hall.add("posts", player, text="My secret\n/roll d6")
    hall.add("posts", player, text="Another")
    exported = player.get("/api/v1/account/export/").content
    assert b"My secret" in exported
    done(player, "post", "account/delete/", password=PASSWORD)
    assert [(each["author"], each["text"], len(each["rolls"])) for each in hall.list("posts")] == [(None, "", 1)]


def test_an_action_that_is_undone_is_marked_in_its_post(hall, player, sixes):
    hero = hall.hero(player, build=JAB)
    hall.add("posts", player, text="/roll d6", action="attack.jab", **{"as": hero.id})
    hero.post("undo/")
    assert [each["undone"] for each in hall.list("posts")[0]["rolls"]] == [False, True]
    assert "(undone)" in hall.gm.get(f"/api/v1/{hall.route}threads/{hall.id}/story/").getvalue().decode()


def test_a_quote_of_a_note_for_the_gms_starts_as_one(hall):
    post = hall.add("posts", text="The butler did it.", to=[member(hall.gm)])
    page = hall.gm.get(f"{hall.page}threads/?quote={post['id']}").text
    assert f'value="{member(hall.gm)}" data-many checked' in page
