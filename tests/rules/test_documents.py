import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.documents import differences, merge, with_values

keys = st.sampled_from("abc")
documents = st.dictionaries(keys, st.recursive(st.integers(0, 2), lambda inner: st.dictionaries(keys, inner)))


@pytest.mark.parametrize(
    ("target", "patch", "result"),
    [
        ({"a": 1, "b": 2}, {"a": None, "c": 3}, {"b": 2, "c": 3}),
        ({"a": {"b": 1, "c": 2}}, {"a": {"b": 5}}, {"a": {"b": 5, "c": 2}}),
        ({"a": [1, 2]}, {"a": [3]}, {"a": [3]}),
        ({"a": 1}, {"a": {"b": {"c": None}}}, {"a": {"b": {}}}),
    ],
)
def test_a_merge_patch_sets_removes_and_replaces_lists_whole(target, patch, result):
    assert merge(target, patch) == result


@given(documents, documents)
def test_differences_replay_in_both_directions(before, after):
    changes = list(differences(before, after))
    assert with_values(before, [(change.path, change.after) for change in changes]) == after
    assert with_values(after, [(change.path, change.before) for change in changes]) == before
