import pytest

from tests.campaigns.arena import OGRE, Arena


@pytest.fixture
def arena(hall, hero):
    """Kestrel and an Ogre, on a bare board of 10 × 6, before the fight."""
    return Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"], board={"width": 10, "height": 6})
