"""A campaign's own items, abilities, skills and spells."""

from collections import defaultdict
from typing import Any

from django.utils.text import slugify

from campaigns.access import Access
from campaigns.saving import save_campaign
from campaigns.shapes import Patch, Shown
from questhall.http.errors import Conflict, NotFound
from rules.controls import check_references
from rules.documents import Document, with_value
from rules.fields import MAX_ENTRIES, unused_key
from rules.homebrew import Recipe, brewed, mentioned
from rules.wording import listed
from sheets.news import announce
from sheets.storing import check_size

MAX_HOMEBREW_KB = 512


class HomebrewView(Shown):
    key: str
    """What builds and gear call it. It never changes."""
    kind: str
    name: str
    description: str
    retired: bool
    recipe: Document
    facts: list[tuple[str, str]]


class HomebrewKind(Shown):
    kind: str
    name: str
    takes: Document
    """The JSON Schema of its recipe."""


def list_homebrew_kinds(access: Access) -> list[HomebrewKind]:
    """List the kinds of homebrew that this game has."""
    recipes = access.game.recipes.items()
    return [HomebrewKind(kind=kind, name=model.noun, takes=model.model_json_schema()) for kind, model in recipes]


def list_homebrew(access: Access) -> list[HomebrewView]:
    """List the campaign's homebrew."""
    campaign = access.campaign
    sections = access.game.ruleset(None, campaign.homebrew).catalog.sections()
    return [
        HomebrewView.model_validate(
            dict(recipe)
            | {
                "key": key,
                "kind": kind,
                "recipe": recipe.document(),
                "facts": sections[recipe.section_of_catalog()][key].facts(),
            }
        )
        for kind, key, recipe in brewed(access.game.recipes, campaign.homebrew)
    ]


def add_homebrew(access: Access, kind: str, patch: Patch[Any]) -> HomebrewView:
    """Add an entry, which the builder and the shop then treat like the book's."""
    recipe = patch.onto(_model(access, kind))
    if sum(map(len, access.campaign.homebrew.values())) >= MAX_ENTRIES:
        raise Conflict(f"There can be {MAX_ENTRIES} homebrew entries at most.")
    taken = {key for section in access.ruleset.catalog.sections().values() for key in section}
    # The prefix keeps it apart from whatever the books' catalogs gain later.
    key = unused_key(f"hb-{slugify(recipe.name) or kind}", taken)
    announce(access.campaign.pk, f"New homebrew: {recipe.name}.")
    return _store(access, kind, key, recipe)


def change_homebrew(access: Access, kind: str, key: str, patch: Patch[Any]) -> HomebrewView:
    """Change an entry, or retire it."""
    return _store(access, kind, key, patch.onto(_model(access, kind), _stored(access, kind, key)))


def delete_homebrew(access: Access, kind: str, key: str) -> None:
    """Delete an entry that nothing uses."""
    _stored(access, kind, key)
    if users := users_of_homebrew(access)[key]:
        raise Conflict(f"It is in use by {listed(users[:5])}. Retire it instead.")
    access.campaign.homebrew = with_value(access.campaign.homebrew, (kind, key), None)
    save_campaign(access.campaign)


def users_of_homebrew(access: Access) -> defaultdict[str, list[str]]:
    """The names of whatever uses each key. Some are secret, so this is for GMs."""
    campaign = access.campaign
    uses: list[tuple[str, Any]] = [
        *(
            (
                row.name,
                {"build": row.build, "gear": {item.key: item.entry for item in row.gear.all()}, "play": row.play},
            )
            for row in campaign.characters.prefetch_related("gear")
        ),
        *((npc.name, npc.block) for npc in campaign.npcs.all()),
        *((str(mission), mission.plan) for mission in campaign.missions.all()),
        *((fields["name"], fields) for entries in campaign.homebrew.values() for fields in entries.values()),
    ]
    keys, users = {key for entries in campaign.homebrew.values() for key in entries}, defaultdict(list)
    for name, document in uses:
        for key in keys & mentioned(document):
            users[key].append(name)
    return users


def _store(access: Access, kind: str, key: str, recipe: Recipe) -> HomebrewView:
    check_references(recipe, access.ruleset)
    homebrew = with_value(access.campaign.homebrew, (kind, key), recipe.document())
    check_size(homebrew, "A campaign's homebrew", MAX_HOMEBREW_KB)
    access.game.ruleset(None, homebrew)
    access.campaign.homebrew = homebrew
    save_campaign(access.campaign)
    return next(view for view in list_homebrew(access) if view.key == key)


def _model(access: Access, kind: str) -> type[Recipe]:
    if kind not in access.game.recipes:
        raise NotFound(f"{access.game.name}'s homebrew can be {listed(list(access.game.recipes), 'or')}.")
    return access.game.recipes[kind]


def _stored(access: Access, kind: str, key: str) -> Document:
    fields: Document | None = access.campaign.homebrew.get(kind, {}).get(key)
    if fields is None:
        raise NotFound("There is no such homebrew.")
    return fields
