"""Every route of the site, as each of six roles. The character, its clan and its sign-up are the player's."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from campaigns.archive.records import SECTIONS
from questhall.accounts.tokens import issue_token
from tests.campaigns.world import SECRET, all_routes, furnish, picture, start_fight
from tests.helpers import PASSWORD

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
API = {
    "GET schema/": EVERYONE,
    "GET docs/": EVERYONE,
    "GET compendium/": EVERYONE,
    "POST dice/": (EVERYONE, {"roll": "d6"}),
    "GET shared/{token}/": EVERYONE,
    "GET systems/": EVERYONE,
    "GET systems/{system}/catalog/": EVERYONE,
    "GET systems/{system}/schema/": EVERYONE,
    "POST systems/{system}/evaluate/": EVERYONE,
    "POST systems/{system}/calculators/{name}/": (EVERYONE, {"accuracy": 1, "evasion": 10, "damage": 5}),
    "POST auth/token/": (EVERYONE, {"username": "player", "password": PASSWORD}),
    "GET auth/tokens/": SIGNED_IN,
    "DELETE auth/tokens/{token_id}/": PLAYER,
    "GET changes/": SIGNED_IN,
    "GET account/export/": SIGNED_IN,
    "POST account/delete/": (SIGNED_IN, {"password": PASSWORD}),
    "POST characters/import/": (SIGNED_IN, EXPORT),
    "POST characters/import/preview/": (SIGNED_IN, EXPORT),
    "POST campaigns/import/": (SIGNED_IN, ARCHIVE),
    f"GET {CHARACTER}export/": MEMBERS,
    f"GET {CHARACTER}ledger/csv/": MEMBERS,
    f"GET {C}characters/csv/": MEMBERS,
    f"GET {C}archive/": GMS,
    f"POST {C}characters/{{character}}/hand-over/": (GMS, {"member": "{member}"}),
    "GET characters/": SIGNED_IN,
    "POST characters/": (SIGNED_IN, {"system": "saluna", "name": "New"}),
    **{
        f"GET {CHARACTER}{route}": MEMBERS
        for route in (
            "",
            "revisions/",
            "timeline/",
            "comparison/",
            "review/",
            "events/",
            "actions/",
            "rolls/",
            "items/",
            "shop/",
            "ledger/",
            "portrait/",
            "options/",
            "items/{gear_id}/equipping/",
        )
    },
    f"POST {CHARACTER}odds/": (MEMBERS, {"action": "pool.hp"}),
    f"PATCH {CHARACTER}": (EDITORS, {"name": "Renamed"}),
    f"POST {CHARACTER}undo/": EDITORS,
    f"GET {CHARACTER}undo/": EDITORS,
    f"GET {CHARACTER}restore/": EDITORS,
    f"GET {CHARACTER}former-portraits/": EDITORS,
    f"GET {CHARACTER}former-portraits/{{digest}}/": EDITORS,
    f"POST {CHARACTER}former-portraits/{{digest}}/": EDITORS,
    f"POST {CHARACTER}restore/": (EDITORS, {"version": 1}),
    f"POST {CHARACTER}actions/": (EDITORS, {"action": "pool.hp"}),
    f"POST {CHARACTER}pools/": (EDITORS, {"pool": "hp", "change": -1}),
    f"POST {CHARACTER}rolls/": (EDITORS, {"roll": "d6"}),
    f"POST {CHARACTER}purchases/": (EDITORS, {"item": "human-shield"}),
    f"POST {CHARACTER}sales/": (EDITORS, {"gear": "human-shield"}),
    f"POST {CHARACTER}gifts/": (EDITORS, {"to": "{spare}", "money": 1}),
    f"PUT {CHARACTER}portrait/": EDITORS,
    f"DELETE {CHARACTER}portrait/": EDITORS,
    f"POST {CHARACTER}ledger/": (GMS, {"amount": 5, "reason": "Found"}),
    f"POST {CHARACTER}level/": (GMS, {"by": 1}),
    f"POST {CHARACTER}approve/": GMS,
    f"POST {CHARACTER}send-back/": (GMS, {"comment": "Again"}),
    f"POST {CHARACTER}waive/": (GMS, {"problem": "over_budget:money", "reason": "Credit"}),
    f"POST {CHARACTER}unwaive/": (GMS, {"problem": "over_budget:money"}),
    f"DELETE {CHARACTER}": PLAYER,
    f"POST {CHARACTER}link/": PLAYER,
    f"DELETE {CHARACTER}link/": PLAYER,
    f"POST {CHARACTER}duplicate/": PLAYER,
    f"POST {CHARACTER}unbin/": PLAYER,
    "GET campaigns/": SIGNED_IN,
    "POST campaigns/": (SIGNED_IN, {"name": "Mine", "system": "saluna"}),
    "POST invites/{code}/accept/": SIGNED_IN,
    **{
        f"GET {C}{route}": MEMBERS
        for route in (
            "",
            "news/",
            "rolls/",
            "encounters/",
            "events/",
            "members/",
            "characters/",
            "awards/",
            "house-rules/",
            "homebrew-kinds/",
            "homebrew/",
            "missions/",
            "clans/",
            "npc-kinds/",
            "npcs/",
            "sessions/",
            "journal/",
        )
    },
    f"PATCH {C}": (GMS, {"name": "Renamed"}),
    f"DELETE {C}": OWNER,
    f"GET {C}invites/": GMS,
    f"POST {C}invites/": GMS,
    f"DELETE {C}invites/{{code}}/": GMS,
    f"PATCH {C}members/{{member}}/": (OWNER, {"role": "gm"}),
    f"DELETE {C}members/{{member}}/": EDITORS,
    f"POST {C}calendar/": MEMBERS,
    f"POST {C}clock/": (GMS, {"period": "rest"}),
    f"POST {C}awards/": (GMS, {"characters": ["{character}"], "reason": "Well played", "exp": 1}),
    "POST awards/{award}/reverse/": GMS,
    f"PATCH {C}house-rules/": (GMS, {"status_rounds": 5}),
    f"POST {C}house-rules/preview/": GMS,
    f"POST {C}homebrew/{{kind}}/": (GMS, {"name": "Whistle"}),
    f"PATCH {C}homebrew/{{kind}}/{{key}}/": GMS,
    f"DELETE {C}homebrew/{{kind}}/{{key}}/": GMS,
    f"POST {C}missions/": (GMS, {"name": "More"}),
    f"POST {C}starter/": GMS,
    "GET missions/{mission}/": MEMBERS,
    "PATCH missions/{mission}/": GMS,
    "DELETE missions/{mission}/": GMS,
    "GET missions/{mission}/signups/": MEMBERS,
    "POST missions/{mission}/signups/": (EDITORS, {"character": "{spare}"}),
    "DELETE missions/{mission}/signups/{character}/": EDITORS,
    "POST missions/{mission}/loot/": (GMS, {"scene": SECRET, "loot": "a", "character": "{character}"}),
    "POST missions/{mission}/complete/": GMS,
    "POST missions/{mission}/fail/": GMS,
    "POST missions/{mission}/void/": GMS,
    f"POST {C}clans/": (EDITORS, {"name": "Moths", "leader": "{spare}"}),
    "GET clans/{clan}/": MEMBERS,
    "PATCH clans/{clan}/": EDITORS,
    "DELETE clans/{clan}/": EDITORS,
    "POST clans/{clan}/members/": (EDITORS, {"member": "{spare}"}),
    "DELETE clans/{clan}/members/{member}/": EDITORS,
    "GET clans/{clan}/treasury/": MEMBERS,
    "POST clans/{clan}/treasury/": (EDITORS, {"amount": 1, "character": "{character}"}),
    "GET clans/{clan}/growth/": GMS,
    "POST clans/{clan}/growth/": GMS,
    f"POST {C}npcs/": (GMS, {"name": "Imp"}),
    f"POST {C}npcs/copies/": (GMS, {"npc": "{npc}"}),
    "GET npcs/{npc}/": MEMBERS,
    "PATCH npcs/{npc}/": GMS,
    "DELETE npcs/{npc}/": GMS,
    f"POST {C}sessions/": GMS,
    f"GET {C}gains/": GMS,
    "POST sessions/{session}/attendance/": GMS,
    "POST sessions/{session}/end/": GMS,
    f"POST {C}journal/": (GMS, {"title": "Day two"}),
    "GET journal/{entry}/": MEMBERS,
    "PATCH journal/{entry}/": GMS,
    "DELETE journal/{entry}/": GMS,
    f"GET {C}bin/": GMS,
    "POST bin/{item}/unbin/": GMS,
    "POST missions/{mission}/unbin/": GMS,
    "POST npcs/{npc}/unbin/": GMS,
    "POST clans/{clan}/unbin/": EDITORS,
    "POST journal/{entry}/unbin/": GMS,
    f"POST {C}rolls/": (MEMBERS, {"roll": "d6"}),
    f"POST {C}encounters/": GMS,
    f"GET {E}": MEMBERS,
    f"PATCH {E}": (GMS, {"name": "Renamed"}),
    f"DELETE {E}": GMS,
    **{f"GET {E}{route}/": GMS for route in ("forecast", "steps", "spoils")},
    **{f"POST {E}{route}/": GMS for route in ("start", "undo", "end")},
    f"POST {E}combatants/": (GMS, {"npc": "{npc}"}),
    f"PATCH {UNIT}": (EDITORS, {"auto_defend": True}),
    f"DELETE {UNIT}": GMS,
    f"POST {UNIT}damage/": (GMS, {"amount": 1}),
    f"POST {UNIT}initiative/": GMS,
    f"POST {UNIT}autoplay/": GMS,
    f"GET {UNIT}actions/": EDITORS,
    f"POST {UNIT}odds/": (EDITORS, {"action": "skill.bluff"}),
    f"POST {UNIT}actions/": (EDITORS, {"action": "skill.bluff"}),
    f"POST {UNIT}move/": (EDITORS, {"to": 2}),
    f"POST {UNIT}defence/": (EDITORS, {"choice": "dodge"}),
    f"POST {UNIT}end-turn/": EDITORS,
}
PAGES = {
    **{
        f"GET {address}": EVERYONE
        for address in (
            "",
            "healthz",
            "compendium/",
            "games/{system}/",
            "games/{system}/{section}/",
            "games/{system}/calculators/{name}/",
            "accounts/sign-in/",
            "accounts/sign-up/",
            "accounts/password/reset/",
            "accounts/password/reset/{uidb64}/{token}/",
            "characters/new/",
            "shared/{token}/",
            "shared/{token}/portrait/",
            "invites/{code}/",
            "calendars/{token}.ics",
        )
    },
    "GET admin/login/": set(),
    "POST accounts/sign-out/": EVERYONE,
    "GET characters/import/": EVERYONE,
    "GET accounts/data/": SIGNED_IN,
    "GET campaigns/import/": SIGNED_IN,
    **{
        f"GET {address}": SIGNED_IN
        for address in (
            "accounts/",
            "accounts/password/",
            "accounts/tokens/",
            "characters/",
            "characters/bin/",
            "campaigns/",
        )
    },
    "POST accounts/tokens/{token_id}/revoke/": PLAYER,
    f"GET {CHARACTER}": MEMBERS,
    f"GET {CHARACTER}print/": MEMBERS,
    f"POST {CHARACTER}portrait/": EDITORS,
    **{f"POST {CHARACTER}{route}/": PLAYER for route in ("duplicate", "bin", "unbin")},
    **{
        f"GET {C}{route}": MEMBERS
        for route in (
            "",
            "members/",
            "awards/",
            "house-rules/",
            "homebrew/",
            "missions/",
            "clans/",
            "bestiary/",
            "rolls/",
            "encounters/",
            "encounters/running/",
            "sessions/",
        )
    },
    "GET missions/{mission}/": MEMBERS,
    "GET missions/{mission}/edit/": GMS,
    f"GET {C}bin/": GMS,
    f"GET {E}": MEMBERS,
    f"GET {E}forecast/": GMS,
    "GET clans/{clan}/": MEMBERS,
    "GET npcs/{npc}/": MEMBERS,
}
TABLE = PAGES | {row.replace(" ", " api/v1/"): rule for row, rule in API.items()}
# For these the role is right, and then the campaign's state or game refuses.
CONFLICTS = ("account/delete/", "starter/", "{encounter}/start/", "DELETE api/v1/" + E, "defence/")


def test_every_route_is_in_the_table():
    served = set()
    for address, view in all_routes():
        if api_view := getattr(view, "cls", None):
            served |= {
                f"{method} {address}" for method in api_view().allowed_methods if method not in ("OPTIONS", "HEAD")
            }
        else:
            served |= {row for row in PAGES if row.split(" ")[1] == address} or {f"GET {address}"}
    assert served == set(TABLE)


def prepare(row, hall, hero, client, values):
    """What one route needs first. Gives its address."""
    address, values = row.split(" ")[1], dict(values)
    if "{token_id}" in address:
        values["token_id"] = issue_token(hero.client.user, "Sync")[0].id
    if "{session}" in address:
        values["session"] = hall.add("sessions")["id"]
    if "{encounter}" in address:
        values |= start_fight(hall, values)
    elif address.endswith("undo/"):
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


def send(client, method, address, body):
    if method == "PUT":
        return client.put(address, picture(), content_type="image/png")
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
    if role == "visitor":
        return "sign in"
    if "admin/" in row:
        return 403
    return 404 if role == "outsider" or "{token_id}" in row or "{item}" in row else 403


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_each_role_may_use_exactly_its_routes(role, hall, hero, co_gm, fellow, outsider, visitor):
    clients = {"owner": hall.gm, "co-gm": co_gm, "player": hero.client, "fellow": fellow, "outsider": outsider}
    client, values, wrong = clients.get(role, visitor), furnish(hall, hero, fellow), {}
    for row, rule in TABLE.items():
        allowed, body = rule if isinstance(rule, tuple) else (rule, {})
        cookies = client.cookies.output(header="", sep=";")
        with transaction.atomic():
            reply = send(client, row.split(" ")[0], prepare(row, hall, hero, client, values), filled(body, values))
            transaction.set_rollback(True)
        client.cookies.load(cookies)
        if verdict(reply, row) != expected(role, allowed, row):
            wrong[row] = (reply.status_code, reply.content[:120])
    assert wrong == {}
