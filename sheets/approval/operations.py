"""A GM's review of a character: approving it, sending it back, waiving a problem, and what has changed since."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from questhall.accounts.models import User
from questhall.http.errors import Conflict, Forbidden, NotFound
from questhall.http.markdown import plain_text
from rules.documents import differences, overlaps
from rules.homebrew import keys_of, used_by
from sheets.characters.legality import refuse_unless_legal
from sheets.characters.loading import OpenCharacter, lock_character
from sheets.characters.storing import Record, store
from sheets.history.describing import Describer
from sheets.history.timeline import Burst, Comparison, compare, timeline
from sheets.models import Revision
from sheets.news import announce
from sheets.roles import Role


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


@transaction.atomic
def approve(user: User, character_id: UUID, version: int | None = None) -> OpenCharacter:
    """Approving again marks the changes since as seen. With `version`, only what the GM was looking at is approved."""
    opened = _lock_for_review(user, character_id)
    row = opened.row
    if opened.status != "ready":
        raise Conflict(f"{row.name} is still a draft. It has to be marked ready first.")
    if version is not None and version != row.version:
        raise Conflict(f"{row.name} has changed since you looked. Look again, then approve.")
    refuse_unless_legal(opened.sheet, "Fix or waive each problem before approving.")
    if row.approved_at is None:
        _announce(opened, f"{row.name} was approved.")
    row.approved_at, row.approved_version, row.review_comment = timezone.now(), row.version + 1, ""
    row.sent_back_version = None
    return store(opened, Record(Revision.Kind.REVIEW, "Approved"), [])


@transaction.atomic
def send_back(user: User, character_id: UUID, comment: str) -> OpenCharacter:
    """An earlier approval stands, so what is earned stays out of the player's hands."""
    opened = _lock_for_review(user, character_id)
    opened.row.review_comment, opened.row.sent_back_version = comment, opened.row.version + 1
    draft = replace(opened, status="draft")
    _announce(opened, f"{opened.row.name} was sent back with a comment.")
    record = Record(Revision.Kind.REVIEW, f"Sent back: {plain_text(comment)}")
    return store(draft, record, list(differences(opened.state, draft.state)))


@transaction.atomic
def waive(user: User, character_id: UUID, problem_id: str, reason: str) -> OpenCharacter:
    opened = _lock_for_review(user, character_id)
    problem = next((problem for problem in opened.sheet.problems if problem.id == problem_id), None)
    if problem is None:
        raise Conflict("The sheet doesn't have that problem now.", field="problem")
    opened.row.waivers[problem_id] = {"size": problem.size, "reason": reason, "by": user.shown_name}
    return store(replace(opened), Record(Revision.Kind.REVIEW, f"Waived a problem: {reason}"), [])


@transaction.atomic
def withdraw_waiver(user: User, character_id: UUID, problem_id: str) -> OpenCharacter:
    opened = _lock_for_review(user, character_id)
    if problem_id not in opened.row.waivers:
        raise NotFound("That problem isn't waived.")
    reason = opened.row.waivers.pop(problem_id)["reason"]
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


def _lock_for_review(user: User, character_id: UUID) -> OpenCharacter:
    opened = lock_character(user, character_id)
    if Role.GM not in opened.role:
        raise Forbidden("Only a GM of its campaign reviews a character.")
    if opened.row.is_npc:
        raise Conflict("An NPC needs no review.")
    return opened


def _announce(opened: OpenCharacter, text: str) -> None:
    assert opened.table
    announce(opened.table.pk, text, reverse("sheet", args=[opened.row.pk]) + "?tab=review")
