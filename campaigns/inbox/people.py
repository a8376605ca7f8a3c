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
from campaigns.models import Addressee, ClanInvitation, ClanMember, ReadMark
from campaigns.posts.threads import HEAVY, LINKS, in_sight, link_to
from questhall.databases.compiled_queries import IDS, MOMENT, USER, CompiledQuery
from questhall.http.jinja import url
from questhall.http.markdown import plain_text

KEPT = timedelta(days=30)
MOST_POSTS = 50
LONGEST_EXCERPT = 120


def posts(inbox: Inbox) -> Iterator[InboxEntry]:
    for row in _addressed.all(user=inbox.user.pk, ids=inbox.seats, moment=timezone.now() - KEPT):
        post, thread, read_until = row.post, row.post.thread, vars(row)["read_until"]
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


@CompiledQuery
def _addressed() -> QuerySet[Addressee]:
    seen = in_sight(is_gm=False, through="post__thread__")
    seen |= Q(post__campaign__in=GMS_CAMPAIGNS) & in_sight(is_gm=True, through="post__thread__")
    marks = ReadMark.objects.filter(seat__user=USER, subject=OuterRef("post__thread__subject"))
    rows: QuerySet[Addressee] = (
        Addressee.objects.filter(seen, user=USER, post__campaign__in=IDS, post__removed_by="")
        .filter(post__created_at__gt=MOMENT)
        .exclude(post__author=USER)
        .annotate(read_until=Subquery(marks.order_by("-until").values("until")[:1]))
        .select_related("post__author", *(f"post__thread__{name}" for name in LINKS))
        .defer(*(f"post__thread__{name}" for name in HEAVY))
    )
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
