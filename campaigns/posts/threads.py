"""What can be posted about, who sees which posts, and how far each member has read."""

from datetime import datetime
from typing import Any, Literal, cast
from uuid import UUID

from django.db.models import Count, Exists, F, IntegerField, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns.access import NOTHING_HERE, Access
from campaigns.models import Addressee, Campaign, Clan, Encounter, Mission, Post, ReadMark, Thread
from campaigns.queries import MemberQuery
from campaigns.saving import save
from campaigns.shapes import View
from questhall.databases.compiled_queries import ID, IDS, MOMENT, CompiledQuery, Parameter
from questhall.http.errors import NotFound
from questhall.http.jinja import url
from questhall.live.publishing import tell_inboxes
from rules.fields import Model, Moment
from sheets.models import Character
from sheets.roles import Role

Subject = Campaign | Mission | Encounter | Character | Clan
Kind = Literal["campaign", "mission", "encounter", "character", "clan"]
LINKS = ("mission", "encounter", "character", "clan")
HEAVY = ("encounter__state", "encounter__npcs", "character__build", "character__play", "clan__stash")
NAMING = ("campaign", "subject", "locked", "mission__number", "mission__plan", *(f"{name}__name" for name in LINKS[1:]))
"""The columns that name a thread and lead to it."""
MOST_LISTED = 100
SEAT = Parameter("seat", IntegerField())
_THREAD = MemberQuery(lambda access: access.campaign.threads.filter(subject=ID))
_READ_UNTIL = CompiledQuery(lambda: ReadMark.objects.filter(seat=SEAT, subject=ID).values_list("until", flat=True))


class ThreadView(View):
    subject: UUID
    """The id of the campaign, mission, encounter, character or clan."""
    kind: Kind
    name: str
    link: str
    locked: bool
    latest_at: datetime | None
    unread: int


class ThreadLock(Model):
    locked: bool = False
    """Only GMs post, edit or delete in a locked thread."""


class Reading(Model):
    until: Moment | None = None
    """The `created_at` of the latest that you have seen. By default, now."""


def list_threads(access: Access) -> list[ThreadView]:
    """List the 100 threads with the latest posts, and how many in each you haven't read."""
    return threads_beside(access, None)


def threads_beside(access: Access, being_read: UUID | None) -> list[ThreadView]:
    """List the threads, without counting what is unread about the subject that is being read."""
    listed = _latest_threads.all(access, seat=access.seat.pk, moment=access.seat.joined_at)
    behind = [each.pk for each in listed if each.subject != being_read and each.latest_at > each.since]
    unread = _unread_in(access, behind)
    return [thread_view(access, each, each.latest_at, unread.get(each.pk, 0)) for each in listed]


def lock_thread(access: Access, subject: UUID, asked: ThreadLock) -> ThreadView:
    """Lock a thread or open it again, as a GM."""
    thread = thread_about(access, subject_named(access, subject))
    access.role.require(Role.GM, "lock a thread")
    thread.locked = asked.locked
    save(thread)
    return _summary(access, thread)


def mark_thread_read(access: Access, subject: UUID, asked: Reading) -> ThreadView:
    """Mark a thread as read. A mark never moves back."""
    thread, until = (
        thread_about(access, subject_named(access, subject)),
        min(asked.until or timezone.now(), timezone.now()),
    )
    before = read_until(access, subject)
    if before is None or before < until:
        ReadMark.objects.update_or_create(seat=access.seat, subject=subject, defaults={"until": until})
        addressed = Addressee.objects.filter(user=access.user, post__thread=thread.pk, post__created_at__lte=until)
        if (addressed.filter(post__created_at__gt=before) if before else addressed).exists():
            tell_inboxes([access.user.pk], access.campaign.pk)
    return _summary(access, thread)


def subject_named(access: Access, key: UUID) -> Subject:
    """Find what a thread is about, if this member may see it."""
    campaign = access.campaign
    if key == campaign.pk:
        return campaign
    for kind in ("missions", "encounters", "clans", "characters"):
        found: Subject | None = _subject.first(access, kind, id=key)
        if found and (access.is_gm or not Thread(**_link(found)).is_secret):
            return found
    raise NotFound(NOTHING_HERE)


def thread_about(access: Access, subject: Subject) -> Thread:
    """Find a subject's thread. Until its first post, that is one that isn't stored."""
    thread = _THREAD.first(access, id=subject.pk) or Thread(subject=subject.pk)
    for name, value in {"campaign": access.campaign, **_link(subject)}.items():
        setattr(thread, name, value)
    return thread


