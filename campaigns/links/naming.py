"""Which things a link could mean, best first, by Obsidian's rules."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from posixpath import normpath
from typing import NamedTuple, TypeVar
from uuid import UUID

from campaigns.links.syntax import key_of
from campaigns.links.texts import MODELS
from campaigns.models import GMS, LinkName, Page, Picture
from rules.collation import folded

FOLDERS = {"character": "Characters", "npc": "NPCs", "mission": "Missions", "clan": "Clans", "world_map": "Maps"}
"""A link can name one of these to say which kind of thing it means, as in `[[NPCs/Ogre]]`."""
MOST_MEANINGS = 5
DEEPEST = 20
KEYS_AT_ONCE = 500

Path = tuple[str, ...]
Placed = tuple[LinkName, Path]
T = TypeVar("T")


class Place(NamedTuple):
    parent: UUID | None
    title: str
    for_gms: bool


class Names:
    """All that has one of these addresses' names, whoever may see it. `sources` are the texts that the links are in."""

    def __init__(self, campaign_id: UUID, addresses: Iterable[str], sources: Iterable[UUID] = ()) -> None:
        self.by_key: defaultdict[str, list[LinkName]] = defaultdict(list)
        for keys in batches({key_of(address) for address in addresses}):
            for name in LinkName.objects.filter(campaign=campaign_id, key__in=keys).order_by("pk"):
                self.by_key[name.key].append(name)
        names = [name for each in self.by_key.values() for name in each]
        self.places = places_of({*sources, *(name.target for name in names if name.target_type == "page")})
        self.pasted: set[UUID] = set()
        for pictures in batches({name.target for name in names if name.target_type == "picture"}):
            self.pasted.update(Picture.objects.filter(pk__in=pictures, pasted=True).values_list("pk", flat=True))
        self._endings: dict[tuple[str, bool], dict[Path, list[Placed]]] = {}
        self._likeliest: dict[tuple[str, bool], list[Placed]] = {}
        self._kinds = {kind: order for order, kind in enumerate(MODELS)}

    def meanings(self, address: str, source: UUID | None, *, by_gm: bool) -> list[LinkName]:
        """Rank what a link could mean. A player can't name a picture or a folder that they were never shown."""
        key = key_of(address)
        if not self.by_key[key]:
            return []
        endings, typed = self._by_ending(key, by_gm), path_of(address)
        # Thousands of notes can be called "index". Only the one beside the source can overtake the usual best.
        if (address, by_gm) not in self._likeliest:
            self._likeliest[address, by_gm] = self._best(endings.get(typed, []), address, typed, None)
        relative = tuple(normpath("/".join((*self._folders(source, by_gm), *typed))).split("/"))
        beside = endings.get(("/", *relative), [])
        return [name for name, _ in self._best(self._likeliest[address, by_gm] + beside, address, typed, relative)]

    def _best(self, names: list[Placed], address: str, typed: Path, relative: Path | None) -> list[Placed]:
        def order(placed: Placed) -> tuple[int, ...]:
            name, path = placed
            is_exact = len(typed) > 1 and path == typed
            is_as_typed = name.name.rpartition("/")[2] == address.rpartition("/")[2]
            kind = self._kinds[name.target_type]
            return name.is_alias, kind, not is_exact, path != relative, not is_as_typed, len(path), name.pk

        best: dict[UUID, Placed] = {}
        for placed in sorted(names, key=order):
            best.setdefault(placed[0].target, placed)
        return list(best.values())[:MOST_MEANINGS]

    def _by_ending(self, key: str, by_gm: bool) -> dict[Path, list[Placed]]:
        """Group the names that have a key by each way in which their paths end. A whole path starts with a slash."""
        if (key, by_gm) not in self._endings:
            endings = self._endings[key, by_gm] = defaultdict[Path, list[Placed]](list)
            for name in self.by_key[key]:
                if by_gm or name.target_type != "picture" or name.target in self.pasted:
                    kind = FOLDERS.get(name.target_type)
                    path = (path_of(kind) if kind else self._folders(name.target, by_gm)) + path_of(name.name)
                    for ending in (("/", *path), *(path[start:] for start in range(len(path)))):
                        endings[ending].append((name, path))
        return self._endings[key, by_gm]

    def _folders(self, page: UUID | None, by_gm: bool) -> Path:
        folders: Path = ()
        place = self.places.get(page) if page else None
        while place and place.parent and len(folders) < DEEPEST:
            place = self.places.get(place.parent)
            if place is None or (place.for_gms and not by_gm):
                break
            folders = (folded(place.title), *folders)
        return folders


def places_of(pages: set[UUID]) -> dict[UUID, Place]:
    """Load these pages' places in the tree, and those of all the pages above them."""
    places: dict[UUID, Place] = {}
    while pages:
        for keys in batches(pages):
            rows = Page.with_binned.filter(pk__in=keys).values_list("pk", "parent", "title", "shown_to")
            places |= {key: Place(parent, title, shown_to == GMS) for key, parent, title, shown_to in rows}
        pages = {parent for key in pages if key in places and (parent := places[key].parent)} - places.keys()
    return places


def batches(keys: Collection[T], size: int = KEYS_AT_ONCE) -> Iterator[list[T]]:
    """Split a list that may be too long for one query."""
    listed = list(keys)
    return (listed[start : start + size] for start in range(0, len(listed), size))


def path_of(address: str) -> Path:
    return tuple(part if part in (".", "..") else folded(part) for part in address.strip("/").split("/"))
