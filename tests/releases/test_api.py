"""A program written against any release's OpenAPI document keeps working."""

import pytest

from tests.releases.breaking_changes import breaking_changes
from tests.releases.files import label, load, stored


@pytest.mark.parametrize("file", stored("openapi.json.gz"), ids=label)
def test_the_api_has_no_breaking_change(visitor, file):
    assert not (found := breaking_changes(load(file), visitor.get("/api/v1/schema/").json())), "\n".join(found)
