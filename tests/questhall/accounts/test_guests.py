import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from questhall.accounts.models import User
from questhall.http.throttles import NewAccountThrottle
from questhall.upkeep.pruning import prune
from sheets.models import Character
from tests.helpers import PASSWORD


def try_the_builder(client):
    return client.post("/characters/new/", {"start": "systopia"})


@pytest.fixture
def sheet_url(visitor):
    return try_the_builder(visitor).url


def test_looking_around_makes_no_account(visitor):
    assert [visitor.get(path).status_code for path in ("/", "/characters/new/", "/games/systopia/")] == [200] * 3
    assert not User.objects.exists()


def test_signing_up_keeps_the_guests_character_for_good(visitor, sheet_url):
    visitor.post("/accounts/sign-up/", {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD})
    assert list(User.objects.values_list("username", "guest_until")) == [("zoe", None)]
    assert visitor.get(sheet_url).status_code == 200


def test_signing_in_brings_the_guests_character_along(visitor, sheet_url, owner):
    visitor.post("/accounts/sign-in/", {"username": "owner", "password": PASSWORD})
    assert (owner.get(sheet_url).status_code, User.objects.count()) == (200, 1)


def test_an_expired_guest_is_signed_out_and_later_removed(visitor, sheet_url):
    User.objects.update(guest_until=timezone.now())
    assert visitor.get(sheet_url).status_code == 302
    try_the_builder(APIClient())
    prune()
    assert (User.objects.count(), Character.objects.count()) == (1, 1)


def test_a_guest_gets_no_token_or_password(visitor, sheet_url):
    assert [visitor.post(path).status_code for path in ("/accounts/tokens/", "/accounts/password/")] == [302, 302]


def test_new_guests_are_rate_limited(db, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(NewAccountThrottle, "rate", "1/hour")
    assert [try_the_builder(APIClient()).status_code for _ in range(2)] == [302, 429]
