"""Read-only links. Whoever holds one sees the sheet as a stranger would: without its private fields."""

from pydantic import BaseModel
from rest_framework.response import Response

from questhall.http.errors import NotFound
from questhall.http.openapi import documented
from rules.documents import Document
from rules.sheet import Sheet
from sheets.characters.loading import OpenCharacter
from sheets.characters.shapes import full
from sheets.models import Character, new_token
from sheets.roles import Role


class SharedCharacter(BaseModel):
    system: str
    name: str
    money: int
    build: Document
    gear: Document
    play: Document
    sheet: Sheet


def share(opened: OpenCharacter) -> OpenCharacter:
    """Make a read-only link, which is then the character's `link`.

    A character has one link at most, so sharing again changes nothing.
    """
    opened.row.share_token = opened.row.share_token or new_token()
    opened.row.save(update_fields=["share_token"])
    return opened


def stop_sharing(opened: OpenCharacter) -> OpenCharacter:
    """Revoke the read-only link."""
    opened.row.share_token = ""
    opened.row.save(update_fields=["share_token"])
    return opened


@documented(responses={200: SharedCharacter})
def read_shared(token: str) -> Response:
    """Read a character by its link's token."""
    character = full(open_shared(token))
    return Response(
        {field: character[field] for field in SharedCharacter.model_fields}, headers={"Cache-Control": "no-store"}
    )


def open_shared(token: str) -> OpenCharacter:
    shared = Character.objects.exclude(share_token="").filter(binned_at=None, owner__is_active=True)
    row = shared.select_related("owner", "table").filter(share_token=token).first()
    if row is None:
        raise NotFound("This link has been revoked, or was copied wrongly. Ask its owner for a new one.")
    return OpenCharacter.of(row, row.owner, Role.NONE)
