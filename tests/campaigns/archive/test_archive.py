import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.archive import operations as views
from campaigns.models import Campaign
from sheets.models import Character
from tests.campaigns.calls import call, done, results
from tests.campaigns.world import furnish, start_fight


@pytest.fixture
def archive(hall, hero, fellow):
    values = furnish(hall, hero, fellow)
    hero.patch(build={"story": {"private_notes": "the-vault-code"}})
    hall.add("sessions")
    start_fight(hall, values)
    return done(hall.gm, "get", f"{hall.route}archive/")


def comparable(archive):
    """With ids numbered in the order of their records, and no account names."""
    ids = [each["id"] for records in archive.values() if isinstance(records, list) for each in records if "id" in each]
    text = json.dumps(archive | {"characters": [each | {"player": ""} for each in archive["characters"]]})
    return json.loads(re.sub("|".join(ids), lambda found: f"id{ids.index(found[0])}", text))


def test_an_archive_imports_whole_beside_its_original(archive, hall, outsider):
    assert "the-vault-code" not in json.dumps(archive)
    assert [name for name, records in archive.items() if not records] == []
    route = f"campaigns/{done(outsider, 'post', 'campaigns/import/', **archive)['id']}/"
    assert comparable(done(outsider, "get", f"{route}archive/")) == comparable(archive)
    assert done(hall.gm, "get", f"{hall.route}archive/") == archive
    for page in ("", "missions/", "clans/", "bestiary/", "awards/", "sessions/", "rolls/"):
        assert outsider.get(f"/{route}{page}").status_code == 200
    fight = next(each["id"] for each in results(outsider, f"{route}encounters/") if each["status"] == "running")
    turn = done(outsider, "get", f"encounters/{fight}/")["turn"]
    done(outsider, "post", f"encounters/{fight}/combatants/{turn}/end-turn/")


def test_the_importer_hands_each_character_to_its_player(archive, outsider, fellow):
    upload = SimpleUploadedFile("road.json", json.dumps(archive).encode("utf-8-sig"))
    route = outsider.post("/campaigns/import/", {"archive": upload}).url[1:].removesuffix("members/")
    done(fellow, "post", f"invites/{done(outsider, 'post', f'{route}invites/')['code']}/accept/")
    hero = results(outsider, f"{route}characters/")[0]["id"]
    done(outsider, "post", f"{route}characters/{hero}/hand-over/", member=str(fellow.user.pk))
    assert [(each["id"], each["approved"]) for each in results(fellow, "characters/")] == [(hero, True)]


def test_a_damaged_archive_is_refused_by_name_and_nothing_is_kept(archive, hall, outsider):
    def foreign_clan(copy):
        copy["clan_entries"] += [copy["clan_entries"][0] | {"clan_id": hall.add("clans", name="Theirs")["id"]}]

    damage = {
        "format": lambda copy: copy.pop("format"),
        "format_version": lambda copy: copy.update(format_version=2),
        "house_rules.gravity": lambda copy: copy["campaign"]["house_rules"].update(gravity=1),
        f"clan_entries.{len(archive['clan_entries'])}.clan_id": foreign_clan,
        "npcs.0.block.hp": lambda copy: copy["npcs"][0]["block"].update(hp="lots"),
        "missions": lambda copy: copy["missions"][1]["plan"].update(number=1),
        "encounters.1": lambda copy: copy["encounters"][1]["state"].update(turn="nobody"),
        "characters.1.sheet.build.luck": lambda copy: copy["characters"][1]["sheet"]["build"].update(luck=1),
        None: lambda copy: copy["rolls"][0]["report"].update(title="\0"),
    }
    count = Character.objects.count()
    for field, spoil in damage.items():
        spoil(copy := json.loads(json.dumps(archive)))
        reply = call(outsider, "post", "campaigns/import/", **copy)
        assert (reply.status_code, reply.json().get("field")) == (400, field)
    assert (Campaign.objects.count(), Character.objects.count()) == (1, count)


def test_an_archive_can_pass_1_mb_but_not_its_own_limit(hall, outsider, monkeypatch):
    for _ in range(25):
        hall.add("journal", title="Long", text="x" * 50_000)
    archive = done(hall.gm, "get", f"{hall.route}archive/")
    assert call(outsider, "post", "campaigns/import/", **archive).status_code == 201
    monkeypatch.setattr(views, "MAX_ARCHIVE", 1024 * 1024)
    assert call(outsider, "post", "campaigns/import/", **archive).status_code == 413
