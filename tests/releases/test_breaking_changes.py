"""The comparison of OpenAPI documents finds each kind of break, and lets additions pass."""

from copy import deepcopy

import pytest

from tests.releases.breaking_changes import breaking_changes

REMOVED = object()


def named(name):
    return {"$ref": f"#/components/schemas/{name}"}


def body(name):
    return {"content": {"application/json": {"schema": named(name)}}}


def pet():
    fields = {
        "name": {"type": "string", "maxLength": 20},
        "age": {"anyOf": [{"type": "integer", "minimum": 0}, {"type": "null"}]},
        "weight": {"type": "number"},
        "kind": {"type": "string", "enum": ["cat", "dog"]},
        "tricks": {"type": "object", "additionalProperties": {"type": "integer"}},
        "born": {"type": "string", "format": "date"},
    }
    return {"type": "object", "properties": fields, "required": ["name"]}


OLD = {
    "paths": {
        "/pets/": {
            "post": {
                "operationId": "add_pet",
                "security": [{"bearer": []}, {"cookie": []}],
                "parameters": [{"in": "query", "name": "owner", "schema": {"type": "string"}}],
                "requestBody": body("NewPet"),
                "responses": {"201": body("Pet")},
            }
        }
    },
    "components": {"schemas": {"NewPet": pet(), "Pet": pet(), "Spare": {}}},
}
OLD["components"]["schemas"]["Pet"]["properties"]["young"] = {"type": "array", "items": named("Pet")}
ROUTE, INPUT, REPLY = "paths /pets/ post", "components schemas NewPet", "components schemas Pet"
POST = "POST /pets/"


def changed(path, value):
    parent = document = deepcopy(OLD)
    *steps, last = (int(step) if step.isdecimal() else step for step in path.split())
    for step in steps:
        parent = parent[step]
    if value is REMOVED:
        del parent[last]
    else:
        parent[last] = value
    return document


@pytest.mark.parametrize(
    ("path", "value", "line"),
    [
        ("paths /pets/", REMOVED, f"{POST}: route removed"),
        (ROUTE, REMOVED, f"{POST}: route removed"),
        (f"{ROUTE} operationId", "create_pet", f"{POST}: operation id changed"),
        (f"{ROUTE} security 1", REMOVED, f"{POST}: a way to sign in removed"),
        (f"{ROUTE} parameters 0", REMOVED, f"{POST} parameters.query.owner: field removed"),
        (f"{ROUTE} parameters 0 required", True, f"{POST} parameters.query.owner: now required"),
        (f"{ROUTE} parameters 0 schema enum", ["me"], f"{POST} parameters.query.owner: enum is stricter"),
        (f"{ROUTE} requestBody required", True, f"{POST} request: now required"),
        (f"{ROUTE} requestBody", REMOVED, f"{POST} request: application/json removed"),
        (f"{ROUTE} responses", {"200": body("Pet")}, f"{POST} 201: reply removed"),
        ("components schemas Spare", REMOVED, "Spare: schema removed"),
        (f"{INPUT} properties age", REMOVED, "NewPet.age: field removed"),
        (f"{INPUT} required", ["name", "age"], "NewPet.age: now required"),
        (f"{INPUT} additionalProperties", False, "NewPet: additionalProperties is stricter"),
        (f"{INPUT} properties age anyOf 1", REMOVED, "NewPet.age: type narrowed"),
        (f"{INPUT} properties weight type", "integer", "NewPet.weight: type narrowed"),
        (f"{INPUT} properties kind enum", ["cat"], "NewPet.kind: value 'dog' removed"),
        (f"{INPUT} properties name maxLength", 19, "NewPet.name: maxLength is stricter"),
        (f"{INPUT} properties name pattern", "^a", "NewPet.name: pattern is stricter"),
        (f"{INPUT} properties age anyOf 0 minimum", 1, "NewPet.age: minimum is stricter"),
        (f"{INPUT} properties tricks additionalProperties maximum", 9, "NewPet.tricks[]: maximum is stricter"),
        (f"{REPLY} properties name", REMOVED, "Pet.name: field removed"),
        (f"{REPLY} required", [], "Pet.name: no longer always sent"),
        (f"{REPLY} properties name type", ["string", "null"], "Pet.name: type changed"),
        (f"{REPLY} properties kind enum", ["cat"], "Pet.kind: value 'dog' removed"),
        (f"{REPLY} properties born format", "date-time", "Pet.born: format changed"),
        (f"{REPLY} properties young items", {"type": "string"}, "Pet: type changed"),
    ],
)
def test_a_break_is_found(path, value, line):
    assert breaking_changes(OLD, changed(path, value)) == [line]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("paths /toys/", OLD["paths"]["/pets/"]),
        (f"{ROUTE} responses 409", body("Spare")),
        (f"{INPUT} properties colour", {"type": "string"}),
        (f"{INPUT} required", []),
        (f"{INPUT} properties name", {"type": ["string", "null"], "maxLength": 21}),
        (f"{INPUT} properties kind enum", ["cat", "dog", "owl"]),
        (f"{REPLY} properties colour", {"type": "string"}),
        (f"{REPLY} required", ["name", "age"]),
        (f"{REPLY} properties age", {"type": "integer"}),
        (f"{REPLY} properties kind enum", ["cat", "dog", "owl"]),
        (f"{REPLY} description", "Reworded."),
    ],
)
def test_an_addition_is_no_break(path, value):
    assert breaking_changes(OLD, changed(path, value)) == []
