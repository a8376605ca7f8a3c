"""The campaign's bin, which keeps what was deleted for 30 days. `unbinning.py` brings things back."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal
from uuid import UUID

from django.conf import settings
from django.db import models
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.access import Access
from campaigns.models import BinItem, Binnable, Mission, Npc
from campaigns.shapes import View
from questhall.http.paging import Listing
from rules.documents import Document, Path, differences, value_at
from rules.fields import MAX_NAME, Model


class BinItemView(View):
    id: UUID
    """For a mission, NPC, clan, journal entry, encounter, page, map or pin, the id that it had."""
    type: Literal[
        "mission",
        "npc",
        "clan",
        "journal_entry",
        "encounter",
        "page",
        "world_map",
        "pin",
        "homebrew",
        "scene",
        "list_entry",
    ]
    """A `list_entry` is a line of a mission or a stat block, such as a piece of loot or an attack."""
    name: str
    binned_at: datetime
    expires_at: datetime


def list_bin(access: Access) -> Listing[BinItemView]:
    """List what was deleted in the last 30 days, newest first."""

    def show(items: Sequence[BinItem]) -> list[BinItemView]:
        return [bin_item_view(item) for item in items]

    items = in_bin(access)
    # A binned mission's scenes are offered again once the mission is back. A branch's pages come back with its top.
    return Listing(items.exclude(holder__in=items.values("pk")).defer("contents"), "-created_at", show)


def bin_item_view(item: BinItem) -> BinItemView:
    times = {"binned_at": item.created_at, "expires_at": item.created_at + settings.BIN_LIFETIME}
    return BinItemView.model_validate(vars(item) | times)


def in_bin(access: Access) -> QuerySet[BinItem]:
    return access.campaign.binitems.filter(created_at__gt=timezone.now() - settings.BIN_LIFETIME)


def put_in_bin(part: Binnable, **kept: object) -> None:
    """Hide a part, and clear the links to it that deleting it would clear. Its bin item remembers them."""
    links = {}
    for name, link in _optional_links(part).items():
        rows = link.model._base_manager.filter(**{link.name: part})
        links[name] = [str(key) for key in rows.values_list("pk", flat=True)]
        rows.update(**{link.name: None})
    part.binned_at = timezone.now()
    BinItem.objects.create(
        id=part.pk,
        campaign_id=part.campaign_id,
        type=part.type_name(),
        name=str(part)[:MAX_NAME],
        contents={"links": links, **kept},
        created_at=part.binned_at,
    )


def take_from_bin(part: Binnable, item: BinItem) -> None:
    """Bring a part back, and restore the links to it that haven't been given another target since."""
    for name, link in _optional_links(part).items():
        rows = link.model._base_manager.filter(pk__in=item.contents["links"].get(name, []), **{link.name: None})
        rows.update(**{link.name: part})
    part.binned_at = None
    item.delete()


def bin_removed_entries(holder: Mission | Npc, before: Model, after: Model) -> None:
    """Keep each scene or list entry that an edit removed, unless nothing had been put in it."""
    filled_in = before.model_dump(mode="json", exclude_defaults=True)
    BinItem.objects.bulk_create(
        BinItem(
            campaign_id=holder.campaign_id,
            type="scene" if path[:-1] == ("scenes",) else "list_entry",
            name=_entry_name(holder, path, entry),
            holder=holder.pk,
            contents={"path": path, "entry": entry},
        )
        for path, entry, now in differences(before.document(), after.document())
        if now is None and isinstance(entry, dict) and "order" in entry
        if set(value_at(filled_in, path) or ()) - {"order"}
    )


def _entry_name(holder: Mission | Npc, path: Path, entry: Document) -> str:
    listed_under = path[-2].replace("_", " ")
    return f"{(entry.get('name') or f'One of the {listed_under}')[: MAX_NAME // 2]}, from {holder}"[:MAX_NAME]


def _optional_links(part: Binnable) -> dict[str, "models.ForeignKey[models.Model]"]:
    return {
        str(relation.field): relation.field
        for relation in part._meta.get_fields(include_hidden=True)
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.SET_NULL
    }
