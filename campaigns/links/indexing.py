"""Keeps the index of names and links in step with what is written, in the transaction that writes it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import models, transaction
from django.dispatch import Signal

from campaigns.access import lock_campaign
from campaigns.links.naming import Names, batches
from campaigns.links.syntax import addresses_in, key_of
from campaigns.links.texts import MODELS, Written, written
from campaigns.models import Campaign, Clan, Link, LinkName, Mission, Npc, Page, Picture
from questhall.databases.prepared_rows import PreparedRows
from sheets.models import Character

ROWS_AT_ONCE = 500
TEXTS_AT_ONCE = 100

indexed = Signal()
"""Sent with `campaign_id` and `texts`, a list of `Written`, so that search can keep its own index in step."""
unindexed = Signal()
"""Sent with `ids`."""

LinkId = tuple[UUID, bool, str]
"""A link's source, whether it is secret, and its address."""


def index(campaign_id: UUID, texts: Sequence[Written]) -> None:
    """Note these texts' names and links. Give things that link to each other in one call, or pictures first."""
    new_names = _store_names(campaign_id, [text for text in texts if text.names or text.type == "page"])
    _store_links(campaign_id, texts)
    # A player who makes a page mustn't find out whether a link of theirs guessed the secret folder above it.
    _offer_to_older_links(campaign_id, new_names, by_gm=all(text.by_gm for text in texts if text.type == "page"))
    indexed.send(Campaign, campaign_id=campaign_id, texts=texts)


class PreparedIndex:
    """Indexes many new texts, whose links the caller works out, with only the inserting left for the write lock.

    Make it before looking up any names.
    """

    def __init__(self, campaign_id: UUID) -> None:
        self.campaign_id, self.rows = campaign_id, PreparedRows()
        self.texts: Sequence[Written] = []
        self.names = LinkName.objects.filter(campaign=campaign_id)
        self.latest_name = self.names.aggregate(latest=models.Max("pk", default=0))["latest"]

    def prepare(self, texts: Sequence[Written], meanings: Mapping[LinkId, Sequence[LinkName]]) -> None:
        self.texts, kinds = texts, {text.id: text.type for text in texts}
        for link, names in meanings.items():
            for row in link_rows(self.campaign_id, link, kinds[link[0]], ((n.target, n.target_type) for n in names)):
                self.rows.add(row)

    def store(self) -> None:
        named_meanwhile = list(self.names.filter(pk__gt=self.latest_name))
        _offer_to_older_links(self.campaign_id, _store_names(self.campaign_id, self.texts))
        self.rows.insert()
        _offer_to_older_links(self.campaign_id, named_meanwhile)
        indexed.send(Campaign, campaign_id=self.campaign_id, texts=self.texts)

    def close(self) -> None:
        self.rows.close()


def links_of(text: Written) -> list[LinkId]:
    both = (False, text.text), (True, text.secret_text)
    return [(text.id, secret, address) for secret, words in both for address in addresses_in(words)]


def link_rows(campaign_id: UUID, link: LinkId, source_type: str, targets: Iterable[tuple[UUID, str]]) -> list[Link]:
    """Make a link's rows from its targets and their types, best first."""
    source, secret, address = link
    same = {"source": source, "source_type": source_type, "secret": secret, "address": address, "key": key_of(address)}
    rows = [Link(campaign_id=campaign_id, target=target, target_type=kind, **same) for target, kind in targets]
    return rows or [Link(campaign_id=campaign_id, **same)]


def index_campaign(campaign_id: UUID) -> None:
    """Index all of a campaign, as after an import. It is safe to do again.

    Outside a transaction it takes the lock for a few texts at a time, so that others can write in between.
    """
    for model in sorted(MODELS.values(), key=lambda model: model is not Picture):
        for rows in _in_batches(model, campaign_id):
            with transaction.atomic():
                lock_campaign(campaign_id)
                index(campaign_id, [written(row, by_gm=model is Page) for row in rows])


def index_names(campaign_id: UUID) -> None:
    """Note all the names in an imported campaign, and leave the links that came with it as they are."""
    for model in (Picture, Page, Character, Npc, Mission, Clan):
        for rows in _in_batches(model, campaign_id):
            _store_names(campaign_id, [written(row) for row in rows])


def unindex(ids: Collection[UUID]) -> None:
    for keys in batches(ids):
        LinkName.objects.filter(target__in=keys).delete()
        Link.with_removed.filter(source__in=keys).delete()
        unindexed.send(Campaign, ids=keys)


def index_saved(instance: models.Model, raw: bool = False, **signal: Any) -> None:
    """Receives `post_save`. A page is indexed where it is stored, which knows who wrote it."""
    if not raw:
        index(vars(instance).get("campaign_id", instance.pk), [written(instance)])


def index_characters(rows: Sequence[Character], **signal: Any) -> None:
    """Receives `sheets`' signal that characters' words, or their table, may have changed."""
    by_table: defaultdict[UUID | None, list[Character]] = defaultdict(list)
    for row in rows:
        by_table[None if row.is_npc else row.table_id].append(row)
    unindex([row.pk for row in by_table.pop(None, [])])
    for table_id, seated in by_table.items():
        assert table_id
        index(table_id, [written(row) for row in seated])


