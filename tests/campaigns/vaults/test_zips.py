import struct
from random import Random
from unicodedata import normalize
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest

from campaigns.models import Page
from campaigns.vaults import reading, unzipping
from tests.campaigns.vaults.calls import bring, by_path, send, zip_of
from tests.campaigns.world_pages.calls import Wiki

FLAGS, SIZE = 8, 24
"""Where these stand in an entry of a zip's directory."""


def unflagged(name, encoding):
    """The library would mark the name as UTF-8, so a stand-in is written and then replaced."""
    raw = name.encode(encoding)
    return zip_of({"Q" * len(raw): "Hot\n", "Road.md": "[[Côte/Café]]"}, ZIP_STORED).replace(b"Q" * len(raw), raw)


def with_unicode_field():
    header, name = ZipInfo("C_te/Caf_.md"), "Côte/Café.md".encode()
    header.extra = struct.pack("<HHBL", 0x7075, 5 + len(name), 1, 0) + name
    return zip_of({header: "Hot\n", "Road.md": "[[Côte/Café]]"})


def claiming(body, place, value):
    start = body.index(b"PK\x01\x02") + place
    return body[:start] + value + body[start + len(value) :]


ZIPS = {
    "DOS names": unflagged("Côte\\Café.md", "cp437"),
    "unmarked UTF-8": unflagged(normalize("NFD", "Côte/Café.md"), "utf-8"),
    "a Unicode field": with_unicode_field(),
    "Notepad": {"Côte/Café.md": "\ufeff---\r\ntags: a\r\n---\r\nHot\r\n", "Road.md": "[[Côte/Café]]"},
    "tar's dots": {"./": "", "./Côte//Café.md": "Hot\n", "./Road.md": "[[Côte/Café]]"},
    "Finder": {
        **dict.fromkeys(["V/", "V/Côte/", "__MACOSX/", "__MACOSX/V/._Road.md", "V/.DS_Store", ".DS_Store"], ""),
        **{"V/Côte/Café.md": "Hot\n", "V/Road.md": "[[Côte/Café]]"},
    },
}


@pytest.mark.parametrize("maker", ZIPS)
def test_zips_from_any_system_give_the_same_pages(hall, maker):
    assert bring(hall, ZIPS[maker])["created"] == 2
    pages = by_path(hall)
    assert {path: page.text for path, page in pages.items()} == {
        "Côte": "",
        "Côte/Café": "Hot\n",
        "Road": "[[Côte/Café]]",
    }
    assert Wiki(hall.gm, pages["Road"].pk).titles("links") == ["Café"]


def test_a_lone_folder_stays_if_links_name_it(hall):
    bring(hall, {"Coast/Inn.md": "[[Coast/Bay]]", "Coast/Bay.md": ""})
    assert list(by_path(hall)) == ["Coast/Bay", "Coast", "Coast/Inn"]


def test_a_link_to_a_file_is_not_followed(hall):
    header = ZipInfo("Keys.md")
    header.external_attr = 0o120777 << 16
    assert "only a link" in bring(hall, {header: "../keys", "A.md": ""})["warnings"][0]


REFUSED = {
    "empty": (b"", 400, "isn't a whole zip"),
    "not a zip": (b"# A note", 400, "isn't a whole zip"),
    "cut short": (zip_of({"A.md": "words"})[:-30], 400, "isn't a whole zip"),
    "no notes": ({"a.pdf": ""}, 400, "a.pdf"),
    "up": ({"A.md": "", "a/../../B.txt": ""}, 400, "outside itself"),
    "up, on Windows": ({"..\\B.md": ""}, 400, "outside itself"),
    "from the root": ({"/B.md": ""}, 400, "outside itself"),
    "a drive": ({"C:\\B.md": ""}, 400, "outside itself"),
    "a password": (claiming(zip_of({"A.md": ""}), FLAGS, b"\1"), 400, "password"),
    "bzip2": (zip_of({"A.md": ""}, ZIP_BZIP2), 400, "Deflate"),
    "large": (claiming(zip_of({"a.pdf": "", "A.md": ""}), SIZE, struct.pack("<L", 201 * 2**20)), 413, "200 MB"),
    "larger than it says": (claiming(zip_of({"A.md": "x" * 2**22}), SIZE, struct.pack("<L", 9)), 400, "damaged"),
    "overlapping": (claiming(zip_of({"A.md": ""}), SIZE - 4, struct.pack("<L", 9999)), 400, "overlap"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_bad_zip_is_refused_with_its_cause(hall, fault):
    vault, status, words = REFUSED[fault]
    reply = send(hall, vault)
    assert (reply.status_code, words in reply.json()["message"], Page.objects.count()) == (status, True, 0)


@pytest.mark.parametrize(
    ("module", "limit"),
    [(unzipping, "MOST_ENTRIES"), (unzipping, "LARGEST_ZIP"), (reading, "MOST_TEXT"), (reading, "MOST_PAGES")],
)
def test_each_limit_holds(hall, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 2)
    assert send(hall, {"A.md": "a", "B.md": "b", "C.md": "c"}).status_code == 413


def test_a_zip_with_any_bytes_changed_is_imported_or_refused(hall):
    dice, whole, statuses = Random(1), zip_of({"Côte/A.md": "[[B]]", "B.md": "b" * 50}), set()
    for _ in range(150):
        body = bytearray(whole)
        for place in dice.sample(range(len(body)), 2):
            body[place] = dice.choice([0, 255, dice.randrange(256)])
        statuses.add(send(hall, bytes(body), "preview/").status_code)
    assert {200, 400} <= statuses <= {200, 400, 413}
