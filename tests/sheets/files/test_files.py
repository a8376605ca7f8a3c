import csv
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.registry import games
from sheets.models import Character, LedgerEntry
from tests.campaigns.calls import Hall, call, done
from tests.campaigns.world import picture
from tests.helpers import Remote

SAMPLES = [(game.key, sample) for game in games().values() for sample in game.samples.values()]
TEXT = "Name: Zoë\r\nLevel: 30\r\nStrength: 24\r\nMax HP: 500\r\nFavourite soup: leek\r\n"


def imported(client, document, query=""):
    reply = client.post(f"/api/v1/characters/import/{query}", document, format="json")
    assert reply.status_code == 201, reply.json()
    return Remote(client, reply.json()["id"]), reply.json()["warnings"]


def rows_of(reply):
    return list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig"))))


@pytest.mark.parametrize(("system", "sample"), SAMPLES, ids=[sample.name for _, sample in SAMPLES])
def test_an_export_imports_identically_as_json_and_as_text(owner, outsider, system, sample):
    original = Remote.create(owner, system=system, status="ready", **sample.document()).fund(77)
    owner.put(f"{original.url}portrait/", picture(), content_type="image/png")
    copy, warnings = imported(outsider, original.get("export/").json())
    assert (copy.get("export/").content, copy.read()["money"], warnings) == (
        original.get("export/").content,
        original.read()["money"],
        [],
    )
    retyped, warnings = imported(outsider, {"system": system, "text": original.get("export/?form=text").text})
    assert ([retyped.read()[part] for part in ("build", "money", "status")], warnings) == (
        [original.read()["build"], original.read()["money"], "draft"],
        [],
    )


def test_only_its_owners_json_has_private_notes(approved, gm):
    approved.patch(build={"story": {"private_notes": "the-vault-code"}})
    replies = [approved.get("export/"), approved.get("export/?form=text"), approved.by(gm).get("export/")]
    assert ["the-vault-code" in reply.text for reply in replies] == [True, False, False]


def test_a_long_ledger_keeps_its_sum(draft, owner):
    LedgerEntry.objects.bulk_create(LedgerEntry(character_id=draft.id, amount=3, reason="Pay") for _ in range(600))
    Character.objects.get(pk=draft.id).save()
    export = draft.get("export/").json()
    assert (len(export["ledger"]), export["ledger"][0]["amount"], imported(owner, export)[0].read()["money"]) == (
        500,
        303,
        1800,
    )


def test_retired_homebrew_is_marked_in_an_export_and_named_on_import(gm, owner):
    hall = Hall(gm, owner)
    hero, key = hall.hero(owner), hall.add("homebrew/ability", name="Hardy")["key"]
    hero.patch(build={"abilities": {key: 1}})
    done(gm, "patch", f"{hall.route}homebrew/ability/{key}/", retired=True)
    export = hero.get("export/").json()
    copy, warnings = imported(owner, export)
    used = export["homebrew"][key]
    assert (used["name"], used["retired"], used["kind"], used["recipe"]["name"]) == ("Hardy", True, "ability", "Hardy")
    assert copy.read()["build"]["abilities"] == {key: 1}
    assert (warnings, copy.read()["sheet"]["problems"]) == ([], [])
    # The first release's exports had only the name.
    copy, warnings = imported(owner, export | {"homebrew": {key: {"name": "Hardy", "retired": True}}})
    assert ("Hardy" in warnings[0], copy.read()["status"]) == (True, "draft")


