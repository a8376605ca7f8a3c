from importlib import import_module

import pytest

from tests.benchmarks import PARTS


@pytest.mark.parametrize("part", PARTS)
def test_each_part_of_the_benchmark_still_imports(part):
    """CI doesn't run the benchmark, so a rename would otherwise break it unseen."""
    assert callable(import_module(f"tests.benchmarks.{part}").main)
