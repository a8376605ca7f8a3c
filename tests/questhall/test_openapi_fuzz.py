"""Requests that schemathesis makes from the OpenAPI document get no 5xx, and no reply outside the document.

For a longer run, set FUZZ_EXAMPLES (for each operation) and FUZZ_SEED.
"""

import json
import os
from contextlib import suppress
from random import Random
from urllib.parse import parse_qsl, urlsplit
from uuid import UUID

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from django.urls import resolve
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
from questhall.routes.table import ROUTES
from rules.documents import leaves, with_value
from rules.fields import TEXT_PATTERN
from rules.registry import games
from tests.campaigns.arena import Arena
from tests.campaigns.world import furnish, start_fight
from tests.helpers import Remote
from tests.questhall.test_permissions import API, BODIES, file_for, filled, name_of, prepare, short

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
# These get past the role and the body, and are then 409 for what this world lacks. Every other route must succeed.
ALWAYS_CONFLICT = {
    "PATCH account/discord/",
    "POST account/discord/code/",
    "POST account/notifications/email/confirmation/",
    "POST campaigns/{campaign}/starter/",
    "POST encounters/{encounter}/judgements/",
    "POST encounters/{encounter}/combatants/{combatant}/defence/",
}


@pytest.fixture
def document(visitor):
    return json.loads(visitor.get("/api/v1/schema/").content, object_hook=made_simpler)


@pytest.fixture
def site():
    yield get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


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
            return random.choice(WORDS[name]) if name in WORDS else UUID(value) and str(world[ALIASES.get(name, name)])
    return random.choice(AWKWARD[type(value)]) if type(value) in AWKWARD and random.random() < 0.15 else value


def spoilt(document, random):
    """The document calls a build any object, so random ones never get past its first field."""
    path, value = random.choice(list(leaves(document)))
    return with_value(document, path, random.choice(AWKWARD.get(type(value), [None, [], "a"])))


def made_simpler(schema):
    # Schemathesis rewrites `prefixItems` into an older draft's form, which its own validator then rejects.
    if kinds := schema.pop("prefixItems", None):
        schema["items"] = {"anyOf": kinds}
    # With a length, this pattern becomes an automaton of tens of megabytes. `AWKWARD` has the NUL that it forbids.
    if schema.get("pattern") == TEXT_PATTERN:
        del schema["pattern"]
    return schema


def send(case, token):
    # A request would otherwise close the connection that holds the test's transaction. A test client undoes this.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    # Each request meets the same world, whatever the last one deleted.
    with transaction.atomic():
        # In process, schemathesis asks for gzip and then can't read it.
        reply = case.call(headers={"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"})
        transaction.set_rollback(True)
    case.validate_response(reply, checks=CHECKS)
    return reply.status_code


def good_case(operation, row, hall, hero, world):
    """The request that the permission test sends. Random ones alone are mostly refused at the door."""
    body = filled(BODIES.get(short(row), {}), world)
    if row.endswith(("{encounter}/start/", "balance/", "DELETE api/v1/encounters/{encounter}/")):
        waiting = Arena(hall, world["npc"], characters=[world["spare"]])
        world = world | {"encounter": waiting.route.split("/")[1]}
    if row.endswith("suggest/fix/"):
        draft = Remote.create(hero.client, build={"stats": {"strength": 90}})
        world, body = world | {"character_id": draft.id}, {"problem": draft.read()["sheet"]["problems"][0]["id"]}
    if row.endswith("suggest/apply/"):
        body["version"] = hero.read()["version"]
    url = urlsplit(prepare(row, hall, hero, hall.gm, world))
    path = {name: str(value) for name, value in resolve(url.path).kwargs.items()}
    case = operation.Case(path_parameters=path, query=dict(parse_qsl(url.query)))
    if file := file_for(operation.method.upper(), url.path):
        case.body, case.media_type = file[0], "application/octet-stream"
    elif operation.body:
        case.body, case.media_type = body, "application/json"
    return case


def fuzz(good, world, tokens):
    """Gives the status of the good request, from whoever may send it."""
    operation, path, query = good.operation, good.path_parameters, good.query
    answers = [(send(good, token), token) for token in tokens]
    status, token = min(answers, key=lambda answer: (answer[0] in (403, 404), answer[0]))
    valid, invalid = (operation.as_strategy(generation_mode=mode, path_parameters=path) for mode in GenerationMode)

    @seed(SEED)
    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(valid | invalid if operation.body else valid, st.randoms(use_true_random=True))
    def send_some(case, random):
        case.body, case.query = made_real(case.body, world, random), made_real(case.query, world, random)
        if isinstance(case.body, dict) and isinstance(good.body, dict) and random.random() < 0.5:
            case.body = case.body | good.body
        send(case, token if random.random() < 0.8 else random.choice(tokens))

    send_some()
    # The good request goes again, with a NUL in each part of its path and query, and then with one value spoilt.
    for name in path:
        good.path_parameters = path | {name: "a%00b"}
        send(good, token)
    for each in operation.query:
        good.path_parameters, good.query = path, query | {each.name: "a\0b"}
        send(good, token)
    if (body := good.body) and isinstance(body, dict):
        random = Random(f"{SEED} {operation.label}")
        for _ in range(EXAMPLES // 2):
            good.path_parameters, good.query, good.body = path, query, spoilt(body, random)
            send(good, token)
    return status


def test_no_request_gets_a_server_error_or_an_undocumented_reply(document, site, hall, hero, fellow, subtests):
    schema = schemathesis.openapi.from_dict(document)
    schema.app = site
    schema.config.generation.update(with_security_parameters=False)
    tokens = [issue_token(client.user, "Fuzzing")[1] for client in (hall.gm, hero.client)]
    operations = {found.ok().label.replace(" /", " "): found.ok() for found in schema.get_all_operations()}
    assert operations.keys() == {name_of(route, API) for route in ROUTES}
    world, met = furnish(hall, hero, fellow), {}
    # A fight locks builds, so its routes come last. A stream never ends, so tests/questhall/live has those.
    for row in sorted(
        (row for row in operations if not row.endswith("/events/")), key=lambda row: "{encounter}" in row
    ):
        if "{encounter}" in row and "encounter" not in world:
            world |= start_fight(hall, world)
        with subtests.test(row), transaction.atomic():
            met[short(row)] = fuzz(good_case(operations[row], row, hall, hero, world), world, tokens)
            transaction.set_rollback(True)
    assert {row: status for row, status in met.items() if status >= 300} == dict.fromkeys(ALWAYS_CONFLICT, 409)
