"""Places come free, times to vote on, missions about to start, and proposals."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import DateTimeField, Q, QuerySet
from django.utils import timezone

from campaigns.inbox.entries import GMS_CAMPAIGNS, Inbox, InboxEntry
from campaigns.missions.calendar import USUAL_LENGTH
from campaigns.missions.rosters import ordered_signups
from campaigns.models import Mission, Proposal, Signup
from questhall.databases.compiled_queries import IDS, MOMENT, USER, CompiledQuery, Parameter
from questhall.http.jinja import url

SOON = timedelta(hours=24)


def missions(inbox: Inbox) -> Iterator[InboxEntry]:
    now, user = timezone.now(), inbox.user
    rows = _coming.all(user=user.pk, ids=inbox.seats, moment=now - USUAL_LENGTH, until=now + SOON)
    rosters = ordered_signups(rows)
    for row in rows:
        link, campaign = url("mission", row.pk), row.campaign_id
        own = [each for each in rosters[row.pk] if each[0].owner == user.pk]
        going = [signup for signup, status in own if status == "confirmed"]
        for signup in going:
            if signup.waited:
                text = f"A place came free for {signup.name} on mission {row}"
                yield inbox.entry("promoted", signup.pk, campaign, text, link, signup.created_at)
        offered = sorted(each["at"] for each in row.plan.get("times", {}).values() if "at" in each)
        if offered and not row.starts_at and any(signup.times is None for signup, _ in own):
            text = f"Say when you can play mission {row}"
            yield inbox.entry("vote", (row.pk, offered), campaign, text, f"{link}#times", own[0][0].created_at)
        if row.starts_at and now - USUAL_LENGTH <= row.starts_at <= now + SOON and (going or inbox.runs(campaign, row)):
            about, text = (row.pk, row.starts_at.timestamp()), f"Mission {row} is about to start"
            yield inbox.entry("mission_soon", about, campaign, text, link, row.starts_at - SOON, row.starts_at)


def proposals(inbox: Inbox) -> Iterator[InboxEntry]:
    for row in _proposals.all(ids=inbox.run):
        link = url("missions", row.campaign_id) + f"#proposal:{row.pk}"
        text = f"{row.author_username or 'Someone'} proposes a mission: {row}"
        yield inbox.entry("proposal", row.pk, row.campaign_id, text, link, row.created_at)


@CompiledQuery
def _coming() -> QuerySet[Mission]:
    soon = Q(starts_at__gte=MOMENT, starts_at__lte=Parameter("until", DateTimeField()), campaign__in=GMS_CAMPAIGNS)
    signed_up = Q(pk__in=Signup.objects.filter(character__owner=USER).values("mission"))
    return Mission.objects.filter(signed_up | soon, campaign__in=IDS, status=Mission.Status.OPEN)


@CompiledQuery
def _proposals() -> QuerySet[Proposal]:
    rows = Proposal.objects.filter(campaign__in=IDS).select_related("author")
    return rows.only("campaign", "name", "created_at", "imported_author", "author__username")
