"""Storing pictures that have been re-encoded, within a campaign's limits."""

from collections.abc import Mapping
from secrets import token_hex
from typing import NamedTuple

from django.db.models import Count, Sum
from django.db.models.functions import Length

from campaigns.access import Access
from campaigns.links.indexing import index
from campaigns.links.texts import written
from campaigns.models import Picture
from questhall.http.errors import Conflict
from sheets.portraits.picture_process import MB
from sheets.portraits.pictures import size_of

PICTURES_AT_ONCE = 20


class Room(NamedTuple):
    whose: str
    pictures: int
    megabytes: int


FOR_A_CAMPAIGN = Room("A campaign can have", 5000, 500)
FOR_A_PLAYER = Room("In a campaign, a player can add", 250, 50)


def store_pictures(access: Access, images: Mapping[str, bytes], *, pasted: bool = False) -> list[Picture]:
    """Store and index pictures by their paths, under the campaign's lock. Do it before the texts that embed them."""
    check_room(access, len(images), sum(map(len, images.values())))
    pictures = []
    for path, image in images.items():
        width, height = size_of(image)
        fields = {"path": path, "pasted": pasted, "image": image, "width": width, "height": height}
        pictures.append(Picture(campaign=access.campaign, author=access.user, **fields))
    Picture.objects.bulk_create(pictures, PICTURES_AT_ONCE)
    index(access.campaign.pk, [written(picture) for picture in pictures])
    return pictures


def store_pasted(access: Access, image: bytes) -> Picture:
    """Store a picture under a name that can't be guessed."""
    return store_pictures(access, {f"Pasted image {token_hex(10)}.webp": image}, pasted=True)[0]


def check_room(access: Access, count: int, size: int) -> None:
    """A player's limit counts only their own pictures, or it would count the secret ones for them."""
    pictures, room = Picture.objects.filter(campaign=access.campaign), FOR_A_CAMPAIGN
    if not access.is_gm:
        pictures, room = pictures.filter(author=access.user), FOR_A_PLAYER
    held = pictures.aggregate(count=Count("pk"), size=Sum(Length("image"), default=0))
    if count and (held["count"] + count > room.pictures or held["size"] + size > room.megabytes * MB):
        raise Conflict(
            f"{room.whose} {room.pictures:,} pictures, and {room.megabytes} MB of them, at most. "
            "One makes room again when no text, history or binned thing has it.",
            field="picture",
        )
