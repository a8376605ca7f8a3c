"""Searching a campaign."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Literal
from uuid import UUID

from django.http import HttpRequest
from pydantic import ConfigDict, Field
from rest_framework.utils.urls import replace_query_param

from campaigns.access import Access
from campaigns.links.sight import Typed, targets
from campaigns.links.texts import MODELS, Written, written
from campaigns.search.excerpts import Span, excerpt, marks
from campaigns.search.indexing import KINDS
from campaigns.search.matching import ranked
from campaigns.search.rulebook import Rule, rulebooks
from campaigns.search.tokens import Match, post_matches, text_matches, title_matches
from campaigns.search.words import Term, terms_of, without_markup
from campaigns.shapes import View
from questhall.http.paging import PAGE_SIZE
from rules.fields import Model

MOST_RESULTS = 1000

Kind = Literal["page", "character", "npc", "mission", "proposal", "clan", "world_map", "journal_entry", "post", "rule"]


class SearchFilter(Model):
    model_config = ConfigDict(extra="ignore")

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


class SearchResults(View):
    results: list[SearchHit]
    next: str | None


def search_campaign(request: HttpRequest, access: Access, asked: SearchFilter, q: str = "") -> SearchResults:
    """Search all that you may see of a campaign, and its rules, best first.

    A result has every word of `q`, or a word that starts with it, whatever its case, accents or English ending.
    """
    terms, end = terms_of(q), min(asked.offset + asked.limit, MOST_RESULTS)
    found = list(islice(_best_first(access, terms, asked.type, end + 1), end + 1)) if terms else []
    following = replace_query_param(request.build_absolute_uri(), "offset", end)
    has_more = len(found) > end and end < MOST_RESULTS
    return SearchResults(results=_hits(access, found[asked.offset : end], terms), next=following if has_more else None)


def _best_first(access: Access, terms: Sequence[Term], only: Kind | None, most: int) -> Iterator[Typed | Rule]:
    """Titles come first, the rules' among them. Then the campaign's texts, its posts, and the rules' texts."""
    kinds = [kind for kind in KINDS if only in (None, kind)]
    books = rulebooks(access) if only in (None, "rule") else []
    titles, texts = title_matches(terms), text_matches(terms, with_secrets=access.is_gm)
    rules_seen: set[str] = set()

    def rules(match: Match) -> list[Rule]:
        found = [rule for book in books for rule in book.matching(match) if rule.id not in rules_seen]
        rules_seen.update(rule.id for rule in found)
        return found

    for rank, things in enumerate(ranked(access, [kind for kind in kinds if kind != "post"], titles + texts, most)):
        yield from things
        yield from rules(titles[rank]) if rank < len(titles) else ()
    for things in ranked(access, [kind for kind in kinds if kind == "post"], post_matches(terms), most):
        yield from things
    for match in texts:
        yield from rules(match)


def _hits(access: Access, found: Sequence[Typed | Rule], terms: Sequence[Term]) -> list[SearchHit]:
    def hit(kind: str, key: UUID | str, title: str, link: str, texts: list[str]) -> SearchHit:
        words = excerpt(texts, terms)
        fields = {"type": kind, "id": key, "title": title, "link": link}
        return SearchHit.model_validate(fields | {"excerpt": words, "marks": marks(words, terms)})

    things = [each for each in found if not isinstance(each, Rule)]
    # The texts are read first, so that one which is hidden and then rewritten meanwhile is left out.
    texts = {
        row.pk: written(row)
        for kind in {kind for kind, _ in things}
        for row in MODELS[kind]._base_manager.filter(pk__in=[key for each, key in things if each == kind])
    }
    seen, hits = targets(access, things), []
    for each in found:
        if isinstance(each, Rule):
            hits.append(hit("rule", each.id, each.name, each.link(access), [each.text]))
        elif (target := seen.get(each[1])) and target.id in texts:
            hits.append(hit(target.type, target.id, target.title, target.link, _readable(access, texts[target.id])))
    return hits


def _readable(access: Access, text: Written) -> list[str]:
    secret = text.secret_text if access.is_gm else ""
    labels = [*text.names[1:], *(f"#{tag}" for tag in text.tags)] if text.type == "page" else []
    return [without_markup(text.text), without_markup(secret), ", ".join(labels)]
