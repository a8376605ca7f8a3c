"""The worked requests of examples.json, sent to the API."""

import json
from pathlib import Path

import pytest

from rules.documents import split, value_at

EXAMPLES = json.loads(Path(__file__).with_name("examples.json").read_text("utf-8"))


def check_reply(example, reply):
    found = {path: value_at(reply, split(path)) for path in example["expect"]}
    assert found == pytest.approx(example["expect"], abs=0.00005)
    if "problem_codes" in example:
        assert sorted({problem["code"] for problem in reply["problems"]}) == example["problem_codes"]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_example(visitor, example):
    check_reply(example, visitor.post("/api/v1/" + example["route"], example["request"], format="json").json())
