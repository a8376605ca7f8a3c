"""Portraits. They are kept in the database, so that every worker and every backup has them."""

from hashlib import sha256
from io import BytesIO
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from PIL import Image, ImageOps

from questhall.accounts.models import User
from questhall.http.errors import BadInput, NotFound, TooLarge
from sheets.editing import require_editor
from sheets.loading import OpenCharacter, lock_character, open_character
from sheets.models import Character, Portrait, Revision
from sheets.storing import Record, store

MAX_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 50_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
STORED_SIZE = (640, 640)


def check_upload_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLarge("A portrait can be 10 MB at most.", field="portrait")


def re_encoded(upload: bytes) -> bytes:
    """Upright, small, and with none of the original's bytes, so no location or other hidden data."""
    check_upload_size(len(upload))
    too_many_pixels = BadInput("A portrait can have 50 million pixels at most.", field="portrait")
    try:
        image = Image.open(BytesIO(upload), formats=FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise too_many_pixels
        image.draft(None, STORED_SIZE)
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, SyntaxError, ValueError):
        raise BadInput("That isn't a whole JPEG, PNG, WebP or GIF picture.", field="portrait") from None
    upright.thumbnail(STORED_SIZE)
    encoded = BytesIO()
    upright.save(encoded, "WEBP", quality=82)
    return encoded.getvalue()


def as_stored(upload: bytes) -> bytes:
    """One that was exported stays as it is, so that no trip costs it quality."""
    encoded, image = re_encoded(upload), Image.open(BytesIO(upload))
    is_ours = image.format == "WEBP" and max(image.size) <= max(STORED_SIZE) and len(upload) <= 2 * len(encoded) + 1024
    return upload if is_ours and not {"exif", "xmp", "icc_profile"} & image.info.keys() else encoded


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
