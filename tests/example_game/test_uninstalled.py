"""What the site does when a game is faulty, or has been uninstalled while it has characters and campaigns."""

import re
from html import unescape
from uuid import uuid4

import pytest

from questhall.cli import main
from questhall.upkeep.pruning import prune
from tests.campaigns.calls import Hall, call, done, results
from tests.example_game.packages import EXAMPLE, installed, offered
from tests.helpers import Remote

pytestmark = pytest.mark.rendering
CAUSE = "The game “pantry” isn't installed on this site."


@pytest.fixture
def left_behind(gm, owner):
    with installed(EXAMPLE):
        hall = Hall(gm, owner, system="pantry", name="The Top Shelf")
        mouse = hall.hero(owner, "Bramble", build={"stats": {"brawn": 2}}, gear={"pin": {"item": "hatpin"}})
        hall.award(mouse, money=5)
        hall.mission(mouse)
        return hall, mouse, mouse.read()


def test_the_server_wont_start_with_a_faulty_game(tmp_path, monkeypatch):
    monkeypatch.setenv("QUESTHALL_DEMO", "off")
    with offered("mouse-game", {"mice": "rats:GAME"}, tmp_path), pytest.raises(SystemExit, match="mouse-game"):
        main(["serve"])


def test_its_characters_and_campaigns_are_refused_with_the_cause_and_come_back_whole(left_behind, gm, owner):
    hall, mouse, before = left_behind
    replies = [mouse.get(), mouse.patch(name="Pip"), mouse.type({"name": "Pip"}), owner.get(mouse.page)]
    replies += [gm.get(hall.page), hall.tries("npcs", name="Cat"), call(gm, "get", f"{hall.route}archive/")]
    for reply in replies:
        assert reply.status_code == 409, reply.request["PATH_INFO"]
        assert CAUSE in unescape(reply.text)
    prune()
    with installed(EXAMPLE):
        assert mouse.read() == before
        assert gm.get(hall.page).status_code == 200


def test_a_stranger_learns_nothing(left_behind, outsider):
    for mouse in (left_behind[1].by(outsider), Remote(outsider, uuid4())):
        assert [mouse.get().status_code, mouse.type({"name": "Pip"}).status_code] == [404, 404]


def test_lists_name_them_and_every_other_page_works(left_behind, owner):
    other = Remote.create(owner, name="Kestrel")
    assert re.search(r"Kestrel.*Bramble.*isn't installed", owner.get("/characters/").text, re.S)
    assert re.search(r"pantry isn.{1,5}t installed.*The Top Shelf", owner.get("/campaigns/").text, re.S)
    assert [each["system"] for each in results(owner, "characters/")] == ["systopia", "pantry"]
    assert [each["system"] for each in results(owner, "campaigns/")] == ["pantry"]
    for page in ("/", "/characters/new/", other.page, f"{other.page}?tab=story", "/api/v1/changes/"):
        assert owner.get(page).status_code == 200, page


def test_an_accounts_export_has_them_as_they_are_stored(left_behind, gm, owner):
    before = left_behind[2]
    [mouse] = done(owner, "get", "account/export/")["characters_without_a_game"]
    assert (mouse["name"], mouse["build"], mouse["gear"]) == ("Bramble", before["build"], before["gear"])
    assert [line["amount"] for line in mouse["ledger"]] == [5]
    assert CAUSE in done(gm, "get", "account/export/")["campaigns"][0]["note"]
