import re
from random import Random
from unicodedata import normalize

import pytest

from campaigns.access import enter
from campaigns.links.following import follow
from campaigns.links.syntax import links_in
from campaigns.models import Page, Picture
from tests.campaigns.calls import Hall, done
from tests.campaigns.vaults.calls import bring, by_path, export, files_in, png
from tests.campaigns.world_pages.calls import Wiki


def test_links_are_respelt_only_where_obsidian_would_lose_them(hall):
    bring(hall, {"Mill.md": "", "Café.md": "---\naliases: [Bar]\n---\n", "N/Inn.md": "", "Inn.md": "", "S/Inn.md": ""})
    pages = by_path(hall)
    links = {
        "[[café]] [[Nowhere]] `[[Mill]]` [[S/Inn]]": "[[café]] [[Nowhere]] `[[Mill]]` [[S/Inn]]",
        "[[Mill]] [[Mill#Top|it]] ![[Mill#Top]]": "[[Old ruin|Mill]] [[Old ruin#Top|it]] ![[Old ruin#Top]]",
        '[it](Mill.md#Top "A title")': '[it](Old%20ruin.md#Top "A title")',
        "[[Cafe]] [[Bar]]": "[[Café|Cafe]] [[Café|Bar]]",
        "| [[Bar]] | [[Mill\\|it]] |": "| [[Café\\|Bar]] | [[Old ruin\\|it]] |",
        "[[Inn]] [[../Inn]]": "[[N/Inn|Inn]] [[../Inn]]",
    }
    Wiki.create(hall, "Road", "\n\n".join(links), parent=str(pages["N"].pk))
    Wiki(hall.gm, pages["Mill"].pk).set(title="Old ruin")
    assert files_in(export(hall))["N/Road.md"].decode().split("\n\n") == list(links.values())


def test_files_have_safe_names_of_their_own(hall):
    for title in ("Inn", "inn", "Inn 2", "What? A/B: #1", "CON", "..", ".git", "Pictures"):
        Wiki.create(hall, title)
    Wiki.create(hall, "Cellar", parent=Wiki.create(hall, "Keep", kind="place", tags=["old"]).id)
    Wiki.create(hall, "Empty", kind="folder")
    files = files_in(export(hall))
    notes = ["Inn", "inn 3", "Inn 2", "What A B 1", "CON_", "Untitled", "git", "Pictures", "Keep", "Keep/Cellar"]
    assert files.keys() == {"Empty/", *(f"{name}.md" for name in notes)}
    assert (files["Inn.md"], files["inn 3.md"]) == (b"", b"---\nquesthall-title: inn\n---\n")
    assert files["Keep.md"] == b"---\ntags:\n- old\nkind: place\n---\n"


def test_a_picture_is_named_as_the_webp_that_it_is(hall):
    bring(hall, {"Inn.md": "![[a/map.png|90]] ![](b/map.png)", "a/map.png": png(8), "b/map.png": png(9)})
    files = files_in(export(hall))
    assert files["Inn.md"] == b"![[map.png.webp|90]] ![](map.png%202.webp)"
    assert files["Pictures/map.png 2.webp"] == bytes(Picture.objects.get(width=9).image)


def test_a_players_export_is_the_same_whatever_the_secrets(hall, player):
    open_text = "Warm. [[Mayor]] [[Traitor]] ![[sign.png]]"
    plain = {"Inn.md": open_text, "Mayor.md": "Kind.", "sign.png": png()}
    secret = {
        "Lair/Inn.md": f"---\nowner: Traitor\n---\n{open_text} %%![[plan.png]] #cult%%\n\n> [!secret]\n> [[Mayor]]",
        "Lair/Mayor.md": "A double.",
        "Lair/sign.png": png(),
        "Mayor.md": "Kind.",
        "inn.md": "",
        "Pictures.md": "",
        "Traitor.md": "![[plan.png]]",
        "plan.png": png(9),
    }
    exports = []
    for world, files in ((hall, plain), (Hall(hall.gm, player), secret)):
        bring(world, files)
        for page in by_path(world).values():
            if page.players_text in (open_text, "Kind."):
                Wiki(hall.gm, page.pk).set(shown_to="all")
        exports.append(export(world, player))
    assert exports[0] == exports[1]
    assert list(files_in(exports[1])) == ["Inn.md", "Mayor.md", "Pictures/sign.png.webp"]
    assert hall.gm.get(f"/api/v1/{world.route}pages/export/?see_as={player.user.pk}").content == exports[1]
    assert b"owner: Traitor" in files_in(export(world))["Lair/Inn.md"]


