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

FOLDERS = {"character": "Characters", "npc": "NPCs", "mission": "Missions", "clan": "Clans"}
"""A link can name one of these to say which kind of thing it means, as in `[[NPCs/Ogre]]`."""
MOST_MEANINGS = 5
DEEPEST = 20
KEYS_AT_ONCE = 500

Path = tuple[str, ...]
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
        self._paths: dict[tuple[int, bool], Path] = {}
        self._kinds = {kind: order for order, kind in enumerate(MODELS)}

    def meanings(self, address: str, source: UUID | None, *, by_gm: bool) -> list[LinkName]:
        """Rank what a link could mean. A player can't name a picture or a folder that they were never shown."""
        names = self.by_key[key_of(address)]
        if not names:
            return []
        here, typed = self._folders(source, by_gm), _path(address)
        relative = tuple(normpath("/".join((*here, *typed))).split("/"))
        ranked = []
        for name in names:
            path = self._path_of(name, by_gm)
            is_usable = by_gm or name.target_type != "picture" or name.target in self.pasted
            if is_usable and (path == relative or path[-len(typed) :] == typed):
                is_exact = len(typed) > 1 and path == typed
                is_as_typed = name.name.rpartition("/")[2] == address.rpartition("/")[2]
                order = name.is_alias, self._kinds[name.target_type], not is_exact, path != relative, not is_as_typed
                ranked.append((*order, len(path), name.pk, name))
        return list({each[-1].target: each[-1] for each in sorted(ranked)}.values())[:MOST_MEANINGS]

    def _path_of(self, name: LinkName, by_gm: bool) -> Path:
        if (name.pk, by_gm) not in self._paths:
            kind = FOLDERS.get(name.target_type)
            self._paths[name.pk, by_gm] = (_path(kind) if kind else self._folders(name.target, by_gm)) + _path(
                name.name
            )
        return self._paths[name.pk, by_gm]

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


def batches(keys: Collection[T]) -> Iterator[list[T]]:
    """Split a list that may be too long for one query."""
    listed = list(keys)
    return (listed[start : start + KEYS_AT_ONCE] for start in range(0, len(listed), KEYS_AT_ONCE))


def _path(address: str) -> Path:
    return tuple(part if part in (".", "..") else folded(part) for part in address.strip("/").split("/"))
