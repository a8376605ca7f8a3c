"""Where a text's links lead for one member, and what links back."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, TextField

from campaigns.access import Access
from campaigns.links.naming import Names, batches
from campaigns.links.sight import Target, Typed, targets
from campaigns.models import Link
from campaigns.queries import MemberQuery
from questhall.databases.compiled_queries import IDS, ListParameter
from rules.collation import sort_key

MOST_BACKLINKS = 200

Address = tuple[UUID | None, str]
"""The text that a link is in, if that is stored, and the link's address."""


def follow(access: Access, links: Iterable[Address]) -> dict[Address, Target]:
    """Find what each link reaches. A link that reaches nothing that this member may see is left out."""
    wanted = set(links)
    meanings = _stored_meanings(access, {source for source, _ in wanted if source})
    meanings = {link: each for link, each in meanings.items() if link in wanted}
    if unindexed := wanted - meanings.keys():
        meanings |= _by_name(access, unindexed)
    return _first_seen(access, meanings)


class Follower:
    """Follows the links of a page's texts. Those of the texts that it `expect`s take a few queries between them."""

    def __init__(self, access: Access) -> None:
        self.access = access
        self._expected: set[UUID] = set()
        self._reached: dict[Address, Target | None] = {}

    def expect(self, sources: Iterable[UUID]) -> None:
        self._expected.update(sources)

    def follow(self, source: UUID | None, addresses: Collection[str]) -> dict[str, Target]:
        wanted = {(source, address) for address in addresses}
        if source and not wanted <= self._reached.keys():
            meanings = _stored_meanings(self.access, {source, *self._expected})
            self._reached |= dict.fromkeys(meanings) | _first_seen(self.access, meanings)
            self._expected.clear()
        if unindexed := wanted - self._reached.keys():
            self._reached |= dict.fromkeys(unindexed) | _first_seen(self.access, _by_name(self.access, unindexed))
        return {address: target for address in addresses if (target := self._reached[source, address])}


def links_from(access: Access, sources: Collection[UUID]) -> dict[UUID, list[Target]]:
    """List what each of these texts links to, in the order of their titles. Pictures are left out."""
    found: defaultdict[UUID, dict[UUID, Target]] = defaultdict(dict)
    for (source, _), target in _first_seen(access, _stored_meanings(access, sources)).items():
        if source and target.type != "picture":
            found[source][target.id] = target
    return {source: _by_title(found[source].values()) for source in sources}


def backlinks_to(access: Access, ids: Collection[UUID]) -> dict[UUID, list[Target]]:
    """List what links to each of these things, in the order of their titles."""
    found = _leading_to(access, _pointing.all(access, ids=ids))
    return {key: _by_title(found[key].values())[:MOST_BACKLINKS] for key in ids}


def latest_backlinks(access: Access, target: UUID, count: int) -> tuple[list[Target], bool]:
    """List the last few things to have linked to something, by title, and say whether there are more."""
    found: dict[UUID, Target] = {}
    rows = _pointing.all(access, ids=[target])
    # What this member can't see mustn't use up the count.
    for some in batches(rows, count + count // 2):
        found |= _leading_to(access, some)[target]
        if len(found) > count:
            break
    latest = list(dict.fromkeys(source for _, source, _ in rows if source in found))
    return _by_title(found[source] for source in latest[:count]), len(latest) > count


def _leading_to(access: Access, links: list[tuple[str, UUID, str]]) -> defaultdict[UUID, dict[UUID, Target]]:
    """Group the sources of some links by where they lead for this member."""
    sources = targets(access, [(kind, source) for kind, source, _ in links])
    meanings = _stored_meanings(access, sources, {key for _, _, key in links})
    found: defaultdict[UUID, dict[UUID, Target]] = defaultdict(dict)
    for (source, _), target in _first_seen(access, meanings).items():
        if source and source != target.id:
            found[target.id][source] = sources[source]
    return found


def _readable(access: Access) -> QuerySet[Link]:
    links = Link.objects.filter(campaign=access.campaign)
    return links if access.is_gm else links.filter(secret=False)


@MemberQuery
def _pointing(access: Access) -> QuerySet[Link, Any]:
    return _readable(access).filter(target__in=IDS).order_by("-pk").values_list("source_type", "source", "key")


@MemberQuery
def _links(access: Access, by_key: bool) -> QuerySet[Link, Any]:
    rows = _readable(access).filter(key__in=ListParameter("keys", TextField())) if by_key else _readable(access)
    return (
        rows.filter(source__in=IDS).order_by("secret", "pk").values_list("source", "address", "target_type", "target")
    )


def _stored_meanings(
    access: Access, sources: Collection[UUID], keys: Collection[str] | None = None
) -> dict[Address, list[Typed]]:
    meanings: defaultdict[Address, list[Typed]] = defaultdict(list)
    for some in batches(sources):
        for source, address, kind, target in _links.all(access, keys is not None, ids=some, keys=keys):
            meanings[source, address] += [(kind, target)] if target else []
    return meanings


def _by_name(access: Access, links: Collection[Address]) -> dict[Address, list[Typed]]:
    """Rank what links could mean, if they aren't in the index."""
    names = Names(access.campaign.pk, (address for _, address in links), {source for source, _ in links if source})
    return {
        (source, address): [
            (name.target_type, name.target) for name in names.meanings(address, source, by_gm=access.is_gm)
        ]
        for source, address in links
    }


def _first_seen(access: Access, meanings: Mapping[Address, list[Typed]]) -> dict[Address, Target]:
    seen = targets(access, (each for ranked in meanings.values() for each in ranked))
    firsts = {link: next((seen[key] for _, key in ranked if key in seen), None) for link, ranked in meanings.items()}
    return {link: target for link, target in firsts.items() if target}


def _by_title(found: Iterable[Target]) -> list[Target]:
    return sorted(found, key=lambda target: (sort_key(target.title), target.type))
