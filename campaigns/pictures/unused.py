"""Finding the pictures that nothing needs any more."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns.links.naming import batches
from campaigns.links.syntax import key_of, links_in
from campaigns.links.texts import MODELS
from campaigns.models import BinItem, Link, PageRevision, PartRevision, Picture
from sheets.models import Character, Revision

GRACE = timedelta(days=7)
"""A new picture may stand only in a draft, which the server hasn't seen."""


def unused_pictures(campaign_id: UUID) -> list[UUID]:
    """Find the pictures, past their grace, that no text has and that no restoring could bring back."""
    old = Picture.objects.filter(campaign=campaign_id, created_at__lte=timezone.now() - GRACE)
    spare = dict(old.values_list("pk", "path"))
    for key in _in_use(campaign_id) if spare else ():
        spare.pop(key, None)
    remembered = _names_in_history(campaign_id) if spare else set()
    return [key for key, path in spare.items() if key_of(path) not in remembered]


def _in_use(campaign_id: UUID) -> Iterator[UUID]:
    """Yield the pictures of texts that still exist, in the bin or out of it, and those that a row points at."""
    links = Link.objects.filter(campaign=campaign_id, target_type="picture")
    by_kind: defaultdict[str, defaultdict[UUID, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for kind, source, target in links.values_list("source_type", "source", "target"):
        by_kind[kind][source].append(target)
    for kind, by_source in by_kind.items():
        for keys in batches(by_source):
            for source in MODELS[kind]._base_manager.filter(pk__in=keys).values_list("pk", flat=True):
                yield from by_source[source]
    for relation in Picture._meta.get_fields(include_hidden=True):
        if relation.auto_created and not relation.concrete:
            pointer: Any = relation.remote_field
            rows = pointer.model._base_manager.filter(**{f"{pointer.name}__campaign": campaign_id})
            yield from rows.values_list(pointer.name, flat=True)


def _names_in_history(campaign_id: UUID) -> set[str]:
    kept: list[tuple[QuerySet[Any], str]] = [
        (PageRevision.objects.filter(page__campaign=campaign_id), "fields"),
        (PartRevision.objects.filter(campaign=campaign_id), "replaced"),
        (BinItem.objects.filter(campaign=campaign_id), "contents"),
        (Revision.objects.filter(character__table=campaign_id), "changes"),
        # Private notes aren't in the index of links.
        (Character.objects.filter(table=campaign_id), "build"),
    ]
    names = set()
    for rows, column in kept:
        embedding = rows.annotate(as_text=Cast(column, TextField())).filter(as_text__contains="![")
        for document in embedding.values_list(column, flat=True).iterator(20):
            names |= {key_of(link.address) for text in _texts_in(document) for _, link in links_in(text)}
    return names


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)
