from importlib import import_module

import pytest

PARTS = """evaluation sheet editor scale live deliveries slash table world tactic forecast suggestions board limits
vault stock"""


@pytest.mark.parametrize("part", PARTS.split())
def test_each_part_of_the_benchmark_still_imports(part):
    """CI doesn't run the benchmark, so a rename would otherwise break it unseen."""
    assert callable(import_module(f"tests.benchmarks.{part}").main)
