from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import transaction

from sheets.characters import feed as changes
from sheets.models import Character
from tests.campaigns.calls import Hall, done
from tests.helpers import Remote, at_once


class Follower:
    def __init__(self, client):
        self.client, self.cursor = client, ""

    def news(self):
        """By id: the version, or None if it is gone."""
        news = {}
        while True:
            reply = self.client.get("/api/v1/changes/", {"since": self.cursor}).json()
            news |= {each["id"]: None if each["deleted"] else each["version"] for each in reply["results"]}
            self.cursor = reply["cursor"]
            if not reply["more"]:
                return news


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr(changes, "CHANGES_A_PAGE", 2)


def test_the_feed_has_each_change_once_and_deletions_stay_in_it(owner, outsider):
    follower, characters = Follower(owner), [Remote.create(owner) for _ in range(5)]
    assert (follower.news(), follower.news(), Follower(outsider).news()) == (
        {each.id: 1 for each in characters},
        {},
        {},
    )
    edited, binned = characters[:2]
    edited.set_stats(strength=11), edited.set_stats(strength=12), owner.delete(binned.url)
    assert follower.news() == {edited.id: 3, binned.id: None}
    binned.post("unbin/")
    assert follower.news() == {binned.id: 3}


def test_gaining_and_losing_access_are_changes(gm, owner, fellow):
    hall, follower = Hall(gm, owner), Follower(fellow)
    heroes = [hall.hero(owner, approved=False) for _ in range(3)]
    npc = hall.add("npcs", name="Spy", kind="build")["character"]
    done(fellow, "post", f"invites/{hall.code}/accept/")
    assert follower.news() == {each.id: 1 for each in heroes}
    member = f"{hall.route}members/{fellow.user.pk}/"
    for role, news in (("gm", 1), ("player", None)):
        done(gm, "patch", member, role=role)
        assert follower.news()[npc] == news
    heroes[0].patch(campaign=None)
    assert follower.news() == {heroes[0].id: None}
    done(gm, "delete", member)
    heroes[1].set_stats(strength=11)
    assert follower.news() == {heroes[1].id: None, heroes[2].id: None}


def test_a_character_that_is_gone_for_good_cannot_be_made_again(draft, owner):
    owner.delete(draft.url)
    Character.objects.all().delete()
    reply = owner.post("/api/v1/characters/", {"id": draft.id, "system": "systopia", "name": "Kestrel"}, format="json")
    assert (reply.status_code, Follower(owner).news(), Character.objects.count()) == (409, {draft.id: None}, 0)


def test_a_made_up_cursor_is_refused(owner):
    assert owner.get("/api/v1/changes/?since=yesterday").json()["field"] == "since"


def test_the_feed_says_whose_it_is(owner):
    assert done(owner, "get", "changes/")["account"] == str(owner.user.pk)


@pytest.mark.django_db(transaction=True)
def test_a_slow_commit_is_not_skipped_for_a_later_write(owner):
    follower = Follower(owner)

    def follow(client, _):
        follower.client = client
        return follower.news()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        slow = Remote.create(owner)
        later = pool.submit(at_once, owner.user, 1, lambda client, _: Remote.create(client))
        # Its chance to overtake. It should be waiting for the slow one.
        wait([later], timeout=1)
        [meanwhile] = at_once(owner.user, 1, follow)
    follower.client = owner
    assert meanwhile | follower.news() == {slow.id: 1, later.result()[0].id: 1}
