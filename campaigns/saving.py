"""Storing a change to a campaign, and telling its open pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal
from pydantic import BaseModel

from campaigns.bin.operations import put_in_bin
from campaigns.models import Binnable, Campaign, Part
from campaigns.versions import save_version
from questhall.http.errors import Conflict
from questhall.live.publishing import publish
from rules.fields import MAX_ENTRIES

changed_in_public = Signal()
"""Sent with `part`, by its class, when players are told that it has changed."""


def save_campaign(campaign: Campaign) -> None:
    save_version(campaign)
    publish("campaign", campaign.pk, campaign.version, campaign.pk)


def save(part: Part, *, was_secret: bool = True) -> None:
    save_version(part)
    _publish(part, secret=(was_secret and part.is_secret) or part.is_binned or part.secret_versions > 0)


@contextmanager
def changing(part: Part) -> Iterator[None]:
    """Save a change that may hide the part, and tell the players who could see it before."""
    was_secret = part.is_secret
    yield
    save(part, was_secret=was_secret)


def delete(part: Part, **kept: object) -> None:
    """Delete a part, or put it in the bin with `kept` if it is one that can come back."""
    if isinstance(part, Binnable):
        put_in_bin(part, **kept)
        save_version(part)
        _publish(part, secret=part.is_secret)
    else:
        part.version += 1
        _publish(part, secret=part.is_secret)
        part.delete()


def fields_of(row: Any, model: type[BaseModel]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in model.model_fields}


def assign(row: Any, fields: BaseModel) -> None:
    for name, value in fields.model_dump(mode="json", exclude_none=True).items():
        setattr(row, name, value)


def check_room(rows: QuerySet[Any], plural: str, most: int = MAX_ENTRIES) -> None:
    if rows.count() >= most:
        raise Conflict(f"There can be {most:,} {plural} at most.")


def _publish(part: Part, *, secret: bool) -> None:
    if not secret:
        changed_in_public.send(type(part), part=part)
    publish(part.type_name(), part.pk, part.version, part.campaign_id, secret=secret)
