"""Archives carry history, review state, authors and the bin, and take a bounded amount of work."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.archive import reading, records, writing
from campaigns.archive.room import Room
from campaigns.models import Campaign, Mission
from questhall.http import downloads
from tests.campaigns.calls import Hall, call, done, results
from tests.campaigns.world import picture
from tests.helpers import Remote, queries


def export(hall):
    return done(hall.gm, "get", f"{hall.route}archive/")


def imported(client, archive):
    return f"campaigns/{done(client, 'post', 'campaigns/import/', **archive)['id']}/"


def only_character(client, route):
    (member,) = results(client, f"{route}characters/")
    return member["standing"], Remote(client, member["id"])


def story(hero, **fields):
    assert hero.patch(build={"story": fields}).status_code == 200


def test_unreviewed_edits_stay_unreviewed_with_their_diff_and_authors(hall, hero, outsider, fellow):
    hall.award(hero, money=70)
    hall.add("journal", title="Day one")
    hall.add("rolls", hero.client, roll="d6")
    story(hero, concept="A retired courier")
    route = imported(outsider, export(hall))
    standing, copy = only_character(outsider, route)
    review = copy.get("review/").json()
    assert (standing, "Concept none → “A retired courier”" in review["since"]["changes"]) == ("edited", True)
    assert review["since"] == hero.by(hall.gm).get("review/").json()["since"]
    revisions = results(outsider, f"characters/{copy.id}/revisions/")
    assert [(each["kind"], each["author"]) for each in revisions] == [
        ("edit", "player"),
        ("award", "gm"),
        ("review", "gm"),
        ("create", "player"),
    ]
    lists = (f"characters/{copy.id}/ledger/", f"{route}awards/", f"{route}journal/", f"{route}rolls/")
    assert [results(outsider, each)[0]["author"] for each in lists] == ["gm", "gm", "gm", "player"]

    done(fellow, "post", f"invites/{done(outsider, 'post', f'{route}invites/')['code']}/accept/")
    done(outsider, "post", f"{route}characters/{copy.id}/hand-over/", member=str(fellow.user.pk))
    assert only_character(outsider, route)[0] == "edited"
    assert copy.post("approve/").status_code == 200
    assert only_character(outsider, route)[0] == "approved"


def test_a_sheet_that_was_sent_back_keeps_its_diff(hall, player, outsider):
    hero = hall.hero(player, approved=False)
    assert hero.by(hall.gm).post("send-back/", comment="Who are they?").status_code == 200
    story(hero, concept="A courier")
    standing, copy = only_character(outsider, imported(outsider, export(hall)))
    assert (standing, copy.get("review/").json()["since"]["changes"]) == ("sent_back", ["Concept none → “A courier”"])


def test_private_notes_are_in_no_history_and_no_bin(hall, hero):
    build = hall.add("npcs", name="Warden", kind="build")
    for sheet in (hero, hall.hero(hall.gm, "The GM's own")):
        story(sheet, private_notes="zzfirst")
        story(sheet, private_notes="zzsecond", notes="Seen by all")
        assert sheet.post("undo/").status_code == 200
    done(hall.gm, "delete", f"npcs/{build['id']}/")
    text = json.dumps(export(hall))
    assert ("zz" in text, "Seen by all" in text) == (False, True)


def test_the_bin_comes_along_and_gives_things_back(hall, hero, outsider):
    rival = hall.add("clans", name="Crows", rival=True)["id"]
    kept = hall.mission(name="Kept", rival=rival, scenes={"gate": {"name": "Gate", "text": "It creaks."}})
    done(hall.gm, "patch", kept, scenes={"gate": None})
    gone = [hall.mission(hero, name="Gone"), f"clans/{rival}/", f"journal/{hall.add('journal', title='Old')['id']}/"]
    gone.append(f"npcs/{hall.add('npcs', name='Warden', kind='build')['id']}/")
    gone.append(f"{hall.route}homebrew/skill/{hall.add('homebrew/skill', name='Juggle')['key']}/")
    for each in gone:
        done(hall.gm, "delete", each)
    archive = export(hall)
    assert [each["plan"]["name"] for each in archive["missions"]] == ["Kept"]

    route = imported(outsider, archive)
    items = results(outsider, f"{route}bin/")
    assert [each["type"] for each in items] == ["homebrew", "npc", "journal_entry", "clan", "mission", "scene"]
    for item in items:
        done(outsider, "post", f"bin/{item['id']}/unbin/")
    again = done(outsider, "get", f"{route}archive/")
    first, second = again["missions"]
    assert (first["plan"]["scenes"]["gate"]["text"], first["plan"]["rival"]) == ("It creaks.", again["clans"][0]["id"])
    assert [each["mission_id"] for each in again["signups"]] == [second["id"]]
    assert [each["sheet"]["name"] for each in again["characters"]] == ["Kestrel", "Warden"]
    assert (again["journal"][0]["author"], "bin" in again) == ("gm", False)
    assert len(hall.list("bin")) == 6


def test_a_bin_item_cannot_reach_into_another_campaign(hall, outsider):
    other = Hall(outsider)
    done(outsider, "delete", f"clans/{other.add('clans', name='Crows', rival=True)['id']}/")
    archive = export(other)
    links = archive["bin"][0]["contents"]["links"]
    links |= {key: [hall.mission().split("/")[1]] for key in links}
    assert call(outsider, "post", "campaigns/import/", **archive).json()["field"] == "bin.0"
    assert Mission.objects.get().rival is None


@pytest.mark.parametrize(
    ("damage", "field"),
    [
        ({"changes": [[["build", "exp"], "lots", 0]]}, "revisions.2.changes.build.exp.0"),
        ({"changes": [[["gear", "bat"], 7, None]]}, "revisions.2.changes.gear.bat.0"),
        ({"changes": [[["status"], None, "ready"]]}, "revisions.2.changes"),
        ({"changes": [[["owner"], "me", "you"]]}, "revisions.2.changes"),
        ({"changes": [[["gear", f"g{number}"], {}, None] for number in range(501)]}, "revisions.0.gear"),
        ({"version": 9}, "revisions.2.version"),
        ({"character_id": "00000000-0000-4000-8000-000000000000"}, "revisions.2.character_id"),
    ],
)
def test_history_that_could_not_be_shown_is_refused(hall, hero, damage, field):
    story(hero, concept="A courier")
    archive = export(hall)
    archive["revisions"][2] |= damage
    reply = call(hall.gm, "post", "campaigns/import/", **archive)
    assert (reply.status_code, reply.json()["field"], Campaign.objects.count()) == (400, field, 1)


def test_a_campaign_too_large_to_import_loses_its_oldest_logs_and_no_unreviewed_change(hall, hero, gm, monkeypatch):
    story(hero, concept="A courier")
    for number in range(12):
        story(hero, notes=f"{number} " * 1000)
    for number in range(1, 9):
        hall.add("rolls", roll=f"{number}d6")
    whole = export(hall)
    monkeypatch.setattr(writing, "LAST_ROOM", Room(0, 0))
    monkeypatch.setattr(writing, "HISTORY_ROOM", Room(0, 4))
    # The campaign, its character, the news, five rolls and four revisions.
    monkeypatch.setattr(records, "MAX_RECORDS", 2 + len(whole["news"]) + 5 + 4)
    archive = export(hall)
    assert (archive["rolls"], archive["left_out"]) == (whole["rolls"][3:], {"rolls": 3, "revisions": 10})
    assert archive["revisions"][1:] == whole["revisions"][-4:]
    standing, copy = only_character(gm, imported(gm, archive))
    assert (standing, copy.get("review/").json()["since"]) == ("edited", hero.by(gm).get("review/").json()["since"])


def test_a_flood_of_empty_records_gets_a_short_refusal(hall, monkeypatch):
    archive = export(hall) | {"rolls": [{}] * 2000}
    reply = call(hall.gm, "post", "campaigns/import/", **archive)
    assert (reply.status_code, reply.json()["field"]) == (400, "rolls.0.name")
    monkeypatch.setattr(reading, "MAX_RECORDS", 1000)
    assert "1,000 entries at most" in call(hall.gm, "post", "campaigns/import/", **archive).json()["message"]
    flood = archive | {"rolls": [{"report": [{}] * 500_000}]}
    assert "One entry" in call(hall.gm, "post", "campaigns/import/", **flood).json()["message"]


def test_exports_and_imports_make_no_query_for_each_character(hall, player):
    def counts():
        routes = (f"{hall.route}archive/", f"{hall.route}characters/csv/", "account/export/")
        archive = export(hall)
        with CaptureQueriesContext(connection) as importing:
            copy = imported(player, archive)
        count = len(importing)
        done(player, "delete", copy)
        return count, [queries(lambda route=route: hall.gm.get(f"/api/v1/{route}")) for route in routes]

    def add_heroes(count):
        for _ in range(count):
            hero = hall.hero(hall.gm).fund(5)
            assert hall.gm.put(f"{hero.url}portrait/", portrait, content_type="image/png").status_code == 200

    portrait = picture()
    add_heroes(1)
    few = counts()
    add_heroes(2)
    assert counts() == few


def test_a_large_export_is_sent_from_a_file(hall, hero, monkeypatch):
    small = hall.gm.get(f"/api/v1/{hall.route}archive/")
    monkeypatch.setattr(downloads, "MOST_IN_MEMORY", 100)
    large = hall.gm.get(f"/api/v1/{hall.route}archive/")
    assert (large.streaming, large.getvalue()) == (True, small.content)
    assert [large[name] for name in ("Content-Type", "Content-Disposition")] == [
        "application/json; charset=utf-8",
        'attachment; filename="the-long-road.json"',
    ]
