"""Indexes what an earlier release stored, and takes what has gone out of the indexes."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Exists, OuterRef, QuerySet

from campaigns.access import lock_campaign
from campaigns.links.indexing import index_campaign, unindex
from campaigns.links.naming import batches
from campaigns.links.texts import MODELS
from campaigns.models import Campaign, SearchEntry


def index_older_campaigns(**signal: Any) -> None:
    """Receives `post_migrate`, so it follows an upgrade and a restore. A campaign that is indexed has its own entry.

    To have everything indexed again, a migration need only delete the entries.
    """
    if SearchEntry._meta.db_table not in connection.introspection.table_names():
        return
    waiting = list(
        Campaign.objects.filter(~Exists(SearchEntry.objects.filter(target=OuterRef("pk")))).values_list("pk")
    )
    if waiting and _is_fully_migrated():
        for (campaign_id,) in waiting:
            with transaction.atomic():
                lock_campaign(campaign_id)
                index_campaign(campaign_id)


def unindex_gone(campaign_ids: Collection[UUID] | None = None) -> int:
    """Drop the entries, names and links of things that have been deleted for good, and return how many those were."""
    entries = (
        SearchEntry.objects.all() if campaign_ids is None else SearchEntry.objects.filter(campaign__in=campaign_ids)
    )
    count = 0
    for kind, model in MODELS.items():
        gone = entries.filter(~Exists(model._base_manager.filter(pk=OuterRef("target"))), target_type=kind)
        for keys in batches(_targets(gone)):
            with transaction.atomic():
                # Tested again, as one may just have been made anew from the bin.
                still_gone = _targets(gone.filter(target__in=keys))
                unindex(still_gone)
            count += len(still_gone)
    return count


def _targets(entries: QuerySet[SearchEntry]) -> list[UUID]:
    return list(entries.values_list("target", flat=True))


def _is_fully_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
