"""A channel hears the same in two worlds that differ only in secrets."""

import json
import re
from collections import defaultdict

import pytest
from django.db import transaction

from tests.campaigns.arena import OGRE, Arena
from tests.campaigns.calls import done
from tests.campaigns.test_two_worlds import STORIES, World
from tests.campaigns.two_worlds import NOISE, UUID_TEXT
from tests.campaigns.webhooks.channels import EVERYTHING, Channel, send
from tests.campaigns.world import SECRET, furnish, start_fight


def fogged_foes(world, secret):
    """In one world an imp lurks in the fog, where it is hurt."""
    hall = world.hall
    arena = Arena(hall, hall.add("npcs", name="Troll", block=OGRE)["id"], characters=[world.other.id], name="Cave")
    if secret:
        arena.post("combatants/", npc=hall.add("npcs", name="Imp", block=OGRE | {"initiative": 50})["id"])
    lit = {f"{x},0": True for x in range(4)}
    done(hall.gm, "patch", f"{arena.route}board/", width=9, height=9, fog="by_hand", reveal=lit)
    for name, at in (("Wren", [0, 0]), ("Troll", [2, 0]), ("Imp", [8, 8]))[: 2 + secret]:
        arena.set(name, at=at)
    arena.post("start/")
    send()
    if secret:
        assert arena.units()["Imp"]["in_fog"]
        arena.does("Imp", "damage/", amount=5)
    for _ in range(3):
        arena.end_turn()
        send()


def test_a_channel_cannot_tell_a_world_with_secrets_from_one_without(hall, hero, fellow, discord, settings):
    settings.ROLL_DIE = lambda sides: 1
    other = hall.hero(fellow, "Wren")

    def heard(*, secret):
        with transaction.atomic():
            channels = [Channel(hall, discord, topics=topics) for topics in (EVERYTHING, ["rolls"])]
            world = World(hall, hero, other, defaultdict(list))
            for story in (*STORIES, fogged_foes):
                story(world, secret)
                send()
            transaction.set_rollback(True)
        calls = [(call.method, call.body) for channel in channels for call in channel.remote.calls]
        return [NOISE.sub("", re.sub(UUID_TEXT, "", json.dumps(call))) for call in calls]

    plain = heard(secret=False)
    for words in ("Salt Road", "The Race failed", "Hit for 20", "Morning", "Troll's turn in Cave"):
        assert words in "".join(plain)
    assert heard(secret=True) == plain


def test_no_secret_of_a_furnished_campaign_is_sent(hall, hero, fellow, discord):
    channel = Channel(hall, discord, topics=EVERYTHING)
    values = furnish(hall, hero, fellow)
    done(hall.gm, "delete", f"webhooks/{values['webhook']}/")
    start_fight(hall, values)
    sent = json.dumps(channel.hears())
    assert "Kestrel's turn" in sent
    assert [each for each in (SECRET, *values["hidden"].values()) if each in sent] == []


@pytest.mark.parametrize("how", ["draft", "bin"])
def test_a_mission_that_is_hidden_before_its_turn_is_not_sent_nor_are_its_posts(hall, hero, discord, how):
    channel, route = Channel(hall, discord, topics=EVERYTHING), hall.mission(hero)
    done(hall.gm, "post", f"{route}posts/", text="Meet at dawn.")
    done(hall.gm, "patch", route, status="under_way")
    done(hall.gm, "patch", route, status="draft") if how == "draft" else done(hall.gm, "delete", route)
    assert (channel.hears(), channel.calls(), set(channel.states())) == ([], [], {"skipped"})


def test_a_post_is_sent_as_it_stands_by_its_turn(hall, channel):
    deleted, edited = (f"posts/{hall.add('posts', text='Oops')['id']}/" for _ in range(2))
    done(hall.gm, "delete", deleted)
    done(hall.gm, "patch", edited, text="Better")
    assert [embed["description"] for embed in channel.hears()] == ["Better"]


def test_a_rival_that_is_hidden_meanwhile_is_not_named(hall, channel):
    rival = hall.add("clans", name="Vipers", rival=True, revealed=True)["id"]
    done(hall.gm, "post", f"{hall.mission(rival=rival)}fail/", rival_won=True)
    done(hall.gm, "post", f"clans/{rival}/posts/", text="Hiss")
    done(hall.gm, "patch", f"clans/{rival}/", revealed=False)
    assert channel.titles() == ["Mission 001 Salt Road", "Mission 001 Salt Road failed"]
    assert "Vipers" not in channel.remote.text


def test_a_fight_whose_start_is_undone_before_its_turn_is_not_sent(hall, hero, channel):
    arena = Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"])
    arena.post("start/")
    arena.post("undo/")
    assert (channel.hears(), set(channel.states())) == ([], {"skipped"})
