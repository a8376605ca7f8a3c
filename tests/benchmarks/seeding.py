"""Fills a benchmark's database. It runs in a process of its own, and prints what the benchmark needs as JSON."""

import json
import os
import sys
import timeit
from datetime import timedelta
from importlib import import_module
from uuid import UUID, uuid4

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "questhall.settings"
django.setup()

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY  # noqa: E402
from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.contrib.sessions.models import Session  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.db.models import OuterRef  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402
from django.utils import timezone  # noqa: E402
from rest_framework.test import APIClient  # noqa: E402

from campaigns.access import enter  # noqa: E402
from campaigns.models import (  # noqa: E402
    Campaign,
    Mission,
    Page,
    Post,
)
from questhall.accounts.backends import BACKEND  # noqa: E402
from questhall.accounts.models import User  # noqa: E402
from questhall.accounts.tokens import issue_token  # noqa: E402
from rules.registry import games  # noqa: E402
from rules.space.layouts import layout_board  # noqa: E402
from sheets.characters.editing import edit_character  # noqa: E402
from sheets.characters.loading import find_character, lock_character  # noqa: E402
from sheets.models import Character, Seat  # noqa: E402
from tests.benchmarks.histories import give_histories  # noqa: E402
from tests.benchmarks.large_world import fill_world  # noqa: E402
from tests.benchmarks.veteran import veteran_document  # noqa: E402
from tests.campaigns.arena import Arena  # noqa: E402
from tests.campaigns.calls import Hall, done, results  # noqa: E402, results
from tests.campaigns.lived_in import addresses, live_in  # noqa: E402
from tests.campaigns.world_pages.bulk import store_new  # noqa: E402
from tests.helpers import FORM, Remote  # noqa: E402

PARTY, CHARACTERS_A_USER = 10, 5


def person(name):
    client = APIClient()
    client.user = User.objects.create_user(name)
    client.force_login(client.user, BACKEND)
    return client


def session_of(client):
    return client.cookies["sessionid"].value


def account(name):
    return session_of(person(name))


def veteran():
    """In a campaign and approved, as a veteran would be."""
    gm, player = person("gm"), person("player")
    hall = Hall(gm, player)
    hall.set(respec=True)
    hero = hall.hero(player, **veteran_document())
    with transaction.atomic():
        for number in range(498):
            edit_character(
                lock_character(player.user, hero.id),
                {"build": {"story": {"concept": f"Veteran of {number} campaigns"}}},
            )
    with CaptureQueriesContext(connection) as opening:
        player.get(hero.page)
    queries = len(opening)
    with CaptureQueriesContext(connection) as editing:
        player.patch(hero.url, "name=Kestrel", content_type=FORM, headers={"Accept": "text/html"})
    return {"session": session_of(player), "id": hero.id, "queries": queries, "edit_queries": len(editing)}


def query_times():
    hero = Hall(gm := person("gm")).hero(gm)
    seat = Seat.objects.filter(table=OuterRef("table"), user=gm.user).values("role")
    ways = {
        "compiled": lambda: find_character(gm.user, UUID(hero.id)),
        "by the ORM": lambda: list(Character.objects.select_related("table").filter(pk=hero.id).annotate(seat=seat)),
    }
    return {label: 1e4 * min(timeit.repeat(find, number=100, repeat=7)) for label, find in ways.items()}


def lived_in():
    """A GM with 24 characters of their own, and a campaign of 6 characters and 20 missions."""
    gm, player = person("gm"), person("player")
    samples = [(game.key, sample.document()) for game in games().values() for sample in game.samples.values()]
    for system, document in samples * 2:
        Remote.create(gm, system=system, **document)
    hall = Hall(gm, player, system="saluna")
    heroes = [hall.hero(player, **document) for system, document in samples * 2 if system == "saluna"]
    hall.add("starter")
    for number in range(19):
        mission = hall.mission(*heroes[:3], reward={"exp": 10, "money": 10})
        if number % 2:
            done(gm, "post", f"{mission}complete/")
    for hero in heroes * 5:
        hero.post("rolls/", roll="3d6")
    return {"session": session_of(gm), "campaign": hall.id, "character": heroes[0].id, "mission": mission}


