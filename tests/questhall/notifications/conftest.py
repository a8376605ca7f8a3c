from datetime import UTC, datetime

import pytest
import time_machine

from questhall.environment import mail_settings
from tests.campaigns.calls import done
from tests.questhall.notifications.steps import ROUTE, confirmation_link, subscribe, work
from tests.stand_ins.push import push_service
from tests.stand_ins.smtp import mail_server


@pytest.fixture
def noon():
    """It is 12:00 UTC on a Monday in winter. Ask for it first, as a sign-in expires."""
    with time_machine.travel(datetime(2027, 1, 11, 12, tzinfo=UTC)):
        yield


@pytest.fixture
def service(settings):
    with push_service() as service:
        settings.PUSH_HOSTS = [service.host]
        yield service
    assert service.refusals == []


@pytest.fixture
def phone(service, hall, player):
    return subscribe(service, player)


@pytest.fixture
def smtp(settings):
    with mail_server() as server:
        for name, value in mail_settings(server.url).items():
            setattr(settings, name, value)
        settings.MAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://quests.example.org"
        yield server


@pytest.fixture
def mails(smtp, hall, player):
    """What the player gets, once they have confirmed their address."""
    done(player, "post", f"{ROUTE}email/confirmation/")
    work()
    assert player.post(confirmation_link(smtp.messages.pop())).status_code == 200
    return smtp.messages
