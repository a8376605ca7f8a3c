"""Which things a link could mean, best first, by Obsidian's rules."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from posixpath import normpath
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from campaigns.links.syntax import key_of
from campaigns.links.texts import MODELS
from campaigns.models import ALL, GMS, LinkName, Page, Picture
from rules.collation import folded

FOLDERS = {"character": "Characters", "npc": "NPCs", "mission": "Missions", "clan": "Clans", "world_map": "Maps"}
"""A link can name one of these to say which kind of thing it means, as in `[[NPCs/Ogre]]`."""
MOST_MEANINGS = 5
"""For each reader, so that neither secret namesakes nor binned ones crowd out those that they may see."""
BINNED = "binned"
SHOWN_BY = {"page": "shown_to", "world_map": "shown_to", "npc": "revealed", "clan": "revealed", "mission": "status"}
DEEPEST = 20
KEYS_AT_ONCE = 500

Path = tuple[str, ...]
Placed = tuple[LinkName, Path]
Readers = frozenset[str]
"""Members' ids, or one of `ALL`, `GMS` and `BINNED`."""
T = TypeVar("T")


class Place(NamedTuple):
    parent: UUID | None
    title: str
    readers: Readers

    def is_seen_with(self, page: "Place") -> bool:
        """Say whether every player who sees that page sees this one."""
        return ALL in self.readers or (GMS not in self.readers and page.readers <= self.readers)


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
        self._readers = _readers_of(name for each in self.by_key.values() if len(each) > MOST_MEANINGS for name in each)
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
        return list(self._first_for_each_reader(best.values()))

    def _first_for_each_reader(self, ranked: Iterable[Placed]) -> Iterator[Placed]:
        had = Counter[str]()
        for placed in ranked:
            readers = self._readers.get(placed[0].target, {ALL})
            if any(had[each] + (0 if each in (ALL, GMS, BINNED) else had[ALL]) < MOST_MEANINGS for each in readers):
                had.update(readers if BINNED in readers else {*readers, GMS})
                yield placed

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
        place = start = self.places.get(page) if page else None
        while start and place and place.parent and len(folders) < DEEPEST:
            place = self.places.get(place.parent)
            if place is None or not (by_gm or place.is_seen_with(start)):
                break
            folders = (folded(place.title), *folders)
        return folders


def places_of(pages: set[UUID]) -> dict[UUID, Place]:
    """Load these pages' places in the tree, and those of all the pages above them."""
    places: dict[UUID, Place] = {}
    while pages:
        for keys in batches(pages):
            rows = Page.with_binned.filter(pk__in=keys).values_list("pk", "parent", "title", "shown_to")
            places |= {key: Place(parent, title, _as_readers(shown_to)) for key, parent, title, shown_to in rows}
        pages = {parent for key in pages if key in places and (parent := places[key].parent)} - places.keys()
    return places


def _readers_of(names: Iterable[LinkName]) -> dict[UUID, Readers]:
    """Find who may see each of these things. Characters and pictures have no audience of their own."""
    by_kind: defaultdict[str, set[UUID]] = defaultdict(set)
    for name in names:
        by_kind[name.target_type].add(name.target)
    found = {}
    for kind in by_kind.keys() & SHOWN_BY.keys():
        for keys in batches(by_kind[kind]):
            rows: Any = MODELS[kind]._base_manager.filter(pk__in=keys).only("binned_at", SHOWN_BY[kind])
            for row in rows:
                audience = getattr(row, "shown_to", GMS if row.is_secret else ALL)
                found[row.pk] = _as_readers(BINNED if row.binned_at else audience)
    return found


def _as_readers(audience: str | list[str]) -> Readers:
    return frozenset([audience] if isinstance(audience, str) else audience)


def batches(keys: Collection[T], size: int = KEYS_AT_ONCE) -> Iterator[list[T]]:
    """Split a list that may be too long for one query."""
    listed = list(keys)
    return (listed[start : start + size] for start in range(0, len(listed), size))


def path_of(address: str) -> Path:
    return tuple(part if part in (".", "..") else folded(part) for part in address.strip("/").split("/"))
