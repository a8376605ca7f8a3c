"""What a `[[` that is being typed could become, among the things that the writer may see."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, islice
from operator import or_
from typing import Annotated, Literal, NamedTuple
from uuid import UUID

from django.db.models import Case, Q, When
from django.db.models.functions import Length
from pydantic import ConfigDict, Field, StringConstraints

from campaigns.access import Access
from campaigns.homebrew.articles import HOMEBREW
from campaigns.links.articles import RULES, Articles, article_named, linkable
from campaigns.links.naming import DEEPEST, FOLDERS, Names, batches
from campaigns.links.sight import visible_rows
from campaigns.links.syntax import key_of
from campaigns.models import LinkName
from campaigns.shapes import View
from rules.collation import folded, search_words
from rules.compendium import Article
from rules.fields import TEXT_PATTERN, Model
from sheets.characters.loading import game_named
from sheets.characters.shapes import Id

MOST_OFFERED = 12
NAMES_WEIGHED = 30
"""More than are offered, as one thing can match by several aliases."""
KINDS = {
    "page": "Page",
    "character": "Character",
    "npc": "NPC",
    "mission": "Mission",
    "clan": "Clan",
    "world_map": "Map",
}
MARKS = "[]|#"
"""A link can't spell a name that has one of these."""


class PartOfAName(Model):
    model_config = ConfigDict(extra="ignore")

    q: Annotated[str, StringConstraints(max_length=500, pattern=TEXT_PATTERN)] = ""
    """What follows the `[[`. It may start with a kind's folder, such as `NPCs/` or `Rules/`."""
    source: Annotated[Id | None, Field(description="The page that the link is for.")] = None


class OfferedLink(View):
    type: Literal["page", "character", "npc", "mission", "clan", "world_map", "rule"]
    name: str
    """The name or alias that matched."""
    about: str
    """What tells it from others of that name, such as its folder."""
    text: str
    """The link to insert."""


class Ranked(NamedTuple):
    closeness: int
    completion: OfferedLink


def complete_link(access: Access, asked: PartOfAName) -> list[OfferedLink]:
    """List what a link that starts with `q` could reach, best first."""
    folder, typed = folded(asked.q.rpartition("/")[0]), key_of(asked.q)
    kinds = [kind for kind, name in FOLDERS.items() if folded(name) == folder]
    books, only_rules = linkable(access.game, access), folder in (folded(RULES), HOMEBREW)
    own = [] if only_rules else _own(access, kinds or list(KINDS), typed, asked.source)
    searched = books[1:] if folder == HOMEBREW else books
    articles = _articles(searched, typed) if only_rules or (typed and not folder) else []
    namesakes = LinkName.objects.filter(campaign=access.campaign, key__in=[key_of(each.name) for each in articles])
    rules = _rules(books, articles, typed, {name.key for name in _seen(access, namesakes)})
    return [each.completion for each in sorted([*own, *rules], key=lambda each: each.closeness)[:MOST_OFFERED]]


def complete_rules_link(system: str, asked: PartOfAName) -> list[OfferedLink]:
    """List the compendium's entries that a link that starts with `q` could reach, for a text outside any campaign."""
    books, typed = linkable(game_named(system), None), key_of(asked.q)
    return [each.completion for each in _rules(books, _articles(books, typed), typed, ())]


def _closeness(key: str, typed: str) -> int:
    """The whole name comes first, then its start, then the start of a word."""
    return [key == typed, key.startswith(typed), f" {typed}" in key, True].index(True)


def _seen(access: Access, names: Iterable[LinkName]) -> list[LinkName]:
    """Keep the names of what this member may see, in one query for each kind."""
    listed, seen = list(names), set[UUID]()
    for kind in KINDS:
        for keys in batches({name.target for name in listed if name.target_type == kind}):
            seen.update(visible_rows(access, kind).filter(pk__in=keys).values_list("pk", flat=True))
    return [name for name in listed if name.target in seen]


