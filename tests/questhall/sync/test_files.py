import json
import shutil

import pytest

from sheets.characters.feed import CHANGES_A_PAGE
from tests.questhall.sync.device import create, listed, stats, stats_of


def test_a_renamed_file_is_the_same_character_and_a_copy_is_a_new_one(laptop, zoe, kestrel):
    laptop.path().rename(laptop.path("hero"))
    shutil.copy(laptop.path("hero"), laptop.path("a"))
    laptop.edit("a", name="Twin")
    laptop.sync()
    assert (laptop.names(), listed(zoe)) == (["a", "hero"], ["Kestrel", "Twin"])
    assert laptop.read("hero")["id"] in kestrel
    assert zoe.do("GET", kestrel)["version"] == 1


def test_any_name_makes_a_portable_file_name(laptop, zoe):
    for name in ("../../up", "CON", "a:b*?", "...", ".hidden", "é" * 200, "Wren", "wren", "-rf \x1b[2J"):
        create(zoe, name)
    assert "\x1b" not in laptop.sync()
    assert laptop.names() == sorted(
        ["up", "_CON", "a b", "Character", "hidden", "é" * 60, "Wren", "wren (2)", "rf [2J"]
    )
    assert laptop.sync() == "Everything is in step.\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_no_edit_and_keeps_its_line_ends(laptop, zoe, kestrel, encoding):
    laptop.path().write_text(json.dumps(laptop.read(), indent=4), encoding=encoding, newline="\r\n")
    assert laptop.sync() == "Everything is in step.\n"
    zoe.do("PATCH", kestrel, name="Zoë")
    laptop.sync()
    assert '"name": "Zoë",\r\n'.encode() in laptop.path().read_bytes()


def test_an_export_or_a_file_in_an_old_encoding_is_told_what_to_do(laptop, zoe, kestrel):
    laptop.write("export", zoe.do("GET", f"{kestrel}export/"))
    laptop.path("ansi").write_bytes('{"system": "saluna", "name": "Zoë"}'.encode("cp1252"))
    printed = laptop.sync(status=1)
    assert "export.json: This is an export" in printed
    assert "ansi.json: This isn't UTF-8 text" in printed


def test_a_synced_file_can_be_imported(laptop, zoe, kestrel):
    laptop.edit(**stats(agility=14))
    imported = zoe.do("POST", "characters/import/", **laptop.read())
    assert (imported["name"], stats_of(imported, "agility"), imported["id"] in kestrel) == ("Kestrel", (14,), False)


@pytest.mark.parametrize(
    "raw",
    [
        b"",
        b'{"name": ',
        b"[]",
        b"\xff\x00\xfe",
        pytest.param(b"[" * 100_000, id="deep"),
        b'{"system": "systopia", "name": "A", "name": "B"}',
        b'{"system": "systopia", "name": "\\ud800"}',
        b'{"system": "systopia", "name": "A", "build": {"exp": NaN}}',
        b'{"system": "systopia", "name": "A", "id": "../campaigns"}',
        b'{"system": "systopia", "name": "A", "biuld": {}}',
    ],
)
def test_an_unreadable_file_is_reported_and_neither_side_is_touched(laptop, zoe, kestrel, raw):
    laptop.path().write_bytes(raw)
    zoe.do("PATCH", kestrel, **stats(agility=14))
    assert "Kestrel.json: This" in laptop.sync(status=1)
    assert (laptop.path().read_bytes(), laptop.names(), listed(zoe)) == (raw, ["Kestrel"], ["Kestrel"])
    laptop.sync("--keep-theirs", "Kestrel.json")
    assert stats_of(laptop.read(), "agility") == (14,)


def test_a_refused_new_file_makes_one_character_once_it_is_corrected(laptop, zoe):
    laptop.write("Kestrel", {"system": "chess", "name": "Kestrel"})
    assert "Must be one of" in laptop.sync(status=1)
    laptop.edit(system="saluna")
    laptop.sync()
    assert listed(zoe) == ["Kestrel"]


def test_a_feed_of_several_pages_is_read_to_its_end(laptop, zoe):
    for _ in range(CHANGES_A_PAGE + 1):
        create(zoe)
    laptop.sync()
    assert len(laptop.names()) == CHANGES_A_PAGE + 1
