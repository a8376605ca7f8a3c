"""Icons from game-icons.net. Each is a file of its own, so a page fetches only those that it shows, and only once."""

import tomllib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.core.exceptions import ImproperlyConfigured
from django.templatetags.static import static
from markupsafe import Markup

from rules.catalog import Item, Record
from rules.fields import Key
from rules.game import AnyGame
from rules.validation import parse

FOLDER = "vendor/game-icons"
SHARED = Path(__file__).with_name("icons.toml")


class Icons(Record):
    """An `icons.toml`. Each table gives icons by key, and its `other` stands for any key that it leaves out."""

    crest: str = ""
    emblems: tuple[Key, ...] = ()
    """A character with no portrait wears one of these."""
    site: dict[str, Key] = {}
    """The site's own pages show these."""
    roles: dict[str, Key] = {}
    stats: dict[str, Key] = {}
    """Pools are here too."""
    kinds: dict[str, Key] = {}
    """These are for gear that `items` leaves out."""
    items: dict[str, Key] = {}
    statuses: dict[str, Key] = {}
    chapters: dict[str, Key] = {}
    foes: dict[str, Key] = {}
    """These go by a word of an NPC's name."""

    def names(self) -> set[str]:
        tables = (table for _, table in self if isinstance(table, dict))
        return {*filter(None, [self.crest]), *self.emblems, *(name for table in tables for name in table.values())}


def read_icons(file: Path) -> Icons:
    return parse(Icons, tomllib.loads(file.read_text("utf-8")) if file.exists() else {}, (file.name,))


@cache
def icons_of(game: AnyGame | None) -> Icons:
    """Lay a game's own choices over the shared ones. A game that isn't installed has only those."""
    if game is None:
        return read_icons(SHARED)
    file = game.folder / "icons.toml"
    shared, own = icons_of(None), read_icons(file)
    if missing := sorted(name for name in own.names() if not finders.find(f"{FOLDER}/{name}.svg")):
        raise ImproperlyConfigured(f"{file} names icons that aren't in static/{FOLDER}: {', '.join(missing)}.")
    tables = {name: table | getattr(own, name) for name, table in shared if isinstance(table, dict)}
    emblems = tuple(dict.fromkeys(own.emblems + shared.emblems))
    return Icons(crest=own.crest or shared.crest, emblems=emblems, **tables)


@cache
def address(name: str) -> str:
    return static(f"{FOLDER}/{name}.svg") + "#icon"


@cache
def glyph(name: str) -> Markup:
    return Markup('<svg class="glyph" aria-hidden="true"><use href="{}"/></svg>').format(address(name))


def _chosen(table: dict[str, str], key: str | None) -> Markup:
    return glyph(table.get(key or "") or table["other"])


def game_icon(game: AnyGame | None) -> Markup:
    return glyph(icons_of(game).crest)


def site_icon(key: str) -> Markup:
    return glyph(icons_of(None).site[key])


def role_icon(name: str) -> Markup:
    return _chosen(icons_of(None).roles, name)


def stat_icon(game: AnyGame, key: str) -> Markup:
    return _chosen(icons_of(game).stats, key)


def item_icon(game: AnyGame, key: str | None, kind: str) -> Markup:
    icons = icons_of(game)
    return glyph(icons.items[key]) if key in icons.items else _chosen(icons.kinds, kind)


def status_icon(game: AnyGame, key: str | None) -> Markup:
    return _chosen(icons_of(game).statuses, key)


def chapter_icon(game: AnyGame, key: str) -> Markup:
    return _chosen(icons_of(game).chapters, key)


@cache
def entry_icon(game: AnyGame, chapter: str, key: str) -> Markup:
    """Find the icon of an entry in the compendium, which is its chapter's unless it has its own."""
    icons, ruleset = icons_of(game), game.ruleset()
    entry = ruleset.catalog.sections().get(chapter, {}).get(key)
    if isinstance(entry, Item):
        return item_icon(game, key, entry.kind)
    if entry is not None and entry is game.playbook(ruleset).statuses.get(key):
        return status_icon(game, key)
    return glyph(icons.stats[key]) if key in icons.stats else chapter_icon(game, chapter)


def foe_icon_name(game: AnyGame, name: str) -> str | None:
    """Go by the last word that has an icon, as a Wolf Spider is a spider."""
    foes = icons_of(game).foes
    return next((foes[word] for word in reversed(name.lower().split()) if word in foes), None)


GLOBALS = {
    each.__name__: each
    for each in (site_icon, game_icon, role_icon, stat_icon, item_icon, status_icon, chapter_icon, entry_icon)
}
