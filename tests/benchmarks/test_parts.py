from importlib import import_module

import pytest

PARTS = "evaluation sheet scale live deliveries push table tactic forecast suggestions board limits stock"


@pytest.mark.parametrize("part", PARTS.split())
def test_each_part_of_the_benchmark_still_imports(part):
    """CI doesn't run the benchmark, so a rename would otherwise break it unseen."""
    assert callable(import_module(f"tests.benchmarks.{part}").main)
