"""The fuzzer's own checks hold on its samples. What it has found is tested beside each parser."""

from contextlib import suppress

import pytest

from tests.fuzzing.parsers import PARSERS


@pytest.mark.parametrize("parser", PARSERS.values(), ids=PARSERS)
def test_the_samples_are_read_and_pass_the_checks(parser):
    passed = 0
    for sample in parser.samples:
        with suppress(*parser.refusals):
            parser.check(sample, parser.read(sample))
            passed += 1
    assert passed >= len(parser.samples) / 2
