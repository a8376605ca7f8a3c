import re

import pytest

from rules.registry import games
from sheets.models import Revision
from tests.helpers import Remote, queries


def listed(client):
    return client.get("/device/sheets.json").json()["sheets"]


def test_only_ones_own_sheets_are_listed(approved, owner, gm, visitor):
    binned = Remote.create(owner, name="Binned")
    owner.delete(binned.url)
    assert [(each["address"], each["name"], each["game"]) for each in listed(owner)] == [
        (approved.page, "Kestrel", "Systopia")
    ]
    assert listed(gm) == listed(visitor) == []
    assert visitor.get("/device/sheets.json")["Questhall-Account"] == "visitor"
    assert gm.get(f"{approved.page}copy.json").status_code == 403


def test_the_thirty_last_changed_are_listed_in_as_few_queries_as_one(owner):
    first = Remote.create(owner, name="0")
    for_one = queries(lambda: owner.get("/device/sheets.json"))
    for number in range(1, 31):
        Remote.create(owner, name=str(number))
    first.patch(build={"story": {"notes": "Changed"}})
    assert [each["name"] for each in listed(owner)] == ["0", *map(str, range(30, 1, -1))]
    assert queries(lambda: owner.get("/device/sheets.json")) == for_one


def test_a_stamp_changes_with_the_sheet_or_its_campaign_and_not_otherwise(approved, owner, table):
    stamps = [listed(owner)[0]["stamp"]]
    assert listed(owner)[0]["stamp"] == stamps[0]
    approved.post("pools/", pool="hp", change=-1)
    stamps.append(listed(owner)[0]["stamp"])
    table.archived = True
    table.save()
    stamps.append(listed(owner)[0]["stamp"])
    assert len(set(stamps)) == 3


@pytest.mark.parametrize("system", games())
def test_a_copy_has_every_tab_that_the_sheet_links_and_stores_nothing(owner, system):
    sheet = Remote.create(owner, system=system, **next(iter(games()[system].samples.values())).document())
    tabs = re.search(r'<nav aria-label="Sheet">.*?</nav>', owner.get(sheet.page).text, re.S)[0]
    revisions = Revision.objects.count()
    reply = owner.get(f"{sheet.page}copy.json")
    copy = reply.json()
    assert list(dict.fromkeys(view["tab"] for view in copy["views"])) == re.findall(r'id="tab:(\w+)"', tabs)
    assert all(f'<div class="tab" id="panel:{view["tab"]}"' in view["html"] for view in copy["views"])
    assert '<article class="paper">' in copy["print"]
    assert (copy["version"], Revision.objects.count()) == (sheet.read()["version"], revisions)
    assert "no-store" in reply["Cache-Control"]


def test_keeping_leaves_a_message_for_the_page_that_the_user_opens(draft, owner):
    owner.post(f"{draft.page}duplicate/")
    for address in (f"{draft.page}copy.json", "/device/"):
        assert "This is the copy" not in owner.get(address).text
    assert "This is the copy" in owner.get("/characters/").text
