"""A player's every page, reply and event is the same in two worlds that differ only in secrets.

Each story below is played once with its secret and once without.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from pprint import pformat

from django.db import transaction

from campaigns.models import Picture
from questhall.live.publishing import latest_number
from tests.campaigns.arena import JAB, OGRE, Arena
from tests.campaigns.calls import Hall, call, done
from tests.campaigns.two_worlds import all_that_is_seen, told_apart
from tests.campaigns.world import add_picture
from tests.helpers import Remote


@dataclass
class World:
    hall: Hall
    hero: Remote
    other: Remote
    """Another player's character."""
    placeholders: dict
    replies: list = field(default_factory=list)

    def add(self, placeholder, what, **body):
        """Adds something whose own pages are compared too. Gives its route."""
        made = self.hall.add(what, **body)["id"]
        self.placeholders[placeholder].append(made)
        return f"{what}/{made}/"

    def change(self, route, **body):
        done(self.hall.gm, "patch", route, **body)


def gm_only_rolls(world, secret):
    if secret:
        world.hall.add("rolls", roll="d20", gm_only=True)
        world.hall.add("rolls", world.other.client, roll="d6", gm_only=True)
    world.hall.add("rolls", roll="d4")


def gm_notes(world, secret):
    routes = [
        world.add("mission", "missions", name="Salt Road", scenes={"gate": {"name": "Gate", "revealed": True}}),
        world.add("npc", "npcs", name="Ferryman", revealed=True),
        world.add("clan", "clans", name="Crows", rival=True, revealed=True),
    ]
    if secret:
        for route in routes:
            world.change(route, gm_notes="The ferryman did it.")
        world.change(routes[0], scenes={"gate": {"gm_notes": "It is trapped."}})


def a_secret_picture(world, secret):
    added = add_picture(world.hall, world.hall.gm)
    world.placeholders["picture"].append(added["id"])
    if secret:
        world.hall.add("npcs", name="Smuggler", description=added["text"])
    else:
        Picture.objects.filter(pk=added["id"]).delete()


def a_draft_mission(world, secret):
    """A draft holds its number, so this one is given a number out of the way."""
    world.add("mission", "missions", name="Milk Run", number=900)
    if secret:
        world.hall.add("missions", name="The Twist", number=800, status="draft", starts_at="2097-01-09T19:00:00Z")


def secret_scenes(world, secret):
    names = ("Road", "Inn", "Ambush") if secret else ("Road", "Inn")
    scenes = {name: {"name": name, "order": place, "revealed": name != "Ambush"} for place, name in enumerate(names)}
    route = world.add("mission", "missions", name="Night Walk", scenes=scenes)
    if secret:
        world.change(route, scenes={"Ambush": {"text": "Arrows fly."}})


def unrevealed_npcs(world, secret):
    npcs = [world.hall.add("npcs", name="Porter", revealed=True)["id"]]
    clan = world.add("clan", "clans", name="Porters", rival=True, revealed=True)
    if secret:
        npcs.append(world.hall.add("npcs", name="Spy")["id"])
        built = world.hall.add("npcs", name="Mastermind", kind="build")
        done(world.hall.gm, "post", f"characters/{built['character']}/rolls/", roll="d6")
        done(world.hall.gm, "post", f"{clan}members/", member=npcs[1])
    foes = {f"g{place}": {"npc": npc, "order": place} for place, npc in enumerate(npcs)}
    world.add("mission", "missions", name="Docks", scenes={"quay": {"revealed": True, "foes": foes}})


def a_rival_clan(world, secret):
    rival = world.hall.add("clans", name="Vipers", rival=True)["id"] if secret else None
    route = world.add("mission", "missions", name="The Race", rival=rival)
    done(world.hall.gm, "post", f"{route}fail/", rival_won=secret)


def an_unshared_journal_entry(world, secret):
    if secret:
        entry = world.hall.add("journal", title="My plans", shared=False)["id"]
        world.change(f"journal/{entry}/", text="A dragon.")
    world.add("entry", "journal", title="Day one")


def things_made_and_deleted_in_secret(world, secret):
    if secret:
        for what, body in (("missions", {"status": "draft", "number": 801}), ("npcs", {}), ("encounters", {})):
            done(world.hall.gm, "delete", f"{what}/{world.hall.add(what, name='Scrapped', **body)['id']}/")


def an_invite(world, secret):
    if secret:
        world.hall.add("invites")


