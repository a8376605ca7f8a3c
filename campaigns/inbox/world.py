"""Pages and passages that a GM has revealed."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone

from campaigns.inbox.entries import Inbox, InboxEntry
from campaigns.inbox.people import KEPT
from campaigns.models import ALL, Page
from campaigns.queries import SOME_USER, STAND_INS, user_values
from campaigns.world.audiences import shown_to_player
from questhall.databases.compiled_queries import IDS, MOMENT, CompiledQuery
from questhall.http.jinja import url

MOST_REVEALS = 50
_REVEALED = CompiledQuery(
    lambda: (
        Page.objects.filter(shown_to_player(SOME_USER), campaign__in=IDS, revealed_at__gt=MOMENT)
        .order_by("-revealed_at")
        .values_list("pk", "campaign", "title", "reveals")[:MOST_REVEALS]
    ),
    STAND_INS,
)


def reveals(inbox: Inbox) -> Iterator[InboxEntry]:
    played, member, since = inbox.seats.keys() - set(inbox.run), str(inbox.user.pk), timezone.now() - KEPT
    for key, campaign, title, times in _REVEALED.all(**user_values(inbox.user), ids=played, moment=since):
        told = times.get(member, times.get(ALL))
        if told and (at := datetime.fromisoformat(told)) > max(since, inbox.seats[campaign].joined_at):
            yield inbox.entry("revealed", (key, told), campaign, f"Revealed: {title}", url("page", key), at)
