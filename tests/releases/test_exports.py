"""What each release exported still imports whole."""

from contextlib import nullcontext
from datetime import datetime

import pytest
import time_machine

from tests.campaigns.calls import done
from tests.releases.differences import UUID
from tests.releases.files import label, load, stored


def exported(pattern):
    return pytest.mark.parametrize("file", stored(f"exports/{pattern}"), ids=label)


@pytest.fixture(autouse=True)
def when_it_was_made(file):
    """An archive's bin empties after 30 days."""
    site = file.parents[1] / "site.json"
    with time_machine.travel(datetime.fromisoformat(load(site)["made_at"])) if site.exists() else nullcontext():
        yield


def leaves(value, path=()):
    """Without what an import gives anew: ids, and the account that holds a character."""
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*path, UUID.sub("id", str(key))))
    elif path[-1] != "player":
        yield path, UUID.sub("id", str(value))


def lost(before, after):
    return set(leaves(before)) - set(leaves(after))


@exported("character-*.json")
def test_a_character_imports_whole(owner, file):
    export, route = load(file), "characters/import/"
    if export.get("homebrew"):
        # Homebrew lives in a campaign, so the character goes back to a copy of its own.
        archive = load(file.with_name(f"campaign-{export['system']}.json.gz"))
        route += f"?campaign={done(owner, 'post', 'campaigns/import/', **archive)['id']}"
    made = done(owner, "post", route, **export)
    again = owner.get(f"/api/v1/characters/{made['id']}/export/").json()
    assert lost(export, again) == set()


@exported("character-*.txt")
def test_a_text_sheet_imports_to_the_build_that_it_was_written_from(owner, file):
    export = load(file.with_suffix(".json"))
    made = done(owner, "post", "characters/import/", system=export["system"], text=file.read_text("utf-8"))
    assert lost(export["build"], made["build"]) == set()


@exported("campaign*")
def test_a_campaign_imports_whole(owner, file):
    archive = load(file)
    made = done(owner, "post", "campaigns/import/", **archive)
    assert lost(archive, done(owner, "get", f"campaigns/{made['id']}/archive/")) == set()


@exported("account.json.gz")
def test_each_character_in_an_account_export_imports(owner, file):
    for each in load(file)["characters"]:
        export = each["export"]
        made = done(owner, "post", "characters/import/", **export)
        assert lost({part: export[part] for part in ("name", "build", "gear", "play")}, made) == set()
