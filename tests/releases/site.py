"""Fills an empty site with every kind of stored thing, through the API and the pages alone."""

from rest_framework.test import APIClient

from questhall.accounts.models import User
from rules.registry import games
from tests.campaigns.arena import Arena
from tests.campaigns.calls import Hall, done, results
from tests.campaigns.maps.maps import png
from tests.campaigns.world import picture
from tests.helpers import PASSWORD, Remote
from tests.releases.filling import NOTES
from tests.releases.filling.boards import fight_on_a_board
from tests.releases.filling.talk import plan_missions, run_the_clan, talk
from tests.releases.filling.telling import leave_some_waiting, link_discord, set_up_telling
from tests.releases.filling.world import write_the_world

# What no game has a part in is stored in one campaign only, which keeps the files small.
FULLEST = "systopia"
GAMES_WITH_NAMED_ATTACKS = ("crystallix", "systopia")
HOUSE_RULES = {
    "crystallix": {"dodge": {"cap": 60, "rate": "1/3"}},
    "saluna": {"status_turns": 4},
    "soluna": {"ties_succeed": True},
    "systopia": {"extra_power_points": 2, "drawback_cap": 30},
}


def fill_site():
    """Gives what a test needs to come back as each user, and the names of the things that it carries on with."""
    clients = {name: sign_up(name) for name in ("gm", "player", "fellow", "leaver", "host")}
    gm, player, fellow, leaver, host = clients.values()
    tokens = {name: new_token(name)["token"] for name in ("gm", "player", "fellow")}
    clients["guest"] = guest = APIClient()
    guest_sheet = guest.post("/characters/new/", {"start": "soluna"}).url

    halls = {
        system: Hall(gm, player, fellow, leaver, system=system, name=f"The Long Road ({system})") for system in games()
    }
    campaigns = {system: play_campaign(hall, player, fellow, leaver) for system, hall in halls.items()}
    done(leaver, "post", "account/delete/", password=PASSWORD)
    finished = Hall(fellow, player, name="Finished")
    finished.set(archived=True)
    administer(host, fellow.user)
    APIClient().post("/accounts/sign-in/", {"username": "nobody", "password": "a wrong guess"})

    loner = Remote.create(player, name="Émile of no table").fund(500)
    keyed = {"route": f"{loner.url}ledger/", "key": "paid-once", "body": {"amount": 7, "reason": "Found"}}
    keyed["reply"] = player.post(
        keyed["route"], keyed["body"], format="json", headers={"Idempotency-Key": keyed["key"]}
    ).json()
    binned = Remote.create(player, name="Binned")
    done(player, "delete", f"characters/{binned.id}/")
    # Last, as a hold and a link code soon run out.
    telling = set_up_telling(halls[FULLEST], player)
    discord = link_discord(player, campaigns[FULLEST]["hero"], fellow)
    leave_some_waiting(halls[FULLEST], player)
    return {
        "tokens": tokens,
        "read_only_token": new_token("player", read_only=True)["token"],
        "sessions": {name: clients[name].cookies["sessionid"].value for name in ("gm", "player", "guest")},
        "guest_sheet": guest_sheet,
        "keyed_write": keyed,
        "binned": binned.id,
        "campaigns": campaigns,
        "fullest": FULLEST,
        "telling": telling,
        "discord": discord,
    }


