"""Keeps costly results in a worker's memory.

A key holds all that its result depends on, so nothing is ever invalidated, and workers needn't agree. The release is
left out of keys, as a process runs only one.
"""

from collections.abc import Callable, Hashable
from hashlib import blake2s
from threading import Lock
from typing import Any, Generic, TypeVar

from cachetools import LRUCache
from pydantic_core import to_json

Result = TypeVar("Result")
MEGABYTE = 1024 * 1024
_CACHES: list["MemoryCache[Any]"] = []


class MemoryCache(Generic[Result]):
    """Forgets the least recently used results once their `size`, roughly in bytes, passes `megabytes`."""

    def __init__(self, megabytes: int, size: Callable[[Result], int]) -> None:
        self._results: LRUCache[Hashable, tuple[Result, int]] = LRUCache(megabytes * MEGABYTE, lambda kept: kept[1])
        self._size, self._lock = size, Lock()
        _CACHES.append(self)

    def get(self, key: Hashable) -> Result | None:
        with self._lock:
            kept = self._results.get(key)
        return kept[0] if kept else None

    def set(self, key: Hashable, result: Result) -> None:
        size = self._size(result)
        if size <= self._results.maxsize:
            with self._lock:
                self._results[key] = result, size

    def get_or_set(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """Give the result, which other threads share, so it must not be changed."""
        result = self.get(key)
        if result is None:
            self.set(key, result := make())
        return result

    def clear(self) -> None:
        with self._lock:
            self._results.clear()


def digest(*parts: object) -> str:
    """Stand for documents in a key, as they can't be hashed and would swell it."""
    return blake2s(to_json(parts)).hexdigest()


def clear_all() -> None:
    for cache in _CACHES:
        cache.clear()
