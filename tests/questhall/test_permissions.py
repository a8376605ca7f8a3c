"""Every row of the permission table, as each of six roles. The character, its clan and its sign-up are the player's."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone

from campaigns.archive.records import SECTIONS
from campaigns.models import Encounter
from questhall.accounts.tokens import issue_token
from questhall.notifications.models import Mailbox, Recipient
from questhall.routes.table import PAGES, ROUTES
from sheets.roles import Role
from tests.campaigns.calls import done
from tests.campaigns.vaults.calls import zip_of
from tests.campaigns.world import SECRET, all_routes, furnish, picture, start_fight, with_placeholders
from tests.helpers import PASSWORD
from tests.stand_ins.push import Browser

OWNER = {"owner"}
GMS = OWNER | {"co-gm"}
PLAYER = {"player"}
EDITORS = GMS | PLAYER
MEMBERS = EDITORS | {"fellow"}
SIGNED_IN = MEMBERS | {"outsider"}
EVERYONE = SIGNED_IN | {"visitor"}

C, CHARACTER = "campaigns/{campaign}/", "characters/{character_id}/"
E = "encounters/{encounter}/"
UNIT = E + "combatants/{combatant}/"
DEVICES = "account/notifications/devices/"
EXPORT = {"format_version": 1, "system": "saluna", "name": "New"}
ARCHIVE = {name: [] for name in SECTIONS} | {
    "format": "questhall-campaign",
    "format_version": 1,
    "campaign": {
        "name": "Old",
        "system": "saluna",
        "respec": False,
        "has_starter": False,
        "house_rules": {},
        "homebrew": {},
    },
}
BODIES = {
    "POST dice/": {"roll": "d6"},
    "POST systems/{system}/calculators/{name}/": {"accuracy": 1, "evasion": 10, "damage": 5},
    "POST auth/token/": {"username": "player", "password": PASSWORD},
    "PATCH account/discord/": {"character": None},
    "POST account/delete/": {"password": PASSWORD},
    f"POST {DEVICES}": Browser("https://fcm.googleapis.com/fcm/send/never-sent-to", "").subscription,
    "POST characters/import/": EXPORT,
    "POST characters/import/preview/": EXPORT,
    "POST campaigns/import/": ARCHIVE,
    f"POST {C}characters/{{character}}/hand-over/": {"member": "{member}"},
    "POST characters/": {"system": "saluna", "name": "New"},
    f"POST {CHARACTER}odds/": {"action": "pool.hp"},
    f"PATCH {CHARACTER}": {"name": "Renamed"},
    f"POST {CHARACTER}restore/": {"version": 1},
    f"POST {CHARACTER}actions/": {"action": "pool.hp"},
    f"POST {CHARACTER}pools/": {"pool": "hp", "change": -1},
    f"POST {CHARACTER}rolls/": {"roll": "d6"},
    f"POST {CHARACTER}purchases/": {"item": "human-shield"},
    f"POST {CHARACTER}sales/": {"gear": "human-shield"},
    f"POST {CHARACTER}gifts/": {"to": "{spare}", "money": 1},
    f"POST {CHARACTER}ledger/": {"amount": 5, "reason": "Found"},
    f"POST {CHARACTER}level/": {"by": 1},
    "POST systems/{system}/suggest/": {"role": "bruiser"},
    f"POST {CHARACTER}suggest/": {"role": "bruiser"},
    f"POST {CHARACTER}suggest/fix/": {"problem": "over_budget:money"},
    f"POST {CHARACTER}suggest/apply/": {"patch": {}, "version": 1},
    f"POST {C}npcs/suggested/": {"role": "bruiser", "seed": 1},
    f"POST {CHARACTER}send-back/": {"comment": "Again"},
    f"POST {CHARACTER}waive/": {"problem": "over_budget:money", "reason": "Credit"},
    f"POST {CHARACTER}unwaive/": {"problem": "over_budget:money"},
    "POST campaigns/": {"name": "Mine", "system": "saluna"},
    f"PATCH {C}": {"name": "Renamed"},
    f"PATCH {C}members/{{member}}/": {"role": "gm"},
    f"POST {C}clock/": {"period": "rest"},
    f"POST {C}webhooks/": {"url": "https://chat.invalid/api/webhooks/1/token"},
    f"POST {C}awards/": {"characters": ["{character}"], "reason": "Well played", "exp": 1},
    f"PATCH {C}house-rules/": {"status_rounds": 5},
    f"POST {C}homebrew/{{kind}}/": {"name": "Whistle"},
    f"POST {C}missions/": {"name": "More"},
    "POST missions/{mission}/signups/": {"character": "{spare}"},
    "POST missions/{mission}/loot/": {"scene": SECRET, "loot": "a", "character": "{character}"},
    f"POST {C}clans/": {"name": "Moths", "leader": "{spare}"},
    "POST clans/{clan}/members/": {"member": "{spare}"},
    "POST clans/{clan}/treasury/": {"amount": 1, "character": "{character}"},
    f"POST {C}npcs/": {"name": "Imp"},
    f"POST {C}npcs/copies/": {"npc": "{npc}"},
    f"POST {C}journal/": {"title": "Day two"},
    f"POST {C}pages/": {"title": "The inn"},
    "POST pages/{page}/branch/show/": {"shown_to": "all"},
    "POST pages/{page}/restore/": {"version": 1},
    "POST pages/{page}/passages/reveal/": {"passage": "{passage}"},
    f"POST {C}maps/": {"title": "The hills"},
    "POST maps/{world_map}/pins/": {"x": 0, "y": 1, "label": "Here"},
    f"POST {C}rolls/": {"roll": "d6"},
    f"POST {C}npcs/ready-made/": {"key": "scrap-drone"},
    f"POST {C}proposals/": {"name": "Dig"},
    "POST missions/{mission}/votes/": {"character": "{character}", "times": ["a"]},
    "POST missions/{mission}/time/": {"time": "a"},
    "POST clans/{clan}/invitations/": {"member": "{spare}"},
    "POST clans/{clan}/stash/deposits/": {"character": "{character}", "gear": "human-shield"},
    "POST clans/{clan}/stash/withdrawals/": {"character": "{character}", "gear": "human-shield"},
    **{f"POST {each}posts/": {"text": "Hello"} for each in (C, CHARACTER, E, "missions/{mission}/", "clans/{clan}/")},
    "PATCH posts/{post}/": {"text": "Hello again"},
    f"PATCH {E}": {"name": "Renamed"},
    f"POST {E}combatants/": {"npc": "{npc}"},
    f"POST {E}balance/": {"npc": "{npc}", "count": 2},
    f"PATCH {E}board/": {"width": 9, "height": 9},
    f"POST {E}board/layout/": {"layout": "tavern"},
    f"PATCH {E}board/map/": {"across": 10},
    f"POST {E}board/keep/": {"scene": "seen"},
    f"POST {E}pings/": {"at": [0, 0]},
    f"POST {E}judgements/": {"number": 1, "choice": "yes"},
    f"PATCH {UNIT}": {"auto_defend": True},
    f"POST {UNIT}damage/": {"amount": 1},
    f"POST {UNIT}odds/": {"action": "skill.bluff"},
    f"POST {UNIT}actions/": {"action": "skill.bluff"},
    f"POST {UNIT}move/": {"to": 2},
    f"POST {UNIT}defence/": {"choice": "dodge"},
}
HOLDERS = {
    Role.ANYONE: EVERYONE,
    Role.SIGNED_IN: SIGNED_IN,
    Role.REGISTERED: SIGNED_IN,
    Role.MEMBER: MEMBERS,
    Role.EDITOR: EDITORS,
    Role.OWNER: PLAYER,
    Role.GM: GMS,
    Role.CAMPAIGN_OWNER: OWNER,
}
# Where an operation asks more than its row: that the thing be the caller's own, or that a GM change what is earned.
NARROWER = {
    "DELETE auth/tokens/{token_id}/": PLAYER,
    "POST accounts/tokens/{token_id}/revoke/": PLAYER,
    f"DELETE {DEVICES}{{device_id}}/": PLAYER,
    f"POST {DEVICES}{{device_id}}/test/": PLAYER,
    f"POST {CHARACTER}level/": GMS,
    f"POST {CHARACTER}ledger/": GMS,
    f"DELETE {C}members/{{member}}/": EDITORS,
    "POST missions/{mission}/signups/": EDITORS,
    "DELETE missions/{mission}/signups/{character}/": EDITORS,
    "DELETE pages/{page}/": EDITORS,
    f"POST {C}clans/": EDITORS,
    **{f"{method} clans/{{clan}}/": EDITORS for method in ("PATCH", "DELETE")},
    **{f"POST clans/{{clan}}/{route}/": EDITORS for route in ("members", "treasury", "unbin")},
    "DELETE clans/{clan}/members/{member}/": EDITORS,
    "PATCH clans/{clan}/members/{member}/": EDITORS,
    **{f"POST clans/{{clan}}/{route}/": EDITORS for route in ("invitations", "stash/deposits", "stash/withdrawals")},
    "DELETE clans/{clan}/invitations/{member}/": EDITORS,
    "POST missions/{mission}/votes/": EDITORS,
    "DELETE proposals/{proposal}/": EDITORS,
    f"PATCH {C}threads/{{subject}}/": GMS,
    "PATCH posts/{post}/": PLAYER,
    "DELETE posts/{post}/": EDITORS,
    f"PATCH {UNIT}": EDITORS,
    f"GET {UNIT}actions/": EDITORS,
    f"GET {UNIT}destinations/": EDITORS,
    f"PATCH {E}board/": GMS,
    **{f"POST {UNIT}{route}/": EDITORS for route in ("odds", "actions", "move", "defence", "end-turn")},
}
API = "api/v1/"


def name_of(row, prefix=""):
    return f"{row.method} {prefix}{with_placeholders(row.path)}"


def short(row):
    return row.replace(API, "")


def is_personal(row):
    return "{token_id}" in row or "{device_id}" in row


ROWS = {name_of(row, API): row for row in ROUTES} | {name_of(row): row for row in PAGES}
TABLE = {name: NARROWER.get(short(name), HOLDERS[row.role]) for name, row in ROWS.items()}
TABLE["POST accounts/sign-out/"] = TABLE.pop("GET accounts/sign-out/")
# Only the host's token opens it.
TABLE["GET metrics"] = set()
# These three are libraries' own views.
TABLE |= {f"GET {API}schema/": EVERYONE, f"GET {API}docs/": EVERYONE, "GET admin/login/": set()}
# For these the role is right, and then the campaign's state or game refuses.
CONFLICTS = (
    "account/delete/",
    "email/confirmation/",
    "account/discord/code/",
    "PATCH api/v1/account/discord/",
    "starter/",
    "{encounter}/start/",
    "DELETE api/v1/" + E,
    "defence/",
    "judgements/",
    "balance/",
    "suggest/fix/",
    "suggest/apply/",
)


def test_every_route_is_in_the_table():
    served = set()
    for address, view in all_routes():
        if api_view := getattr(view, "cls", None):
            served |= {
                f"{method} {address}" for method in api_view().allowed_methods if method not in ("OPTIONS", "HEAD")
            }
        else:
            served |= {row for row in TABLE if row.split(" ")[1] == address} or {f"GET {address}"}
    # Discord's endpoint takes a signature in place of a role. tests/questhall/discord tries it.
    assert served - {"GET discord/interactions/"} == set(TABLE)


def test_a_fellow_player_writes_only_what_is_their_own_and_reads_nothing_that_is_for_gms():
    """The test below takes its expectations from the table, so this one holds the table to account."""
    in_campaigns = {short(name): row for name, row in ROWS.items() if "<uuid:" in row.path and not is_personal(name)}
    writes = {name for name, row in in_campaigns.items() if getattr(row, "writes", row.method == "POST")}
    assert {name for name in writes - NARROWER.keys() if "fellow" in HOLDERS[in_campaigns[name].role]} == {
        f"POST {C}pages/",
        "PATCH pages/{page}/",
        "POST pages/{page}/restore/",
        "POST pages/{page}/unbin/",
        f"POST {C}calendar/",
        f"POST {C}rolls/",
        f"POST {C}proposals/",
        f"POST {C}pictures/",
        f"POST {E}pings/",
        f"POST {C}threads/{{subject}}/read/",
        *(f"POST {each}posts/" for each in (C, CHARACTER, E, "missions/{mission}/", "clans/{clan}/")),
    }
    last_words = {
        name.split("/")[-2] for name, row in in_campaigns.items() if row.method == "GET" and row.role == Role.GM
    }
    assert last_words == {
        "archive",
        "balance",
        "bin",
        "deliveries",
        "edit",
        "forecast",
        "gains",
        "growth",
        "invites",
        "passages",
        "ready-made",
        "spoils",
        "steps",
        "webhooks",
        "{webhook}",
    }
    assert all(
        row.role in (Role.MEMBER, Role.EDITOR, Role.OWNER, Role.GM, Role.CAMPAIGN_OWNER)
        for row in in_campaigns.values()
    )


def test_a_guest_is_kept_from_the_pages_for_accounts(visitor):
    visitor.post("/characters/new/", {"start": "saluna"})
    assert visitor.get("/characters/").status_code == 200
    for page in PAGES:
        if page.role == Role.REGISTERED and page.method == "GET":
            assert verdict(visitor.get(f"/{page.path}"), page.path) == "sign in"


def prepare(row, hall, hero, client, values):
    """What one route needs first. Gives its address."""
    address, values = row.split(" ")[1], dict(values)
    if "{token_id}" in address:
        values["token_id"] = issue_token(hero.client.user, "Sync")[0].id
    if "{device_id}" in address:
        recipient = Recipient.objects.create(user=hero.client.user)
        values["device_id"] = recipient.devices.create(name="Phone", endpoint="https://push.invalid/").pk
    if address.startswith(("accounts/confirm-email/", "unsubscribe/")):
        tokens = {"confirm_token": values["token"], "unsubscribe_token": values["token"]}
        recipient = Recipient.objects.create(user=hero.client.user)
        Mailbox.objects.create(recipient=recipient, address="player@example.com", asked_at=timezone.now(), **tokens)
    if "{session}" in address:
        values["session"] = hall.add("sessions")["id"]
    if address.endswith("{character_id}/undo/"):
        hero.by(client).patch(name="Edited")
    if address.endswith("waive/"):
        hall.award(hero, money=-50_000)
    if address.endswith("unwaive/"):
        hero.by(hall.gm).post("waive/", problem="over_budget:money", reason="Credit")
    if address.endswith("hand-over/") and client.post(f"{hero.url}approve/").status_code == 200:
        values["character"] = hall.hero(client).id
    if address.endswith("void/"):
        values["mission"] = values["lost"]
    if address.endswith("growth/"):
        values["clan"] = values["rival"]
    if "clans/{clan}/members/" in address:
        values["member"] = hero.id
    if "invitations/{member}" in address:
        values["member"] = values["spare"]
    if address.endswith("withdrawals/"):
        done(hall.gm, "post", f"clans/{values['clan']}/stash/deposits/", character=hero.id, gear="human-shield")
    if address.endswith("pings/"):
        done(hall.gm, "patch", f"encounters/{values['encounter']}/board/", width=9, height=9)
    if address.endswith(("board/map/", "board/keep/")):
        Encounter.objects.filter(pk=values["encounter"]).update(mission=values["mission"])
        hall.gm.put(f"/api/v1/encounters/{values['encounter']}/board/map/", picture(), content_type="image/png")
    if address.endswith(".ics"):
        return values["calendar"]
    query = {"comparison/": "?old=1", "options/": "?path=gear", "restore/": "?version=1"}
    return "/" + address.format(uidb64="x", **values) + next((query[end] for end in query if address.endswith(end)), "")


def filled(body, values):
    if isinstance(body, dict):
        return {key: filled(value, values) for key, value in body.items()}
    if isinstance(body, list):
        return [filled(value, values) for value in body]
    return body.format(**values) if isinstance(body, str) else body


def file_for(method, address):
    """Gives the body and its type, for a route that takes a file."""
    if method == "PUT" or (method == "POST" and address.endswith("/pictures/")):
        return picture(), "image/png"
    return (zip_of({"Inn.md": ""}), "application/zip") if "/pages/import/" in address else None


def send(client, method, address, body):
    if file := file_for(method, address):
        return client.generic(method, address, *file)
    if method == "GET":
        return client.get(address)
    if address.startswith("/api/"):
        return getattr(client, method.lower())(address, body, format="json")
    return client.post(address, {"portrait": SimpleUploadedFile("face.png", picture())})


def verdict(reply, row):
    if reply.status_code == 401 or "/sign-in/?next=" in reply.headers.get("Location", ""):
        return "sign in"
    allowed = reply.status_code < 400 or (reply.status_code == 409 and row.endswith(CONFLICTS))
    return "allowed" if allowed else reply.status_code


def expected(role, allowed, row):
    if role in allowed:
        return "allowed"
    if role == "visitor" or row == "GET metrics":
        return "sign in"
    if "admin/" in row:
        return 403
    return 404 if role == "outsider" or is_personal(row) or "{item}" in row or "{webhook}" in row else 403


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_each_role_may_use_exactly_its_routes(role, hall, hero, co_gm, fellow, outsider, visitor, settings):
    settings.METRICS_TOKEN = "the-hosts-own-token"
    clients = {"owner": hall.gm, "co-gm": co_gm, "player": hero.client, "fellow": fellow, "outsider": outsider}
    client, values, wrong = clients.get(role, visitor), furnish(hall, hero, fellow), {}
    # A fight locks builds, so its rows come last.
    for row, allowed in sorted(TABLE.items(), key=lambda each: "{encounter}" in each[0]):
        if "{encounter}" in row and "encounter" not in values:
            values |= start_fight(hall, values)
        body = BODIES.get(short(row), {})
        cookies = client.cookies.output(header="", sep=";")
        with transaction.atomic():
            reply = send(client, row.split(" ")[0], prepare(row, hall, hero, client, values), filled(body, values))
            transaction.set_rollback(True)
        client.cookies.load(cookies)
        if verdict(reply, row) != expected(role, allowed, row):
            wrong[row] = (reply.status_code, reply.content[:120])
    assert wrong == {}