def in_sight(*, is_gm: bool, through: str = "") -> Q:
    """Filter threads, or rows that reach one `through` a link, to those whose subjects a GM or a player can see."""

    def has(**lookups: object) -> Q:
        return Q(**{f"{through}{name}": value for name, value in lookups.items()})

    present = has(mission__binned_at=None, encounter__binned_at=None, clan__binned_at=None, character__binned_at=None)
    present &= has(character=None) | has(character__table=F(f"{through}campaign"))
    secret = (
        has(mission__status=Mission.Status.DRAFT)
        | has(encounter__status=Encounter.Status.PREPARING)
        | has(clan__revealed=False)
        | has(character__is_npc=True)
    )
    return present if is_gm else present & ~secret


def visible_threads(access: Access) -> QuerySet[Thread]:
    return access.campaign.threads.filter(in_sight(is_gm=access.is_gm))


def seen_by(access: Access, posts: QuerySet[Post]) -> QuerySet[Post]:
    """Leave out others' whispers, and removed posts that have no roll to keep."""
    posts = posts.exclude(~Q(removed_by=""), rolls=[])
    addressed = Addressee.objects.filter(post=OuterRef("pk"), user=access.user, whispered=True)
    return posts if access.is_gm else posts.filter(Q(whisper=False) | Q(author=access.user) | Exists(addressed))


def read_until(access: Access, subject: UUID) -> datetime | None:
    return _READ_UNTIL.first(seat=access.seat.pk, id=subject)


def thread_view(access: Access, thread: Thread, latest_at: datetime | None, unread: int) -> ThreadView:
    kind = cast(Kind, next((name for name in LINKS if getattr(thread, f"{name}_id")), "campaign"))
    name = str(thread.about or access.campaign)
    own = {"kind": kind, "name": name, "link": link_to(thread), "latest_at": latest_at, "unread": unread}
    return ThreadView.model_validate(vars(thread) | own)


def link_to(thread: Thread) -> str:
    """An encounter's posts are read with its actions, on its own page."""
    if thread.encounter_id:
        return url("encounter", thread.encounter_id)
    return url("thread", thread.campaign_id, thread.subject)


def _summary(access: Access, thread: Thread) -> ThreadView:
    latest = seen_by(access, Post.objects.filter(thread=thread.pk)).aggregate(latest=Max("created_at"))["latest"]
    return thread_view(access, thread, latest, _unread_in(access, [thread.pk]).get(thread.pk, 0))


def _link(subject: Subject) -> dict[str, Subject]:
    return {} if isinstance(subject, Campaign) else {type(subject).__name__.lower(): subject}


def _unread_in(access: Access, threads: list[UUID]) -> dict[UUID, int]:
    return dict(_unread.all(access, ids=threads, seat=access.seat.pk, moment=access.seat.joined_at))


def _with_since(threads: QuerySet[Thread]) -> QuerySet[Any]:
    """Add when this member last read each thread, or else when they joined."""
    marks = ReadMark.objects.filter(seat=SEAT, subject=OuterRef("subject")).values("until")
    return threads.annotate(since=Coalesce(Subquery(marks), MOMENT))


@MemberQuery
def _subject(access: Access, kind: str) -> QuerySet[Any]:
    rows: QuerySet[Any] = getattr(access.campaign, kind).filter(pk=ID, binned_at=None)
    return rows


@MemberQuery
def _latest_threads(access: Access) -> QuerySet[Any]:
    own = seen_by(access, Post.objects.filter(thread=OuterRef("pk"))).order_by("-created_at")
    threads = visible_threads(access).annotate(latest_at=Subquery(own.values("created_at")[:1])).exclude(latest_at=None)
    return _with_since(threads).select_related(*LINKS).only(*NAMING).order_by("-latest_at")[:MOST_LISTED]


@MemberQuery
def _unread(access: Access) -> QuerySet[Any, Any]:
    later = Post.objects.filter(thread=OuterRef("pk"), created_at__gt=OuterRef("since")).exclude(author=access.user)
    count = seen_by(access, later).values("thread").annotate(count=Count("*")).values("count")
    return _with_since(Thread.objects.filter(pk__in=IDS)).values_list("pk", Coalesce(Subquery(count), 0))
