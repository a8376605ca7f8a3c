"""The costliest requests found, by subject. Each subject makes what it needs through the API, and yields requests."""

import gzip
import json
from dataclasses import dataclass, field
from io import BytesIO
from uuid import uuid4

from PIL import Image

from rules.registry import games
from tests.benchmarks.largest import LARGEST
from tests.benchmarks.rig import JSON
from tests.benchmarks.veteran import veteran_document

MB = 1024 * 1024
TABLE = "|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 330
REFERENCE_LINKS = f"[a]: https://example.org/{'x' * 20_000}\n\n" + "[a] " * 7000


@dataclass
class Request:
    label: str
    path: str
    method: str = "GET"
    body: bytes | None = None
    headers: dict = field(default_factory=dict)
    at_once: int = 1
    anonymous: bool = False
    repeatable: bool = True
    content: bytes = b""
    """The reply, once it has been measured."""

    def reply(self):
        return json.loads(gzip.decompress(self.content) if self.content.startswith(b"\x1f\x8b") else self.content)


def post(label, route, body, method="POST", **options):
    return Request(label, f"/api/v1/{route}", method, compact(body).encode(), JSON, **{"repeatable": False, **options})


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def new_campaign(browser, system="systopia"):
    return f"campaigns/{browser.api('POST', 'campaigns/', name='Costly', system=system)['id']}/"


def open_to_anyone(browser):
    eight = {"at_once": 8, "anonymous": True, "repeatable": True}
    worst = LARGEST["systopia"]()
    route = "systems/systopia/evaluate/"
    yield post("8 worst-case evaluations at once", route, {"build": worst["build"]}, **eight)
    unknown = dict.fromkeys(map(str, range(99_000)), 0)
    yield post("8 bodies of 99,000 unknown fields", route, {"build": {"attacks": {"k" * 200: unknown}}}, **eight)
    few = dict.fromkeys(map(str, range(50_000)), 0)
    yield post("8 bodies of 50,000 errors under a 500 KB key", route, {"gear": {"k" * 500_000: few}}, **eight)
    odds = {"power": 30, "toughness": 30}
    yield post("8 exact odds of 30 dice", "systems/saluna/calculators/attack/", odds, **eight)
    yield Request("8 of the OpenAPI document", "/api/v1/schema/", **eight)
    yield Request("8 of a catalog", "/api/v1/systems/systopia/catalog/", **eight)
    yield Request("8 compendium searches for “e”", "/compendium/?search=e", **eight)


def characters(browser):
    worst = {"system": "systopia", "name": "Worst", **LARGEST["systopia"]()}
    yield (made := post("Import the worst-case character", "characters/import/", worst | {"format_version": 1}))
    route = f"characters/{made.reply()['id']}/"
    yield Request("8 of it at once, as JSON", f"/api/v1/{route}", at_once=8)
    yield Request("Its Attacks tab", f"/{route}?tab=attacks")
    yield Request("Its printed page", f"/{route}print/")
    yield post("An edit to it", route, {"name": "Renamed"}, "PATCH")
    yield Request("Its history", f"/api/v1/{route}timeline/")
    text = "Name: Long\nGear\n" + "Bat of many words: +1 Damage\n" * 34_000
    yield post("Import 1 MB of text", "characters/import/", {"system": "systopia", "text": text})
    picture = BytesIO()
    Image.new("RGBA", (7071, 7071)).save(picture, "PNG", compress_level=1)
    png = {"Content-Type": "image/png"}
    small = browser.api("POST", "characters/", system="systopia", name="Small")["id"]
    yield Request("A 7071 × 7071 PNG portrait", f"/api/v1/characters/{small}/portrait/", "PUT", picture.getvalue(), png)
    for _ in range(23):
        browser.api("POST", f"{route}duplicate/")
    yield Request("A list of 24 worst-case characters", "/characters/")


def notes(browser):
    for label, text in (("wide tables", TABLE), ("reference links", REFERENCE_LINKS)):
        campaign = new_campaign(browser)
        for _ in range(34):
            browser.api("POST", f"{campaign}journal/", title="Note", text=text)
        yield Request(f"A page of 34 notes of {label}", f"/{campaign}sessions/")


