"""What members say and settle between game sessions."""

from tests.campaigns.calls import done, results
from tests.releases.filling import NOTES


def talk(hall, hero, friend, leaver, clan, mission):
    """Leaves a thread of each kind but an encounter's, one of them locked."""
    gm, player, as_hero = hall.gm, hero.client, {"as": hero.id}
    hall.add("posts", leaver, text="This is my last evening.")
    hall.add("posts", player, text=f"@fellow {NOTES}\n/roll 2d6+1 # Climb", **as_hero)
    action = next(
        each for each in results(player, f"characters/{hero.id}/actions/") if each["key"].startswith("attack.")
    )
    hall.add("posts", player, action=action["key"], **as_hero)
    done(player, "post", f"{hall.route}threads/{hall.id}/read/")
    hall.add("posts", text="The ferryman knows you.\n/roll d6", to=[str(player.user.pk)])
    done(gm, "patch", f"posts/{hall.add('posts', text='Meet at the in.')['id']}/", text="Meet at [[The inn]].")
    done(gm, "delete", f"posts/{hall.add('posts', friend.client, text='Off topic')['id']}/")
    for subject in (f"missions/{mission}/", f"characters/{hero.id}/", clan):
        done(player, "post", f"{subject}posts/", text="@gm May we rest?")
    done(gm, "patch", f"{hall.route}threads/{mission}/", locked=True)
    done(
        gm, "post", "inbox/read/", ids=[next(each["id"] for each in results(gm, "inbox/") if each["kind"] == "mention")]
    )


def plan_missions(hall, hero, friend):
    hall.add("proposals", hero.client, name="Go back for the mule", briefing=NOTES)
    done(hall.gm, "post", f"proposals/{hall.add('proposals', friend.client, name='Dig deeper')['id']}/accept/")
    times = {"a": {"at": "2099-02-06T19:00:00Z"}, "b": {"at": "2099-02-07T14:00:00Z"}}
    route = hall.mission(hero, friend, name="When?", times=times, waitlist="least_recent", gm=str(hall.gm.user.pk))
    done(friend.client, "post", f"{route}votes/", character=friend.id, times=["b"])


def run_the_clan(hall, hero, friend, clan):
    done(hero.client, "patch", clan, motto="Light the way", emblem={"shape": "banner", "symbol": "star"})
    done(hero.client, "post", f"{clan}members/", member=friend.id)
    done(hero.client, "patch", f"{clan}members/{friend.id}/", rank="officer", title="Quartermaster")
    done(hero.client, "post", f"{clan}invitations/", member=hall.hero(friend.client, "Newcomer").id)
    hall.award(friend, items={"a": {"name": "Rope", "quantity": 3}})
    rope = next(key for key, entry in friend.read()["gear"].items() if entry.get("name") == "Rope")
    done(friend.client, "post", f"{clan}stash/deposits/", character=friend.id, gear=rope, quantity=2)
