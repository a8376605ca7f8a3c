from io import BytesIO

import pytest
from PIL import Image

from tests.campaigns.calls import done
from tests.campaigns.maps.maps import RED, fetched, is_like, png, uploaded

BLACK = (0, 0, 0)


@pytest.fixture
def foggy(arena):
    """Its picture has 20 pixels to a square. Only Kestrel's square, [1, 2], is revealed."""
    uploaded(arena, png())
    arena.set("Kestrel", at=[1, 2])
    done(arena.gm, "patch", arena.route + "board/", fog="by_hand")
    return arena.start()


def address(arena, by):
    return arena.read(by)["board"]["picture"]["url"]


def lit(image):
    squares = {(x, y): image.getpixel((20 * x + 10, 20 * y + 10)) for x in range(10) for y in range(6)}
    assert all(is_like(pixel, RED) or is_like(pixel, BLACK) for pixel in squares.values())
    return {square for square, pixel in squares.items() if is_like(pixel, RED)}


def test_a_player_gets_only_the_revealed_squares(foggy, player):
    first = address(foggy, player)
    assert lit(fetched(player, first)) == {(1, 2)}
    assert lit(fetched(player, address(foggy, foggy.gm))) == {(1, 2)}
    assert len(lit(fetched(foggy.gm, address(foggy, foggy.gm)))) == 60
    done(foggy.gm, "patch", foggy.route + "board/", reveal={"9,0": True, "2,2": True})
    assert address(foggy, player) != first
    assert lit(fetched(player, address(foggy, player))) == {(1, 2), (2, 2), (9, 0)}
    foggy.post("undo/")
    assert lit(fetched(player, address(foggy, player))) == {(1, 2)}
    done(foggy.gm, "patch", foggy.route + "board/", fog="off")
    assert len(lit(fetched(player, address(foggy, player)))) == 60


def test_what_lies_off_the_board_is_black_too(foggy, player):
    everywhere = {f"{x},{y}": True for x in range(4) for y in range(3)}
    done(foggy.gm, "patch", foggy.route + "board/", width=4, height=3, picture={"x": -2, "y": -1}, reveal=everywhere)
    assert lit(fetched(player, address(foggy, player))) == {(x, y) for x in range(2, 6) for y in range(1, 4)}


def test_a_players_picture_is_the_same_whatever_the_fog_covers(foggy, player):
    """The stored picture is lossy, so the two differ by a little noise, but not by the secret."""
    plain, marked, file = fetched(player, address(foggy, player)), Image.new("RGB", (200, 120), "white"), BytesIO()
    marked.paste(RED, (20, 40, 40, 60))
    marked.save(file, "PNG")
    uploaded(foggy, file.getvalue())
    secret = fetched(player, address(foggy, player))
    for image in (plain, secret):
        assert is_like(image.getpixel((30, 50)), RED)
        # These are the JPEG's blocks that the square touches, and a pixel that their colour is smoothed into.
        image.paste(BLACK, (15, 31, 49, 65))
        assert image.getbbox() is None


def test_a_gm_can_have_the_players_picture_and_only_a_current_address_is_cached(foggy, player):
    own, theirs = address(foggy, foggy.gm), address(foggy, player)
    assert foggy.gm.get(own + "&as=player").content == player.get(theirs).content
    asked = [(foggy.gm, own), (player, theirs), (foggy.gm, theirs + "&as=player")]
    asked += [(foggy.gm, own + "&as=player"), (foggy.gm, theirs), (player, own)]
    assert ["max-age" in client.get(url)["Cache-Control"] for client, url in asked] == [True] * 3 + [False] * 3
    assert foggy.gm.get(own + "&as=players").status_code == 400


def test_a_player_gets_no_picture_before_the_fight(arena, player):
    assert player.get(uploaded(arena, png())["picture"]["url"]).status_code == 404
