"""Posts as one member sees them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.urls import reverse

from campaigns.access import Access
from campaigns.models import Addressee, Post, Thread
from campaigns.posts.commands import PostRoll, without_rolls
from campaigns.posts.threads import seen_by
from campaigns.shapes import View
from questhall.http.paging import Listing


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
    whispered = Addressee.objects.filter(whispered=True).select_related("user").order_by("id")
    posts = seen_by(access, Post.objects.filter(thread=thread.pk)).select_related("author", "character", "revision")
    large = "character__build", "character__play", "revision__changes", "revision__snapshot"
    return posts.defer(*large).prefetch_related(Prefetch("addressees", whispered, "to"))


def listing(access: Access, thread: Thread) -> Listing[PostView]:
    def show(posts: Sequence[Post]) -> list[PostView]:
        return [post_view(access, post) for post in posts]

    return Listing(posts_in(access, thread), "-created_at", show)


def post_view(access: Access, post: Post) -> PostView:
    """Show a post that came from `posts_in`."""
    to: list[Addressee] = vars(post)["to"]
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
    portrait = f"{reverse('api-portrait', args=[row.pk])}?v={row.portrait_digest}" if row.portrait_digest else None
    return Speaker(character=row.pk, name=post.character_name, portrait=portrait)
