"""A campaign's own items, abilities, skills and spells."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from os.path import commonprefix
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.text import slugify

from campaigns.access import Access
from campaigns.models import Campaign
from campaigns.saving import save_campaign
from campaigns.shapes import View
from campaigns.versions import VersionedPatch
from questhall.http.errors import Conflict, NotFound
from questhall.http.patches import Patch
from rules.collation import sort_key
from rules.controls import check_references
from rules.documents import Document, value_at, with_value
from rules.fields import MAX_ENTRIES, unused_key
from rules.homebrew import Recipe, brewed, mentioned
from rules.validation import parse
from rules.wording import listed
from sheets.characters.storing import check_size
from sheets.models import GearItem
from sheets.news import announce

MAX_HOMEBREW_KB = 512


class HomebrewView(View):
    key: str
    """What builds and gear call it. It never changes."""
    version: int
    """The campaign's, which every entry shares."""
    kind: str
    name: str
    description: str
    retired: bool
    recipe: Document
    facts: list[tuple[str, str]]


class HomebrewKind(View):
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
    entries = sorted(brewed(access.game.recipes, campaign.homebrew), key=lambda entry: sort_key(entry[2].name))
    kinds = list(access.game.recipes)
    return [
        HomebrewView.model_validate(
            dict(recipe)
            | {
                "key": key,
                "version": campaign.version,
                "kind": kind,
                "recipe": recipe.document(),
                "facts": sections[recipe.section_of_catalog()][key].facts(),
            }
        )
        for kind, key, recipe in sorted(entries, key=lambda entry: kinds.index(entry[0]))
    ]


def add_homebrew(access: Access, kind: str, patch: Patch[Any]) -> HomebrewView:
    """Add an entry, which the builder and the shop then treat like the book's."""
    recipe = replace(patch, typed=_without_blank_rows(patch.typed)).onto(_model(access, kind))
    _check_room(access)
    taken = {key for section in access.ruleset.catalog.sections().values() for key in section}
    taken |= binned_homebrew(access).keys()
    # The prefix keeps it apart from whatever the books' catalogs gain later.
    key = unused_key(f"hb-{slugify(recipe.name) or kind}", taken)
    announce(access.campaign.pk, f"New homebrew: {recipe.name}.")
    return _store(access, kind, key, recipe)


def change_homebrew(access: Access, kind: str, key: str, patch: VersionedPatch[Any]) -> HomebrewView:
    """Change an entry, or retire it."""
    model, stored = _model(access, kind), _stored(access, kind, key)

    def recipe_of(campaign: Campaign) -> Document:
        return value_at(campaign.homebrew, (kind, key)) or stored

    patch = replace(patch, typed=_without_blank_rows(patch.typed), whole_form=True)
    return _store(access, kind, key, patch.merged(access.campaign, model, recipe_of))


def delete_homebrew(access: Access, kind: str, key: str) -> None:
    """Put an entry that nothing uses in the bin."""
    entry = _stored(access, kind, key)
    if users := users_of_homebrew(access)[key]:
        raise Conflict(f"It is in use by {listed(users[:5])}. Retire it instead.")
    access.campaign.homebrew = with_value(access.campaign.homebrew, (kind, key), None)
    contents = {"kind": kind, "key": key, "entry": entry}
    access.campaign.binitems.create(type="homebrew", name=entry["name"], contents=contents)
    save_campaign(access.campaign)


def binned_homebrew(access: Access) -> dict[str, UUID]:
    """Map the keys of binned homebrew to their bin items. A key stays taken while its entry can come back."""
    items = access.campaign.binitems.filter(type="homebrew")
    return dict(items.values_list(KT("contents__key"), "pk"))


def put_back(access: Access, kind: str, key: str, entry: Document) -> None:
    _check_room(access)
    _store(access, kind, key, parse(_model(access, kind), entry))


def users_of_homebrew(access: Access) -> defaultdict[str, list[str]]:
    """Name whatever uses each homebrew key. Some names are secret, so this is for GMs."""
    campaign = access.campaign
    keys, users = {key for entries in campaign.homebrew.values() for key in entries}, defaultdict[str, list[str]](list)
    if not keys:
        return users
    # Keys start alike, so the database passes over most rows, and the rest are searched without being parsed.
    start = commonprefix(list(keys))  # noqa: RUF071
    quoted_key = re.compile(rf'"({re.escape(start)}[\w-]*)"')
    gear = GearItem.objects.filter(character__table=campaign.pk)
    searched: list[tuple[QuerySet[Any], str, Any, str]] = [
        (campaign.characters.all(), "pk", "name", "build"),
        (campaign.characters.all(), "pk", "name", "play"),
        (gear, "character", "character__name", "entry"),
        (campaign.npcs.all(), "pk", "name", "block"),
        (campaign.missions.all(), "pk", KT("plan__name"), "plan"),
        (campaign.clans.all(), "pk", "name", "stash"),
    ]
    uses: set[tuple[str, Any, str]] = {
        (fields["name"], user, key)
        for entries in campaign.homebrew.values()
        for user, fields in entries.items()
        for key in keys & mentioned(fields)
    }
    for rows, user_id, user_name, column in searched:
        found = rows.annotate(text=Cast(column, TextField())).filter(text__contains=f'"{start}')
        for user, name, text in found.values_list(user_id, user_name, "text").iterator():
            uses |= {(str(name), user, key) for key in keys.intersection(quoted_key.findall(text))}
    for name, _, key in sorted(uses, key=lambda use: (sort_key(use[0]), use[0])):
        users[key].append(name)
    return users


def _store(access: Access, kind: str, key: str, recipe: Recipe) -> HomebrewView:
    check_references(recipe, access.ruleset)
    homebrew = with_value(access.campaign.homebrew, (kind, key), recipe.document())
    check_size(homebrew, "A campaign's homebrew", MAX_HOMEBREW_KB)
    access.game.ruleset(None, homebrew)
    access.campaign.homebrew = homebrew
    access.forget_rules()
    save_campaign(access.campaign)
    return next(view for view in list_homebrew(access) if view.key == key)


def _check_room(access: Access) -> None:
    if sum(map(len, access.campaign.homebrew.values())) >= MAX_ENTRIES:
        raise Conflict(f"There can be {MAX_ENTRIES} homebrew entries at most.")


def _model(access: Access, kind: str) -> type[Recipe]:
    if kind not in access.game.recipes:
        raise NotFound(f"{access.game.name}'s homebrew can be {listed(list(access.game.recipes), 'or')}.")
    return access.game.recipes[kind]


def _stored(access: Access, kind: str, key: str) -> Document:
    fields: Document | None = access.campaign.homebrew.get(kind, {}).get(key)
    if fields is None:
        raise NotFound("There is no such homebrew.")
    return fields


def _without_blank_rows(typed: Mapping[str, str]) -> dict[str, str]:
    """Turn each of a form's modifiers that names no stat into the removal of that row."""
    blank = {name.removesuffix(".stat") for name, text in typed.items() if name.endswith(".stat") and not text}
    blank = {row for row in blank if row.startswith("modifiers.")}
    kept = {name: text for name, text in typed.items() if name.rpartition(".")[0] not in blank}
    return kept | dict.fromkeys(blank, "")
