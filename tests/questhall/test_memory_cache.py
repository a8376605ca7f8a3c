from questhall.http.memory_cache import MEGABYTE, MemoryCache


def test_the_least_recently_used_goes_once_it_is_full():
    cache = MemoryCache(1, len)
    for key in "abc":
        cache.set(key, key * (MEGABYTE // 3))
    cache.get("a")
    cache.set("d", "d" * (MEGABYTE // 3))
    assert [key for key in "abcd" if cache.get(key)] == ["a", "c", "d"]


def test_a_result_too_large_to_keep_is_still_given():
    cache = MemoryCache(1, len)
    assert len(cache.get_or_set("a", lambda: "a" * 2 * MEGABYTE)) == 2 * MEGABYTE
    assert cache.get("a") is None
