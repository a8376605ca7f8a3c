"""What can be posted about, who sees which posts, and how far each member has read."""

from datetime import datetime
from typing import Literal, cast
from uuid import UUID

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from campaigns.access import NOTHING_HERE, Access
from campaigns.models import Addressee, Campaign, Clan, Encounter, Mission, Post, ReadMark, Thread
from campaigns.saving import save
from campaigns.shapes import View
from questhall.http.errors import NotFound
from questhall.live.publishing import tell_inboxes
from rules.fields import Model, Moment
from sheets.models import Character
from sheets.roles import Role

Subject = Campaign | Mission | Encounter | Character | Clan
Kind = Literal["campaign", "mission", "encounter", "character", "clan"]
LINKS = ("mission", "encounter", "character", "clan")
HEAVY = ("encounter__state", "encounter__npcs", "character__build", "character__play", "clan__stash")
MOST_LISTED = 100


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
    own = seen_by(access, Post.objects.filter(thread=OuterRef("pk"))).order_by("-created_at")
    threads = visible_threads(access).annotate(latest_at=Subquery(own.values("created_at")[:1])).exclude(latest_at=None)
    listed = list(threads.select_related(*LINKS).defer(*HEAVY).order_by("-latest_at")[:MOST_LISTED])
    unread = dict(unread_posts(access).filter(thread__in=listed).values_list("thread").annotate(Count("pk")))
    return [thread_view(access, each, vars(each)["latest_at"], unread.get(each.pk, 0)) for each in listed]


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
    for rows in (campaign.missions, campaign.encounters, campaign.clans, campaign.characters.filter(binned_at=None)):
        found = cast(Subject | None, rows.filter(pk=key).first())
        if found and (access.is_gm or not thread_about(access, found).is_secret):
            return found
    raise NotFound(NOTHING_HERE)


def thread_about(access: Access, subject: Subject) -> Thread:
    """Find a subject's thread. Until its first post, that is one that isn't stored."""
    link = {} if isinstance(subject, Campaign) else {type(subject).__name__.lower(): subject}
    thread = access.campaign.threads.filter(subject=subject.pk).first() or Thread(subject=subject.pk)
    for name, value in {"campaign": access.campaign, **link}.items():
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
    return ReadMark.objects.filter(seat=access.seat, subject=subject).values_list("until", flat=True).first()


def unread_posts(access: Access) -> QuerySet[Post]:
    """Find others' posts since this member last read their thread, or else since they joined."""
    marks = ReadMark.objects.filter(seat=access.seat, subject=OuterRef("thread__subject")).values("until")
    since = Coalesce(Subquery(marks), access.seat.joined_at)
    return seen_by(access, access.campaign.posts.filter(created_at__gt=since).exclude(author=access.user))


def thread_view(access: Access, thread: Thread, latest_at: datetime | None, unread: int) -> ThreadView:
    kind = cast(Kind, next((name for name in LINKS if getattr(thread, f"{name}_id")), "campaign"))
    name = str(thread.about or access.campaign)
    own = {"kind": kind, "name": name, "link": link_to(thread), "latest_at": latest_at, "unread": unread}
    return ThreadView.model_validate(vars(thread) | own)


def link_to(thread: Thread) -> str:
    """An encounter's posts are read with its actions, on its own page."""
    if thread.encounter_id:
        return reverse("encounter", args=[thread.encounter_id])
    return reverse("thread", args=[thread.campaign_id, thread.subject])


def _summary(access: Access, thread: Thread) -> ThreadView:
    latest = seen_by(access, Post.objects.filter(thread=thread.pk)).aggregate(latest=Max("created_at"))["latest"]
    return thread_view(access, thread, latest, unread_posts(access).filter(thread=thread.pk).count())
