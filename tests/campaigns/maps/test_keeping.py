"""Maps in archives and exports, and their pruning."""

import json
from base64 import b64encode
from datetime import timedelta

import pytest

from campaigns.archive import writing
from campaigns.archive.room import Room
from campaigns.models import Campaign, MapPicture
from questhall.upkeep.pruning import prune
from tests.campaigns.arena import Arena
from tests.campaigns.calls import call, done, results
from tests.campaigns.maps.maps import GREEN, RED, fetched, is_like, png, uploaded, vtt
from tests.helpers import PASSWORD


@pytest.fixture
def archive(hall, hero):
    """A scene keeps a red map. Its encounter's has since been blue, and is now green."""
    arena = Arena(hall, mission=hall.mission(scenes={"inn": {}}).split("/")[1], scene="inn")
    uploaded(arena, vtt())
    arena.post("board/keep/")
    uploaded(arena, png(colour="blue"))
    uploaded(arena, png(colour=GREEN))
    return done(hall.gm, "get", f"{hall.route}archive/")


def imported_boards(client, archive):
    """Gives the encounter's board, and that of a new one from the scene."""
    route = f"campaigns/{done(client, 'post', 'campaigns/import/', **archive)['id']}/"
    (fight,), (mission,) = results(client, f"{route}encounters/"), results(client, f"{route}missions/")
    new = done(
        client, "post", f"{route}encounters/", mission=mission["id"], scene="inn", board={"width": 1, "height": 1}
    )
    return done(client, "get", f"encounters/{fight['id']}/")["board"], new["board"]


def test_an_archive_carries_boards_and_their_pictures(archive, hall, outsider):
    assert len(archive["map_pictures"]) == 2
    done(hall.gm, "delete", hall.route)
    assert MapPicture.objects.count() == 0
    for board, colour in zip(imported_boards(outsider, archive), (GREEN, RED), strict=True):
        assert (len(board["walls"]), len(board["doors"])) == (5, 1)
        assert is_like(fetched(outsider, board["picture"]["url"]).getpixel((0, 0)), colour)


def test_an_archive_with_no_room_for_pictures_says_so_and_still_opens(archive, hall, outsider, monkeypatch):
    monkeypatch.setattr(writing, "HISTORY_ROOM", Room(50 * 1024 * 1024, 0))
    short = done(hall.gm, "get", f"{hall.route}archive/")
    assert short["left_out"]["map_pictures"] == 2
    assert [(board["picture"], len(board["walls"])) for board in imported_boards(outsider, short)] == [(None, 5)] * 2


def test_an_imported_fight_on_the_line_has_no_picture(hall, outsider):
    Arena(hall)
    copy = done(outsider, "post", "campaigns/import/", **done(hall.gm, "get", f"{hall.route}archive/"))
    (fight,) = results(outsider, f"campaigns/{copy['id']}/encounters/")
    assert call(outsider, "get", f"encounters/{fight['id']}/board/map/").status_code == 404


def test_a_damaged_map_in_an_archive_is_refused_by_name(archive, hero, outsider):
    def state(copy):
        return copy["encounters"][0]["state"]

    damage = [
        ("map_pictures.0.image", lambda copy: copy["map_pictures"][0].update(image="?")),
        ("map_pictures.0.image", lambda copy: copy["map_pictures"][0].update(image=b64encode(png()).decode())),
        ("map_pictures.1.image", lambda copy: copy["map_pictures"][1].update(digest="0" * 16)),
        ("state.board.width", lambda copy: state(copy)["board"].update(width=101)),
        ("state.board", lambda copy: state(copy)["board"].update(cells={"10,0": "wall"})),
        (".position", lambda copy: state(copy)["units"][hero.id].update(position=11)),
        (".position", lambda copy: state(copy)["units"][hero.id].update(position=0)),
        (".trail", lambda copy: state(copy)["units"][hero.id].update(trail=[1, -5])),
        ("inn.board.height", lambda copy: copy["missions"][0]["plan"]["scenes"]["inn"]["board"].update(height=0)),
    ]
    for field, spoil in damage:
        spoil(copy := json.loads(json.dumps(archive)))
        assert call(outsider, "post", "campaigns/import/", **copy).json()["field"].endswith(field)
    assert Campaign.objects.count() == 1


def test_an_owners_export_has_the_pictures_and_deleting_the_account_deletes_them(archive, hall, player, fellow):
    (campaign,) = done(hall.gm, "get", "account/export/")["campaigns"]
    assert campaign["archive"]["map_pictures"] == archive["map_pictures"]
    assert "map_pictures" not in json.dumps(done(player, "get", "account/export/"))
    for member in (player, fellow):
        done(hall.gm, "delete", f"{hall.route}members/{member.user.pk}/")
    done(hall.gm, "post", "account/delete/", password=PASSWORD)
    assert MapPicture.objects.count() == 0


def test_a_picture_is_pruned_once_no_board_step_scene_or_bin_names_it(archive, hall, settings):
    fight, mission = (f"{kind}/{hall.list(kind)[0]['id']}/" for kind in ("encounters", "missions"))

    def pruned(*, with_the_bin=False):
        settings.BIN_LIFETIME = timedelta(days=0 if with_the_bin else 30)
        return prune()["map pictures"]

    assert pruned() == 0
    done(hall.gm, "post", f"{fight}undo/")
    assert pruned() == 1
    done(hall.gm, "delete", fight)
    assert (pruned(), pruned(with_the_bin=True)) == (0, 1)
    done(hall.gm, "patch", mission, scenes={"inn": None})
    assert (pruned(), pruned(with_the_bin=True)) == (0, 1)
