"""What the rest of a campaign calls, in its own transaction. With no webhook, each costs one query at most."""

from collections.abc import Sequence
from typing import Any

from campaigns.models import Award, Encounter, Mission, Post, Webhook
from campaigns.webhooks.topics import queue, switched_on
from rules.documents import Document
from sheets.models import LoggedRoll


def rolled(roll: LoggedRoll, **signal: Any) -> None:
    if roll.table_id and not roll.gm_only:
        _queue_rolls(switched_on(roll.table_id), [roll])


def posted(post: Post, rolls: Sequence[LoggedRoll]) -> None:
    """`rolls` are the post's `/roll` lines. They go with the post or, to a webhook without posts, alone."""
    if post.whisper or post.thread.is_secret:
        return
    webhooks, about = switched_on(post.campaign_id), f"A post in {post.thread}"
    queue(webhooks, "posts", "post", about, post=str(post.pk), has_action=len(post.rolls) > len(rolls))
    _queue_rolls([each for each in webhooks if "posts" not in each.topics], rolls)


def encounter_stepped(row: Encounter, before: Document, rolls: Sequence[LoggedRoll] = ()) -> None:
    """Tell of a step or its undoing. `before` has the encounter's earlier `status` and `state`."""
    if row.is_secret:
        return
    webhooks, key, is_running = switched_on(row.campaign_id), str(row.pk), row.status == Encounter.Status.RUNNING
    if before["status"] == Encounter.Status.PREPARING:
        queue(webhooks, "turns", "encounter", f"{row} began", encounter=key, ended=False)
    _queue_rolls(webhooks, rolls, encounter=key)
    turn = turn_in(row.state)
    if not is_running:
        queue(webhooks, "turns", "encounter", f"{row} ended", encounter=key, ended=True)
    elif awaits_defence(row.state) and not awaits_defence(before["state"]):
        queue(webhooks, "turns", "defence", f"A defence in {row}", encounter=key, turn=turn)
    elif turn != turn_in(before["state"]) or before["status"] != row.status:
        queue(webhooks, "turns", "turn", f"A turn in {row}", encounter=key, turn=turn)


def mission_announced(mission: Mission, news: str) -> None:
    """Tell of a mission's start, time or outcome in a new message, as nobody notices an edit."""
    cause = {"mission": str(mission.pk), "status": mission.status, "news": news}
    queue(switched_on(mission.campaign_id), "missions", "mission_news", f"Mission {mission} {news}", **cause)


def awarded(award: Award) -> None:
    """Tell of an award that has just been given or taken back."""
    taken_back = award.reversed_at is not None
    about = f"{'Taken back' if taken_back else 'Award'}: {award}"
    queue(switched_on(award.campaign_id), "rewards", "award", about, award=str(award.pk), taken_back=taken_back)


def turn_in(state: Document) -> list[Any]:
    return [state.get("round"), state.get("turn")]


def awaits_defence(state: Document) -> bool:
    return bool(state.get("declared", {}).get("waiting"))


def _queue_rolls(webhooks: Sequence[Webhook], rolls: Sequence[LoggedRoll], **cause: str) -> None:
    for roll in rolls:
        if not roll.gm_only:
            queue(webhooks, "rolls", "roll", f"{roll.name}: {roll}", roll=roll.pk, **cause)