@transaction.atomic
def large_campaign(count):
    """That many characters, five to a player, of which about one in six waits for review."""
    gm, players = person("keeper"), [person(f"player{number}") for number in range(count // CHARACTERS_A_USER)]
    values = live_in(gm, players, count)
    pages = {"GM": addresses(values, is_gm=True), "player": addresses(values, is_gm=False)}
    sessions = {"GM": session_of(gm), "player": session_of(players[0])}
    return {"character": values["character"], "pages": pages, "sessions": sessions}


@transaction.atomic
def many_titles(count):
    """Pages in 50 folders, of which a third are for GMs. Most titles share a word."""
    gm, player = person("gm"), person("player")
    hall = Hall(gm, player)
    common = {"campaign_id": hall.id, "author": gm.user}
    folders = [Page(title=f"Region {number}", kind="folder", shown_to="all", **common) for number in range(50)]
    pages = [
        Page(
            title=f"The {('tower', 'inn', 'marsh')[number % 7 % 3]} of stone {number // 2}",
            text="\n\n".join(f"Past [[The inn of stone {number + step}]] the road goes on. " * 4 for step in range(8)),
            parent=folders[number % 50],
            shown_to="all" if number % 3 else "gms",
            **common,
        )
        for number in range(count)
    ]
    store_new(enter(gm.user, hall.id), folders + pages)
    sessions = {"GM": session_of(gm), "player": session_of(player)}
    return {"campaign": hall.id, "page": str(pages[1].pk), "sessions": sessions}


@transaction.atomic
def crowd(count):
    """That many more characters, with 10 revisions each, in campaigns of 10 with 5 missions and a little history."""
    template = Character.objects.filter(system="saluna").first()
    users = User.objects.bulk_create(User(username=uuid4().hex) for _ in range(count // CHARACTERS_A_USER))
    campaigns = [
        Campaign.objects.create(name="Other", system="saluna", owner=users[2 * n]) for n in range(count // PARTY)
    ]
    Seat.objects.bulk_create(
        (Seat(table=campaigns[n // 2], user=user, role="gm") for n, user in enumerate(users)), 2000
    )
    plan = Mission.objects.filter(campaign__system="saluna").exclude(number=1).first().plan
    missions = Mission.objects.bulk_create(
        (Mission(campaign=each, number=n, status="open", plan=plan) for each in campaigns for n in range(1, 6)), 2000
    )
    shared = {
        name: getattr(template, name) for name in ("system", "name", "folded_name", "format_version", "build", "play")
    }
    rows = (Character(owner=users[n // CHARACTERS_A_USER], table=campaigns[n // PARTY], **shared) for n in range(count))
    characters = Character.objects.bulk_create(rows, 2000)
    give_histories(missions[::5], characters[::PARTY])
    changes = json.dumps([[["build", "story", "concept"], "Before", "After"]])
    with connection.cursor() as cursor:
        new = "FROM sheets_character c WHERE c.version = 0"
        for version in range(1, 11):
            cursor.execute(
                "INSERT INTO sheets_revision "
                "(character_id, version, kind, changes, summary, money, undone, passed_over, settled, created_at) "
                f"SELECT c.id, {version}, 'edit', '{changes}', '', 0, false, false, false, c.created_at {new}"
            )
        cursor.execute(
            "INSERT INTO sheets_ledgerentry (character_id, amount, reason, created_at) "
            f"SELECT c.id, 200, 'Start', c.created_at {new}"
        )
        cursor.execute(
            "INSERT INTO live_feedentry (user_id, object_id, version, deleted, number) "
            f"SELECT c.owner_id, c.id, 10, false, 1 {new}"
        )
        cursor.execute("UPDATE sheets_character SET version = 10 WHERE version = 0")
        cursor.execute("ANALYZE")
    return Character.objects.count()


@transaction.atomic
def tables(count, viewers, busy):
    """Campaigns that each have that many members, all signed in. The first few have a character to change."""
    seeded, expiry = [], timezone.now() + timedelta(days=1)
    for number in range(count):
        names = [f"viewer{number}-{seat}" for seat in range(viewers)]
        users = User.objects.bulk_create(User(username=name, folded_username=name) for name in names)
        campaign = Campaign.objects.create(name="The Long Road", system="saluna", owner=users[0])
        Seat.objects.bulk_create(
            Seat(table=campaign, user=user, role="gm" if user is users[0] else "player") for user in users
        )
        signed_in = (
            {SESSION_KEY: str(user.pk), BACKEND_SESSION_KEY: BACKEND, HASH_SESSION_KEY: user.get_session_auth_hash()}
            for user in users
        )
        sessions = Session.objects.bulk_create(
            Session(uuid4().hex, SessionStore().encode(each), expiry) for each in signed_in
        )
        seeded.append({"id": str(campaign.pk), "sessions": [each.pk for each in sessions]})
        if number < busy:
            token = issue_token(users[0], "Benchmark")[1]
            gm = APIClient(headers={"Authorization": f"Bearer {token}"})
            hero = done(gm, "post", "characters/", system="saluna", name="Kestrel", campaign=str(campaign.pk))
            seeded[-1] |= {"hero": hero["id"], "token": token}
    return seeded


def world(pages, posts):
    return fill_world(person("gm"), person("player"), pages, posts)


def battle(system, block):
    """Four samples against eight foes."""
    gm = person(f"{system}-gm")
    hall, samples = Hall(gm, system=system), list(games()[system].samples.values())
    for number in range(4):
        hall.hero(gm, **samples[number % len(samples)].document())
    arena = Arena(hall)
    arena.post("combatants/", npc=hall.add("npcs", name="Foe", block=block)["id"], count="8")
    other = person(f"{system}-stranger")
    sheet = Remote.create(other, system=system, **samples[0].document()).page
    return {"session": session_of(gm), "route": arena.route, "other": session_of(other), "sheet": sheet}


def ordinary_fight(system, layout):
    """Four samples against eight revealed foes. It is the player's turn, and a foe is one step away."""
    gm, player = (person(f"{system}-{layout}-{name}") for name in ("gm", "player"))
    hall, samples = Hall(gm, player, system=system), list(games()[system].samples.values())
    for number in range(4):
        hall.hero(gm if number else player, **samples[number % len(samples)].document() | {"name": f"Hero {number}"})
    arena = Arena(hall, **{"board": layout_board(layout).document()} if layout else {})
    block = getattr(import_module(f"tests.rules.{system}.rosters"), "EVEN_FOE", {})
    arena.post("combatants/", npc=hall.add("npcs", name="Foe", block=block, revealed=True)["id"], count="8")
    units = arena.start(["Hero 0", "Hero 1"]).units()
    unit, foe = f"{arena.route}combatants/{units['Hero 0']['id']}/", units["Foe 1"]["id"]
    if layout:
        start = units["Hero 0"]["at"]
        arena.set("Hero 0", at=(to := results(gm, f"{unit}destinations/")[0]["at"]))
        arena.set("Foe 1", at=next(each["at"] for each in results(gm, f"{unit}destinations/") if each["at"] != start))
        arena.set("Hero 0", at=start)
    else:
        arena.set("Foe 1", position=(to := 2))
    attack = next(each for each in results(gm, f"{unit}actions/") if each["at"] == "foe" and not each["unavailable"])
    bodies = {"move/": {"to": to}, "actions/": {"action": attack["key"], "targets": [foe]}, "end-turn/": {}}
    return {"gm": session_of(gm), "player": session_of(player), "route": arena.route, "unit": unit, "bodies": bodies}


def board_fight(board, each_side):
    """A running fight in Soluna, where a move is free, with two squares that the first hero can go between."""
    gm, player = person("board-gm"), person("board-player")
    hall, samples = Hall(gm, player, system="soluna"), list(games()["soluna"].samples.values())
    for number in range(each_side):
        hall.hero(gm if number else player, **samples[number % len(samples)].document() | {"name": f"Hero {number}"})
    arena = Arena(hall, board=board)
    arena.post("combatants/", npc=hall.add("npcs", name="Foe")["id"], count=str(each_side))
    arena.set("Hero 0", at=[5, 5])
    hero = arena.start(["Hero 0"]).units()["Hero 0"]
    unit = f"{arena.route}combatants/{hero['id']}/"
    squares = [results(gm, f"{unit}destinations/")[20]["at"], hero["at"]]
    sessions = {"gm": session_of(gm), "player": session_of(player)}
    return sessions | {"unit": unit, "page": f"/{arena.route}", "squares": squares}


def open_table(*lengths):
    """A campaign for each length of thread, which the player hasn't read. The first has 40 sheets to review."""
    gm, player = person("gm"), person("player")
    halls = [Hall(gm, player) for _ in lengths]
    for number in range(40):
        halls[0].hero(player, f"Recruit {number}", approved=False)
    firsts = [hall.add("posts", text="We press on, **quietly**.\n/roll 2d6 # Sneak")["id"] for hall in halls]
    for first, length in zip(firsts, lengths, strict=True):
        post = Post.objects.get(pk=first)
        same = {name: getattr(post, name) for name in ("campaign_id", "thread_id", "author_id", "text", "rolls")}
        Post.objects.bulk_create(Post(**same) for _ in range(length - 1))
    return {"gm": session_of(gm), "player": session_of(player), "threads": [f"{each.page}threads/" for each in halls]}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
    if connection.vendor == "postgresql":
        # As autovacuum soon would. Otherwise it may do so while pages are timed.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
