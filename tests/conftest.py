import gc
import os

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from rest_framework.test import APIClient

from campaigns.models import Campaign
from questhall.accounts.models import User
from questhall.http import memory_cache
from tests.campaigns.calls import Hall, done
from tests.helpers import PASSWORD, Remote

DATABASE_FIXTURES = {"db", "transactional_db", "server"}

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws the constants of whichever modules are imported, so its cases would vary from run to run.
providers._get_local_constants = providers.Constants
gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if DATABASE_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


def pytest_collection_finish():
    # All that has been imported stays, so the garbage collector needn't walk it again and again.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip is a failure in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def empty_caches():
    # Each test's database starts its ids and versions again.
    memory_cache.clear_all()


def signed_in_client(username):
    client = APIClient()
    client.user = User.objects.create_user(username, f"{username}@example.com", PASSWORD)
    client.force_login(client.user, "questhall.accounts.backends.AccountBackend")
    return client


@pytest.fixture
def visitor(db):
    return APIClient()


@pytest.fixture
def owner(db):
    return signed_in_client("owner")


@pytest.fixture
def gm(db):
    return signed_in_client("gm")


@pytest.fixture
def fellow(db):
    return signed_in_client("fellow")


@pytest.fixture
def outsider(db):
    return signed_in_client("outsider")


@pytest.fixture
def draft(owner):
    return Remote.create(owner)


@pytest.fixture
def ready(owner):
    return Remote.create(owner, status="ready")


@pytest.fixture
def load_dice(settings):
    """Makes the server roll these faces."""

    def load(*faces):
        left = list(faces)
        settings.ROLL_DIE = lambda sides: left.pop(0)

    return load


@pytest.fixture
def table(owner, gm, fellow):
    table = Campaign.objects.create(name="The Long Road", system="systopia", owner=gm.user)
    for client, role in ((gm, "gm"), (owner, "player"), (fellow, "player")):
        table.seats.create(user=client.user, role=role)
    return table


@pytest.fixture
def approved(ready, table, gm):
    """A ready character at the table, approved by its GM."""
    assert ready.patch(campaign=str(table.id)).status_code == 200
    assert ready.by(gm).post("approve/").status_code == 200
    return ready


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
