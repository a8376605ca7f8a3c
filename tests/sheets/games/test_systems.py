import jsonschema
import pytest
from django.core.management import call_command
from openapi_spec_validator import validate

from questhall.http.throttles import CalculationThrottle

SYSTOPIA = "/api/v1/systems/systopia/"


def evaluate(client, body):
    return client.post(SYSTOPIA + "evaluate/", body, content_type="application/json")


def test_a_visitor_lists_the_games_and_reads_a_catalog(visitor):
    systems = {system["key"]: system for system in visitor.get("/api/v1/systems/").json()["results"]}
    assert {rule["key"]: rule["standing"] for rule in systems["systopia"]["house_rules"]}["status_rounds"] == "default"
    shield = visitor.get(SYSTOPIA + "catalog/").json()["shields"][-1]
    assert (shield["key"], shield["price"], shield["bonuses"]) == ("god-shield", 610_000, {"evasion": 16})


def test_the_build_schema_takes_a_stored_build_and_refuses_a_stray_field(visitor, draft):
    schema = visitor.get(SYSTOPIA + "schema/").json()
    jsonschema.validate(draft.read()["build"], schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"luck": 3}, schema)


def test_the_openapi_document_validates_and_describes_a_real_character(visitor, draft):
    call_command("spectacular", "--fail-on-warn", "--file", "/dev/null")
    document = visitor.get("/api/v1/schema/").json()
    validate(document)
    jsonschema.validate(draft.read(), {"$ref": "#/components/schemas/FullCharacter", **document})
    assert visitor.get("/api/v1/docs/").status_code == 200


@pytest.mark.parametrize("path", ["systems/chess/catalog/", "systems/systopia/nothing/", "characters/12/"])
def test_what_does_not_exist_is_a_json_404(visitor, path):
    reply = visitor.get("/api/v1/" + path)
    assert (reply.status_code, reply.json()["code"]) == (404, "not_found")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ('{"build": {"stats": {"strength": "lots"}}}', "build.stats.strength"),
        ('{"build": {"stats": {"strength": true}}}', "build.stats.strength"),
        ('{"build": {"stats": {"strength": 10.5}}}', "build.stats.strength"),
        ('{"build": {"exp": 1000000001}}', "build.exp"),
        ('{"build": {"abilities": {"lucky": 101}}}', "build.abilities.lucky"),
        ('{"build": {"luck": 1}}', "build.luck"),
        ('{"build": {"past_mental": {"soon": 1}}}', "build.past_mental.soon"),
        ('{"build": {"story": {"notes": "a\\u0000b"}}}', "build.story.notes"),
        ('{"build": []}', "build"),
        ('{"gear": {"g": {"quantity": -1}}}', "gear.g.quantity"),
        ('{"house_rules": {"fun": 1}}', "house_rules.fun"),
    ],
)
def test_malformed_input_names_its_field(visitor, body, field):
    reply = evaluate(visitor, body)
    assert (reply.status_code, reply.json()["code"], reply.json()["field"]) == (400, "malformed", field)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"build": ', 400, "valid JSON"),
        (b'{"build": "\xff"}', 400, "UTF-8"),
        ('{"build": {"exp": NaN}}', 400, "valid JSON"),
        ('{"build": {"\\ud800": 1}}', 400, "valid JSON"),
        ("[1]", 400, "JSON object"),
        ('{"build":' * 21 + "1" + "}" * 21, 400, "20 deep"),
        ("[" * 100_000, 400, "valid JSON"),
        ('{"build": {"exp": ' + "9" * 5000 + "}}", 400, "number"),
        ('{"build": {"skills": {' + ",".join(f'"s{n}": 1' for n in range(501)) + "}}}", 400, "500 entries"),
        (
            '{"gear": {' + ",".join(f'"g{n}": {{"description": "{"x" * 50_000}"}}' for n in range(6)) + "}}",
            400,
            "256 KB",
        ),
        (" " * 1_100_000, 413, "1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_or_oversized_body_is_refused_with_its_cause(visitor, body, status, cause):
    reply = evaluate(visitor, body)
    assert reply.status_code == status
    assert cause in reply.json()["message"]


@pytest.mark.parametrize("body", ["", "\ufeff{}\r\n"])
def test_an_empty_body_or_a_byte_order_mark_is_a_blank_build(visitor, body):
    assert evaluate(visitor, body).json()["stats"]["hp"]["value"] == 390


def test_calculations_are_rate_limited_unless_that_is_switched_off(visitor, settings, monkeypatch):
    monkeypatch.setattr(CalculationThrottle, "rate", "1/min")
    assert [evaluate(visitor, "{}").status_code for _ in range(2)] == [200, 200]
    settings.THROTTLE = True
    assert [evaluate(visitor, "{}").status_code for _ in range(2)] == [200, 429]
