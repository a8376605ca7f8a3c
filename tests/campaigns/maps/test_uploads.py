import json
from base64 import b64encode
from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.maps import pictures, uploads
from campaigns.models import MapPicture
from sheets.portraits.picture_process import MAP, shrunk
from tests.campaigns.arena import Arena
from tests.campaigns.calls import call, done, results
from tests.campaigns.maps.maps import GREEN, RED, fetched, is_like, png, points, upload, uploaded, vtt
from tests.helpers import FORM


def place(board):
    return [board["picture"][name] for name in ("x", "y", "width", "height")]


def test_a_vtt_file_sets_the_board_in_one_step(arena):
    done(arena.gm, "patch", arena.route + "board/", width=30, cells={"20,2": "wall"}, diagonals="two")
    before = arena.read()
    board = uploaded(arena, vtt())
    assert (board["width"], board["height"], board["cells"], board["diagonals"]) == (10, 6, {}, "two")
    assert board["walls"][:2] == [[[6, 2], [6, 1]], [[6, 1], [1, 1]]]
    assert list(board["doors"].values()) == [{"ends": [[6, 2], [6, 3]], "open": False}]
    assert place(board) == [0, 0, 10, 6]
    assert is_like(fetched(arena.gm, board["picture"]["url"]).getpixel((100, 60)), RED)
    assert all(1 <= x <= 5 and 1 <= y <= 4 for x, y in (each["at"] for each in arena.units().values()))
    undone = arena.post("undo/")
    assert (undone["board"], undone["combatants"]) == (before["board"], before["combatants"])


@pytest.mark.parametrize(
    "body",
    [
        b"\xef\xbb\xbf\r\n" + vtt(),
        vtt().replace(b"/", b"\\/"),
        vtt(image="data:image/png;base64," + b64encode(png()).decode().rstrip("=")),
        vtt(objects_line_of_sight=None, software="Another"),
    ],
    ids=["byte order mark", "escaped slashes", "data address", "other keys"],
)
def test_other_exporters_spellings_are_read(arena, body):
    board = uploaded(arena, body)
    assert (len(board["walls"]), len(board["doors"]), place(board)) == (5, 1, [0, 0, 10, 6])


def test_a_vtt_file_needs_no_picture(arena):
    assert uploaded(arena, vtt(image=None))["picture"] is None


def test_a_picture_fits_under_the_board_and_moves_nobody(arena):
    done(arena.gm, "patch", arena.route + "board/", cells={"0,0": "pit"})
    before = arena.units()
    board = uploaded(arena, png((100, 100)))
    assert (board["width"], board["height"], board["cells"], place(board)) == (10, 6, {"0,0": "pit"}, [0, 0, 6, 6])
    assert arena.units() == before
    moved = done(arena.gm, "patch", arena.route + "board/", picture={"x": -0.5, "width": 11})["board"]
    assert place(moved) == [-0.5, 0, 11, 6]
    assert done(arena.gm, "delete", arena.route + "board/map/")["board"] == board | {"picture": None}
    assert call(arena.gm, "get", arena.route + "board/map/").status_code == 404


def test_a_picture_makes_a_board_of_its_shape_and_is_lined_up_by_its_squares(hall, hero):
    arena = Arena(hall)
    board = uploaded(arena, png((300, 200)))
    assert (board["width"], board["height"], place(board)) == (24, 16, [0, 0, 24, 16])
    form = "across=7.5&x=-0.5&y=0&fit_board=true"
    shown = hall.gm.patch(f"/api/v1/{arena.route}board/map/", form, content_type=FORM).json()
    assert (shown["board"]["width"], shown["board"]["height"], place(shown["board"])) == (7, 5, [-0.5, 0, 7.5, 5])
    assert shown["combatants"][0]["at"] == [6, 4]


