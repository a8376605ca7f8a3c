"""The feed by which a sync client learns which characters have changed."""

import re
from datetime import datetime
from typing import Literal
from uuid import UUID

from django.db.models import Q
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field

from questhall.accounts.models import User
from questhall.http.errors import BadInput
from questhall.http.openapi import documented
from questhall.live.models import FeedEntry
from questhall.live.publishing import last_restore

CHANGES_A_PAGE = 100
START = f"0-{UUID(int=0).hex}"
# One event can touch many characters, as when a user joins a campaign, so a cursor has the character's id too.
CURSOR = re.compile("([0-9]{1,18})-([0-9a-f]{32})")


class FeedChange(BaseModel):
    type: Literal["character"]
    id: UUID
    version: int
    deleted: bool = Field(description="It is in the bin, or you may no longer see it.")


class Feed(BaseModel):
    results: list[FeedChange]
    cursor: str = Field(description="The next request's `since`.")
    more: bool
    account: UUID = Field(description="Whose feed this is. A cursor means nothing in another account's.")
    restored_at: datetime | None = Field(description="When this changes, fetch everything again.")


@documented(parameters=[OpenApiParameter("since", str, description="The last reply's `cursor`. Without it, all.")])
def list_changes(user: User, since: str = "") -> Feed:
    """List the characters that you may see and that have changed, oldest change first."""
    cursor = since or START
    found = CURSOR.fullmatch(START if cursor == "0" else cursor)
    if found is None:
        raise BadInput("That isn't a cursor that this feed gave.", field="since")
    number, object_id = int(found[1]), UUID(found[2])
    entries = FeedEntry.objects.filter(user=user, number__gte=number)
    entries = entries.filter(Q(number__gt=number) | Q(object_id__gt=object_id)).order_by("number", "object_id")
    rows = list(entries.values_list("number", "object_id", "version", "deleted")[: CHANGES_A_PAGE + 1])
    page = rows[:CHANGES_A_PAGE]
    results = [FeedChange(type="character", id=key, version=version, deleted=gone) for _, key, version, gone in page]
    cursor = f"{page[-1][0]}-{page[-1][1].hex}" if page else cursor
    return Feed(results=results, cursor=cursor, more=len(rows) > len(page), account=user.pk, restored_at=last_restore())