def fights(browser):
    attacks = {f"a{n}": {"damage": 20 + n, "tp": 1 + n % 8, "accuracy": n % 20} for n in range(500)}
    blows = {f"a{n}": {"damage": 1000 + n, "accuracy": 40 + n} for n in range(40)}
    abilities = {key: {"ability": key} for key in games()["saluna"].ruleset().catalog.abilities}
    for label, system, count, health, block in (
        ("2 NPCs of 500 attacks", "systopia", 2, "hp", {"attacks": attacks}),
        ("60 NPCs of 100 actions", "crystallix", 60, "hp", {"agi": 100, "actions": 100, "attacks": blows}),
        ("60 NPCs of every ability", "saluna", 60, "health", {"power": 14, "mind": 29, "abilities": abilities}),
    ):
        campaign = new_campaign(browser, system)
        route = f"encounters/{browser.api('POST', f'{campaign}encounters/', name='Fight', characters=[])['id']}/"
        for number in range(6 if count > 2 else 2):
            npc = browser.api("POST", f"{campaign}npcs/", name="Foe", block=block | {health: 10**6 + number})["id"]
            side, copies = ("foes", "party")[number % 2], str(max(count // 6, 1))
            browser.api("POST", f"{route}combatants/", npc=npc, count=copies, side=side)
        yield Request(f"The forecast, with {label} and 1,000,000 HP", f"/api/v1/{route}forecast/", repeatable=False)
        turn = browser.api("POST", f"{route}start/")["turn"]
        yield Request("  the fight's page", f"/{route}?open={turn}")
        yield post("  an automatic turn", f"{route}combatants/{turn}/autoplay/", {})


def archives(browser):
    campaign = new_campaign(browser)
    hero = browser.api("POST", "characters/", system="systopia", campaign=campaign.split("/")[1], **veteran_document())
    for number in range(39):
        browser.api("PATCH", f"characters/{hero['id']}/", build={"story": {"concept": f"Draft {number}"}})
    browser.api("POST", f"{campaign}rolls/", roll="3d6")
    archive, route = browser.api("GET", f"{campaign}archive/"), "campaigns/import/"
    yield post("A 3 MB archive of 1,000,000 empty rolls", route, archive | {"rolls": [{}] * 10**6})
    yield post("A 48 MB archive whose one roll has 16,000,000", route, archive | {"rolls": [[{}] * 16 * 10**6]})
    (character,) = archive["characters"]
    bare = character["sheet"] | {"gear": {}, "build": {"attacks": {key: {} for key in map(str, range(500))}}}
    swelling = [character | {"id": str(uuid4()), "sheet": bare} for _ in range(500)]
    yield post("An archive that its defaults swell", route, archive | {"characters": swelling, "revisions": []})

    ids = [str(uuid4()) for _ in range(250)]
    crowd = {
        "characters": [character | {"id": key} for key in ids],
        "revisions": [each | {"character_id": key} for key in ids for each in archive["revisions"]],
    }
    yield (made := post("Import 250 veterans with 10,000 revisions", route, archive | crowd))
    crowded = f"campaigns/{made.reply()['id']}/"
    for label, page in (("home page", ""), ("members", "members/"), ("awards", "awards/"), ("sessions", "sessions/")):
        yield Request(f"  its {label}", f"/{crowded}{page}")
    yield Request("  its party as CSV", f"/api/v1/{crowded}characters/csv/")
    yield Request("  its archive", f"/api/v1/{crowded}archive/")
    party = [each["id"] for each in browser.api("GET", f"{crowded}characters/")["results"]]
    yield post("  an award to all", f"{crowded}awards/", {"characters": party, "reason": "All", "exp": 1, "money": 1})
    yield post("  deleting it", crowded, {}, "DELETE")

    rolls = archive["rolls"] * (49 * MB // len(compact(archive["rolls"])))
    yield (made := post(f"Import 49 MB: {len(rolls):,} rolls", route, archive | {"rolls": rolls}))
    yield Request("  its archive", f"/api/v1/campaigns/{made.reply()['id']}/archive/")
    yield Request("  its owner's account export", "/api/v1/account/export/")


SUBJECTS = (open_to_anyone, characters, notes, fights, archives)