BROKEN = {
    "neither a whole JPEG": b"<svg/>",
    "nor a Universal VTT file": png()[:-60],
    "isn't valid JSON": vtt()[:-20],
    "resolution: This is required": b'{"format": "questhall-campaign"}',
    "Must be an object": b"[]",
    "101 × 6 squares": vtt(resolution={"map_size": {"x": 101, "y": 6}}),
    "0 × 6 squares": vtt(resolution={"map_size": {"x": 0, "y": 6}}),
    "line_of_sight.0.1.x": vtt(line_of_sight=[points((1, 1), ("far", 1))]),
    "line_of_sight.0.0.y": vtt(line_of_sight=[points((1, 1e300), (2, 1))]),
    "501 doors": vtt(portals=[{"bounds": points((21, 31), (22, 31))}] * 501),
    "picture in that Universal VTT file is damaged": vtt(image="bm90IGEgcGljdHVyZQ=="),
    "is damaged, or isn't": vtt(image="é"),
    "UTF-8": vtt().decode().encode("utf-16"),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_map_is_refused_by_its_cause_and_changes_nothing(arena, cause):
    before = arena.read()
    reply = upload(arena, BROKEN[cause])
    assert (reply.status_code, reply.json()["field"]) == (400, "map")
    assert cause in reply.json()["message"]
    assert (arena.read(), MapPicture.objects.count()) == (before, 0)


def test_an_oversized_map_is_refused(arena, monkeypatch):
    reply = upload(arena, b"x", CONTENT_LENGTH=str(50 * 1024 * 1024 + 1))
    assert (reply.status_code, reply.json()["message"]) == (413, "A map can be 50 MB at most.")
    huge = BytesIO()
    Image.new("1", (8000, 7000)).save(huge, "PNG")
    assert "This one is 8,000 × 7,000" in upload(arena, huge.getvalue()).json()["message"]
    monkeypatch.setattr(uploads, "MOST_VALUES", 20)
    assert "too intricate" in upload(arena, vtt()).json()["message"]


def test_a_picture_is_shrunk_until_it_is_small_enough_to_store():
    noise, kind = BytesIO(), MAP._replace(stored_pixels=200 * 100, stored_bytes=5000)
    Image.frombytes("RGB", (400, 200), Random(1).randbytes(400 * 200 * 3)).save(noise, "PNG")
    assert Image.open(BytesIO(shrunk(png((400, 200)), kind))).size == (200, 100)
    assert len(shrunk(noise.getvalue(), kind)) <= 5000


def test_a_repeated_upload_is_one_step_and_one_picture(arena):
    steps = len(results(arena.gm, arena.route + "steps/"))
    first = upload(arena, vtt(), HTTP_IDEMPOTENCY_KEY="k").json()
    arena.set("Kestrel", at=[9, 0])
    assert upload(arena, vtt(), HTTP_IDEMPOTENCY_KEY="k").json() == first
    assert len(results(arena.gm, arena.route + "steps/")) == steps + 2
    uploaded(Arena(arena.hall), vtt())
    assert MapPicture.objects.count() == 1


def test_a_full_campaign_makes_room_only_from_unused_pictures(arena, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 1)
    before = uploaded(arena, png())
    refusal = upload(arena, png(colour=GREEN))
    assert (refusal.status_code, arena.read()["board"]) == (409, before)
    assert "map pictures" in refusal.json()["message"]
    arena.post("undo/")
    assert is_like(fetched(arena.gm, uploaded(arena, png(colour=GREEN))["picture"]["url"]).getpixel((0, 0)), GREEN)


def test_the_pages_form_uploads_a_map_or_says_why_not(arena):
    def page_after(body):
        return arena.gm.post(f"/{arena.route}map/", {"map": SimpleUploadedFile("inn.dd2vtt", body)}, follow=True).text

    assert "resolution: This is required." in page_after(json.dumps({}).encode())
    assert "with its walls and doors" in page_after(vtt())
    assert len(arena.read()["board"]["doors"]) == 1
