"""The one write path for an existing character. It checks what would differ, never what was asked for."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction

from questhall.accounts.models import User
from questhall.http.errors import Conflict, Forbidden
from rules.documents import Document, Path, merge
from sheets.characters.changing import apply_changes
from sheets.characters.loading import OpenCharacter, lock_character
from sheets.history.revisions import rebase, state_typed_over
from sheets.models import Revision


@transaction.atomic
def edit_character(
    user: User,
    character_id: UUID,
    patch: Document,
    base_version: int | None = None,
    typed: Mapping[Path, int] | None = None,
) -> OpenCharacter:
    """`patch` is a merge patch on name, status, campaign, build, gear and play.

    `typed` has a form's fields, each with the version that it was typed over.
    """
    joining = UUID(patch["campaign"]) if patch.get("campaign") else None
    opened = require_editor(lock_character(user, character_id, joining=joining))
    base = state_typed_over(opened, opened.row.version if base_version is None else base_version, typed or {})
    changes = rebase(opened, base, opened.normalised(merge(base, patch)), typed or ())
    return apply_changes(opened, changes, Revision.Kind.EDIT)


@transaction.atomic
def step_level(user: User, character_id: UUID, by: int) -> OpenCharacter:
    """The step is from the stored level, so steps that waited for a connection add up."""
    opened = require_editor(lock_character(user, character_id))
    guide = opened.game.guide(opened.seen, opened.ruleset, opened.sheet)
    if not hasattr(guide, "level_patch"):
        raise Conflict(f"{opened.game.name} has no levels.")
    level = opened.sheet["level"] + by
    if (patch := guide.level_patch(level)) is None:
        raise Conflict(f"There is no level {level}.")
    return edit_character(user, character_id, patch)


def require_owner(opened: OpenCharacter, verb: str) -> OpenCharacter:
    if not opened.role.owns:
        raise Forbidden(f"Only its owner can {verb} a character.")
    return opened


def require_editor(opened: OpenCharacter) -> OpenCharacter:
    if not opened.role.may_edit:
        raise Forbidden("Only its owner or a GM can change this character.")
    return opened
