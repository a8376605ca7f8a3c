"""Pages and passages that a GM has revealed."""

from collections.abc import Iterator
from datetime import datetime

from django.urls import reverse
from django.utils import timezone

from campaigns.inbox.entries import Inbox, InboxEntry
from campaigns.inbox.people import KEPT
from campaigns.models import ALL, Page
from campaigns.world.audiences import shown_to_player

MOST_REVEALS = 50


def reveals(inbox: Inbox) -> Iterator[InboxEntry]:
    played, member, since = inbox.seats.keys() - set(inbox.run), str(inbox.user.pk), timezone.now() - KEPT
    pages = Page.objects.filter(shown_to_player(inbox.user.pk), campaign__in=played, revealed_at__gt=since)
    rows = pages.order_by("-revealed_at").values_list("pk", "campaign", "title", "reveals")
    for key, campaign, title, times in rows[:MOST_REVEALS]:
        told = times.get(member, times.get(ALL))
        if told and (at := datetime.fromisoformat(told)) > max(since, inbox.seats[campaign].joined_at):
            yield inbox.entry("revealed", (key, told), campaign, f"Revealed: {title}", reverse("page", args=[key]), at)
