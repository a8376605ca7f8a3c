import pytest

from tests.questhall.discord.stand_in import Application
from tests.questhall.discord.users import PUBLIC_KEY, DiscordUser


@pytest.fixture(autouse=True)
def public_key(settings):
    settings.DISCORD_PUBLIC_KEY = PUBLIC_KEY


@pytest.fixture
def discord(settings):
    with Application() as stand_in:
        settings.DISCORD_API_URL = stand_in.api
        yield stand_in


@pytest.fixture
def stranger(db):
    return DiscordUser()


@pytest.fixture
def ann(player):
    """The player, in Discord."""
    return DiscordUser.linked_to(player)


@pytest.fixture
def gil(gm):
    """The GM, in Discord."""
    return DiscordUser.linked_to(gm)
