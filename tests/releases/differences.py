"""Compares what the API says of a release's data with what that release said of it."""

import re

from tests.releases.files import load
from tests.releases.reading import bearing, read

UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# Where a release's reply was wrong and has been corrected: a pattern for "reader route path", with the reason.
CORRECTED = {
    r".* sheet\.budgets\.\w+\.total_parts\.\*\.standing": "Extra points that a GM has set are no default.",
    r".*/review/ earned\.\*": "These lines gave keys for words, and left quantities out.",
    r".*/review/ since": "A sheet that was sent back before any approval had no diff.",
}
RESTORED_AT = r"\w+ changes/ restored_at"
"""A restore is meant to change it."""


def unexplained_differences(release, site):
    found = []
    for reader, replies in load(release / "replies.json.gz").items():
        client = bearing(site["tokens"][reader])
        for route, before in replies.items():
            for path, old, new in differences(before, read(client, route)):
                where = f"{reader} {UUID.sub('*', route)} {'.'.join(path)}"
                if not any(re.fullmatch(pattern, where) for pattern in (*CORRECTED, RESTORED_AT)):
                    found.append(f"{where}: {old!r} is now {new!r}")
    return found


def has_grown(old, new, path):
    """A game may gain house rules. Those that it had are still compared."""
    return path == ("rules",) and len(old) < len(new)


def differences(old, new, path=()):
    """A reply may have gained fields, and a list may be in another order."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, "missing"), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and (len(old) == len(new) or has_grown(old, new, path)):
        left = list(new)
        for item in old:
            if item in left:
                left.remove(item)
                continue
            found = [list(differences(item, each, (*path, "*"))) for each in left]
            nearest = min(found, key=len)
            del left[found.index(nearest)]
            yield from nearest
    elif old != new:
        yield path, old, new
