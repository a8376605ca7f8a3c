"""Where a text's links lead for one member, and what links back."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from uuid import UUID

from django.db.models import QuerySet

from campaigns.access import Access
from campaigns.links.naming import Names, batches
from campaigns.links.sight import Target, Typed, targets
from campaigns.models import Link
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
        sources = {source for source, _ in unindexed if source}
        names = Names(access.campaign.pk, (address for _, address in unindexed), sources)
        for source, address in unindexed:
            ranked = names.meanings(address, source, by_gm=access.is_gm)
            meanings[source, address] = [(name.target_type, name.target) for name in ranked]
    return _first_seen(access, meanings)


def links_from(access: Access, sources: Collection[UUID]) -> dict[UUID, list[Target]]:
    """List what each of these texts links to, in the order of their titles. Pictures are left out."""
    found: defaultdict[UUID, dict[UUID, Target]] = defaultdict(dict)
    for (source, _), target in _first_seen(access, _stored_meanings(access, sources)).items():
        if source and target.type != "picture":
            found[source][target.id] = target
    return {source: _by_title(found[source].values()) for source in sources}


def backlinks_to(access: Access, ids: Collection[UUID]) -> dict[UUID, list[Target]]:
    """List what links to each of these things, in the order of their titles."""
    pointing = _readable(access).filter(target__in=ids)
    rows = list(pointing.values_list("source_type", "source", "key"))
    sources = targets(access, [(kind, source) for kind, source, _ in rows])
    meanings = _stored_meanings(access, sources, pointing.values("key")) if sources else {}
    found: defaultdict[UUID, dict[UUID, Target]] = defaultdict(dict)
    for (source, _), target in _first_seen(access, meanings).items():
        if source and source != target.id:
            found[target.id][source] = sources[source]
    return {key: _by_title(found[key].values())[:MOST_BACKLINKS] for key in ids}


def _readable(access: Access) -> QuerySet[Link]:
    links = Link.objects.filter(campaign=access.campaign)
    return links if access.is_gm else links.filter(secret=False)


def _stored_meanings(access: Access, sources: Collection[UUID], keys: object = None) -> dict[Address, list[Typed]]:
    meanings: defaultdict[Address, list[Typed]] = defaultdict(list)
    rows = _readable(access) if keys is None else _readable(access).filter(key__in=keys)
    for some in batches(sources):
        ordered = rows.filter(source__in=some).order_by("secret", "pk")
        for source, address, kind, target in ordered.values_list("source", "address", "target_type", "target"):
            meanings[source, address] += [(kind, target)] if target else []
    return meanings


def _first_seen(access: Access, meanings: Mapping[Address, list[Typed]]) -> dict[Address, Target]:
    seen = targets(access, (each for ranked in meanings.values() for each in ranked))
    firsts = {link: next((seen[key] for _, key in ranked if key in seen), None) for link, ranked in meanings.items()}
    return {link: target for link, target in firsts.items() if target}


def _by_title(found: Iterable[Target]) -> list[Target]:
    return sorted(found, key=lambda target: (sort_key(target.title), target.type))
