"""Storing a page, with its history and its links."""

from datetime import datetime
from itertools import chain, islice

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.access import Access
from campaigns.links.indexing import index
from campaigns.links.texts import written
from campaigns.models import ALL, GMS, Page, PageRevision
from campaigns.models.world import includes
from campaigns.world.audiences import Stored, tell, tell_of_many
from campaigns.world.secrets import split, unwrapped
from campaigns.world.shapes import LONGEST_TEXT, MOST_TAGS
from campaigns.world.tags import inline_tags, tidied
from questhall.accounts.models import User
from questhall.live.publishing import tell_inboxes
from rules.documents import Document
from rules.fields import MAX_NAME
from rules.validation import Malformed

RECENT_REVISIONS = 50
"""Of earlier ones, each author's last in every ten minutes is kept."""
MINUTES_APART = 10
MOST_LINES = 2000
PAGES_AT_ONCE = 50


def fields_of(page: Page) -> Document:
    plain = {name: getattr(page, name) for name in ("title", "text", "shown_to", "kind", "tags", "aliases")}
    return plain | {"parent": str(page.parent_id) if page.parent_id else None}


def version_seen(access: Access, row: Page | PageRevision) -> int:
    if access.is_gm:
        return row.version
    seen: dict[str, int] = row.players_versions
    return seen.get(ALL, 0) + seen.get(str(access.user.pk), 0)


def store(access: Access, page: Page, before: Document | None, *, reveals_passage: bool = False) -> None:
    """Store a changed page, or with no fields from `before` a new one, and tell those who can see the change."""
    players_text_before, audience_before = page.players_text, before["shown_to"] if before else GMS
    fill_players_text(page)
    is_seen = before is None or page.players_text != players_text_before or _changes_seen(access, page, before)
    revision = _next_revision(access.user, page, timezone.now(), is_seen=is_seen)
    if access.is_gm and page.kind != Page.Kind.FOLDER:
        _note_reveal(page, GMS if reveals_passage else audience_before, page.updated_at)
    page.save()
    if access.is_gm and _hides_what_was_shown(page, players_text_before):
        page.revisions.update(shown_to=GMS)
    revision.save()
    _thin_history(page, revision)
    index(page.campaign_id, [written(page, by_gm=access.is_gm)])
    tell(page, *((audience_before, page.shown_to) if is_seen else ()))
    if page.reveals and (reveals_passage or audience_before != page.shown_to):
        tell_readers_inboxes(access, audience_before, page.shown_to)


def store_audience(access: Access, top: Page, under: QuerySet[Page], audience: Stored) -> None:
    """Give many pages one audience. New readers' inboxes get only the top one, which leads to the rest."""
    now, before = timezone.now(), []
    changing = [top] if top.shown_to != audience else []
    for page in chain(changing, under.iterator(PAGES_AT_ONCE)):
        before.append(page.shown_to)
        page.shown_to = audience
        revision = _next_revision(access.user, page, now, is_seen=True)
        page.save(update_fields=["shown_to", "version", "updated_at", "players_versions", "players_updated_at"])
        revision.save()
        _thin_history(page, revision)
    if not before:
        return
    had_all = [str(member) for member in access.member_names if all(includes(each, member) for each in before)]
    _note_reveal(top, ALL if all(each == ALL for each in before) else had_all, now)
    top.save(update_fields=["reveals", "revealed_at"])
    tell_of_many(access.campaign.pk, audience, *before)
    tell_readers_inboxes(access, audience, *before)


def tell_readers_inboxes(access: Access, *audiences: Stored) -> None:
    readers = [member for member in access.member_names if any(includes(each, member) for each in audiences)]
    tell_inboxes(readers, access.campaign.pk)


def first_revision(page: Page, written_at: datetime) -> PageRevision:
    """Fill in all that a new page needs to be stored in bulk, and start its history."""
    page.fill_sort_name()
    fill_players_text(page)
    revision = _next_revision(page.author, page, written_at, is_seen=True)
    revision.imported_author = page.imported_author
    return revision


def fill_players_text(page: Page) -> None:
    players_text = split(page.text).players_text
    if len(players_text) > LONGEST_TEXT:
        raise Malformed({"text": f"A page can have {LONGEST_TEXT:,} characters. Move some to a page under it."})
    page.players_text = players_text
    page.text_tags = [tag for tag in tidied(inline_tags(players_text)) if len(tag) <= MAX_NAME][:MOST_TAGS]


def _changes_seen(access: Access, page: Page, before: Document) -> bool:
    """A move from one secret folder to another shows players nothing, so only a shown parent counts."""
    after = fields_of(page)
    if any(before[name] != after[name] for name in after.keys() - {"text", "parent"}):
        return True
    parents = Page.objects.filter(pk__in=[before["parent"], after["parent"]]).exclude(shown_to=GMS)
    return before["parent"] != after["parent"] and parents.exists()


def _next_revision(author: User | None, page: Page, now: datetime, *, is_seen: bool) -> PageRevision:
    page.version, page.updated_at = page.version + 1, now
    audience = page.shown_to if is_seen else GMS
    if audience != GMS:
        seen, page.players_updated_at = page.players_versions, page.updated_at
        page.players_versions = seen | {each: seen.get(each, 0) + 1 for each in _newly_shown(GMS, audience)}
    numbers = {"version": page.version, "players_versions": page.players_versions, "created_at": page.updated_at}
    return PageRevision(page=page, author=author, shown_to=audience, fields=fields_of(page), **numbers)


def _note_reveal(page: Page, audience_before: Stored, now: datetime) -> None:
    """Note who is newly shown something, for their inboxes."""
    told = _newly_shown(audience_before, page.shown_to)
    if told == [ALL]:
        # Those who had it already aren't told again.
        had_it = [] if audience_before == GMS else audience_before
        page.reveals = {member: page.reveals.get(member, "") for member in had_it}
    if told:
        page.revealed_at = now
        page.reveals |= dict.fromkeys(told, now.isoformat())


def _hides_what_was_shown(page: Page, players_text_before: str) -> bool:
    """Say whether words that players could read are now in a secret passage, so their history would give it away."""
    if players_text_before == page.players_text or page.text == page.players_text:
        return False
    lines = (line.strip() for passage in split(page.text).passages for line in unwrapped(passage.text).split("\n"))
    return any(line in players_text_before and line not in page.players_text for line in islice(lines, MOST_LINES))


def _newly_shown(before: Stored, after: Stored) -> list[str]:
    if after == GMS or before == ALL:
        return []
    return [ALL] if after == ALL else [member for member in after if before == GMS or member not in before]


def _thin_history(page: Page, latest: PageRevision) -> None:
    """Each audience's revisions are thinned apart, so that a player's history doesn't depend on secret ones."""
    if page.version <= RECENT_REVISIONS:
        return
    alike = page.revisions.filter(shown_to=latest.shown_to).order_by("-version").defer("fields")
    *later, leaving = list(alike[: RECENT_REVISIONS + 1])
    followed = (
        each.author_id == leaving.author_id and _slot(each.created_at) == _slot(leaving.created_at) for each in later
    )
    if len(later) == RECENT_REVISIONS and any(followed):
        leaving.delete()


def _slot(moment: datetime) -> float:
    return moment.timestamp() // (60 * MINUTES_APART)
