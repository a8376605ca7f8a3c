import pytest

from tests.campaigns.arena import JAB
from tests.campaigns.webhooks.channels import Channel
from tests.stand_ins.discord import Discord


@pytest.fixture
def discord():
    with Discord() as stand_in:
        yield stand_in


@pytest.fixture
def hero(hall, player):
    return hall.hero(player, build=JAB)


@pytest.fixture
def channel(hall, discord):
    """With the usual topics."""
    return Channel(hall, discord)
