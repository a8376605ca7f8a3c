"""A campaign of many pages and posts, whose words are as uneven in number as a real language's."""

import random
import time
from itertools import accumulate
from uuid import UUID

from django.db import transaction

from campaigns.access import enter
from campaigns.links.indexing import index
from campaigns.links.texts import written
from campaigns.models import Page, Post
from campaigns.search.indexing import prepared
from campaigns.world.storing import fill_players_text
from tests.campaigns.calls import Hall
from tests.campaigns.world_pages.bulk import store_new

VOCABULARY, VAULT = 30_000, 2000
# By how common each is. "Road" is in nearly every page, and in a quarter of the posts.
PLACED = {0: "the", 1: "of", 2: "and", 3: "to", 8: "road", 20: "roads", 60: "dragon", 150: "Café", 20_000: "obsidian"}
CONSONANTS = ("b", "c", "d", "dr", "f", "g", "h", "k", "l", "m", "n", "p", "r", "s", "st", "t", "th", "v", "w")
SYLLABLES = [a + b + c for a in CONSONANTS for b in "aeiou" for c in ("", "n", "r")]


class Writer:
    def __init__(self):
        self.random = random.Random(17)
        made = ("".join(self.random.choices(SYLLABLES, k=2 + rank % 2)) for rank in range(VOCABULARY))
        self.vocabulary = [
            PLACED.get(rank, word + ("", "", "s", "ed", "ing")[rank % 5]) for rank, word in enumerate(made)
        ]
        self.weights = list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))

    def words(self, fewest, most):
        return " ".join(
            self.random.choices(self.vocabulary, cum_weights=self.weights, k=self.random.randint(fewest, most))
        )

    def page(self, titles):
        """About 400 words, with headings and three links. One in five has a secret passage."""
        parts = [
            f"## {self.words(1, 3)}\n\n{self.words(40, 220)}, **{self.words(1, 2)}** [[{self.random.choice(titles)}]]."
            for _ in range(3)
        ]
        return "\n\n".join(parts) + (f"\n\n> [!secret]\n> {self.words(10, 60)}" if self.random.random() < 0.2 else "")


def fill_world(gm, player, page_count, post_count):
    """The newest 2,000 pages come as a vault does, for GMs only. One post in ten is another's whisper."""
    hall, writer = Hall(gm, player), Writer()
    access = enter(gm.user, UUID(hall.id))
    titles = [f"{writer.words(1, 3).title()} {number}" for number in range(page_count)]
    pages = [Page(campaign=access.campaign, author=gm.user, title=title, text=writer.page(titles)) for title in titles]
    shared, vault = pages[:-VAULT], pages[-VAULT:]
    for page in shared:
        page.shown_to = "all"
    with transaction.atomic():
        store_new(access, shared)
    start = time.perf_counter()
    for page in vault:
        fill_players_text(page)
    with prepared(access.campaign.pk, [written(page, by_gm=True) for page in vault]):
        locked = time.perf_counter()
        with transaction.atomic():
            store_new(access, vault)
    seconds = {"preparing": locked - start, "storing": time.perf_counter() - locked}

    subjects = [hall.route, *(hall.mission(name=writer.words(2, 3)) for _ in range(9))]
    firsts = [gm.post(f"/api/v1/{each}posts/", {"text": "Begin."}, format="json").json()["id"] for each in subjects]
    threads = list(Post.objects.filter(pk__in=firsts).values_list("thread", flat=True))
    same = {"campaign": access.campaign, "author": gm.user}
    for _ in range(post_count // 1000):
        posts = [
            Post(thread_id=writer.random.choice(threads), text=writer.words(3, 60), whisper=number % 10 == 0, **same)
            for number in range(1000)
        ]
        with transaction.atomic():
            index(access.campaign.pk, [written(post) for post in Post.objects.bulk_create(posts)])
    sessions = {name: client.cookies["sessionid"].value for name, client in (("GM", gm), ("player", player))}
    return {"sessions": sessions, "campaign": hall.id, "page": str(shared[0].pk), **seconds}
