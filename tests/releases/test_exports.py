"""What each release exported still imports whole."""

import gzip
import json
import re
from pathlib import Path

import pytest

from tests.campaigns.calls import done

UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def stored(pattern):
    files = sorted(Path(__file__).parent.glob(f"*/exports/{pattern}"))
    return pytest.mark.parametrize("file", files, ids=lambda file: f"{file.parents[1].name}/{file.name}")


def load(file):
    return json.loads(gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes())


def leaves(value, path=()):
    """Without what an import gives anew: ids, and the account that holds a character."""
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*path, UUID.sub("id", str(key))))
    elif path[-1] != "player":
        yield path, UUID.sub("id", str(value))


def lost(before, after):
    return set(leaves(before)) - set(leaves(after))


@stored("character-*.json")
def test_a_character_imports_whole(owner, file):
    export, route = load(file), "characters/import/"
    if export.get("homebrew"):
        # Homebrew lives in a campaign, so the character goes back to a copy of its own.
        archive = load(file.with_name(f"campaign-{export['system']}.json.gz"))
        route += f"?campaign={done(owner, 'post', 'campaigns/import/', **archive)['id']}"
    made = done(owner, "post", route, **export)
    again = owner.get(f"/api/v1/characters/{made['id']}/export/").json()
    assert lost(export, again) == set()


@stored("character-*.txt")
def test_a_text_sheet_imports_to_the_build_that_it_was_written_from(owner, file):
    export = load(file.with_suffix(".json"))
    made = done(owner, "post", "characters/import/", system=export["system"], text=file.read_text("utf-8"))
    assert lost(export["build"], made["build"]) == set()


@stored("campaign*")
def test_a_campaign_imports_whole(owner, file):
    archive = load(file)
    made = done(owner, "post", "campaigns/import/", **archive)
    assert lost(archive, done(owner, "get", f"campaigns/{made['id']}/archive/")) == set()
