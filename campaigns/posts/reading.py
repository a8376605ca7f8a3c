"""Posts as one member sees them."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal
from uuid import UUID

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects

from campaigns.access import Access
from campaigns.models import Addressee, Post, Thread
from campaigns.posts.commands import PostRoll, without_rolls
from campaigns.posts.threads import seen_by
from campaigns.queries import MemberQuery
from campaigns.shapes import View
from questhall.databases.compiled_queries import ID, MOMENT, Parameter
from questhall.http.paging import Listing
from sheets.characters.loading import portrait_url


class Speaker(View):
    character: UUID | None
    """Absent if you can't open its sheet."""
    name: str
    portrait: str | None


class PostView(View):
    id: UUID
    version: int
    author: str | None
    yours: bool
    speaker: Speaker | None
    """The character, if it was posted as one."""
    text: str
    to: list[UUID]
    """The members whom it is whispered to."""
    to_names: list[str]
    whisper: bool
    rolls: list[PostRoll]
    created_at: datetime
    edited_at: datetime | None
    removed_by: Literal["author", "gm"] | None
    """If this is set, only its rolls are left."""

    @property
    def words(self) -> str:
        return without_rolls(self.text, self.rolls)


def posts_in(access: Access, thread: Thread) -> QuerySet[Post]:
    return _posts(access, thread.pk).prefetch_related(_whispered_to())


def latest_posts(access: Access, thread: Thread, count: int, before: datetime | None) -> list[PostView]:
    posts = _latest.all(access, count, id=thread.pk, moment=before or datetime.max.replace(tzinfo=UTC))
    if whispers := [post for post in posts if post.whisper]:
        prefetch_related_objects(whispers, _whispered_to())
    return [post_view(access, post) for post in posts]


@MemberQuery
def _latest(access: Access, count: int) -> QuerySet[Post]:
    return _posts(access, ID).filter(created_at__lt=MOMENT).order_by("-created_at")[:count]


def _posts(access: Access, thread: UUID | Parameter) -> QuerySet[Post]:
    posts = seen_by(access, Post.objects.filter(Q(thread=thread))).select_related("author", "character", "revision")
    speaker = (f"character__{name}" for name in ("table", "binned_at", "is_npc", "portrait_digest"))
    return posts.only(*(field.name for field in Post._meta.fields), "author__username", "revision__undone", *speaker)


def _whispered_to() -> "Prefetch[Any]":
    return Prefetch("addressees", Addressee.objects.filter(whispered=True).select_related("user").order_by("id"), "to")


def listing(access: Access, thread: Thread) -> Listing[PostView]:
    def show(posts: Sequence[Post]) -> list[PostView]:
        return [post_view(access, post) for post in posts]

    return Listing(posts_in(access, thread), "-created_at", show)


def post_view(access: Access, post: Post) -> PostView:
    """Show a post that came from `posts_in`."""
    to: list[Addressee] = vars(post)["to"] if post.whisper else []
    return PostView.model_validate(
        vars(post)
        | {
            "author": post.author_username,
            "yours": post.author_id == access.user.pk,
            "speaker": _speaker(access, post),
            "to": [each.user_id for each in to],
            "to_names": [each.user.username for each in to] + post.to_names,
            "rolls": post.marked_rolls,
            "removed_by": post.removed_by or None,
        }
    )


def _speaker(access: Access, post: Post) -> Speaker | None:
    if not post.character_name:
        return None
    row = post.character
    if row is None or row.table_id != post.campaign_id or row.binned_at or (row.is_npc and not access.is_gm):
        return Speaker(character=None, name=post.character_name, portrait=None)
    portrait = portrait_url(row.pk, row.portrait_digest)
    return Speaker(character=row.pk, name=post.character_name, portrait=portrait)
