"""Whispers, mentions, and clans' invitations and requests."""

from collections.abc import Iterator
from datetime import timedelta
from uuid import UUID

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from campaigns.access import enter
from campaigns.clans.members import open_invitations
from campaigns.clans.operations import clan_views
from campaigns.inbox.entries import GMS_CAMPAIGNS, Inbox, InboxEntry
from campaigns.missions.rosters import STILL_HERE
from campaigns.models import Addressee, ClanInvitation, ClanMember, ReadMark, Thread
from campaigns.posts.threads import LINKS, NAMING, in_sight, link_to
from questhall.databases.compiled_queries import IDS, MOMENT, USER, CompiledQuery
from questhall.http.jinja import url
from questhall.http.markdown import plain_text

KEPT = timedelta(days=30)
MOST_POSTS = 50
LONGEST_EXCERPT = 120


def posts(inbox: Inbox) -> Iterator[InboxEntry]:
    # As one query, this takes PostgreSQL ten times longer to plan than to run.
    user, since = inbox.user.pk, timezone.now() - KEPT
    addressed_in = _addressed_in.all(user=user, ids=inbox.seats, moment=since)
    threads = {thread.pk: thread for thread in _threads.all(user=user, ids=addressed_in)}
    for row in _latest.all(user=user, ids=threads, moment=since):
        post, thread = row.post, threads[row.post.thread_id]
        read_until = vars(thread)["read_until"]
        did = "whispered to you" if row.whispered else "mentioned you"
        excerpt = plain_text(post.text[: 4 * LONGEST_EXCERPT])[:LONGEST_EXCERPT]
        text = f"{post.author_username or 'Someone'} {did}{f' in {thread.about}' if thread.about else ''}: {excerpt}"
        link = f"{link_to(thread)}?around={post.pk}#post:{post.pk}"
        entry = inbox.entry(
            "whisper" if row.whispered else "mention", post.pk, post.campaign_id, text, link, post.created_at
        )
        entry.read = bool(read_until and read_until >= post.created_at)
        yield entry


def clans(inbox: Inbox) -> Iterator[InboxEntry]:
    for row in _invitations.all(user=inbox.user.pk, ids=inbox.seats):
        text, link = f"{row.clan} invites {row.character} to join", url("clan", row.clan_id) + "#invited"
        yield inbox.entry("clan_invitation", row.pk, row.clan.campaign_id, text, link, row.created_at)
    requests = _requests.all(ids=_own_clans.all(user=inbox.user.pk, ids=inbox.seats))
    for clan in {each.clan for each in requests}:
        members = clan_views(enter(inbox.user, clan.campaign_id), [clan])[0].members
        if any(each.yours and (each.leader or each.rank == "officer") for each in members):
            for request in (each for each in requests if each.clan_id == clan.pk):
                text, link = f"{request.character} asks to join {clan}", url("clan", clan.pk) + "#applicants"
                yield inbox.entry("clan_request", request.pk, clan.campaign_id, text, link, request.created_at)


def _addressed() -> QuerySet[Addressee]:
    return Addressee.objects.filter(user=USER, post__removed_by="", post__created_at__gt=MOMENT).exclude(
        post__author=USER
    )


@CompiledQuery
def _addressed_in() -> QuerySet[Addressee, UUID]:
    return _addressed().filter(post__campaign__in=IDS).values_list("post__thread", flat=True).distinct()


@CompiledQuery
def _threads() -> QuerySet[Thread]:
    seen = in_sight(is_gm=False) | Q(campaign__in=GMS_CAMPAIGNS) & in_sight(is_gm=True)
    marks = ReadMark.objects.filter(seat__user=USER, subject=OuterRef("subject")).order_by("-until")
    threads = Thread.objects.filter(seen, pk__in=IDS).annotate(read_until=Subquery(marks.values("until")[:1]))
    return threads.select_related(*LINKS).only(*NAMING)


@CompiledQuery
def _latest() -> QuerySet[Addressee]:
    rows = _addressed().filter(post__thread__in=IDS).select_related("post__author")
    return rows.order_by("-post__created_at")[:MOST_POSTS]


@CompiledQuery
def _invitations() -> QuerySet[ClanInvitation]:
    return open_invitations().filter(character__owner=USER, clan__campaign__in=IDS).select_related("clan")


@CompiledQuery
def _own_clans() -> QuerySet[ClanMember, UUID]:
    own = ClanMember.objects.filter(character__owner=USER, accepted=True, clan__campaign__in=IDS)
    return own.values_list("clan", flat=True)


@CompiledQuery
def _requests() -> QuerySet[ClanMember]:
    asking = ClanMember.objects.filter(STILL_HERE, accepted=False, clan__in=IDS, character__table=F("clan__campaign"))
    return asking.select_related("character", "clan")
