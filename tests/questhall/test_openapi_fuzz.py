"""Requests that schemathesis makes from the OpenAPI document get no 5xx, and no reply outside the document.

For a longer run, set FUZZ_EXAMPLES (for each operation) and FUZZ_SEED.
"""

import json
import os
from contextlib import suppress
from operator import itemgetter
from uuid import UUID

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from questhall.accounts.tokens import issue_token
from questhall.notifications.models import Recipient
from rules.documents import leaves, with_value
from rules.registry import games
from tests.campaigns.calls import Hall
from tests.campaigns.world import furnish, start_fight

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", 4)), int(os.environ.get("FUZZ_SEED", 1))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
# What databases refuse or overflow on, which random values seldom are.
AWKWARD = {str: ["a\0b", "", "²", "9" * 30, "x" * 300], int: [0, -1, 10**9, -(10**9), 2**31, 2**63, 10**30]}
# Words that the document can only call strings, and without which a request stops at the door.
WORDS = {
    "system": ["systopia", "saluna"],
    "item": ["human-shield"],
    "gear": ["human-shield"],
    "action": ["clock.round", "clock.rest"],
    "period": ["rest", "session"],
    "pool": ["hp"],
    "roll": ["3d6+2", "200d1000"],
    "path": ["abilities", "gear"],
}
ALIASES = {"to": "spare"} | dict.fromkeys(("characters", "attended", "attending", "leader", "targets"), "character")


@pytest.fixture
def document(visitor):
    return json.loads(visitor.get("/api/v1/schema/").content, object_hook=without_tuples)


@pytest.fixture
def site(document, world):
    """In process. The end of a request would otherwise close the connection that holds the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def world(gm, owner, fellow):
    hall = Hall(gm, owner, fellow)
    values = furnish(hall, hall.hero(owner), fellow)
    values |= start_fight(hall, values)
    values |= {"session": hall.add("sessions")["id"], "token_id": issue_token(gm.user, "Spare")[0].id}
    device = Recipient.objects.create(user=gm.user).devices.create(name="Phone", endpoint="https://push.invalid/")
    values["device_id"] = device.pk
    return {name: str(value) for name, value in values.items()}


def made_real(value, world, random, name=""):
    """Most ids and words become those of things that exist, and a few other values become awkward."""
    if name == "build" and random.random() < 0.7:
        return spoilt(random.choice(list(games()["systopia"].samples.values())).document()["build"], random)
    if isinstance(value, dict):
        return {key: made_real(inner, world, random, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [made_real(inner, world, random, name) for inner in value]
    if isinstance(value, str) and random.random() < 0.8:
        with suppress(ValueError, KeyError):
            return random.choice(WORDS[name]) if name in WORDS else UUID(value) and world[ALIASES.get(name, name)]
    return random.choice(AWKWARD[type(value)]) if type(value) in AWKWARD and random.random() < 0.15 else value


def spoilt(document, random):
    """The document calls a build any object, so random ones never get past its first field."""
    path, value = random.choice(list(leaves(document)))
    return with_value(document, path, random.choice(AWKWARD.get(type(value), [None, [], "a"])))


def without_tuples(schema):
    """Schemathesis rewrites `prefixItems` into an older draft's form, which its own validator then rejects."""
    if kinds := schema.pop("prefixItems", None):
        schema["items"] = {"anyOf": kinds}
    return schema


def send(case, token):
    # Each request meets the same world, whatever the last one deleted.
    with transaction.atomic():
        # In process, schemathesis asks for gzip and then can't read it.
        reply = case.call(headers={"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"})
        transaction.set_rollback(True)
    case.validate_response(reply, checks=CHECKS)
    return reply.status_code


def fuzz(operation, world, tokens):
    """Gives the lowest status that it met."""
    sent = []
    path = {each.name: world[each.name] for each in operation.path_parameters}
    valid, invalid = (operation.as_strategy(generation_mode=mode, path_parameters=path) for mode in GenerationMode)

    @seed(SEED)
    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(valid | invalid if operation.body else valid, st.sampled_from(tokens), st.randoms(use_true_random=True))
    def send_some(case, token, random):
        case.body, case.query = made_real(case.body, world, random), made_real(case.query, world, random)
        sent.append((send(case, token), case, token))

    send_some()
    # The request that got furthest goes again, with a NUL in each part of its path and query.
    status, case, token = min(sent, key=itemgetter(0))
    query = case.query or {}
    for name in path:
        case.path_parameters = path | {name: "a%00b"}
        send(case, token)
    for each in operation.query:
        case.path_parameters, case.query = path, query | {each.name: "a\0b"}
        send(case, token)
    return status


def test_no_request_gets_a_server_error_or_an_undocumented_reply(document, site, world, gm, owner, subtests):
    schema = schemathesis.openapi.from_dict(document)
    schema.app = site
    schema.config.generation.update(with_security_parameters=False)
    tokens = [issue_token(client.user, "Fuzzing")[1] for client in (gm, owner)]
    met = {}
    for found in schema.exclude(path_regex="/events/$").get_all_operations():
        operation = found.ok()
        with subtests.test(operation.label):
            met[operation.label] = fuzz(operation, world, tokens)
    assert sum(status < 300 for status in met.values()) > len(met) * 0.6