def _matches(access: Access, kinds: Collection[str], typed: str) -> dict[UUID, LinkName]:
    """Find the best name of each of the things that match best."""
    words = (Q(key__contains=word) for word in search_words(typed))
    rows = LinkName.objects.filter(*words, campaign=access.campaign, target_type__in=kinds)
    tests = [Q(key=typed), Q(key__startswith=typed), Q(key__contains=f" {typed}")]
    closeness = Case(*(When(test, then=rank) for rank, test in enumerate(tests)), default=len(tests))
    # With nothing typed yet, what was named last is the likeliest.
    rows = rows.order_by(closeness, "is_alias", Length("key"), "pk") if typed else rows.order_by("is_alias", "-pk")
    # Asking who may see every match is slow, so that is done only if too many of the best are hidden.
    best = list(rows[: 3 * NAMES_WEIGHED])
    seen = _seen(access, best)
    if len(seen) < NAMES_WEIGHED and len(best) == 3 * NAMES_WEIGHED:
        visible = (Q(target_type=kind, target__in=visible_rows(access, kind).values("pk")) for kind in kinds)
        seen = list(rows.filter(reduce(or_, visible))[:NAMES_WEIGHED])
    found: dict[UUID, LinkName] = {}
    for row in seen[:NAMES_WEIGHED]:
        found.setdefault(row.target, row)
    return dict(islice(found.items(), MOST_OFFERED))


def _own(access: Access, kinds: Collection[str], typed: str, source: UUID | None) -> list[Ranked]:
    found = _matches(access, kinds, typed)
    real = {row.target: row for row in LinkName.objects.filter(target__in=found, is_alias=False)}
    spelt = {key: real[key] if _can_spell(real[key].name) else row for key, row in found.items()}
    names = _names_seen(access, [row.name for row in spelt.values()], source)
    return [
        Ranked(_closeness(row.key, typed), _completion(access, names, row, spelt[key], source))
        for key, row in found.items()
        if _can_spell(spelt[key].name)
    ]


def _names_seen(access: Access, addresses: list[str], source: UUID | None) -> Names:
    """Leave out the namesakes and folders that are hidden, or a longer address would give them away."""
    names = Names(access.campaign.pk, addresses, [source] if source else [])
    seen = set(_seen(access, chain.from_iterable(names.by_key.values())))
    for namesakes in names.by_key.values():
        namesakes[:] = [name for name in namesakes if name in seen]
    pages = visible_rows(access, "page").filter(pk__in=list(names.places)).values_list("pk", flat=True)
    names.places = {key: names.places[key] for key in pages}
    return names


def _completion(access: Access, names: Names, matched: LinkName, spelt: LinkName, source: UUID | None) -> OfferedLink:
    folders = list(islice(_folders_above(names, spelt), DEEPEST))[::-1]
    addresses = ["/".join([*folders[start:], spelt.name]) for start in range(len(folders), -1, -1)]

    def doubt(address: str) -> tuple[bool, bool]:
        """An address that could mean nothing else is best, and next one that means this first."""
        meanings = names.meanings(address, source, by_gm=access.is_gm)
        is_first = bool(meanings) and meanings[0].target == spelt.target
        return not is_first, any(not other.is_alias for other in meanings[1:])

    address = min(filter(_can_spell, addresses), key=doubt)
    label = f"|{matched.name}" if matched.name != spelt.name and _can_spell(matched.name) else ""
    where = f" in {' › '.join(folders[-2:])}" if folders and matched.target_type == "page" else ""
    about = (f"{spelt.name} · " if label else "") + KINDS[matched.target_type] + where
    shown = {"type": matched.target_type, "name": matched.name, "about": about, "text": f"[[{address}{label}]]"}
    return OfferedLink.model_validate(shown)


def _folders_above(names: Names, name: LinkName) -> Iterator[str]:
    if name.target_type in FOLDERS:
        yield FOLDERS[name.target_type]
    place = names.places.get(name.target)
    while place and place.parent and (place := names.places.get(place.parent)):
        yield place.title


def _can_spell(name: str) -> bool:
    return not any(mark in name for mark in MARKS)


def _articles(books: Sequence[Articles], typed: str) -> list[Article]:
    words = search_words(typed)
    named = (each for book in books for each in book.by_name)
    found = [(key, each) for key, each in named if all(word in key for word in words) and _can_spell(each.name)]
    found.sort(key=lambda each: (_closeness(each[0], typed), len(each[0]) if typed else 0, each[0]))
    return [article for _, article in found[:MOST_OFFERED]]


def _rules(books: Sequence[Articles], articles: list[Article], typed: str, taken: Collection[str]) -> Iterator[Ranked]:
    """`taken` has the keys of the campaign's own names, which a bare name would reach first."""
    for article in articles:
        folders = [f"{RULES}/", f"{RULES}/{article.section_title}/"]
        if key_of(article.name) not in taken:
            folders.insert(0, "")
        addresses = (folder + article.name for folder in folders)
        if address := next((each for each in addresses if article_named(books, each) is article), None):
            about = f"{RULES} › {article.section_title}"
            completion = OfferedLink(type="rule", name=article.name, about=about, text=f"[[{address}]]")
            yield Ranked(_closeness(folded(article.name), typed), completion)