def a_prepared_encounter(world, secret):
    mission = world.add("mission", "missions", name="Quiet Night").split("/")[1]
    if secret:
        arena = Arena(world.hall, world.hall.add("npcs", name="Wolf")["id"], name="Not so quiet", mission=mission)
        arena.does("Wolf", "damage/", amount=5)


def another_players_private_notes(world, secret):
    notes = "I am the traitor." if secret else "I like cake."
    assert world.other.patch(build={"story": {"private_notes": notes}}).status_code == 200


def a_fight(world, secret):
    """Its secrets are a third ogre and a lurker, who stay hidden, and all the ogres' numbers."""
    bite = OGRE["attacks"]["bite"] | {"accuracy": 25 if secret else 20}
    block = OGRE | {"attacks": {"bite": bite}} | ({"hp": 90, "evasion": 14, "initiative": 6} if secret else {})
    arena, player = Arena(world.hall, characters=[world.hero.id]), world.hero.client
    arena.post("combatants/", npc=world.hall.add("npcs", name="Ogre", block=block)["id"], count="3" if secret else "2")
    if secret:
        arena.set("Ogre 2", hidden=True)
        arena.post("combatants/", npc=world.hall.add("npcs", name="Lurker", block=OGRE)["id"], hidden=True)
    arena.post("start/")
    arena.set("Kestrel", position=8)
    if secret:
        arena.does("Lurker", "move/", to=7)
        arena.does("Lurker", "damage/", amount=1)
        arena.set("Ogre 1", block={"evasion": 15}, play={"sp": 3})
    for route, more in (("odds/", {}), ("actions/", {"dice": [19]}), ("actions/", {"dice": [2]})):
        world.replies.append(arena.tries("Kestrel", route, player, action="attack.jab", targets=["Ogre 1"], **more))
    world.replies.append(arena.tries("Kestrel", "end-turn/", player))
    assert [reply.status_code for reply in world.replies[-4:]] == [200] * 4
    arena.does("Ogre 1", "actions/", action="attack.bite", targets=["Kestrel"], dice=[10])
    for name in ("Ogre 1", "Ogre 2"):
        arena.does(name, "damage/", amount=500)
    world.placeholders["encounter"].append(arena.route.split("/")[1])
    world.placeholders["combatant"].append(arena.id("Ogre 1"))


def whispers_and_secret_threads(world, secret):
    hall, player, other = world.hall, world.hero.client, world.other.client
    post = hall.add("posts", other, text="Morning, @player")["id"]
    if secret:
        whisper = hall.add("posts", other, text="@player is next.\n/roll d6", to=[str(hall.gm.user.pk)])["id"]
        done(other, "patch", f"posts/{whisper}/", text="Never mind, @player.")
        draft = hall.mission(name="Later", status="draft", number=802)
        done(hall.gm, "post", f"{draft}posts/", text=f"@{player.user.username} won't like it.\n/roll d6")
    world.placeholders["post"].append(post)


def secret_pages(world, secret):
    """Its secrets are a folder, a page in it that links and is linked, a letter to another player, and passages."""
    hall, player = world.hall, world.hero.client
    folder = hall.add("pages", title="Villains", kind="folder")["id"] if secret else None
    passages = ("\n\n> [!secret]\n> See [[Porter]] and [[Mayor]].", " %%![[Plot]]%%") if secret else ("", "")
    text = "The inn is by the [[Plot]].{}\n\nAle: 1d4.{}\n\n![[Mayor]] ![[Plot]]"
    inn = world.add("page", "pages", title="Inn", text=text.format(*passages), shown_to="all", tags=["town"])
    mayor = world.add("page", "pages", title="The Traitor" if secret else "Mayor", parent=folder)
    if secret:
        plot = hall.add("pages", title="Plot", text="At the [[Inn]], ale.", tags=["twist"], parent=inn.split("/")[1])
        hall.add("pages", title="Letter", text="[[Inn]]", shown_to=[str(world.other.client.user.pk)])
        world.change(inn, text=text.format(*passages).replace("See", "Ask"))
        world.change(mayor, title="Mayor", text="He did it.")
        done(hall.gm, "delete", f"pages/{hall.add('pages', title='Scrapped')['id']}/")
        hall.add("posts", text="[[Inn]]", to=[str(world.other.client.user.pk)])
        world.change(f"pages/{plot['id']}/", aliases=["Mayor"])
    world.change(mayor, text="Kind." + (" %%Not really.%%" if secret else ""), shown_to="all")
    edited = text.format("", "").replace("Ale", "[[The Traitor]]'s ale")
    world.replies += [call(player, "patch", inn, base_version=1, text=each) for each in (edited, "Gone")]
    world.replies.append(call(player, "patch", inn, text="%%"))
    world.replies.append(hall.tries("pages", player, title="Plot", text="[[Villains/Mayor]] [[Letter]]"))
    assert [reply.status_code for reply in world.replies[-4:]] == [200, 409, 400, 201]