def sign_up(username):
    client = APIClient()
    form = {"username": username, "email": f"{username}@mail.invalid", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/sign-up/", form).status_code == 302
    client.user = User.objects.get(username=username)
    return client


def new_token(username, **options):
    return done(APIClient(), "post", "auth/token/", username=username, password=PASSWORD, name="Laptop", **options)


def administer(host, user):
    """A change in the admin site is logged."""
    User.objects.filter(pk=host.user.pk).update(is_staff=True, is_superuser=True)
    form = {"username": user.username, "email": "changed@mail.invalid", "is_active": "on"}
    form |= {"date_joined_0": user.date_joined.date(), "date_joined_1": user.date_joined.time()}
    assert host.post(f"/admin/accounts/user/{user.pk}/change/", form).status_code == 302


def play_campaign(hall, player, fellow, leaver):
    gm, game = hall.gm, games()[hall.system]
    hall.set(description=NOTES, respec=True)
    hall.rule(resale_percent=40, **HOUSE_RULES[hall.system])
    first, second, third = (sample.document() for sample in game.samples.values())
    hero, friend, gone = hall.hero(player, **first), hall.hero(fellow, **second), hall.hero(leaver, "Gone")
    sent_back = hall.hero(fellow, approved=False, **third)
    hall.award(hero, friend, gone, money=50_000)
    if game.starter:
        hall.add("starter")

    add_homebrew(hall, hero)
    use_sheet(hall, hero, friend)
    npc, lurker = add_bestiary(hall)
    session = hall.add("sessions", attending=[hero.id, friend.id, gone.id])["id"]
    clan, rival = found_clans(hall, hero, friend, npc, lurker)
    mission = run_missions(hall, hero, friend, gone, npc, lurker, rival)
    won = Arena(hall, npc, name="Won", characters=[hero.id]).start()
    won.does("Ogre", "damage/", amount=9_999)
    won.post("end/", exp={hero.id: 5})
    done(gm, "post", f"sessions/{session}/end/", exp=3, money=10, journal=NOTES)
    hall.add("journal", title="What the GM knows", text=NOTES, shared=False)
    hall.add("journal", title="Day one", text=NOTES)
    done(gm, "patch", f"{hall.route}members/{leaver.user.pk}/", role="gm")
    hall.add("journal", leaver, title="Farewell")
    hall.add("rolls", roll="2d6+1", gm_only=True)
    hall.add("rolls", fellow, roll="d20")
    hall.add("invites", days=30)
    kept = {"id": hall.id, "invite": hall.code, "hero": hero.id, "sent_back": sent_back.id}
    if hall.system == FULLEST:
        kept["world"] = write_the_world(hall, player, mission)
        talk(hall, hero, friend, leaver, clan, mission)
        plan_missions(hall, hero, friend)
        run_the_clan(hall, hero, friend, clan)
    leave_reviews(hall, hero, sent_back)

    hall.add("sessions", attending=[hero.id])
    Arena(hall, name="Prepared", mission=mission, scene="gate")
    fight = start_fight(hall, hero, friend, npc, lurker)
    return kept | {"fight": fight, "board": fight_on_a_board(hall, player, npc, mission)}


def add_homebrew(hall, hero):
    for kind in results(hall.gm, f"{hall.route}homebrew-kinds/"):
        route, name = f"homebrew/{kind['kind']}", f"Home-made {kind['name']}"
        if hall.tries(route, name=name, price=30).status_code == 400:
            hall.add(route, name=name)
    item = next(each["item"] for each in results(hero.client, f"characters/{hero.id}/shop/?search=Home-made"))
    done(hero.client, "post", f"characters/{hero.id}/purchases/", item=item)
    retired = hall.add(route, name="Old idea")["key"]
    done(hall.gm, "patch", f"{hall.route}{route}/{retired}/", retired=True)


def use_sheet(hall, hero, friend):
    """Leaves a revision of each kind."""
    player, route = hero.client, f"characters/{hero.id}/"
    noted = done(player, "patch", route, build={"story": {"notes": NOTES}})["version"]
    done(player, "patch", route, build={"story": {"notes": "A slip"}})
    done(player, "post", f"{route}undo/")
    done(player, "patch", route, name="Renamed")
    done(player, "post", f"{route}restore/", version=noted)
    item = min(results(player, f"{route}shop/"), key=lambda each: (not each["price"]["value"], each["price"]["value"]))
    before = hero.read()["gear"]
    bought = done(player, "post", f"{route}purchases/", item=item["item"], quantity=3)["gear"]
    gear = next(key for key, entry in bought.items() if entry != before.get(key))
    done(player, "post", f"{route}sales/", gear=gear)
    done(player, "post", f"{route}gifts/", to=friend.id, gear=gear, money=5)
    done(player, "post", f"{route}pools/", pool=next(iter(hero.read()["sheet"]["pools"])), change=-1)
    done(player, "post", f"{route}rolls/", roll="3d6")
    done(player, "post", f"{route}link/")
    for portrait in (png(), picture()):
        assert player.put(f"{hero.url}portrait/", portrait, content_type="image/png").status_code == 200
    items = {"a": {"item": item["item"], "quantity": 2}, "b": {"name": "Brass key"}}
    hall.award(hero, friend, exp=2, money=20, items=items)
    done(hall.gm, "post", f"awards/{hall.award(hero, exp=1, money=9, items=items)['id']}/reverse/")
    done(friend.client, "delete", f"characters/{friend.id}/")
    done(friend.client, "post", f"characters/{friend.id}/unbin/")
    done(hall.gm, "post", f"characters/{friend.id}/approve/")


def add_bestiary(hall):
    for kind in (*games()[hall.system].stat_blocks, "build"):
        hall.add("npcs", name=f"A {kind}", kind=kind, gm_notes=NOTES)
    block = {"attacks": {"bite": {"name": "Bite"}}} if hall.system in GAMES_WITH_NAMED_ATTACKS else {}
    ogre = hall.add("npcs", name="Ogre", description=NOTES, gm_notes="Fears geese.", revealed=True, block=block)
    return ogre["id"], hall.add("npcs", name="Lurker", block=block)["id"]


def found_clans(hall, hero, friend, npc, lurker):
    """Gives the route of the players' clan, and the id of a rival."""
    clan = f"clans/{hall.add('clans', hero.client, name='Lanterns', leader=hero.id, description=NOTES)['id']}/"
    done(friend.client, "post", f"{clan}members/", member=friend.id)
    done(friend.client, "post", f"{clan}treasury/", amount=60, character=friend.id, reason="Dues")
    done(hero.client, "post", f"{clan}treasury/", amount=-25, character=hero.id, reason="Rope")
    rival = hall.add("clans", name="Crows", rival=True, leader=npc, gm_notes=NOTES)["id"]
    hall.add("clans", name="Moles", rival=True, revealed=False, leader=lurker)
    return clan, rival


def run_missions(hall, hero, friend, gone, npc, lurker, rival):
    """Leaves one in each status, and gives the one that is under way."""
    gm = hall.gm
    loot = {"keys": {"name": "Key", "count": "1d4"}}
    scenes = {
        "gate": {"name": "Gate", "text": NOTES, "revealed": True, "foes": {"a": {"npc": npc}}, "loot": loot},
        "vault": {"name": "Vault", "order": 1, "gm_notes": "Trapped.", "allies": {"a": {"npc": lurker}}},
    }
    reward = {"exp": 4, "money": 300, "items": {"a": {"name": "Medal"}}}
    plan = {"briefing": NOTES, "gm_notes": "A ruse.", "scenes": scenes, "reward": reward, "rival": rival}
    completed = hall.mission(hero, friend, gone, name="Completed", **plan)
    done(gm, "post", f"{completed}loot/", scene="gate", loot="keys", character=hero.id)
    done(gm, "post", f"{completed}complete/", attended=[hero.id, gone.id])
    done(gm, "post", f"{hall.mission(hero, name='Failed', **plan)}fail/", rival_won=True)
    voided = hall.mission(hero, name="Voided", reward=reward)
    done(gm, "post", f"{voided}complete/")
    done(gm, "post", f"{voided}void/")
    hall.mission(name="Draft", status="draft")
    hall.mission(hero, friend, name="Open, with a waitlist", capacity=1, starts_at="2099-01-09T19:00:00Z")
    under_way = hall.mission(hero, name="Under way", **plan)
    return done(gm, "patch", under_way, status="under_way")["id"]


def leave_reviews(hall, hero, sent_back):
    """A waiver, a sheet that was sent back, and an edit that the GM hasn't seen."""
    done(hall.gm, "post", f"characters/{sent_back.id}/send-back/", comment="Say where you come from.")
    waived = Remote.create(hero.client, system=hall.system, name="Waived", campaign=hall.id)
    overspent = {
        "crystallix": {"stats": {"health": 900}},
        "saluna": {"abilities": {"no-such-ability": {}}},
        "soluna": {"skills": {"no-such-skill": 1}},
        "systopia": {"stats": {"strength": 45}},
    }
    sheet = done(hero.client, "patch", f"characters/{waived.id}/", build=overspent[hall.system])["sheet"]
    done(hall.gm, "post", f"characters/{waived.id}/waive/", problem=sheet["problems"][0]["id"], reason="Giant's blood")
    done(hall.gm, "post", f"characters/{hero.id}/approve/")
    done(hero.client, "patch", f"characters/{hero.id}/", name=f"{hero.read()['name']} the Bold")


def start_fight(hall, hero, friend, npc, lurker):
    """It is left in its second round, with a step undone and a foe hidden. In Crystallix an attack awaits a defence."""
    arena, name = Arena(hall, npc, name="In progress", characters=[hero.id, friend.id]), hero.read()["name"]
    arena.post("combatants/", npc=lurker, hidden=True)
    arena.start(["Ogre", name])
    arena.does(name, "damage/", amount=2)
    arena.post("undo/")
    arena.does(name, "damage/", amount=1)
    if hall.system == "systopia":
        arena.set("Lurker", play={"statuses": {"s": {"status": "stop", "rounds": 2}}})
    if hall.system in GAMES_WITH_NAMED_ATTACKS:
        arena.does("Ogre", "actions/", action="attack.bite", targets=[name])
    return arena.route.split("/")[1]
