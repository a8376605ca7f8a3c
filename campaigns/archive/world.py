"""The world in an archive: its pages, its pictures, and the links that their words alone wouldn't make again."""

from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any
from uuid import UUID

from campaigns.archive import records
from campaigns.archive.checking import inside
from campaigns.links.indexing import LinkId, link_rows
from campaigns.links.naming import Names, batches
from campaigns.links.texts import TYPES
from campaigns.models import ALL, GMS, Link, Page, PageRevision, Picture
from campaigns.saving import fields_of
from campaigns.world.storing import first_revision
from rules.documents import Document, Path, dotted
from rules.validation import Malformed
from sheets.portraits.picture_process import MAP
from sheets.portraits.pictures import looks_stored, size_of

DAMAGED = "This picture is damaged, or isn't as Questhall exported it."


def without_members(shown_to: object) -> str:
    """Accounts stay behind, so what was for named members is for GMs until they choose again."""
    return ALL if shown_to == ALL else GMS


def picture_record(picture: Picture) -> Document:
    own = {"author": picture.author_name, "image": b64encode(picture.image).decode()}
    return fields_of(picture, records.PictureRecord) | own


def link_records(campaign_id: UUID, written: Collection[UUID]) -> Iterator[Document]:
    """Write each link that indexing wouldn't surely give the same targets, such as one to something since renamed."""
    links = Link.objects.filter(campaign=campaign_id)
    places = {key: place for place, key in enumerate([campaign_id, *written])}
    sources = places.keys() & set(links.values_list("source", flat=True))
    for some in batches(sorted(sources, key=places.__getitem__)):
        stored: defaultdict[LinkId, list[UUID]] = defaultdict(list)
        rows = links.filter(source__in=some).order_by("pk")
        for source, secret, address, target in rows.values_list("source", "secret", "address", "target"):
            stored[source, secret, address] += [target] if target and target in places else []
        names = Names(campaign_id, (link[2] for link in stored), some)
        for source, secret, address in sorted(stored, key=lambda link: (places[link[0]], *link[1:])):
            targets = stored[source, secret, address][: records.MOST_TARGETS]
            fresh = ([each.target for each in names.meanings(address, source, by_gm=gm)] for gm in (True, False))
            if len(targets) > 1 or not all(each == targets for each in fresh):
                source_id = None if source == campaign_id else source
                yield {"source_id": source_id, "secret": secret, "address": address, "targets": targets}


class WorldImport:
    def __init__(self, campaign_id: UUID, section_of: Mapping[UUID, str]) -> None:
        self.campaign_id, self.section_of = campaign_id, section_of
        self.parents: dict[UUID, UUID | None] = {}
        """Of the pages outside the bin."""

    def page_rows(self, record: records.PageRecord, path: Path, **columns: Any) -> tuple[Page, PageRevision]:
        """A page's history stays behind, so it starts again."""
        fields = record.model_dump(exclude={"author"}) | columns
        page = Page(campaign_id=self.campaign_id, imported_author=record.author or "", **fields)
        with inside(*path):
            revision = first_revision(page, record.updated_at)
        if not page.is_binned:
            self.parents[page.pk] = page.parent_id
        return page, revision

    def picture_row(self, record: records.PictureRecord, path: Path) -> Picture:
        try:
            image = b64decode(record.image, validate=True)
        except ValueError:
            image = b""
        # A world map's picture can be larger than a text's.
        if not looks_stored(image, MAP):
            raise Malformed({dotted((*path, "image")): DAMAGED})
        width, height = size_of(image)
        fields = record.model_dump(exclude={"author"}) | {"image": image, "width": width, "height": height}
        return Picture(campaign_id=self.campaign_id, imported_author=record.author or "", **fields)

    def link_rows(self, record: records.LinkRecord, path: Path) -> list[Link]:
        """Indexing leaves a link that is stored already as it is."""
        source_type = self._type_of(record.source_id) if record.source_id else "campaign"
        targets = [(key, self._type_of(key)) for key in record.targets]
        if not source_type or not all(kind for _, kind in targets):
            raise Malformed({dotted(path): "The archive has nothing with this id that a link could join."})
        link = record.source_id or self.campaign_id, record.secret, record.address
        return link_rows(self.campaign_id, link, source_type, targets)

    def check_tree(self) -> None:
        rooted: set[UUID] = set()
        for start in self.parents:
            key: UUID | None = start
            trail = set()
            while key and key not in rooted:
                if key in trail or key not in self.parents:
                    raise Malformed({"pages": "A page can't be under itself, or under one that is in the bin."})
                trail.add(key)
                key = self.parents[key]
            rooted |= trail

    def _type_of(self, key: UUID) -> str:
        return TYPES.get(records.SECTIONS[self.section_of[key]].model, "") if key in self.section_of else ""