def secret_maps_and_pins(world, secret):
    """Its secrets are a map, pins for GMs and for another player, pins to secret things, and links in GM notes."""
    hall, other = world.hall, str(world.other.client.user.pk)
    coast = world.add("world_map", "maps", title="Coast", shown_to="all")
    cave = world.add("page", "pages", title="Cave", text="See [[Coast]] and [[Lair]].", shown_to="all").split("/")[1]
    world.add("mission", "missions", name="Delve", number=910, briefing="[[Cave]]")
    world.add("mission", "missions", name="Stroll", number=911, gm_notes="[[Cave]]" if secret else "")

    def pin(on=coast, **fields):
        return done(hall.gm, "post", f"{on}pins/", x=0.2, y=0.4, **fields)["id"]

    shown = pin(target=cave, label="Trap" if secret else "Cave mouth", shown_to="gms")
    if secret:
        world.change(f"pins/{shown}/", label="Cave mouth")
        lair, hoard = hall.add("maps", title="Lair")["id"], hall.add("pages", title="Hoard")["id"]
        draft = hall.add("missions", name="Raid", number=810, status="draft", briefing="[[Cave]]")["id"]
        pin(f"maps/{lair}/", target=cave)
        hidden = [pin(target=each, label="Dragon") for each in (lair, hoard, draft)]
        for each in (*hidden, pin(label="Ambush", shown_to="gms"), pin(target=cave, shown_to=[other])):
            world.change(f"pins/{each}/", x=0.9)
            done(hall.gm, "delete", f"pins/{each}/")
            done(hall.gm, "post", f"pins/{each}/unbin/")
    world.change(f"pins/{shown}/", shown_to=[str(world.hero.client.user.pk)])
    if secret:
        world.change(f"pins/{shown}/", shown_to=[str(world.hero.client.user.pk), other])
    world.placeholders["pin"].append(shown)
    for address in (f"/{coast}?pin={shown}", f"/api/v1/{hall.route}pins/?target={cave}"):
        world.replies.append(world.hero.client.get(address))
    assert (b"notice:" in world.replies[-2].content, b"Coast" in world.replies[-1].content) == (True, True)


STORIES = [
    gm_only_rolls,
    gm_notes,
    a_secret_picture,
    a_draft_mission,
    secret_scenes,
    unrevealed_npcs,
    a_rival_clan,
    an_unshared_journal_entry,
    things_made_and_deleted_in_secret,
    an_invite,
    a_prepared_encounter,
    another_players_private_notes,
    a_fight,
    whispers_and_secret_threads,
    secret_pages,
    secret_maps_and_pins,
]


def test_a_player_cannot_tell_a_world_with_secrets_from_one_without(hall, player, fellow, settings):
    settings.ROLL_DIE = lambda sides: 1
    hero, other = hall.hero(player, build=JAB), hall.hero(fellow, "Wren")
    fixed = {
        "campaign": [hall.id],
        "character_id": [hero.id, other.id],
        "combatant": [hero.id],
        "subject": [hall.id, hero.id],
        "code": [hall.code],
        "token": [other.post("link/").json()["link"].split("/")[2], _calendar_token(hall, player)],
        "version": [1, 2, 3],
        "gear_id": [],
        "digest": [],
        "webhook": [],
        "token_id": [],
    }

    def seen(*, secret):
        made = {
            name: []
            for name in ("mission", "npc", "clan", "entry", "encounter", "post", "page", "picture", "world_map", "pin")
        }
        world, since = World(hall, hero, other, deepcopy(fixed) | made), latest_number()
        with transaction.atomic():
            for story in STORIES:
                story(world, secret)
            everything = all_that_is_seen(player, world.placeholders, world.replies, since)
            transaction.set_rollback(True)
        return everything

    plain = seen(secret=False)
    assert ("Ferryman" in str(plain), "Hit for 20" in str(plain)) == (True, True)
    leaks = told_apart(plain, seen(secret=True))
    assert not leaks, pformat(leaks, width=220)


def _calendar_token(hall, player):
    return call(player, "get", hall.route).json()["calendar"].split("/")[-1].removesuffix(".ics")
