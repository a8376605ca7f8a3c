"""Read-only links. Whoever holds one sees the sheet as a stranger would: without its private fields."""

from uuid import UUID

from django.db import transaction

from questhall.accounts.models import User
from questhall.http.errors import NotFound
from sheets.characters.editing import require_owner
from sheets.characters.loading import OpenCharacter, lock_character
from sheets.models import Character, new_token
from sheets.roles import Role


@transaction.atomic
def share(user: User, character_id: UUID) -> OpenCharacter:
    """A character has one link at most, so sharing again changes nothing."""
    opened = require_owner(lock_character(user, character_id), "share")
    opened.row.share_token = opened.row.share_token or new_token()
    opened.row.save(update_fields=["share_token"])
    return opened


@transaction.atomic
def stop_sharing(user: User, character_id: UUID) -> OpenCharacter:
    opened = require_owner(lock_character(user, character_id), "share")
    opened.row.share_token = ""
    opened.row.save(update_fields=["share_token"])
    return opened


def open_shared(token: str) -> OpenCharacter:
    shared = Character.objects.exclude(share_token="").filter(binned_at=None, owner__is_active=True)
    row = shared.select_related("owner", "table").filter(share_token=token).first()
    if row is None:
        raise NotFound("This link has been revoked, or was copied wrongly. Ask its owner for a new one.")
    return OpenCharacter.of(row, row.owner, Role.NONE)
