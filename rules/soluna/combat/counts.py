"""Lists of keys that may each carry a count, such as `["knotted-rope", "slot:3"]`."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.fields import MAX_ENTRIES, Name

KEY_COUNT = re.compile(r"[\w-]+(:\d{1,3})?", re.ASCII)
MOST_COUNTED = 999


def _well_formed(texts: list[str]) -> list[str]:
    for text in texts:
        if not KEY_COUNT.fullmatch(text):
            raise ValueError(f"“{text}” should be a key, or a key, a colon and a count from 0 to {MOST_COUNTED}.")
    return texts


KeyCounts = Annotated[list[Name], Field(max_length=MAX_ENTRIES), AfterValidator(_well_formed)]


def read_counts(texts: list[str]) -> dict[str, int]:
    """A bare key counts once, and a key that comes twice adds up."""
    counts: Counter[str] = Counter()
    for text in texts:
        key, _, count = text.partition(":")
        counts[key] += int(count or 1)
    return counts


def write_counts(counts: Mapping[str, int]) -> list[str]:
    return [f"{key}:{count}" for key, count in counts.items()]