TITLES = [
    "Inn",
    "inn",
    "Inn 2",
    "Café",
    "Cafe",
    "A/B",
    "Who?",
    "NUL",
    "a.md",
    "a",
    "...",
    "map.png",
    "Pictures",
    "龍" * 99,
]
TITLES += ["x: [y] #z", "50%% off", "It's (old)", "true", "line\u2028break", normalize("NFD", "Été"), "__MACOSX"]
PIECES = ["---\na: b\n---", "Words #tag", "%%Hidden [[{}]]%%", "> [!secret]\n> ![[{}]]", "`[[{}]]`", "| [[{}]] | b |"]
PIECES += ["[[{}]]", "[[{}#Top|there]]", "![[{}]]", "[it](<{}>)", "![[a/map.png|9]]", "![](b/map.png)", "\n"]
PROPERTIES = ["", "", "kind: npc\n", "# Mine\ntitle: x\ntags: {a: b}\n"]


def random_world(hall, dice):
    bring(hall, {"Art.md": "![[a/map.png]] ![[b/map.png]]", "a/map.png": png(8), "b/map.png": png(9)})
    pages = []
    for _ in range(14):
        text = "\n\n".join(
            piece.replace("{}", dice.choice(TITLES)) for piece in dice.choices(PIECES, k=dice.randrange(9))
        )
        fields = {name: dice.sample(TITLES, dice.randrange(3)) for name in ("tags", "aliases")}
        fields |= {"kind": dice.choice(["lore", "lore", "place", "folder"]), "text": text}
        fields = dice.choice([fields, fields, fields, {"kind": "folder"}])
        parent = dice.choice([None, dice.choice(pages).id]) if pages else None
        pages.append(Wiki.create(hall, dice.choice(TITLES), parent=parent, **fields))
        Page.objects.filter(pk=pages[-1].id).update(properties=dice.choice(PROPERTIES))
    for page in dice.sample(pages, 5):
        page.set(title=dice.choice(TITLES))


def described(hall, *, texts=True):
    """Each page with all above it, and what each of its links reaches."""
    access, pages = enter(hall.gm.user, hall.id), Page.objects.filter(campaign=hall.id).in_bulk()
    widths = dict(Picture.objects.values_list("pk", "width"))

    def known_by(key):
        if page := pages.get(key):
            words = (page.text, page.tags) if texts else ()
            return page.title, page.kind, page.aliases, page.properties, words, known_by(page.parent_id)
        return widths.get(key)

    def links_of(page):
        links = [(page.pk, link.address) for _, link in links_in(page.text)]
        found = follow(access, links)
        return [known_by(found[link].id) if link in found else None for link in links]

    return sorted(repr((known_by(key), links_of(page))) for key, page in pages.items())


@pytest.mark.parametrize("seed", range(8))
def test_any_world_imports_back_the_same(hall, seed):
    random_world(hall, Random(seed))
    vault, copy, rezipped = export(hall), Hall(hall.gm), Hall(hall.gm)
    names = [name.removesuffix("/") for name in files_in(vault)]
    assert len({normalize("NFD", name).casefold() for name in names}) == len(names)
    assert not [name for name in names if re.search(r'[<>:"\\|?*#^\[\]]|%%|(^|/)(\.|NUL\b)|[. ](/|$)', name)]
    assert bring(copy, vault)["warnings"] == []
    assert described(copy) == described(hall)
    bring(rezipped, {f"World/{name}": content for name, content in files_in(vault).items()})
    assert described(rezipped, texts=False) == described(hall, texts=False)


def test_a_binned_page_is_left_out(hall):
    done(hall.gm, "delete", Wiki.create(hall, "Gone").route)
    assert files_in(export(hall)) == {}
