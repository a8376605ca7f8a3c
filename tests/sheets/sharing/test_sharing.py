from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.helpers import Remote

ORIENTATION, CAMERA = 0x0112, 0x010F


def picture(kind="JPEG", size=(2000, 1000), mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size).save(file, kind, **options)
    return file.getvalue()


def upload(character, content):
    return character.client.put(character.url + "portrait/", content, content_type="application/octet-stream")


def test_a_portrait_is_turned_upright_shrunk_and_stripped(draft, owner):
    exif = Image.Exif()
    exif[ORIENTATION], exif[CAMERA] = 6, "MARKER"
    address = upload(draft, picture(exif=exif) + b"MARKER").json()["portrait"]
    served = owner.get(address, headers={"Accept": "image/webp"}).content
    image = Image.open(BytesIO(served))
    assert (image.format, image.size, b"MARKER" in served) == ("WEBP", (320, 640), False)


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "RGBA"), ("PNG", "I;16"), ("GIF", "P"), ("WEBP", "RGB"), ("JPEG", "CMYK")]
)
def test_pictures_are_taken_as_programs_save_them(draft, kind, mode):
    assert upload(draft, picture(kind, (30, 40), mode)).json()["portrait"]


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (lambda: b"<svg/>", 400, "isn't a whole JPEG"),
        (lambda: b"", 400, "isn't a whole JPEG"),
        (lambda: picture()[:2000], 400, "isn't a whole JPEG"),
        (lambda: picture("PNG", (8000, 8000), "1"), 400, "50 million pixels"),
        (lambda: bytes(10 * 1024 * 1024 + 1), 413, "10 MB"),
    ],
)
def test_a_bad_portrait_is_refused_and_the_old_one_stays(draft, content, status, cause):
    before = upload(draft, picture()).json()["portrait"]
    reply = upload(draft, content())
    assert (reply.status_code, draft.read()["portrait"]) == (status, before)
    assert cause in reply.json()["message"]


def test_a_portrait_is_uploaded_from_the_page_copied_and_removed(draft, owner, outsider):
    refused = owner.post(draft.page + "portrait/", {"portrait": SimpleUploadedFile("a.jpg", b"text")}, follow=True)
    assert "whole JPEG" in refused.text
    owner.post(draft.page + "portrait/", {"portrait": SimpleUploadedFile("a.jpg", picture() + bytes(2_000_000))})
    assert outsider.get(draft.read()["portrait"]).status_code == 404
    copy = Remote(owner, draft.post("duplicate/").json()["id"])
    assert owner.delete(draft.url + "portrait/").json()["portrait"] is None
    assert [each.get("portrait/").status_code for each in (draft, copy)] == [404, 200]


def test_a_link_shows_the_sheet_without_private_notes_until_it_is_revoked(draft, owner, visitor):
    draft.patch(build={"story": {"notes": "Public", "private_notes": "MARKER"}})
    upload(draft, picture())
    link = draft.post("link/").json()["link"]
    assert draft.post("link/").json()["link"] == link
    for text in (visitor.get(link).text, visitor.get("/api/v1" + link).text):
        assert ("Public" in text, "MARKER" in text, draft.id in text) == (True, False, False)
    assert visitor.get(link + "portrait/").status_code == 200
    owner.delete(draft.url + "link/")
    assert {visitor.get(path).status_code for path in (link, link + "portrait/", "/api/v1" + link)} == {404}
    assert draft.post("link/").json()["link"] != link


def test_only_the_owner_makes_or_learns_of_a_link_and_the_bin_closes_it(approved, gm, owner, visitor):
    link = approved.post("link/").json()["link"]
    assert (approved.by(gm).post("link/").status_code, approved.by(gm).read()["link"]) == (403, None)
    owner.delete(approved.url)
    assert visitor.get(link).status_code == 404


def test_a_link_stays_dead_after_the_bin(draft, owner, visitor):
    link = draft.post("link/").json()["link"]
    owner.delete(draft.url)
    assert (draft.post("unbin/").json()["link"], visitor.get(link).status_code) == (None, 404)
    assert draft.post("link/").json()["link"] != link
