import struct
import subprocess
import sys
import zlib
from io import BytesIO

import pytest
from PIL import Image

from questhall.http.errors import BadInput
from sheets.portraits.picture_process import EMBEDDED, TOO_COSTLY, UNREADABLE, shrunk
from sheets.portraits.pictures import all_re_encoded, as_stored, is_stored, re_encoded, size_of

RED, BLUE = (200, 0, 0), (0, 0, 200)


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def filled(colour=RED, mode="RGB", size=(60, 40)):
    return Image.new(mode, size, colour)


def two_frames(kind):
    return saved(filled(), kind, save_all=True, append_images=[filled(BLUE)])


def exif(*entries):
    """Each entry is a tag, a type, a count and four bytes of value."""
    table = b"".join(struct.pack("<HHI4s", *entry) for entry in entries)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(entries)) + table + bytes(4)


@pytest.mark.parametrize(
    ("upload", "colour"),
    [
        (lambda: saved(filled(0x8000, "I;16"), "PNG"), (128, 128, 128, 255)),
        (lambda: saved(filled(0x4000, "I;16", (2600, 20)), "PNG"), (64, 64, 64, 255)),
        (lambda: saved(filled((55, 255, 255, 0), "CMYK"), "JPEG"), (*RED, 255)),
        (lambda: saved(filled().quantize(), "PNG"), (*RED, 255)),
        (lambda: saved(filled().quantize(), "PNG", transparency=b"\x80"), (*RED, 128)),
        (lambda: saved(filled((90, 128), "LA"), "PNG"), (90, 90, 90, 128)),
        (lambda: saved(filled(1, "1"), "PNG"), (255, 255, 255, 255)),
        *((lambda kind=kind: two_frames(kind), (*RED, 255)) for kind in ("GIF", "PNG", "WEBP", "MPO")),
        (lambda: saved(filled(), "JPEG", exif=b"Exif\0\0II*\0\xff\xff"), (*RED, 255)),
        (lambda: saved(filled(), "PNG", exif=b"Exif\0\0nonsense"), (*RED, 255)),
        (lambda: saved(filled(), "WEBP", exif=b"Exif\0\0MM\0"), (*RED, 255)),
    ],
)
@pytest.mark.filterwarnings("ignore:.*(EXIF|Truncated)")
def test_every_kind_of_picture_keeps_its_colour(upload, colour):
    image = Image.open(BytesIO(shrunk(upload()))).convert("RGBA")
    corner = (image.width - 1, image.height - 1)
    assert [image.getpixel(place) for place in ((0, 0), corner)] == [pytest.approx(colour, abs=6)] * 2


def test_a_photo_is_turned_upright_though_another_tag_is_broken():
    photo = filled()
    photo.paste(BLUE, (0, 0, 30, 40))
    turned_right, resolution_as_text = (0x0112, 3, 1, b"\x06\0\0\0"), (0x011A, 2, 4, b"abc\0")
    image = Image.open(BytesIO(shrunk(saved(photo, "JPEG", exif=exif(turned_right, resolution_as_text)))))
    assert (image.size, image.getpixel((20, 5))) == ((40, 60), pytest.approx(BLUE, abs=6))


def test_a_phones_photo_of_over_50_million_pixels_is_shown():
    assert Image.open(BytesIO(re_encoded(saved(filled(90, "L", (8160, 6144)), "JPEG")))).size == (640, 482)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit on memory.")
def test_a_picture_that_needs_too_much_memory_is_refused():
    small = saved(filled(), "PNG")
    header = b"IHDR" + struct.pack(">II", 1, 49_000_000) + small[24:29]
    with pytest.raises(BadInput, match="too much time or memory"):
        re_encoded(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


@pytest.mark.parametrize("image", [filled(), filled((*RED, 128), "RGBA")], ids=["opaque", "transparent"])
def test_only_a_whole_portrait_with_nothing_added_is_kept_as_it_is(image):
    ours = shrunk(saved(image, "PNG"))
    assert as_stored(ours) == ours
    others = [ours + b"MARKER", ours[:-8], saved(image, "WEBP", xmp=b"MARKER"), saved(image.resize((641, 9)), "WEBP")]
    assert not any(map(is_stored, others))


def test_a_picture_that_ends_the_shared_process_costs_no_other(monkeypatch):
    run, deaths = subprocess.run, []

    def dying_once(command, **options):
        if deaths:
            return run(command, **options)
        # As the system's limits would, in the middle of the second picture.
        dying = "s = p.shrunk; p.shrunk = lambda given, kind: os._exit(1) if given == b'costly' else s(given, kind)"
        script = f"import os, sheets.portraits.picture_process as p; {dying}; p.main()"
        return deaths.append(run([command[0], "-c", script, *command[3:]], **options).returncode)

    monkeypatch.setattr(subprocess, "run", dying_once)
    file = BytesIO()
    Image.new("RGB", (9, 7)).save(file, "PNG")
    first, costly, broken, last = all_re_encoded([file.getvalue(), b"costly", b"?", file.getvalue()], EMBEDDED, 600)
    assert (deaths, costly, broken, size_of(first), last) == ([1], TOO_COSTLY, UNREADABLE, (9, 7), first)
