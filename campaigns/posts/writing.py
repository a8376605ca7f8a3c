"""Writing, editing and removing posts."""

from dataclasses import asdict, replace
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import Field, StringConstraints, create_model

from campaigns.access import NOTHING_HERE, Access
from campaigns.home.party import lock_own
from campaigns.links.indexing import unindex
from campaigns.models import Addressee, Post, Thread
from campaigns.posts.commands import PostRoll, mentioned_members, roll_lines
from campaigns.posts.reading import PostView, post_view, posts_in
from campaigns.posts.threads import visible_threads
from campaigns.shapes import Ids
from campaigns.versions import save_version
from campaigns.webhooks import causes
from questhall.http.errors import Conflict, Forbidden, NotFound, TooFast
from questhall.live.publishing import publish, publish_to, tell_inboxes
from rules.fields import TEXT_PATTERN, Key, Keyed, Model, Number
from rules.play.actions import Address
from rules.validation import Malformed
from sheets.characters.loading import open_character
from sheets.characters.shapes import Id
from sheets.models import Character, LoggedRoll
from sheets.play.operations import take_action
from sheets.play.shapes import ActionRequest
from sheets.roles import Role

LONGEST_POST = 20_000
POSTS_A_MINUTE = 20

PostText = Annotated[str, StringConstraints(max_length=LONGEST_POST, pattern=TEXT_PATTERN)]


class PostFields(Model):
    text: PostText = ""
    """Markdown. A line such as `/roll 2d6+1 # Climb` is rolled by the server, and `@username` is a mention."""
    to: Ids = []
    """Members. With any, only they, you and the GMs see it."""
    action: Address | None = None
    """One of the actions of the character that it is posted `as`. It is taken as on the Play tab, and shown here."""
    numbers: Keyed[Number] = {}
    choices: Keyed[Key] = {}


if TYPE_CHECKING:
    NewPost = PostFields
else:
    # Python keeps the word "as" for itself.
    _SPEAKER = Field(None, description="A character of yours or, for a GM, any character or NPC.")
    NewPost = create_model("NewPost", __base__=PostFields, **{"as": (Id | None, _SPEAKER)})


class PostEdit(Model):
    text: PostText = ""


def add_post(access: Access, thread: Thread, asked: NewPost) -> PostView:
    _require_open(access, thread)
    _require_slow_enough(access)
    if not (asked.text.strip() or asked.action):
        raise Malformed({"text": "Write something first."})
    if set(asked.to) - access.member_names.keys():
        raise Malformed({"to": "One of them isn't in this campaign."})
    character, name = _speaker(access, vars(asked)["as"])
    rolls = roll_lines(asked.text)
    logged = _log(access, rolls, name, secret=bool(asked.to) or thread.is_secret)
    rolls += [_act(access, character, asked)] if asked.action else []
    if thread._state.adding:
        save_version(thread)
    post = Post(campaign=access.campaign, thread=thread, author=access.user, text=asked.text, whisper=bool(asked.to))
    post.character, post.character_name = character, name
    if asked.action and character:
        post.revision = character.revisions.filter(version__gt=character.version).first()
    post.rolls = [each.model_dump(mode="json") for each in rolls]
    save_version(post)
    Addressee.objects.bulk_create(
        Addressee(post=post, user_id=each, whispered=True) for each in dict.fromkeys(asked.to)
    )
    causes.posted(post, logged)
    return _published(access, post)


def read_post(access: Access, post: Post) -> PostView:
    """Read one post, such as one that an event names."""
    _require_seen(access, post)
    return post_view(access, posts_in(access, post.thread).get(pk=post.pk))


def edit_post(access: Access, post: Post, asked: PostEdit) -> PostView:
    """Change the text of a post of yours. It is marked as edited, and nothing is rolled."""
    _require_seen(access, post)
    if post.author_id != access.user.pk:
        raise Forbidden("Only its author edits a post.")
    _require_open(access, post.thread)
    if post.removed_by:
        raise Conflict("That post has been removed.")
    if not (asked.text.strip() or post.rolls):
        raise Malformed({"text": "Write something, or delete the post."})
    if asked.text != post.text:
        post.text, post.edited_at = asked.text, timezone.now()
        save_version(post)
    return _published(access, post)


