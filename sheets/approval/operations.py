"""A GM's review of a character: approving it, sending it back, waiving a problem, and what has changed since."""

from dataclasses import dataclass, replace
from typing import Annotated

from django.urls import reverse
from django.utils import timezone
from pydantic import RootModel, StringConstraints

from questhall.http.errors import Conflict, NotFound
from questhall.http.markdown import plain_text
from rules.character import CharacterName
from rules.documents import differences, overlaps
from rules.fields import Model, Text
from rules.homebrew import keys_of, used_by
from sheets.characters.legality import refuse_unless_legal
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import Version
from sheets.characters.storing import Record, store
from sheets.history.describing import Describer
from sheets.history.timeline import Burst, Comparison, compare, timeline
from sheets.models import Revision
from sheets.news import announce


@dataclass(frozen=True)
class Review:
    approved_version: int | None
    comment: str
    earned: list[str]
    """Before approval: what it has that a new character of this campaign doesn't."""
    since: Comparison | None
    """The net change since it was approved, or else since it was sent back. Play is left out."""
    history: list[Burst]
    sent_back_version: int | None = None


class Approval(Model):
    version: Version | None = None
    """The one that you looked at. If the character has changed since, nothing is approved."""


class ReviewComment(Model):
    comment: Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1)]


class WaivedProblem(Model):
    problem: Text
    """A problem's id."""


class NewWaiver(WaivedProblem):
    reason: CharacterName


class CharacterReview(RootModel[Review]):
    pass


def read_review(opened: OpenCharacter) -> CharacterReview:
    """See what changed since approval."""
    return CharacterReview(review_of(opened))


def approve(opened: OpenCharacter, asked: Approval) -> OpenCharacter:
    """Approve a ready character.

    Approving again marks the changes since as seen.
    """
    _refuse_if_npc(opened)
    row = opened.row
    if opened.status != "ready":
        raise Conflict(f"{row.name} is still a draft. It has to be marked ready first.")
    if asked.version not in (None, row.version):
        raise Conflict(f"{row.name} has changed since you looked. Look again, then approve.")
    refuse_unless_legal(opened.sheet, "Fix or waive each problem before approving.")
    if row.approved_at is None:
        _announce(opened, f"{row.name} was approved.")
    row.approved_at, row.approved_version, row.review_comment = timezone.now(), row.version + 1, ""
    row.sent_back_version = None
    return store(opened, Record(Revision.Kind.REVIEW, "Approved"), [])


def send_back(opened: OpenCharacter, asked: ReviewComment) -> OpenCharacter:
    """Send a character back to draft, with a comment.

    An earlier approval stands, so what is earned stays out of the player's hands.
    """
    _refuse_if_npc(opened)
    opened.row.review_comment, opened.row.sent_back_version = asked.comment, opened.row.version + 1
    draft = replace(opened, status="draft")
    _announce(opened, f"{opened.row.name} was sent back with a comment.")
    record = Record(Revision.Kind.REVIEW, f"Sent back: {plain_text(asked.comment)}")
    return store(draft, record, list(differences(opened.state, draft.state)))


def waive(opened: OpenCharacter, asked: NewWaiver) -> OpenCharacter:
    """Let one problem stand, as it is now."""
    _refuse_if_npc(opened)
    problem = next((problem for problem in opened.sheet.problems if problem.id == asked.problem), None)
    if problem is None:
        raise Conflict("The sheet doesn't have that problem now.", field="problem")
    opened.row.waivers[asked.problem] = {"size": problem.size, "reason": asked.reason, "by": opened.user.shown_name}
    return store(replace(opened), Record(Revision.Kind.REVIEW, f"Waived a problem: {asked.reason}"), [])


def withdraw_waiver(opened: OpenCharacter, asked: WaivedProblem) -> OpenCharacter:
    """Withdraw a waiver."""
    _refuse_if_npc(opened)
    if asked.problem not in opened.row.waivers:
        raise NotFound("That problem isn't waived.")
    reason = opened.row.waivers.pop(asked.problem)["reason"]
    return store(opened, Record(Revision.Kind.REVIEW, f"Withdrew a waiver: {reason}"), [])


def review_of(opened: OpenCharacter) -> Review:
    row = opened.row
    earned = _earned_so_far(opened) if row.approved_version is None else []
    review = Review(row.approved_version, row.review_comment, earned, None, [], row.sent_back_version)
    if seen := row.approved_version or row.sent_back_version:
        since = compare(opened, seen, row.version, with_play=False)
        return replace(review, since=since, history=timeline(opened, after=seen, with_actions=False))
    return review


def _earned_so_far(opened: OpenCharacter) -> list[str]:
    house = opened.ruleset.house
    new = replace(opened, content=opened.parse({"build": {"exp": house.starting_exp}}))
    earned = [path for side in (new, opened) for path in opened.game.earned(side.content, opened.ruleset)]
    states = new.seen_state, opened.seen_state
    changes = [change for change in differences(*states) if any(overlaps(change.path, path) for path in earned)]
    lines = Describer(opened).lines(changes, states, (new.sheet, opened.sheet))
    brought = opened.ruleset.kept & keys_of(used_by(opened.seen_state, opened.kept_homebrew))
    lines += [f"{opened.ruleset.names[key]} is from another campaign" for key in sorted(brought)]
    money = opened.playbook.money
    if opened.money != house.starting_money:
        lines.append(f"Money {money(house.starting_money)} → {money(opened.money)}")
    return lines


def _refuse_if_npc(opened: OpenCharacter) -> None:
    if opened.row.is_npc:
        raise Conflict("An NPC needs no review.")


def _announce(opened: OpenCharacter, text: str) -> None:
    assert opened.table
    announce(opened.table.pk, text, reverse("sheet", args=[opened.row.pk]) + "?tab=review")
