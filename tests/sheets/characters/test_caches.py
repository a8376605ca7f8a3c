"""What a worker keeps of characters must never differ from what it would work out afresh."""

import re
from itertools import chain
from random import Random

import pytest
from django.db import transaction

from questhall.http import memory_cache
from rules.registry import games
from sheets.characters.editing import edit_character
from sheets.characters.loading import lock_character
from sheets.models import Character
from tests.campaigns.calls import Hall, call
from tests.helpers import Remote, queries

MADE_ANEW = re.compile(r'value="\w{64}"|value="[0-9a-f-]{32,36}"|(?<=[.=])[0-9a-f]{8}(?![\w-])')


def seen_by(clients, hero):
    addresses = (hero.page, hero.url, "/characters/")
    return [MADE_ANEW.sub("", client.get(address).text) for client in clients for address in addresses]


def changes(hall, hero, fellow, number):
    """Each gives its reply. They can come in any order."""
    gm, game = hero.by(hall.gm), games()[hall.system]
    extra = next(rule.key for rule in game.house_rules_model.listed() if rule.key.startswith("extra_"))

    def roll_back():
        with transaction.atomic():
            edit_character(lock_character(hall.gm.user, hero.id), {"name": "Never stored"})
            transaction.set_rollback(True)
        return gm.patch(name="Stored")

    def waive():
        return gm.post("waive/", problem=hero.read()["sheet"]["problems"][0]["id"], reason="It suits the story")

    return [
        [lambda: hero.patch(name="Renamed"), lambda: hero.post("undo/")],
        [lambda: hero.patch(build={"story": {"private_notes": "A secret", "concept": "A rover"}})],
        [lambda: gm.patch(gear={"new": {"name": "Rope", "kind": next(iter(game.gear_kinds)), "equipped": True}})],
        [lambda: gm.post("ledger/", amount=number, reason="Pay")],
        [lambda: hero.patch(campaign=None), lambda: hero.patch(campaign=hall.id)],
        [lambda: call(hall.gm, "patch", hall.route, name="Another road", respec=True)],
        [lambda: call(hall.gm, "patch", f"{hall.route}house-rules/", **{extra: number})],
        [
            lambda: call(hall.gm, "patch", f"{hall.route}house-rules/", **{extra: -500}),
            waive,
            lambda: gm.post("send-back/", comment="Think again"),
            lambda: call(hall.gm, "patch", f"{hall.route}house-rules/", **{extra: 0}),
        ],
        [lambda: call(hall.gm, "patch", f"{hall.route}members/{fellow.user.pk}/", role="gm")],
        [roll_back],
    ]


@pytest.mark.parametrize("system", ["systopia", "crystallix", "saluna", "soluna"])
def test_what_is_kept_is_what_would_be_worked_out_afresh(system, gm, player, fellow):
    random, hall = Random(system), Hall(gm, player, fellow, system=system)
    hero = hall.hero(player, **next(iter(games()[system].samples.values())).document())
    clients, stories = (player, gm, fellow), changes(hall, hero, fellow, random.randrange(1, 50))
    random.shuffle(stories)
    fresh = seen_by(clients, hero)
    for change in chain(*stories):
        assert (reply := change()).status_code < 300, reply.text
        before, kept = fresh, seen_by(clients, hero)
        memory_cache.clear_all()
        fresh = seen_by(clients, hero)
        assert kept == fresh != before


def test_an_unchanged_sheet_is_neither_read_nor_evaluated_again(approved, owner, monkeypatch):
    memory_cache.clear_all()
    first = queries(lambda: owner.get(approved.page))
    monkeypatch.setattr(type(games()["systopia"]), "evaluate", None)
    monkeypatch.setattr(type(games()["systopia"]), "guide", None)
    assert queries(lambda: owner.get(approved.page)) == first - 2


def test_two_openings_of_a_sheet_share_no_key_and_no_new_id(owner):
    hero = Remote.create(owner, build={"exp": 1_000_000})
    made = re.compile(r'name="idempotency_key" value="([\w-]+)"|data-set=\'[^\']*super_bonuses\.(\w+)')
    first, second, third = (set(made.findall(owner.get(hero.page).text)) for _ in range(3))
    assert [len(each) for each in (first, second, third, first | second | third)] == [3, 3, 3, 9]


def test_a_version_that_comes_again_after_a_restore_is_read_afresh(draft):
    assert draft.patch(name="Lost with the old database").json()["version"] == 2
    row = Character.objects.get()
    row.name = "From the backup"
    row.save()
    assert (draft.read()["version"], draft.read()["name"]) == (2, "From the backup")
