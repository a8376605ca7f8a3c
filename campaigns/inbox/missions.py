"""Places come free, times to vote on, missions about to start, and proposals."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.inbox.entries import Inbox, InboxEntry
from campaigns.missions.calendar import USUAL_LENGTH
from campaigns.missions.rosters import ordered_signups
from campaigns.models import Mission, Proposal, Signup

SOON = timedelta(hours=24)


def missions(inbox: Inbox) -> Iterator[InboxEntry]:
    now, user = timezone.now(), inbox.user
    soon = Q(starts_at__range=(now - USUAL_LENGTH, now + SOON))
    signed_up = Q(pk__in=Signup.objects.filter(character__owner=user).values("mission"))
    coming = Mission.objects.filter(campaign__in=inbox.seats, status=Mission.Status.OPEN)
    rows = list(coming.filter(signed_up | (soon & Q(campaign__in=inbox.run))))
    rosters = ordered_signups(rows)
    for row in rows:
        link, campaign = reverse("mission", args=[row.pk]), row.campaign_id
        own = [each for each in rosters[row.pk] if each[0].character and each[0].character.owner_id == user.pk]
        going = [signup for signup, status in own if status == "confirmed"]
        for signup in going:
            if signup.waited:
                text = f"A place came free for {signup.character} on mission {row}"
                yield inbox.entry("promoted", signup.pk, campaign, text, link, signup.created_at)
        offered = sorted(each["at"] for each in row.plan.get("times", {}).values() if "at" in each)
        if offered and not row.starts_at and any(signup.times is None for signup, _ in own):
            text = f"Say when you can play mission {row}"
            yield inbox.entry("vote", (row.pk, offered), campaign, text, f"{link}#times", own[0][0].created_at)
        if row.starts_at and now - USUAL_LENGTH <= row.starts_at <= now + SOON and (going or inbox.runs(campaign, row)):
            about, text = (row.pk, row.starts_at.timestamp()), f"Mission {row} is about to start"
            yield inbox.entry("mission_soon", about, campaign, text, link, row.starts_at - SOON, row.starts_at)


def proposals(inbox: Inbox) -> Iterator[InboxEntry]:
    for row in Proposal.objects.filter(campaign__in=inbox.run).select_related("author").defer("briefing"):
        link = reverse("missions", args=[row.campaign_id]) + f"#proposal:{row.pk}"
        text = f"{row.author_username or 'Someone'} proposes a mission: {row}"
        yield inbox.entry("proposal", row.pk, row.campaign_id, text, link, row.created_at)
