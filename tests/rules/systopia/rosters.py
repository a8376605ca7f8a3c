"""Who fights in the random fights and the benchmark, beside the samples."""

ROSTER = [{"block": {}}]
HELPLESS = set()
"""The statuses under which the book allows no action."""
EVEN_FOE = {"attacks": {"a": {"damage": 40}}}
"""Eight of this stat block are about a match for the three samples and a copy of the first."""
