"""One campaign with something of everything in it, for the tests that visit every route."""

import re
from io import BytesIO

from django.urls import URLResolver, get_resolver
from PIL import Image

from rules.registry import games
from sheets.models import FormerPortrait
from tests.campaigns.arena import Arena
from tests.campaigns.calls import done

SECRET = "zzhiddenzz"


def with_placeholders(path):
    return re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", path)


def all_routes(patterns=None, prefix=""):
    """Each address pattern, with its view."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        address = prefix + with_placeholders(str(pattern.pattern))
        if address == "admin/":
            # All its pages send anyone but a host to this one.
            yield "admin/login/", None
        elif isinstance(pattern, URLResolver):
            yield from all_routes(pattern.url_patterns, address)
        else:
            yield address, pattern.callback


def picture():
    image = BytesIO()
    Image.new("RGB", (8, 8)).save(image, "PNG")
    return image.getvalue()


def add_picture(hall, client):
    reply = client.post(f"/api/v1/{hall.route}pictures/", picture(), content_type="image/png")
    assert reply.status_code == 201, reply.content
    return reply.json()


def furnish(hall, hero, fellow):
    """Gives the values for the addresses' placeholders. Everything secret has `SECRET` in all its text."""
    gm, player = hall.gm, hero.client
    spare = hall.hero(player, "Spare")
    hall.award(hero, money=20_000)
    hero.post("purchases/", item="human-shield")
    player.put(f"{hero.url}portrait/", picture(), content_type="image/png")
    hidden = {"name": SECRET, "description": SECRET, "gm_notes": SECRET}
    npc = hall.add("npcs", name="Ogre", revealed=True, gm_notes=SECRET, block={"attacks": {"a": {}}})["id"]
    hidden_npc = hall.add("npcs", **hidden, block={"attacks": {"a": {"name": SECRET}}})["id"]
    hidden_build = hall.add("npcs", **hidden, kind="build")
    done(gm, "post", f"characters/{hidden_build['character']}/rolls/", roll="d6")
    clan = hall.add("clans", player, name="Lanterns", leader=hero.id)["id"]
    done(gm, "patch", f"clans/{clan}/", gm_notes=SECRET)
    rival = hall.add("clans", name="Crows", rival=True, revealed=True, leader=hidden_npc, gm_notes=SECRET)["id"]
    hidden_clan = hall.add("clans", **hidden, rival=True, revealed=False)["id"]
    groups = {"a": {"npc": npc}, "b": {"npc": hidden_npc}, "c": {"npc": hidden_build["id"]}}
    scenes = {
        "seen": {"name": "Gate", "revealed": True, "gm_notes": SECRET, "foes": groups, "allies": groups},
        SECRET: {"name": SECRET, "text": SECRET, "loot": {"a": {"name": SECRET}}},
    }
    plan = {"gm_notes": SECRET, "scenes": scenes, "rival": hidden_clan, "starts_at": "2097-01-09T19:00:00Z"}
    plan["times"] = {"a": {"at": "2097-01-09T19:00:00Z"}}
    mission, lost = hall.mission(hero, **plan), hall.mission(hero, **plan)
    done(gm, "post", f"{lost}fail/", rival_won=True)
    draft = hall.mission(name=SECRET, status="draft", briefing=SECRET, starts_at="2097-01-09T19:00:00Z")
    hidden_entry = hall.add("journal", title=SECRET, text=SECRET, shared=False)["id"]
    binned = hall.add("journal", title=SECRET, text=SECRET, shared=False)["id"]
    done(gm, "delete", f"journal/{binned}/")
    done(player, "post", f"clans/{clan}/invitations/", member=spare.id)
    post = hall.add("posts", player, text="@fellow Look!\n/roll d6 # Luck", **{"as": hero.id})["id"]
    everyone = " ".join(f"@{each['name']}" for each in hall.list("members"))
    whisper = hall.add("posts", text=f"{SECRET} {everyone}\n/roll d6 # {SECRET}", to=[str(gm.user.pk)])["id"]
    for subject in (draft, f"clans/{hidden_clan}/", f"characters/{hidden_build['character']}/"):
        done(gm, "post", f"{subject}posts/", text=f"{SECRET} {everyone}\n/roll d6 # {SECRET}")
    shown_picture, hidden_picture = add_picture(hall, gm), add_picture(hall, gm)
    hall.add("journal", title="A sketch", text=shown_picture["text"])
    hidden_page = hall.add("pages", title=SECRET, text=f"{SECRET} [[The inn]]", tags=[SECRET])["id"]
    page = hall.add("pages", player, title="The inn")["id"]
    done(gm, "patch", f"pages/{page}/", text=f"Warm. ![[Ogre]] %%[[{SECRET}]]%%", parent=hidden_page)
    world_map, hidden_map = (
        hall.add("maps", title="The coast", shown_to="all")["id"],
        hall.add("maps", title=SECRET)["id"],
    )
    pin, hidden_pin = (
        done(gm, "post", f"maps/{world_map}/pins/", x=0.5, y=0.5, **fields)["id"]
        for fields in ({"target": page}, {"target": hidden_page, "label": SECRET})
    )
    return {
        "world_map": world_map,
        "pin": pin,
        "page": page,
        "version": 1,
        "passage": done(gm, "get", f"pages/{page}/passages/")["results"][0]["id"],
        "post": post,
        "picture": shown_picture["id"],
        "subject": clan,
        "proposal": hall.add("proposals", player, name="Dig deeper")["id"],
        "ready_made": next(iter(games()["systopia"].ready_made), ""),
        "campaign": hall.id,
        "item": binned,
        "code": hall.code,
        "webhook": hall.add("webhooks", name=SECRET, url="https://chat.invalid/api/webhooks/1/token")["id"],
        "member": player.user.pk,
        "character": hero.id,
        "character_id": hero.id,
        "spare": spare.id,
        "digest": FormerPortrait.objects.create(character_id=hero.id, digest="0" * 16, image=picture()).digest,
        "gear_id": "human-shield",
        "token": hero.post("link/").json()["link"].split("/")[2],
        "calendar": done(player, "get", hall.route)["calendar"],
        "award": hall.award(hero, spare, exp=3_000)["id"],
        "kind": "skill",
        "key": hall.add("homebrew/skill", name="Juggle")["key"],
        "mission": mission.split("/")[1],
        "lost": lost.split("/")[1],
        "clan": clan,
        "rival": rival,
        "npc": npc,
        "entry": hall.add("journal", title="Day one")["id"],
        "combatant": hero.id,
        "system": "systopia",
        "section": "abilities",
        "name": "attack",
        "hidden": {
            "mission": draft.split("/")[1],
            "clan": hidden_clan,
            "npc": hidden_npc,
            "entry": hidden_entry,
            "post": whisper,
            "picture": hidden_picture["id"],
            "page": hidden_page,
            "world_map": hidden_map,
            "pin": hidden_pin,
            "subject": hidden_clan,
            "encounter": hall.add("encounters", name=SECRET)["id"],
            "character_id": hidden_build["character"],
        },
    }


def start_fight(hall, values):
    """It is the turn of the player's character, and a secret NPC lies hidden."""
    arena = Arena(hall, values["npc"], characters=[values["character"]], mission=values["hidden"]["mission"])
    arena.post("combatants/", npc=values["hidden"]["npc"], hidden=True)
    arena.post("start/")
    arena.set("Kestrel", position=1)
    if arena.turn() != "Kestrel":
        arena.end_turn()
    return {"encounter": arena.route.split("/")[1]}
