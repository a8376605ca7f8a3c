"""Whatever a worker keeps, each member reads what they would have read afresh."""

import random
import re
from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.access import enter
from campaigns.homebrew.articles import homebrew_index
from campaigns.links.rendering import Reader
from campaigns.links.sight import visible_rows
from campaigns.queries import MemberQuery
from questhall.databases.compiled_queries import IDS
from questhall.http.jinja import ago
from questhall.http.markdown import page_budget
from questhall.http.memory_cache import MemoryCache
from tests.campaigns.calls import Hall, call, done
from tests.campaigns.world import SECRET

TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')
LINKED = "See [[Vault]], ![[Vault]] and [[Ogre]], or roll 2d6."


@pytest.fixture
def afresh(monkeypatch):
    """Calls a function with nothing kept, and leaves what is kept as it was."""

    def without_caches(read):
        with monkeypatch.context() as patch:
            patch.setattr(MemoryCache, "get", lambda *_: None)
            patch.setattr(MemoryCache, "set", lambda *_: None)
            return read()

    return without_caches


def test_pages_read_the_same_kept_or_fresh_through_random_changes(hall, hero, player, fellow, afresh):
    chance, gm, other = random.Random(19), hall.gm, hall.hero(fellow, "Wren")
    vault = hall.add("pages", title="Vault", text=SECRET)["id"]
    inn = hall.add("pages", title="The inn", text=f"{LINKED} %%{SECRET}%%", shown_to="all")["id"]
    ogre = hall.add("npcs", name="Ogre")["id"]
    hall.add("posts", player, text=LINKED)
    changes = [
        lambda: hall.award(chance.choice([hero, other]), exp=chance.randint(1, 9000), money=chance.randint(-999, 99)),
        lambda: hero.set_stats(strength=chance.randint(10, 14)),
        lambda: call(gm, "patch", f"{hall.route}house-rules/", starting_exp=chance.randint(0, 9000)),
        lambda: done(
            gm, "patch", f"pages/{vault}/", text="Gold.", shown_to=[str(chance.choice([player, fellow]).user.pk)]
        ),
        lambda: done(gm, "patch", f"pages/{vault}/", text=SECRET, shown_to="gms"),
        lambda: done(gm, "patch", f"pages/{inn}/", text=f"{LINKED}\n\n> [!secret]\n> {SECRET} {chance.random()}"),
        lambda: done(gm, "patch", f"npcs/{ogre}/", revealed=chance.random() < 0.5),
    ]
    visits = [
        (client, address)
        for address in (f"/api/v1/{hall.route}roster/", "/api/v1/inbox/", f"{hall.page}threads/", f"/pages/{inn}/")
        for client in (gm, player, fellow)
    ]

    def read():
        return [TOKEN.sub("", client.get(address).content.decode()) for client, address in visits]

    with time_machine.travel(datetime.now(UTC), tick=False) as clock:
        for change in chance.sample(changes * 2, 2 * len(changes)):
            clock.shift(1)
            change()
            kept = read()
            assert kept == afresh(read)
            secrets = [client for (client, _), text in zip(visits, kept, strict=True) if SECRET in text]
            assert set(secrets) == {gm}


def test_a_kept_text_spends_the_pages_budget_as_a_fresh_one_does(hall, afresh):
    access, text = enter(hall.gm.user, UUID(hall.id)), "**Bold** words, and 2d6. " * 400

    def read():
        with page_budget():
            return [Reader(access)(text) for _ in range(40)]

    fresh = afresh(read)
    assert ("<strong>" in fresh[0], "<strong>" in fresh[-1]) == (True, False)
    assert read() == read() == fresh


def test_homebrew_is_indexed_once_and_forgotten_by_its_size(hall):
    key = hall.add("homebrew/item", name="Whistle")["key"]
    access = enter(hall.gm.user, UUID(hall.id))

    def index_of(description):
        access.campaign.homebrew["item"][key]["description"] = description
        return homebrew_index(access, list)

    first = index_of("Shrill.")
    for number in range(20):
        index_of(f"Note {number}")
    assert index_of("Shrill.") is first
    for number in range(20):
        access.campaign.homebrew["item"] |= {
            f"{key[:-4]}{place:04}": {"name": "Horn", "description": "x" * 1000} for place in range(100)
        }
        index_of(f"Note {number}")
    access = enter(hall.gm.user, UUID(hall.id))
    again = index_of("Shrill.")
    assert again == first
    assert again is not first


def test_a_compiled_query_finds_what_each_member_may_see_in_each_campaign(gm, player, fellow):
    titles = MemberQuery(lambda access: visible_rows(access, "page").order_by("title").values_list("title", flat=True))
    halls = Hall(gm, player, fellow), Hall(player, gm)
    for number, hall in enumerate(halls):
        reader = (player, gm)[number]
        for title, shown_to in (("All", "all"), ("GMs", "gms"), ("One", [str(reader.user.pk)])):
            hall.add("pages", title=f"{title} {number}", shown_to=shown_to)
    seats = [(gm, 0), (player, 0), (fellow, 0), (gm, 1), (player, 1)]
    assert [titles.all(enter(client.user, UUID(halls[number].id))) for client, number in seats] == [
        ["All 0", "GMs 0", "One 0"],
        ["All 0", "One 0"],
        ["All 0"],
        ["All 1", "One 1"],
        ["All 1", "GMs 1", "One 1"],
    ]


def test_a_compiled_query_takes_a_list_of_any_length(hall):
    ids = [UUID(hall.add("pages", title=title)["id"]) for title in "ABC"]
    pages = MemberQuery(lambda access: visible_rows(access, "page").filter(pk__in=IDS).order_by("title"))
    access = enter(hall.gm.user, UUID(hall.id))
    with CaptureQueriesContext(connection) as made:
        found = ["".join(page.title for page in pages.all(access, ids=some)) for some in (ids, ids[1:2], [])]
    assert (found, len(made)) == (["ABC", "B", ""], 2)


@pytest.mark.parametrize(
    ("minutes", "words"),
    [
        (0, "just now"),
        (59, "59 minutes ago"),
        (119, "1 hour ago"),
        (1440 * 13, "1 week ago"),
        (1440 * 800, "2 years ago"),
    ],
)
def test_a_time_is_told_in_its_largest_unit(minutes, words):
    assert ago(datetime.now(UTC) - timedelta(minutes=minutes, seconds=1)).replace("\xa0", " ") == words
