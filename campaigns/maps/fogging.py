"""A map's picture as players get it under fog: black wherever they haven't seen."""

from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from itertools import groupby
from math import ceil, floor
from threading import Lock
from uuid import UUID

from PIL import Image
from pydantic_core import to_json

from campaigns.maps.pictures import pictures_of
from questhall.http.errors import NotFound
from rules.space.board import Board, Picture

NO_PICTURE = "This encounter has no map picture."
MARGIN = 2
"""In pixels. Scaling and storing a picture smear each square's colours a little way into the next."""

# A reveal has every player ask at once. One of them draws it, and the rest find it in the cache.
_drawing = Lock()


def picture_version(board: Board, *, for_gm: bool) -> str:
    """Name all that the picture depends on, for its address. A player's changes with the fog."""
    fog = None if for_gm or board.fog == "off" else sorted(board.revealed.items())
    return sha256(to_json((board.picture, board.width, board.height, fog))).hexdigest()[:16]


def whole_picture(campaign_id: UUID, digest: str) -> bytes:
    image = pictures_of(campaign_id).filter(digest=digest).values_list("image", flat=True).first()
    if image is None:
        raise NotFound(NO_PICTURE)
    return bytes(image)


def fogged_picture(campaign_id: UUID, board: Board) -> bytes:
    """Give a JPEG, which is many times quicker to make than a WebP."""
    rows = tuple(board.revealed.get(str(y), "")[: board.width].ljust(board.width, "0") for y in range(board.height))
    with _drawing:
        return _fogged(campaign_id, board.picture, rows)


@lru_cache(maxsize=8)
def _fogged(campaign_id: UUID, picture: Picture, rows: tuple[str, ...]) -> bytes:
    whole = _decoded(campaign_id, picture.digest)
    across, down = whole.width / picture.width, whole.height / picture.height
    margin = min(MARGIN, min(across, down) / 8)
    shown = whole.copy()

    def black_out(left: float, top: float, right: float, bottom: float) -> None:
        """Take in every pixel that the squares between these lines so much as touch."""
        box = (
            max(floor((left - picture.x) * across - margin), 0),
            max(floor((top - picture.y) * down - margin), 0),
            min(ceil((right - picture.x) * across + margin), shown.width),
            min(ceil((bottom - picture.y) * down + margin), shown.height),
        )
        if left < right and top < bottom and box[0] < box[2] and box[1] < box[3]:
            shown.paste(0, box)

    left, top, right, bottom = picture.x, picture.y, picture.x + picture.width, picture.y + picture.height
    black_out(left, top, right, 0)
    black_out(left, len(rows), right, bottom)
    black_out(left, top, 0, bottom)
    black_out(len(rows[0]), top, right, bottom)
    for y, row in enumerate(rows):
        x = 0
        for mark, run in groupby(row):
            start, x = x, x + len(list(run))
            if mark == "0":
                black_out(start, y, x, y + 1)
    encoded = BytesIO()
    shown.save(encoded, "JPEG", quality=80)
    return encoded.getvalue()


@lru_cache(maxsize=2)
def _decoded(campaign_id: UUID, digest: str) -> Image.Image:
    """Decoding is most of the work, and the fog moves with every step of a fight."""
    try:
        image = Image.open(BytesIO(whole_picture(campaign_id, digest)), formats=["WEBP"])
        flat = Image.new("RGB", image.size)
        flat.paste(image, mask=image if image.mode == "RGBA" else None)
    except OSError:
        raise NotFound("This map's picture is damaged. Upload it again.") from None
    return flat
