import pytest

from tests.campaigns.arena import Arena
from tests.campaigns.calls import Hall

pytestmark = pytest.mark.django_db

TRAPPER = {"attacks": {"a": {"modules": {"m": {"module": "hazard"}}}}}


@pytest.mark.parametrize(("asked", "place"), [({}, "row"), ({"board": {"width": 6, "height": 6}}, "square")])
def test_a_hazard_asks_for_a_row_on_the_line_and_a_square_on_a_board(gm, asked, place):
    hall = Hall(gm, system="crystallix")
    arena = Arena(hall, hall.add("npcs", name="Trapper", block=TRAPPER)["id"], **asked)
    asks = arena.does("Trapper", "odds/", action="attack.a")["asks"]
    assert {each["key"]: each["is_position"] for each in asks if each["key"] in ("row", "square")} == {
        place: place == "square"
    }
