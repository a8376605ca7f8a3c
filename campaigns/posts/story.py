"""A thread as one story: its posts and, for an encounter, its actions among them. It exports as Markdown or BBCode."""

from collections.abc import Iterator
from datetime import datetime
from heapq import merge
from itertools import islice
from typing import Literal
from uuid import UUID

from campaigns.access import Access
from campaigns.models import Thread
from campaigns.posts.reading import PostView, latest_posts, post_view, posts_in
from campaigns.posts.threads import subject_named, thread_about
from campaigns.rolls.operations import RollView, latest_in_encounter, roll_view, visible_rolls
from questhall.http.bbcode import as_bbcode
from questhall.http.downloads import Download
from questhall.http.heavy_work import heavy_work
from questhall.http.markdown import escaped
from rules.checkpoints import checkpoint
from rules.fields import Model
from rules.play.actors import Report
from rules.wording import listed

Moment = PostView | RollView
ROWS_AT_ONCE = 200


class StoryFormat(Model):
    markup: Literal["markdown", "bbcode"] = "markdown"
    whispers: bool = False
    """Also give the whispers and GM-only rolls that you can see."""


def latest(access: Access, thread: Thread, count: int, before: datetime | None = None) -> list[Moment]:
    """Give the latest of a story, newest first. It reads no more rows than it gives."""
    told: list[Moment] = [*latest_posts(access, thread, count, before)]
    happened = latest_in_encounter(access, thread.encounter_id, count, before) if thread.encounter_id else []
    return list(islice(merge(told, happened, key=lambda each: each.created_at, reverse=True), count))


@heavy_work()
def export_story(access: Access, subject: UUID, asked: StoryFormat) -> Download:
    """Export a thread, oldest first, to paste into a forum. Unless you ask, it has only what every player can see."""
    thread = thread_about(access, subject_named(access, subject))
    passages = [f"# {escaped(str(thread))}", *map(_passage, _whole(access, thread, asked))]
    if asked.markup == "bbcode":
        return Download(str(thread), "\n\n".join(map(as_bbcode, passages)) + "\n")
    return MarkdownDownload(str(thread), "\n\n".join(passages) + "\n")


class MarkdownDownload(Download):
    extension = "md"


def _whole(access: Access, thread: Thread, asked: StoryFormat) -> Iterator[Moment]:
    posts = posts_in(access, thread).order_by("created_at")
    rolls = visible_rolls(access).filter(steps__encounter__in=[thread.encounter_id]).order_by("id")
    if not asked.whispers:
        posts, rolls = posts.filter(whisper=False), rolls.filter(gm_only=False)
    told: Iterator[Moment] = (post_view(access, each) for each in posts.iterator(ROWS_AT_ONCE))
    happened = (roll_view(access, each, in_full=asked.whispers) for each in rolls.iterator(ROWS_AT_ONCE))
    return merge(told, happened, key=lambda each: each.created_at)


def _passage(moment: Moment) -> str:
    checkpoint()
    if isinstance(moment, RollView):
        return _account(f"{moment.name}: {moment.report.title}", moment.report) + " (undone)" * moment.undone
    author = escaped(moment.author or "Someone who has left")
    who = f"**{escaped(moment.speaker.name)}** ({author})" if moment.speaker else f"**{author}**"
    marks = [
        f"{moment.created_at:%d %b %Y, %H:%M} UTC",
        moment.whisper and f"whispered to {escaped(listed(moment.to_names) or 'someone who has left')}",
        moment.edited_at and not moment.removed_by and "edited",
        moment.removed_by and "removed",
    ]
    rolls = [
        _account(f"{each.label} ({each.roll})" if each.label else each.roll, each.report) + " (undone)" * each.undone
        for each in moment.rolls
    ]
    heading = f"{who} · {' · '.join(mark for mark in marks if mark)}"
    return "\n\n".join(filter(None, (heading, moment.words, *rolls)))


def _account(title: str, report: Report) -> str:
    dice = [f"d{each.sides}: {', '.join(map(str, each.faces))}" for each in report.rolls]
    words = " ".join(filter(None, (report.result, f"({'; '.join(dice)})" if dice else "", *report.lines)))
    return f"> **{escaped(title.strip())}** {escaped(words)}".rstrip()
