"""The script that shrinks a picture, from standard input to standard output. It imports nothing of the site's."""

import sys
import warnings
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
STORED_SIZE = (640, 640)
MAX_PIXELS = 50_000_000
"""As decoded. A JPEG is decoded at as little as an eighth of its width, so it can have more."""
MAX_MEMORY = 256 * 1024 * 1024
MAX_CPU_SECONDS = 3
PIXELS_PER_STRIP = 500_000
REFUSED = 65
"""The exit status when standard output has a message in place of a picture."""

UNREADABLE = "That isn't a whole JPEG, PNG, WebP or GIF picture."
TOO_COSTLY = "That picture takes too much time or memory to read. Save a smaller copy of it, and try that."
TOO_MANY_PIXELS = "A portrait can have 50 million pixels at most, unless it is a JPEG."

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


class Refused(Exception):
    pass


def shrunk(upload: bytes) -> bytes:
    """Turn a picture, or the first frame of an animation, into a small upright WebP."""
    image = _decoded(upload)
    small = _reduced(image)
    small.thumbnail(STORED_SIZE)
    # Broken EXIF data fails in many ways, and the picture is good without it.
    with suppress(Exception):
        small = small.transpose(UPRIGHT[image.getexif()[ExifTags.Base.Orientation]])
    encoded = BytesIO()
    small.save(encoded, "WEBP", quality=82)
    return encoded.getvalue()


def _decoded(upload: bytes) -> Image.Image:
    try:
        image = Image.open(BytesIO(upload), formats=FORMATS)
    except (OSError, SyntaxError, ValueError):
        raise Refused(UNREADABLE) from None
    is_large = image.width * image.height > MAX_PIXELS // 5
    image.draft(None, STORED_SIZE)
    if image.width * image.height > MAX_PIXELS:
        raise Refused(TOO_MANY_PIXELS)
    try:
        image.load()
    except (OSError, SyntaxError, ValueError):
        # The JPEG and WebP decoders report a lack of memory as they do a damaged file.
        raise Refused(f"{UNREADABLE} If it opens elsewhere, try a smaller copy." if is_large else UNREADABLE) from None
    return image


def _reduced(image: Image.Image) -> Image.Image:
    """Reduce a picture to under four times the stored size, in RGBA. Working in strips saves a full-size copy."""
    factor = max(max(image.size) // (2 * max(STORED_SIZE)), 1)
    rows = factor * max(PIXELS_PER_STRIP // (image.width * factor), 1)
    small = Image.new("RGBA", (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode.startswith("I"):
            # Pillow cuts 16-bit grey off at 255, which would leave it white.
            strip = strip.point(lambda grey: grey / 257)
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    return small


def _limit_this_process() -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: MAX_CPU_SECONDS, resource.RLIMIT_DATA: MAX_MEMORY}
        for kind, most in limits.items():
            # The host may have set a lower limit already, and macOS refuses one on memory.
            with suppress(ValueError):
                resource.setrlimit(kind, (most, most))


def main() -> int:
    _limit_this_process()
    warnings.simplefilter("ignore")
    # Pillow's own limit would refuse a 200-megapixel photo before it is scaled down.
    Image.MAX_IMAGE_PIXELS = None
    try:
        sys.stdout.buffer.write(shrunk(sys.stdin.buffer.read()))
    except (Refused, MemoryError) as error:
        sys.stdout.write(str(error) if isinstance(error, Refused) else TOO_COSTLY)
        return REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(main())
