"""Searching a campaign."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal
from uuid import UUID

from django.http import HttpRequest
from pydantic import ConfigDict, Field
from rest_framework.utils.urls import replace_query_param

from campaigns.access import Access
from campaigns.homebrew.articles import link_to_article
from campaigns.links.sight import Typed, link_of, post_target
from campaigns.links.texts import Written, written
from campaigns.models import Post, Thread
from campaigns.posts.threads import HEAVY, LINKS
from campaigns.search.excerpts import Span, excerpt, marks
from campaigns.search.indexing import KINDS
from campaigns.search.matching import ranked, still_visible
from campaigns.search.rulebook import rule_id, rule_text, rulebooks
from campaigns.search.tokens import post_matches, text_matches, title_matches
from campaigns.search.words import Term, terms_of, without_markup
from campaigns.shapes import View
from campaigns.world.reading import parent_titles
from questhall.http.paging import PAGE_SIZE
from rules.compendium import Article
from rules.fields import Model

MOST_RESULTS = 1000

Kind = Literal["page", "character", "npc", "mission", "proposal", "clan", "world_map", "journal_entry", "post", "rule"]


class SearchFilter(Model):
    model_config = ConfigDict(extra="ignore")

    search: str = ""
    """The same as `q`, under the name that the other lists use."""
    type: Kind | None = None
    limit: Annotated[int, Field(ge=1, le=PAGE_SIZE)] = 20
    offset: Annotated[int, Field(ge=0, lt=MOST_RESULTS)] = 0


class SearchHit(View):
    type: Kind
    id: UUID | str
    """A rule's is its section and key, as in `items/dagger`."""
    title: str
    excerpt: str
    """Plain text."""
    link: str
    marks: list[Span]
    """Where each match in the excerpt starts and ends, in code points."""
    within: str = ""
    """For a page with the title of another of these results, the page that it is under."""


class SearchResults(View):
    results: list[SearchHit]
    next: str | None


def search_campaign(request: HttpRequest, access: Access, asked: SearchFilter, q: str = "") -> SearchResults:
    """Search all that you may see of a campaign, and its rules, best first.

    A result has every word of `q`, or a word that starts with it, whatever its case, accents or English ending.
    """
    terms, end = terms_of(q or asked.search), min(asked.offset + asked.limit, MOST_RESULTS)
    found = _best_first(access, terms, asked.type, end + 1) if terms else []
    following = replace_query_param(request.build_absolute_uri(), "offset", end)
    has_more = len(found) > end and end < MOST_RESULTS
    return SearchResults(results=_hits(access, found[asked.offset : end], terms), next=following if has_more else None)


def _best_first(access: Access, terms: Sequence[Term], only: Kind | None, most: int) -> list[Typed | Article]:
    """Place each thing by the best way in which it matches."""
    found: dict[object, Typed | Article] = {}
    for alike in _by_rank(access, terms, only, most):
        for each in alike:
            found.setdefault(rule_id(each) if isinstance(each, Article) else each, each)
        if len(found) >= most:
            break
    return list(found.values())


def _by_rank(
    access: Access, terms: Sequence[Term], only: Kind | None, most: int
) -> Iterator[Sequence[Typed | Article]]:
    """Titles come first, the rules' among them. Then the campaign's texts, its posts, and the rules' texts."""
    kinds = [kind for kind in KINDS if only in (None, kind) and kind != "post"]
    books = rulebooks(access) if only in (None, "rule") else []
    titles, texts = title_matches(terms), text_matches(terms, with_secrets=access.is_gm)
    for rank, things in enumerate(ranked(access, kinds, titles + texts, most)):
        yield things
        if rank < len(titles):
            yield from (book.matching(titles[rank]) for book in books)
    if only in (None, "post"):
        for match in post_matches(terms):
            yield from ranked(access, ["post"], [match], most)
    yield from (book.matching(match) for match in texts for book in books)


def _hits(access: Access, found: Sequence[Typed | Article], terms: Sequence[Term]) -> list[SearchHit]:
    def hit(kind: str, key: UUID | str, title: str, link: str, texts: list[str]) -> SearchHit:
        words = excerpt(texts, terms)
        fields = {"type": kind, "id": key, "title": title, "link": link}
        return SearchHit.model_validate(fields | {"excerpt": words, "marks": marks(words, terms)})

    keys: defaultdict[str, list[UUID]] = defaultdict(list)
    for kind, key in (each for each in found if not isinstance(each, Article)):
        keys[kind].append(key)
    rows = {row.pk: row for kind in keys for row in still_visible(access, kind, keys[kind])}
    thread_ids = {row.thread_id for row in rows.values() if isinstance(row, Post)}
    threads = Thread.objects.select_related(*LINKS).defer(*HEAVY).in_bulk(thread_ids) if thread_ids else {}
    hits = []
    for each in found:
        if isinstance(each, Article):
            link = link_to_article(each, access.campaign.pk)
            hits.append(hit("rule", rule_id(each), each.name, link, [rule_text(each)]))
        elif isinstance(row := rows.get(each[1]), Post):
            row.thread = threads[row.thread_id]
            target = post_target(access, row)
            hits.append(hit("post", row.pk, target.title, target.link, [without_markup(row.text)]))
        elif row:
            text = written(row, with_passages=access.is_gm)
            hits.append(hit(text.type, text.id, text.title, link_of(access, *each), _readable(access, text)))
    return _told_apart(access, hits)


def _told_apart(access: Access, hits: list[SearchHit]) -> list[SearchHit]:
    titles = Counter(hit.title for hit in hits if hit.type == "page")
    namesakes = [hit.id for hit in hits if hit.type == "page" and titles[hit.title] > 1 and isinstance(hit.id, UUID)]
    if not namesakes:
        return hits
    parents = {str(key): title for key, title in parent_titles(access, namesakes).items()}
    return [hit.model_copy(update={"within": parents.get(str(hit.id), "")}) for hit in hits]


def _readable(access: Access, text: Written) -> list[str]:
    secret = text.secret_text if access.is_gm else ""
    labels = [*text.names[1:], *(f"#{tag}" for tag in text.tags)] if text.type == "page" else []
    return [without_markup(text.text), without_markup(secret), ", ".join(labels)]
