"""A thread on a page, alone or beside its subject."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q
from pydantic import ConfigDict

from campaigns.access import Access
from campaigns.bestiary.operations import npc_names
from campaigns.models import Encounter, Post
from campaigns.pages import Context, frame
from campaigns.posts import story, threads
from campaigns.posts.reading import PostView
from questhall.http.patches import Patch, read_typed
from rules.fields import Model, Moment
from rules.validation import Malformed
from sheets.characters.loading import open_character
from sheets.characters.shapes import Id
from sheets.play.operations import gm_only

A_PAGE, BESIDE_ITS_SUBJECT = 30, 10


class ThreadQuery(Model):
    model_config = ConfigDict(extra="ignore")

    before: Moment | None = None
    new_since: Moment | None = None
    """The page sets this once it has marked the thread read, so that what was new stays marked for this visit."""
    around: Id | None = None
    """A post to show, however far back it is."""
    quote: Id | None = None
    edit: Id | None = None


def talk(access: Access, address: Patch[Any]) -> Context:
    return frame(access) | {
        "threads": threads.threads_beside(access, access.campaign.pk),
        **thread_on_page(access, access.campaign, address.typed),
    }


def one_thread(access: Access, subject: UUID, address: Patch[Any]) -> Context | str:
    about = threads.subject_named(access, subject)
    if isinstance(about, Encounter):
        return threads.link_to(threads.thread_about(access, about))
    return frame(access) | {
        "threads": threads.threads_beside(access, subject),
        **thread_on_page(access, about, address.typed),
    }


def thread_on_page(
    access: Access, subject: threads.Subject, address: Mapping[str, str], count: int = A_PAGE
) -> Context:
    thread, query = threads.thread_about(access, subject), ThreadQuery()
    with suppress(Malformed):
        query = read_typed(ThreadQuery, address)
    moments = story.latest(access, thread, count + 1, query.before)
    wanted = (
        Post.objects.filter(pk=query.around, thread=thread.pk).first() if query.around and not query.before else None
    )
    if wanted and moments[count:] and wanted.created_at <= moments[count].created_at:
        query = query.model_copy(update={"before": wanted.created_at + timedelta(microseconds=1)})
        moments = story.latest(access, thread, count + 1, query.before)
    shown, read_until = moments[:count][::-1], threads.read_until(access, subject.pk) or access.seat.joined_at
    posts = {each.id: each for each in shown if isinstance(each, PostView)}
    speakers = {each.id: each.name for each in access.speaks_for}
    speakers |= npc_names(access) if access.is_gm else {}
    speaker = next((key for key in speakers if str(key) == address["as"]), None) if "as" in address else None
    quoted = posts.get(query.quote) if query.quote else None
    return {
        "thread": threads.thread_view(access, thread, shown[-1].created_at if shown else None, 0),
        "story": {
            "moments": shown,
            "posts": posts,
            "first_new": _first_new(shown, query.new_since or read_until),
            "unmarked_since": read_until if shown and shown[-1].created_at > read_until else None,
            "is_secret": thread.is_secret,
            "has_earlier": len(moments) > count,
            "query": query,
            "address": {
                name: text for name, text in address.items() if name not in ("quote", "edit", "before", "around")
            },
            "speakers": speakers,
            "speaker": speaker,
            "actions": _actions(access, speaker) if speaker and not isinstance(subject, Encounter) else {},
            "members": [
                *({"id": key, "name": name} for key, name in access.member_names.items() if key != access.user.pk),
                {"id": access.user.pk, "name": "Only the GMs"},
            ],
            "quoted": _quoted(quoted) if quoted else "",
            # A quote of a whisper starts as a whisper to the same people.
            "whispering": _circle(access, quoted) if quoted and quoted.whisper else [],
        },
    }


def _first_new(moments: list[story.Moment], since: datetime) -> story.Moment | None:
    return next((each for each in moments if each.created_at > since and not getattr(each, "yours", False)), None)


def _quoted(post: PostView) -> str:
    who = post.speaker.name if post.speaker else post.author or "Someone"
    return "".join(f"> {line}\n" for line in (f"**{who}:**", *post.words.split("\n"))) + "\n"


def _circle(access: Access, whisper: PostView) -> list[UUID]:
    circle = [key for key, name in access.member_names.items() if key in whisper.to or name == whisper.author]
    return [key for key in circle if key != access.user.pk] or [access.user.pk]


def _actions(access: Access, speaker: UUID) -> dict[str, dict[str, str]]:
    """List a speaker's actions that roll dice, by group. A stat block has no sheet to take one on."""
    npc = access.campaign.npcs.filter(pk=speaker).values("character")
    key = access.campaign.characters.filter(Q(pk=speaker) | Q(pk__in=npc)).values_list("pk", flat=True).first()
    if key is None:
        return {}
    opened = open_character(access.user, key)
    groups: dict[str, dict[str, str]] = {}
    for action in opened.playbook.actions(opened.combatant):
        if action.group and action.rolls and not gm_only(opened, action):
            groups.setdefault(action.group, {})[action.key] = action.name
    return groups
