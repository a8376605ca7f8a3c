from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from questhall.accounts.tokens import issue_token
from questhall.http import throttles

MIDDLEWARE = "questhall.http.throttles.limit_each_client"


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    """It stands still, and each request uses `cost` seconds of the processor."""
    clock = SimpleNamespace(now=1000.0, used=0.0, cost=0.0)

    def thread_time():
        clock.used += clock.cost
        return clock.used

    monkeypatch.setattr(throttles, "time", SimpleNamespace(monotonic=lambda: clock.now, thread_time=thread_time))
    settings.THROTTLE = True
    settings.MIDDLEWARE = [*(name for name in settings.MIDDLEWARE if name != MIDDLEWARE), MIDDLEWARE]
    throttles.counts.clear()
    yield clock
    throttles.counts.clear()


def statuses(client, count, route="/api/v1/characters/"):
    return [client.get(route).status_code for _ in range(count)]


def test_a_client_in_a_loop_is_limited_and_nobody_else(owner, gm, visitor, clock, monkeypatch):
    monkeypatch.setattr(throttles, "ALLOWANCE", 0.52)
    assert statuses(owner, 12) == [200] * 11 + [429]
    refusal = owner.get("/characters/")
    assert (refusal.status_code, refusal["Retry-After"], "too many requests" in refusal.text) == (429, "1", True)
    assert statuses(gm, 1) + statuses(visitor, 1, "/") + statuses(owner, 1, "/healthz") == [200] * 3
    clock.now += 0.5
    assert statuses(owner, 6) == [200] * 5 + [429]


def test_costly_requests_count_for_more_and_an_accounts_tokens_share_one_allowance(owner, clock):
    program = APIClient(headers={"Authorization": f"Bearer {issue_token(owner.user, 'Loop')[1]}"})
    clock.cost = 20
    assert statuses(owner, 2) + statuses(program, 2) + statuses(owner, 1) == [200, 200, 200, 429, 429]


def test_a_made_up_token_earns_a_visitor_no_new_allowance(db, clock):
    clock.cost = 30
    clients = (APIClient(headers={"Authorization": f"Bearer guess{number}"}) for number in range(3))
    assert [client.get("/api/v1/characters/").status_code for client in clients] == [401, 401, 429]


def test_counting_calculations_makes_no_query(visitor, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert visitor.post("/api/v1/systems/saluna/evaluate/", {"build": {}}, format="json").status_code == 200


def test_a_visitor_past_a_shared_limit_only_reads(visitor, monkeypatch):
    monkeypatch.setattr(throttles.NewAccountThrottle, "rate", "1/hour")
    assert visitor.post("/characters/new/", {"start": "saluna"}).status_code == 302
    with CaptureQueriesContext(connection) as queries:
        reply = APIClient().post("/characters/new/", {"start": "saluna"})
    assert (reply.status_code, 3500 < int(reply["Retry-After"]) <= 3600) == (429, True)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
