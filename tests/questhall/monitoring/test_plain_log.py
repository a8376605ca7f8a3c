"""The plain log, with the formatter that the settings give it."""

import logging
from io import StringIO
from uuid import uuid4

import pytest
from django.core.exceptions import SuspiciousOperation
from django.test import Client

from tests.campaigns.world import all_routes

SECRET = "very-secret-address"
pytestmark = pytest.mark.django_db


@pytest.fixture
def log(monkeypatch):
    (console,) = (each for each in logging.getLogger().handlers if each.name == "console")
    monkeypatch.setattr(console, "stream", StringIO())
    return console.stream


def breaking(error):
    def view(self, view):
        def broken(request, **parts):
            raise error(f"It broke at {request.path}")

        return broken

    return view


@pytest.mark.parametrize(("error", "status"), [(LookupError, 500), (SuspiciousOperation, 400)])
def test_no_secret_address_is_printed(log, monkeypatch, error, status):
    monkeypatch.setattr("django.core.handlers.base.BaseHandler.make_view_atomic", breaking(error))
    routes = [route for route, _ in all_routes() if "{token}" in route or "{code}" in route]
    assert {"invites/{code}/", "shared/{token}/", "unsubscribe/{token}/", "calendars/{token}.ics"} <= {*routes}
    for route in routes:
        address = route.format(token=SECRET, code=SECRET, uidb64="x", campaign=uuid4())
        assert Client(raise_request_exception=False).get(f"/{address}").status_code == status
    assert log.getvalue().count(f"{error.__name__}: It broke at /") == len(routes)
    assert ("Internal Server Error: /shared/<slug:token>/\n" in log.getvalue()) == (status == 500)
    assert SECRET not in log.getvalue()


def test_nor_is_one_that_fails_before_its_route_is_found(log, monkeypatch):
    monkeypatch.setattr("django.middleware.common.CommonMiddleware.process_request", lambda *given: 1 / 0)
    assert Client(raise_request_exception=False).get(f"/invites/{SECRET}/").status_code == 500
    assert ("ZeroDivisionError" in log.getvalue(), SECRET in log.getvalue()) == (True, False)
