"""Merges a patch into a character, from the version that it was made on."""

from collections.abc import Mapping

from rules.documents import Document, Path, merge
from sheets.characters.changing import apply_changes
from sheets.characters.contents import Content
from sheets.characters.loading import OpenCharacter
from sheets.history.revisions import rebase, state_typed_over
from sheets.models import Revision


def edit_character(
    opened: OpenCharacter, patch: Document, base_version: int | None = None, typed: Mapping[Path, int] | None = None
) -> OpenCharacter:
    """Apply a merge patch on name, status, campaign, build, gear and play to a character that is locked.

    `typed` has a form's fields, each with the version that it was typed over.
    """
    base = state_typed_over(opened, opened.row.version if base_version is None else base_version, typed or {})
    merged = merge(base, patch)
    wanted = Content(opened.game, opened.parse(merged))
    changes = rebase(opened, base, merged | wanted.document, typed or ())
    return apply_changes(opened, changes, Revision.Kind.EDIT, expected=wanted)
