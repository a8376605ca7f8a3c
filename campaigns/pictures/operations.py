"""Adding a picture for a text to embed, and serving it."""

from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from drf_spectacular.types import OpenApiTypes

from campaigns.access import NOTHING_HERE, Access, enter_again
from campaigns.links.sight import link_of, visible_pictures
from campaigns.models import Picture
from campaigns.pictures.storing import store_pasted
from campaigns.pictures.uploads import read_upload
from campaigns.shapes import View
from questhall.http.bodies import upload_size
from questhall.http.errors import NotFound
from questhall.http.idempotency import once
from questhall.http.openapi import SAFE_WRITE, documented
from rules.documents import Document
from sheets.portraits.operations import PICTURE
from sheets.portraits.picture_process import EMBEDDED
from sheets.roles import Role


class AddedPicture(View):
    id: UUID
    name: str
    text: str
    """Put this in any Markdown of the campaign's to show the picture there."""
    link: str
    width: int
    height: int


@documented(
    parameters=SAFE_WRITE, request={"application/octet-stream": OpenApiTypes.BINARY}, responses={201: AddedPicture}
)
def upload_picture(request: HttpRequest, access: Access) -> Document:
    """Add a picture, for a text to embed.

    The body is a JPEG, PNG, WebP or GIF file of 20 MB at most.
    """
    image, fingerprint = read_upload(upload_size(request), request.read, EMBEDDED)
    return once(request, lambda: _add(access, image).model_dump(mode="json"), fingerprint)


@transaction.atomic
def _add(access: Access, image: bytes) -> AddedPicture:
    """The picture was read without the lock, so the caller's place is checked again."""
    access = enter_again(access, Role.MEMBER)
    picture = store_pasted(access, image)
    shown = {"name": picture.path, "text": f"![[{picture.path}]]", "link": link_of(access, "picture", picture.pk)}
    return AddedPicture.model_validate(vars(picture) | shown)


@documented(responses=PICTURE)
def read_picture(request: HttpRequest, access: Access, picture: Picture) -> HttpResponse:
    """Get a picture that you added, or that stands in a text or a map that you may see."""
    if not visible_pictures(access, [picture.pk]).exists():
        raise NotFound(NOTHING_HERE)
    # A browser asks each time, so hiding a picture takes effect at once. Its bytes never change.
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{picture.pk}"'}
    whole = HttpResponse(bytes(picture.image), "image/webp", headers=headers)
    return get_conditional_response(request, headers["ETag"], response=whole) or whole
