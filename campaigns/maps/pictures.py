"""A campaign's map pictures. Boards name them by digest, so any number of boards and steps share one."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length

from campaigns.models import BinItem, Encounter, MapPicture, Mission, Step
from questhall.http.errors import Conflict
from questhall.http.json_files import MB
from rules.space.board import Board
from sheets.portraits.operations import digest_of

MOST_PICTURES, MOST_BYTES = 200, 150 * MB


def pictures_of(campaign_id: UUID) -> QuerySet[MapPicture]:
    return MapPicture.objects.filter(campaign=campaign_id)


def store_picture(campaign_id: UUID, image: bytes) -> str:
    """Keep a picture, under the campaign's lock, and return its digest."""
    pictures, digest = pictures_of(campaign_id), digest_of(image)

    def is_full() -> bool:
        size = pictures.aggregate(size=Sum(Length("image")))["size"] or 0
        return pictures.count() >= MOST_PICTURES or size + len(image) > MOST_BYTES

    if not pictures.filter(digest=digest).exists():
        if is_full() and not (unused_pictures(campaign_id).delete()[0] and not is_full()):
            raise Conflict(
                f"A campaign can have {MOST_PICTURES} map pictures, and {MOST_BYTES // MB} MB of them, at most. "
                "Delete encounters that you no longer need: their pictures go when they leave the bin.",
                field="map",
            )
        pictures.create(campaign_id=campaign_id, digest=digest, image=image)
    return digest


def has_its_picture(campaign_id: UUID, board: Board) -> bool:
    return board.picture is None or pictures_of(campaign_id).filter(digest=board.picture.digest).exists()


def digests_on_boards(campaign_id: UUID) -> set[str]:
    """Find the pictures that an encounter's or a scene's board names, in the bin or out of it."""
    held = set(pictures_of(campaign_id).values_list("digest", flat=True))
    if not held:
        return held
    encounters = Encounter.with_binned.filter(campaign=campaign_id).values_list("state__board__picture", flat=True)
    named = held & {picture["digest"] for picture in encounters if picture}
    named |= _mentioned(held - named, Mission.with_binned.filter(campaign=campaign_id), "plan")
    return named | _mentioned(held - named, BinItem.objects.filter(campaign=campaign_id, type="scene"), "contents")


def unused_pictures(campaign_id: UUID) -> QuerySet[MapPicture]:
    """Find the pictures that no board names, and that no undo could bring back."""
    spare = pictures_of(campaign_id).exclude(digest__in=digests_on_boards(campaign_id))
    digests = set(spare.values_list("digest", flat=True))
    steps = Step.objects.filter(encounter__campaign=campaign_id, undone=False)
    return spare.filter(digest__in=digests - _mentioned(digests, steps, "changes"))


def _mentioned(digests: set[str], rows: QuerySet[Any], column: str) -> set[str]:
    """Search a JSON column as text, as a digest can stand at any depth in it."""
    if not digests:
        return set()
    texts = rows.annotate(as_text=Cast(column, TextField())).filter(as_text__contains='"digest"')
    return {each for text in texts.values_list("as_text", flat=True).iterator(20) for each in digests if each in text}
