import json
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from questhall.http import json_files
from questhall.http.errors import BadInput

scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8)


def read(content):
    return {
        name: field.value if isinstance(field, json_files.Entry) else [entry.value for entry in field]
        for name, field in json_files.read_fields(BytesIO(content))
    }


@given(st.dictionaries(st.text(), values, max_size=4), st.integers(1, 9), st.sampled_from([None, 2]), st.booleans())
def test_a_file_reads_the_same_wherever_its_reads_end(document, size, indent, escaped):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_files, "FIRST_READ", size)
        assert read(json.dumps(document, indent=indent, ensure_ascii=escaped).encode("utf-8-sig")) == document


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "a JSON object"),
        (b"[{}]", "a JSON object"),
        (b'{"a": [1,\n2,\n', "line 3"),
        (b'{"a": [1 2]}', "line 1"),
        (b'{"a": 1,\n}', "line 2"),
        (b'{"a": {"b": tru}}', "line 1"),
        (b"{1: 2}", "line 1"),
        (b'{"a": 1}\n{}', "line 2"),
        (b'{"a": ' + b"[" * 50_000, "line 1"),
        ('{"a": 1}'.encode("utf-16"), "UTF-8"),
    ],
    ids=range(10),
)
def test_a_damaged_file_is_refused_with_its_line(content, words):
    with pytest.raises(BadInput, match=words):
        read(content)
