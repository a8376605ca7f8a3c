import subprocess
from pathlib import Path

from playwright._impl._driver import compute_driver_executable


def test_the_queue_passes_its_own_tests():
    node, _ = compute_driver_executable()
    files = sorted(Path(__file__).parent.glob("*.test.js"))
    run = subprocess.run([node, "--test", "--test-reporter=tap", *files], capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "in 2000 schedules" in run.stdout
