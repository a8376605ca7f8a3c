"""Portraits. They are kept in the database, so that every worker and every backup has them."""

from hashlib import sha256
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse

from questhall.accounts.models import User
from questhall.http.errors import NotFound
from sheets.editing import require_editor
from sheets.loading import OpenCharacter, lock_character, open_character
from sheets.models import Character, Portrait, Revision
from sheets.pictures import MAX_BYTES as MAX_BYTES
from sheets.pictures import as_stored as as_stored
from sheets.pictures import check_upload_size as check_upload_size
from sheets.pictures import re_encoded
from sheets.storing import Record, store


def set_portrait(user: User, character_id: UUID, upload: bytes | None) -> OpenCharacter:
    """None removes it."""
    require_editor(open_character(user, character_id))
    # Before the lock, as it can take a second.
    image = None if upload is None else re_encoded(upload)
    with transaction.atomic():
        opened = require_editor(lock_character(user, character_id))
        if not put_portrait(opened.row, image):
            return opened
        return store(
            opened, Record(Revision.Kind.OTHER, "Changed the portrait" if image else "Removed the portrait"), []
        )


def put_portrait(row: Character, image: bytes | None) -> bool:
    """Says whether that is a change. The caller saves the row."""
    digest = sha256(image).hexdigest()[:16] if image else ""
    if digest == row.portrait_digest:
        return False
    row.portrait_digest = digest
    if image:
        Portrait.objects.update_or_create(character=row, defaults={"image": image})
    else:
        Portrait.objects.filter(character=row).delete()
    return True


def portrait_of(row: Character) -> bytes | None:
    image = Portrait.objects.filter(character=row).values_list("image", flat=True).first()
    return bytes(image) if image else None


def portrait_response(row: Character, asked_digest: str | None) -> HttpResponse:
    image = portrait_of(row)
    if image is None:
        raise NotFound("This character has no portrait.")
    caching = "private, max-age=86400" if asked_digest == row.portrait_digest else "private, no-cache"
    return HttpResponse(image, content_type="image/webp", headers={"Cache-Control": caching})
