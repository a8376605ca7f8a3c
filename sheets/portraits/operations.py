"""Portraits. They are kept in the database, so that every worker and every backup has them."""

from dataclasses import replace
from hashlib import sha256
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse

from questhall.accounts.models import User
from questhall.http.errors import NotFound
from questhall.http.heavy_work import heavy_work
from rules.documents import Change
from sheets.characters.editing import require_editor
from sheets.characters.loading import OpenCharacter, lock_character, open_character
from sheets.characters.storing import Record, refuse_if_archived, store
from sheets.models import Character, FormerPortrait, Portrait, Revision
from sheets.portraits.pictures import as_stored as as_stored
from sheets.portraits.pictures import re_encoded

MOST_FORMER_PORTRAITS = 10
NOT_KEPT = "That portrait isn't kept any more."


def read_portrait(user: User, character_id: UUID, upload: bytes) -> bytes:
    """Re-encode an editor's upload. Call it before any transaction, as it can take a second."""
    refuse_if_archived(require_editor(open_character(user, character_id)))
    with heavy_work():
        return re_encoded(upload)


@transaction.atomic
def set_portrait(user: User, character_id: UUID, image: bytes | None) -> OpenCharacter:
    """`image` comes from `read_portrait`. None removes the portrait."""
    record = Record(Revision.Kind.PORTRAIT, "Changed the portrait" if image else "Removed the portrait")
    return store_portrait(require_editor(lock_character(user, character_id)), image, record)


@transaction.atomic
def bring_back_portrait(user: User, character_id: UUID, digest: str) -> OpenCharacter:
    opened = require_editor(lock_character(user, character_id))
    if digest == opened.row.portrait_digest:
        return opened
    image = former_portrait(opened.row, digest)
    if image is None:
        raise NotFound(NOT_KEPT)
    return store_portrait(opened, image, Record(Revision.Kind.PORTRAIT, "Brought back an earlier portrait"))


def store_portrait(opened: OpenCharacter, image: bytes | None, record: Record) -> OpenCharacter:
    """For a character that is locked. The portrait that it had is kept as a former one."""
    row, old_digest = opened.row, opened.row.portrait_digest
    if digest_of(image) == old_digest:
        return opened
    if old_image := portrait_of(row):
        row.former_portraits.create(digest=old_digest, image=old_image)
    put_portrait(row, image)
    others = row.former_portraits.exclude(digest=row.portrait_digest).order_by("-pk").values_list("pk", flat=True)
    row.former_portraits.exclude(pk__in=list(others[:MOST_FORMER_PORTRAITS])).delete()
    return store(replace(opened), record, [Change(("portrait",), old_digest or None, row.portrait_digest or None)])


def put_portrait(row: Character, image: bytes | None) -> None:
    """The caller saves the row."""
    if image:
        Portrait.objects.update_or_create(character=row, defaults={"image": image})
    elif row.portrait_digest:
        Portrait.objects.filter(character=row).delete()
    row.portrait_digest = digest_of(image)


def digest_of(image: bytes | None) -> str:
    return sha256(image).hexdigest()[:16] if image else ""


def former_portraits(opened: OpenCharacter) -> list[FormerPortrait]:
    """Newest first, without their images. A portrait may have been removed to hide it, so only editors see these."""
    return list(require_editor(opened).row.former_portraits.defer("image").order_by("-pk"))


def former_portrait(row: Character, digest: str) -> bytes | None:
    image = row.former_portraits.filter(digest=digest).values_list("image", flat=True).first()
    return bytes(image) if image else None


def former_portrait_response(opened: OpenCharacter, digest: str) -> HttpResponse:
    image = former_portrait(require_editor(opened).row, digest)
    if image is None:
        raise NotFound(NOT_KEPT)
    return HttpResponse(image, content_type="image/webp", headers={"Cache-Control": "private, max-age=86400"})


def portrait_of(row: Character) -> bytes | None:
    image = Portrait.objects.filter(character=row).values_list("image", flat=True).first()
    return bytes(image) if image else None


def portrait_response(row: Character, asked_digest: str | None) -> HttpResponse:
    image = portrait_of(row)
    if image is None:
        raise NotFound("This character has no portrait.")
    caching = "private, max-age=86400" if asked_digest == row.portrait_digest else "private, no-cache"
    return HttpResponse(image, content_type="image/webp", headers={"Cache-Control": caching})
