"""Portraits. They are kept in the database, so that every worker and every backup has them."""

from dataclasses import replace
from datetime import datetime
from hashlib import sha256

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from drf_spectacular.types import OpenApiTypes
from pydantic import BaseModel

from questhall.http.bodies import upload_size
from questhall.http.errors import NotFound
from questhall.http.heavy_work import heavy_work
from questhall.http.idempotency import once
from questhall.http.openapi import SAFE_WRITE, documented
from rules.documents import Change, Document
from sheets.characters.access import CharacterAccess
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import FullCharacter, full
from sheets.characters.storing import Record, refuse_if_archived, store
from sheets.models import Character, Portrait, Revision
from sheets.portraits.pictures import MAX_BYTES, check_upload_size, re_encoded

MOST_FORMER_PORTRAITS = 10
NOT_KEPT = "That portrait isn't kept any more."
PICTURE = {(200, "image/webp"): OpenApiTypes.BINARY}


class KeptPortrait(BaseModel):
    digest: str
    replaced_at: datetime


@documented(responses=PICTURE)
def read_portrait(request: HttpRequest, opened: OpenCharacter) -> HttpResponse:
    """Get the portrait."""
    return portrait_response(opened.row, request.GET.get("v"))


@documented(
    parameters=SAFE_WRITE, request={"application/octet-stream": OpenApiTypes.BINARY}, responses={200: FullCharacter}
)
def upload_portrait(request: HttpRequest, access: CharacterAccess) -> Document:
    """Set the portrait.

    The body is a JPEG, PNG, WebP or GIF file of 10 MB at most.
    """
    check_upload_size(upload_size(request))
    upload = request.read(MAX_BYTES + 1)
    image = prepared_portrait(access, upload)
    return once(request, lambda: full(set_portrait(access, image)), upload)


def prepared_portrait(access: CharacterAccess, upload: bytes) -> bytes:
    """Re-encode an upload. Call it before any transaction, as it can take a second."""
    refuse_if_archived(access.open())
    with heavy_work():
        return re_encoded(upload)


@transaction.atomic
def set_portrait(access: CharacterAccess, image: bytes) -> OpenCharacter:
    return store_portrait(access.lock(), image, Record(Revision.Kind.PORTRAIT, "Changed the portrait"))


def remove_portrait(opened: OpenCharacter) -> OpenCharacter:
    """Remove the portrait."""
    return store_portrait(opened, None, Record(Revision.Kind.PORTRAIT, "Removed the portrait"))


def bring_back_portrait(opened: OpenCharacter, digest: str) -> OpenCharacter:
    """Bring a former portrait back."""
    if digest == opened.row.portrait_digest:
        return opened
    image = former_portrait(opened.row, digest)
    if image is None:
        raise NotFound(NOT_KEPT)
    return store_portrait(opened, image, Record(Revision.Kind.PORTRAIT, "Brought back an earlier portrait"))


def store_portrait(opened: OpenCharacter, image: bytes | None, record: Record) -> OpenCharacter:
    """Give a locked character a portrait, and keep the one that it had as a former one."""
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
    """Store the picture and set the row's digest. The caller saves the row."""
    if image:
        Portrait.objects.update_or_create(character=row, defaults={"image": image})
    elif row.portrait_digest:
        Portrait.objects.filter(character=row).delete()
    row.portrait_digest = digest_of(image)


def digest_of(image: bytes | None) -> str:
    return sha256(image).hexdigest()[:16] if image else ""


@documented(operation_id="characters_former_portraits_list")
def list_former_portraits(opened: OpenCharacter) -> list[KeptPortrait]:
    """List the portraits that were replaced or removed, newest first."""
    return [
        KeptPortrait(**each) for each in opened.row.former_portraits.order_by("-pk").values("digest", "replaced_at")
    ]


def former_portrait(row: Character, digest: str) -> bytes | None:
    image = row.former_portraits.filter(digest=digest).values_list("image", flat=True).first()
    return bytes(image) if image else None


@documented(responses=PICTURE)
def read_former_portrait(opened: OpenCharacter, digest: str) -> HttpResponse:
    """Get a former portrait."""
    image = former_portrait(opened.row, digest)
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