def test_an_import_into_a_campaign_is_never_approved(gm, owner, outsider):
    hall = Hall(gm, owner)
    export = hall.hero(owner).get("export/").json() | {"money": 1_000_000}
    copy = imported(owner, export, f"?campaign={hall.id}")[0].read()
    assert (copy["campaign"], copy["approved"], copy["money"]) == (hall.id, False, 1_000_000)
    assert call(outsider, "post", f"characters/import/?campaign={hall.id}", **export).status_code == 404


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"format_version": 2, "hat": "fez"}, "format_version"),
        ({"system": "chess"}, "system"),
        ({"build": {"stats": {"luck": 3}}}, "build.stats.luck"),
        ({"portrait": "no!"}, "portrait"),
        ({"ledger": [{"amount": 1, "reason": "\0", "created_at": "2026-01-01T00:00:00Z"}]}, "ledger.0.reason"),
    ],
)
def test_a_bad_import_names_its_fault_and_saves_nothing(draft, owner, change, field):
    reply = call(owner, "post", "characters/import/", **draft.get("export/").json() | change)
    assert (reply.status_code, reply.json()["field"], Character.objects.count()) == (400, field, 1)


def test_a_preview_names_what_it_did_not_understand_and_stores_nothing(owner):
    preview = done(owner, "post", "characters/import/preview/", system="systopia", text=TEXT)
    assert (preview["name"], preview["build"]["stats"]["strength"], Character.objects.count()) == ("Zoë", 24, 0)
    warnings = " ".join(preview["warnings"])
    assert ("390" in warnings, "500" in warnings, "leek" in warnings) == (True, True, True)


def test_a_visitor_uploads_previews_and_saves_a_text_sheet(visitor):
    upload = SimpleUploadedFile("zoe.txt", TEXT.encode("utf-8-sig"))
    preview = visitor.post("/characters/import/", {"system": "systopia", "file": upload, "save": ""})
    assert ("Strength: 24" in preview.text, "Save as a draft" in preview.text, Character.objects.count()) == (
        True,
        True,
        0,
    )
    visitor.post("/characters/import/", {"system": "systopia", "text": TEXT, "save": ""})
    assert "Favourite soup: leek" in Character.objects.get().build["story"]["notes"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (TEXT.encode("utf-16"), "UTF-8"),
        (b"x" * 1_100_000, "1 MB"),
        (b'{"name": ', "valid JSON"),
        (TEXT.encode(), "Choose the sheet"),
        (b'{"format": "questhall-campaign", "format_version": 1}', "imported under Campaigns"),
        (b'{"resolution": {}}', "The file is empty, or"),
    ],
    ids=["utf-16", "large", "cut-off", "no game", "archive", "map"],
)
def test_the_import_page_says_what_is_wrong_with_a_file(visitor, content, words):
    assert words in visitor.post("/characters/import/", {"file": SimpleUploadedFile("sheet", content)}).text


def test_the_page_takes_an_export_whatever_game_is_chosen(draft, owner):
    text = "\ufeff" + json.dumps(draft.read())
    assert owner.post("/characters/import/", {"system": "saluna", "text": text, "save": ""}).status_code == 302
    assert list(Character.objects.values_list("system", flat=True)) == ["systopia"] * 2


def test_the_page_takes_an_export_from_a_chats_code_block(draft, owner):
    text = f"```json\r\n{draft.get('export/').text}\r\n```\r\n"
    assert owner.post("/characters/import/", {"text": text, "save": ""}).status_code == 302
    assert list(Character.objects.values_list("name", flat=True)) == [draft.read()["name"]] * 2


def test_users_text_stays_text_in_csv_and_file_names(gm, owner):
    hall = Hall(gm, owner)
    hero = hall.hero(owner, '=1+1, "Zoë"\r\nSet-Cookie: x')
    hall.add("awards", characters=[hero.id], reason="@SUM(A1)", money=-5)
    ledger = hero.get("ledger/csv/")
    assert rows_of(ledger)[1][1:] == ["'@SUM(A1)", "gm", "-5", "-5"]
    assert ledger["Content-Disposition"] == "attachment; filename*=utf-8''11-zo%C3%AB-set-cookie-x-ledger.csv"
    party = owner.get(f"/api/v1/{hall.route}characters/csv/", headers={"Accept": "text/csv"})
    assert rows_of(party)[1][:2] == ['\'=1+1, "Zoë"\r\nSet-Cookie: x', "owner"]
