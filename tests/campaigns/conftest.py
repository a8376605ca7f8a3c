import pytest

from tests.campaigns.calls import Hall, done
from tests.conftest import signed_in_client


@pytest.fixture
def player(db):
    return signed_in_client("player")


@pytest.fixture
def hall(gm, player, fellow):
    return Hall(gm, player, fellow)


@pytest.fixture
def hero(hall, player):
    return hall.hero(player)


@pytest.fixture
def co_gm(hall):
    client = signed_in_client("co-gm")
    done(client, "post", f"invites/{hall.code}/accept/")
    done(hall.gm, "patch", f"{hall.route}members/{client.user.pk}/", role="gm")
    return client
