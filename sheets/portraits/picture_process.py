"""The script that shrinks a picture, from standard input to standard output. It imports nothing of the site's.

Given a folder, it shrinks each `N.upload` in it, in order, to `N.webp`, or says why not in `N.txt`.
"""

import sys
import warnings
from contextlib import suppress
from io import BytesIO
from math import sqrt
from pathlib import Path
from time import process_time
from typing import NamedTuple

from PIL import ExifTags, Image

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MB = 1024 * 1024
MAX_PIXELS = 50_000_000
"""As decoded. A JPEG is decoded at as little as an eighth of its width, so it can have more."""
PIXELS_PER_STRIP = 500_000
REFUSED = 65
"""The exit status when standard output has a message in place of a picture."""

UNREADABLE = "That isn't a whole JPEG, PNG, WebP or GIF picture."
TOO_COSTLY = "That picture takes too much time or memory to read. Save a smaller copy of it, and try that."
TOO_MANY_PIXELS = "A {} can have 50 million pixels at most, unless it is a JPEG. This one is {:,} × {:,}."

# By EXIF orientation. Pillow's own exif_transpose also rewrites the other tags, and fails on a broken one.
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Kind(NamedTuple):
    """A use for pictures, with its limits."""

    name: str
    upload_bytes: int
    stored_side: int
    stored_pixels: int
    stored_bytes: int
    memory: int
    cpu_seconds: int

    def stored_size(self, width: int, height: int) -> tuple[int, int]:
        scale = min(self.stored_side / max(width, height), sqrt(self.stored_pixels / (width * height)), 1)
        across, down = max(round(width * scale), 1), max(round(height * scale), 1)
        return (across, down) if across * down <= self.stored_pixels else (across - 1, down - 1)


PORTRAIT = Kind("portrait", 10 * MB, 640, 640 * 640, MB, memory=256 * MB, cpu_seconds=3)
MAP = Kind("map", 50 * MB, 4096, 5_000_000, 2 * MB, memory=512 * MB, cpu_seconds=10)
EMBEDDED = Kind("picture", 20 * MB, 2560, 3_000_000, MB, memory=512 * MB, cpu_seconds=6)
KINDS = {kind.name: kind for kind in (PORTRAIT, MAP, EMBEDDED)}


class Refused(Exception):
    pass


def shrunk(upload: bytes, kind: Kind = PORTRAIT) -> bytes:
    """Turn a picture, or the first frame of an animation, into a small upright WebP."""
    image = _decoded(upload, kind)
    size = kind.stored_size(*image.size)
    small, upright = _reduced(image, size), None
    # Broken EXIF data fails in many ways, and the picture is good without it.
    with suppress(Exception):
        upright = UPRIGHT[image.getexif()[ExifTags.Base.Orientation]]
    del image
    while True:
        small, encoded = small.resize(size), BytesIO()
        # On a large picture the encoder's quicker method halves the time, for a few more bytes.
        method = 4 if kind is PORTRAIT else 2
        (small if upright is None else small.transpose(upright)).save(encoded, "WEBP", quality=82, method=method)
        if encoded.tell() <= kind.stored_bytes:
            return encoded.getvalue()
        scale = 0.95 * sqrt(kind.stored_bytes / encoded.tell())
        size = max(int(small.width * scale), 1), max(int(small.height * scale), 1)


def _decoded(upload: bytes, kind: Kind) -> Image.Image:
    try:
        image = Image.open(BytesIO(upload), formats=FORMATS)
    except (OSError, SyntaxError, ValueError):
        raise Refused(UNREADABLE) from None
    width, height = image.size
    is_large = width * height > MAX_PIXELS // 5
    image.draft(None, kind.stored_size(width, height))
    if image.width * image.height > MAX_PIXELS:
        raise Refused(TOO_MANY_PIXELS.format(kind.name, width, height))
    try:
        image.load()
    except (OSError, SyntaxError, ValueError):
        # The JPEG and WebP decoders report a lack of memory as they do a damaged file.
        raise Refused(f"{UNREADABLE} If it opens elsewhere, try a smaller copy." if is_large else UNREADABLE) from None
    return image


def _reduced(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Reduce a picture to under four times the stored size, in RGBA. Working in strips saves a full-size copy."""
    # A large stored size leaves no room for a copy four times as wide.
    spare = 2 if size[0] * size[1] < PIXELS_PER_STRIP else 1
    factor = max(max(image.size) // (spare * max(size)), 1)
    rows = factor * max(PIXELS_PER_STRIP // (image.width * factor), 1)
    small = Image.new("RGBA", (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode.startswith("I"):
            # Pillow cuts 16-bit grey off at 255, which would leave it white.
            strip = strip.point(lambda grey: grey / 257)
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    return small


def _limit_this_process(kind: Kind) -> None:
    """The time is counted from now, so that each of many pictures has its own."""
    if sys.platform != "win32":
        import resource

        seconds = int(process_time()) + kind.cpu_seconds
        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds, resource.RLIMIT_DATA: kind.memory}
        for limit, most in limits.items():
            # The host may have set a lower limit already, and macOS refuses one on memory.
            with suppress(ValueError):
                resource.setrlimit(limit, (most, resource.getrlimit(limit)[1]))


def _shrink_all(folder: Path, kind: Kind) -> None:
    for upload in sorted(folder.glob("*.upload")):
        _limit_this_process(kind)
        content = upload.read_bytes()
        # If this picture ends the process, the next one starts after it, and finds this said of it.
        upload.with_suffix(".txt").write_text(TOO_COSTLY, "utf-8")
        upload.unlink()
        try:
            upload.with_suffix(".webp").write_bytes(shrunk(content, kind))
        except Refused as refusal:
            upload.with_suffix(".txt").write_text(str(refusal), "utf-8")
        except MemoryError:
            continue
        else:
            upload.with_suffix(".txt").unlink()


def main() -> int:
    kind = KINDS[sys.argv[1]]
    _limit_this_process(kind)
    warnings.simplefilter("ignore")
    # Pillow's own limit would refuse a 200-megapixel photo before it is scaled down.
    Image.MAX_IMAGE_PIXELS = None
    if len(sys.argv) > 2:
        _shrink_all(Path(sys.argv[2]), kind)
        return 0
    try:
        sys.stdout.buffer.write(shrunk(sys.stdin.buffer.read(), kind))
    except (Refused, MemoryError) as error:
        sys.stdout.write(str(error) if isinstance(error, Refused) else TOO_COSTLY)
        return REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(main())
