"""Who fights in the random fights and the benchmark, beside the samples."""

ROSTER = [{"block": {}}]
HELPLESS = set()
"""The statuses under which the book allows no action."""
