import pytest
import yaml

from campaigns.vaults.front_matter import Note, read_note, written_note
from campaigns.world.tags import inline_tags


def note(front):
    return read_note(f"---\n{front}\n---\nText")


@pytest.mark.parametrize(
    "front",
    [
        "tags: [sea, old/town]",
        "tags:\n  - sea\n  - '#old/town'\n  -\n  - SEA",
        "tags:\n- #sea\n- #old/town",
        "tags: sea, old/town",
        "tag: sea old/town",
        "Tags: '#sea #old/town'",
        "tags: #sea #old/town",
        "tag: sea\ntags: [old/town]",
        "tags: >\n  sea\n  old/town",
        '{"tags": ["sea", "old/town"]}',
        "  tags: [sea,\n    old/town]",
    ],
)
def test_tags_in_every_form(front):
    assert note(front) == Note("Text", tags=["sea", "old/town"])


@pytest.mark.parametrize("front", ["aliases: [No, 007 Bay]", "alias: No, 007 Bay", "aliases:\n- No\n- [[007 Bay]]"])
def test_aliases_in_every_form_are_words(front):
    assert note(front) == Note("Text", aliases=["No", "007 Bay"])


def test_the_rest_is_kept_as_typed():
    before, after = "# Mine\ntitle: Über\nkind: npc\n", "# Stats\nhp: 0x10  # hex\nborn: 2024-13-45\nsee: '[[Inn]]'\n"
    read = note(f"{before}tags:\n  - sea\naliases:\n{after}"[:-1])
    assert read == Note("Text", tags=["sea"], properties=before + after)


LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)) + "tags: *a30"


@pytest.mark.parametrize(
    "front", [LAUGHS, "x: !!python/object/apply:os.getcwd []", "tags: {a: b}", 'tags: ["\\0"]', "? [a]\n: b"]
)
def test_strange_yaml_is_kept_and_never_built(front):
    assert note(front) == Note("Text", properties=f"{front}\n")


@pytest.mark.parametrize(
    "front",
    [
        "a: b: c",
        "when: {{date}} x",
        "Just words",
        "- a",
        "a: " + "[" * 9000,
        "a: \x07",
        "a: 1\n...\nb: 2",
        "a: b\n" * 5000,
    ],
    ids=range(8),
)
def test_broken_front_matter_stays_in_the_text(front):
    read = note(front)
    assert (read.text, read.properties, bool(read.trouble)) == (f"---\n{front}\n---\nText", "", True)


def test_tags_past_the_limit_are_not_lost():
    front = f"tags: [{', '.join(f't{n}' for n in range(60))}]"
    read = note(front)
    assert (len(read.tags), read.properties, "50 tags" in read.trouble) == (50, f"{front}\n", True)


def test_a_field_never_repeats_a_property_of_the_same_name():
    mine = Note("Text", "A: b", "place", ["sea"], [], "kind: npc\ntags: {a: b}\ntitle: Other\n")
    front = yaml.safe_load(written_note(mine).split("---\n")[1])
    assert (front["kind"], front["tags"], front["title"]) == ("npc", {"a": "b"}, "Other")
    assert read_note(written_note(mine)) == mine


def test_byte_order_marks_from_joined_files_dont_spoil_an_export():
    read = note("\ufefftag: sea\n\ufeffhp: 3")
    assert read == read_note(written_note(read)) == Note("Text", tags=["sea"], properties="hp: 3\n")


def test_inline_tags():
    text = "# Head\n#a, #b/c-d. #2024 #y2k x#no `#code` [[N #h]] [x](#z) <i style='color: #fff'>"
    assert inline_tags(f"{text} #épée—ok #🐉\n```\n#f\n```") == ["a", "b/c-d", "y2k", "épée", "🐉"]