def _in_batches(model: type[models.Model], campaign_id: UUID) -> Iterator[models.QuerySet[Any]]:
    rows = _rows_of(model, campaign_id).order_by("created_at", "pk")
    rows = rows.defer("image") if model is Picture else rows
    return (rows.filter(pk__in=keys) for keys in batches(list(rows.values_list("pk", flat=True)), TEXTS_AT_ONCE))


def _rows_of(model: type[models.Model], campaign_id: UUID) -> models.QuerySet[Any]:
    if model is Character:
        return Character.objects.filter(table=campaign_id, is_npc=False)
    return model._base_manager.filter(**{"pk" if model is Campaign else "campaign": campaign_id})


def _store_names(campaign_id: UUID, texts: Sequence[Written]) -> list[LinkName]:
    wanted = {
        (text.id, name, order > 0, campaign_id): text.type for text in texts for order, name in enumerate(text.names)
    }
    stale = []
    for keys in batches([text.id for text in texts]):
        for row in LinkName.objects.filter(target__in=keys):
            if wanted.pop((row.target, row.name, row.is_alias, row.campaign_id), None) is None:
                stale.append(row.pk)
    for keys_to_delete in batches(stale):
        LinkName.objects.filter(pk__in=keys_to_delete).delete()
    new = (
        LinkName(campaign_id=campaign_id, key=key_of(name), name=name, is_alias=alias, target=target, target_type=kind)
        for (target, name, alias, _), kind in wanted.items()
    )
    return LinkName.objects.bulk_create(new, ROWS_AT_ONCE)


def _store_links(campaign_id: UUID, texts: Sequence[Written]) -> None:
    """A link that was there before keeps its rows, and so still reaches what has been renamed since."""
    wanted = {link: text for text in texts for link in links_of(text)}
    stored: defaultdict[LinkId, list[Link]] = defaultdict(list)
    stale = []
    for keys in batches([text.id for text in texts]):
        for row in Link.with_removed.filter(source__in=keys).order_by("pk"):
            if row.campaign_id == campaign_id:
                stored[row.source, row.secret, row.address].append(row)
            else:
                stale.append(row)
    present = {link for link, rows in stored.items() if not rows[0].removed}
    new = {link: text for link, text in wanted.items() if link not in present}
    names = Names(campaign_id, (link[2] for link in new), {text.id for text in new.values() if text.type == "page"})
    rows = []
    for (source, secret, address), text in new.items():
        # So too when it comes back, or when a GM moves it into a secret passage or out of one.
        earlier = stored.get((source, secret, address), [])
        moved = stored.get((source, not secret, address), []) if text.by_gm else []
        meanings: list[Link | LinkName] = [*(moved or earlier), *names.meanings(address, source, by_gm=text.by_gm)]
        targets = {each.target: each.target_type for each in meanings if each.target}
        rows += link_rows(campaign_id, (source, secret, address), text.type, targets.items())
        stale += earlier
    gone = [stored[link] for link in present - wanted.keys()]
    stale += _unless_renamed(gone)
    for some in batches(stale):
        Link.with_removed.filter(pk__in=[row.pk for row in some]).delete()
    Link.objects.bulk_create(rows, ROWS_AT_ONCE)


def _unless_renamed(gone: list[list[Link]]) -> list[Link]:
    """Return the rows to delete. A link that its words wouldn't make again is kept, for a paste or a restore."""
    named: set[tuple[UUID | None, str]] = set()
    for targets in batches({row.target for rows in gone for row in rows if row.target}):
        named.update(LinkName.objects.filter(target__in=targets).values_list("target", "key"))
    kept = [rows for rows in gone if any(row.target and (row.target, row.key) not in named for row in rows)]
    keys = {row.pk for rows in kept for row in rows}
    for some in batches(keys):
        Link.objects.filter(pk__in=some).update(removed=True)
    return [row for rows in gone for row in rows if row.pk not in keys]


def _offer_to_older_links(campaign_id: UUID, new_names: Sequence[LinkName], *, by_gm: bool = True) -> None:
    """Add what has just taken a name to the links that use it. Never a picture: a player could lie in wait for one."""
    named = {name.target for name in new_names if name.target_type != "picture"}
    links: dict[LinkId, Link] = {}
    reached: set[tuple[LinkId, UUID | None]] = set()
    for keys in batches({name.key for name in new_names if name.target in named}):
        for row in Link.objects.filter(campaign=campaign_id, key__in=keys):
            links[row.source, row.secret, row.address] = row
            reached.add(((row.source, row.secret, row.address), row.target))
    sources = {row.source for row in links.values() if row.source_type == "page"}
    names, rows = Names(campaign_id, (row.address for row in links.values()), sources), []
    for link, row in links.items():
        link_fields = {name: getattr(row, name) for name in ("source", "source_type", "secret", "address", "key")}
        for each in names.meanings(row.address, row.source, by_gm=by_gm):
            if each.target in named and (link, each.target) not in reached:
                rows.append(
                    Link(campaign_id=campaign_id, target=each.target, target_type=each.target_type, **link_fields)
                )
    Link.objects.bulk_create(rows, ROWS_AT_ONCE)
