"""Bringing back an earlier version's name and choices, as a new revision. Gear, play and progress stay."""

from dataclasses import dataclass, field, replace

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from pydantic import RootModel

from questhall.http.downloads import JSON
from questhall.http.errors import Refusal
from questhall.http.openapi import documented
from rules.documents import Change, Document, Path, differences, overlaps, value_at, with_value
from rules.fields import Model
from rules.play.actors import Report
from sheets.characters.changing import apply_changes, with_changes
from sheets.characters.guards import earned_differences
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import FullCharacter, Version
from sheets.characters.storing import Receipt
from sheets.history.describing import STORY, Describer
from sheets.history.revisions import seen_state_at
from sheets.models import Revision
from sheets.roles import may_change_earned

MOST_REPORTED = 6


@dataclass(frozen=True)
class Passage:
    """A part of the Story, as it reads now."""

    label: str
    text: str


@dataclass(frozen=True)
class RestorePreview:
    changes: list[str] = field(default_factory=list)
    story: list[Passage] = field(default_factory=list)
    """What would be replaced or cleared, unless the Story is kept."""
    kept: list[str] = field(default_factory=list)
    """What would still differ from that version, and why."""
    refusal: str = ""


class RestoreRequest(Model):
    version: Version
    keep_story: bool = False
    """Leave the Story and notes as they are now."""


class VersionPreview(RootModel[RestorePreview]):
    pass


@documented(responses={(200, JSON): FullCharacter, (200, "text/html"): OpenApiTypes.STR})
def restore_version(before: OpenCharacter, asked: RestoreRequest) -> Receipt:
    """Bring back an earlier version's choices, as a new revision."""
    version = asked.version
    old = seen_state_at(before, version)
    changes = _changes(before, old, keep_story=asked.keep_story)
    after = apply_changes(before, changes, Revision.Kind.RESTORE, f"Restored version {version}")
    report = Report(f"Restored version {version}", lines=_kept(after, old), changes=_few(_lines(before, after)))
    if after is before:
        report.title = "Nothing changed"
        report.lines = report.lines or [f"The name and choices are those of version {version} already."]
    return Receipt(after, report, stored=after is not before)


@documented(parameters=[OpenApiParameter("version", int, required=True), OpenApiParameter("keep_story", bool)])
def read_restore(opened: OpenCharacter, asked: RestoreRequest) -> VersionPreview:
    """See what restoring a version would change, and what would stay."""
    return VersionPreview(preview_restore(opened, asked.version, keep_story=asked.keep_story))


def preview_restore(opened: OpenCharacter, version: int, *, keep_story: bool = False) -> RestorePreview:
    old = seen_state_at(opened, version)
    changes = _changes(opened, old, keep_story=keep_story)
    try:
        after = with_changes(opened, changes, Revision.Kind.RESTORE)
    except Refusal as refusal:
        return RestorePreview(refusal=refusal.message)
    describer, states = Describer(opened), (opened.seen_state, old)
    story = [
        Passage(describer.label(change.path, states), change.before)
        for change in changes
        if overlaps(change.path, STORY) and change.before
    ]
    return RestorePreview(_lines(opened, after), story, _kept(after, old))


def _changes(opened: OpenCharacter, old: Document, *, keep_story: bool) -> list[Change]:
    current = seen_state_at(opened, opened.row.version)
    wanted = current | {"name": old["name"], "build": old["build"]}
    for path in [*_staying(opened, replace(opened, content=opened.parse(wanted))), *([STORY] if keep_story else [])]:
        entry = path[:3]
        # An ability that stays for its mastery needs its name and choices too. A level's roll needs nothing else.
        whole = len(path) > 3 and not entry[2].isdecimal() and value_at(wanted, entry) is None
        kept = entry if whole else path
        wanted = with_value(wanted, kept, value_at(current, kept))
    return list(differences(current, opened.normalised(wanted)))


def _staying(now: OpenCharacter, restored: OpenCharacter) -> list[Path]:
    """List the paths at which a restore must leave what is there now."""
    if not may_change_earned(now.role, now.row):
        return earned_differences(now, restored)
    present, past = (now.game.progress(side.content, now.ruleset) for side in (now, restored))
    # Progress that went with a removed entry comes back with it. A total, such as EXP, stays even at its default.
    paths = present.keys() | {path for path in past if len(path) == 2}
    return sorted(path for path in paths if present.get(path) != past.get(path))


def _lines(before: OpenCharacter, after: OpenCharacter) -> list[str]:
    states = before.seen_state, after.seen_state
    return Describer(before).lines(differences(*states), states, (before.sheet, after.sheet))


def _kept(after: OpenCharacter, old: Document) -> list[str]:
    """Write a sentence for each reason that the restored character differs from the old version."""
    now, describer = after.seen_state, Describer(after)
    paths = [change.path for change in differences(old["build"], now["build"], ("build",))]
    story = [path for path in paths if overlaps(path, STORY)]
    earned = [describer.label(path, (old, now)) for path in paths if path not in story]
    sentences = []
    if earned:
        free = may_change_earned(after.role, after.row)
        reason = "a restore leaves progress alone" if free else "since approval only a GM changes what is earned"
        sentences.append(f"Kept as now, because {reason}: {', '.join(_few(earned))}.")
    if story:
        sentences.append("The Story is kept as now.")
    if old["gear"] != now["gear"]:
        sentences.append("Gear is kept as now, because it is bought and sold, not chosen.")
    return sentences


def _few(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_REPORTED
    return [*lines[:MOST_REPORTED], f"and {more} more"] if more > 0 else lines