def delete_post(access: Access, post: Post) -> None:
    """Delete a post of yours or, as a GM, remove anyone's. Its rolls stay in the thread."""
    _require_seen(access, post)
    if post.author_id != access.user.pk:
        access.role.require(Role.GM, "remove someone else's post")
    _require_open(access, post.thread)
    post.text, post.removed_by = "", post.removed_by or ("author" if post.author_id == access.user.pk else "gm")
    save_version(post)
    _tell(post)


def erase(posts: QuerySet[Post]) -> None:
    """Erase the words of a deleted account's posts. Their rolls stay, as with any deletion."""
    unindex(list(posts.values_list("pk", flat=True)))
    posts.update(text="", removed_by="author")


def _speaker(access: Access, key: UUID | None) -> tuple[Character | None, str]:
    if key is None:
        return None, ""
    if access.is_gm and (npc := access.campaign.npcs.filter(pk=key).first()):
        return npc.character, str(npc)
    row = lock_own(access, key, "as").row
    return row, row.name


def _act(access: Access, character: Character | None, asked: NewPost) -> PostRoll:
    assert asked.action
    if character is None:
        raise Malformed({"action": "Choose the character whose action it is."})
    if asked.to:
        raise Malformed({"action": "An action shows on the sheet and in the roll log, so it can't be whispered."})
    request = ActionRequest(action=asked.action, numbers=asked.numbers, choices=asked.choices)
    report = take_action(open_character(access.user, character.pk), request).report
    dice = " + ".join(f"{len(each.faces)}d{each.sides}" for each in report.rolls)
    return PostRoll.of(replace(report, changes=[]) if character.is_npc else report, dice, report.title)


def _log(access: Access, rolls: list[PostRoll], speaker: str, *, secret: bool) -> list[LoggedRoll]:
    user = access.user
    return LoggedRoll.objects.bulk_create(
        LoggedRoll(
            table_id=access.campaign.pk,
            author=user,
            name=speaker or user.username,
            gm_only=secret,
            report=asdict(replace(each.report, title=f"{each.label} ({each.roll})") if each.label else each.report),
        )
        for each in rolls
    )


def _published(access: Access, post: Post) -> PostView:
    """Note a post's mentions, and tell those who can see it. In a whisper, a mention lets nobody else in."""
    before = set(post.addressees.values_list("user", flat=True))
    if not post.whisper:
        mentioned = mentioned_members(post.text, access.member_names) - {access.user.pk}
        post.addressees.exclude(user__in=mentioned).delete()
        Addressee.objects.bulk_create(
            Addressee(post=post, user_id=each, whispered=False) for each in mentioned - before
        )
    _tell(post, before)
    return post_view(access, posts_in(access, post.thread).get(pk=post.pk))


def _tell(post: Post, also: set[UUID] | None = None) -> None:
    addressees, is_secret = set(post.addressees.values_list("user", flat=True)), post.thread.is_secret
    players = set(post.campaign.seats.filter(role="player").values_list("user", flat=True))
    concerned = addressees | (also or set())
    publish("post", post.pk, post.version, post.campaign_id, secret=post.whisper or is_secret)
    if post.whisper and not is_secret:
        publish_to(players & {*addressees, post.author_id}, "post", post.pk, post.version, post.campaign_id)
    tell_inboxes(concerned - players if is_secret else concerned, post.campaign_id)


def _require_seen(access: Access, post: Post) -> None:
    in_sight = visible_threads(access).filter(pk=post.thread_id).exists()
    if not (in_sight and posts_in(access, post.thread).filter(pk=post.pk).exists()):
        raise NotFound(NOTHING_HERE)


def _require_open(access: Access, thread: Thread) -> None:
    if thread.locked and not access.is_gm:
        raise Conflict("A GM has locked this thread.")


def _require_slow_enough(access: Access) -> None:
    minute_ago = timezone.now() - timedelta(minutes=1)
    recent = Post.objects.filter(author=access.user, created_at__gt=minute_ago).order_by("-created_at")
    if settings.THROTTLE and (oldest := recent[POSTS_A_MINUTE - 1 :].first()):
        refusal = TooFast(f"You can post {POSTS_A_MINUTE} times a minute. Wait a moment, and send it again.")
        refusal.retry_after = (oldest.created_at - minute_ago).seconds + 1
        raise refusal
