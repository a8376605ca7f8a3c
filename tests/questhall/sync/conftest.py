from itertools import count

import pytest

from tests.questhall.sync.device import Device, create
from tests.server import serving
from tests.wire import Wire

numbers = count()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    # The tests' settings hash passwords quickly, so each test can have an account of its own.
    with serving(tmp_path_factory.mktemp("site"), env={"DJANGO_SETTINGS_MODULE": "tests.settings"}) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def sign_up(server):
    def sign_up():
        username = f"user{next(numbers)}"
        wire = Wire.signed_up(server.url, username)
        wire.username = username
        return wire

    return sign_up


@pytest.fixture
def zoe(sign_up):
    return sign_up()


@pytest.fixture
def laptop(tmp_path, zoe):
    return Device(tmp_path / "laptop", zoe)


@pytest.fixture
def kestrel(zoe, laptop):
    """The route of a character that the laptop has."""
    route = create(zoe)
    laptop.sync()
    return route
