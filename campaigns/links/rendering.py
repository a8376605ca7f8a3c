"""A campaign's Markdown as HTML for one member, with its links followed and its embeds drawn."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from markupsafe import Markup

from campaigns.access import Access, enter
from campaigns.homebrew.articles import link_to_article
from campaigns.links import cards
from campaigns.links.articles import Articles, article_named, linkable
from campaigns.links.drafts import PICTURE_NAME, draft_of
from campaigns.links.following import Follower
from campaigns.links.formatting import anchor
from campaigns.links.sight import Target, visible_rows
from campaigns.models import Page, Picture
from questhall.databases.compiled_queries import IDS, CompiledQuery
from questhall.http.figures import icon
from questhall.http.jinja import url
from questhall.http.markdown import afford, page_budget
from questhall.http.wikilinks import WikiLink
from rules.compendium import Article
from rules.game import AnyGame
from sheets.characters.loading import OpenCharacter

STEPS_PER_CARD = 5000
"""Of the page's budget for Markdown. Once that runs low, an embed is drawn as a link."""
SIZE = re.compile(r"(?:(?P<words>.*)\|)?(?P<width>[1-9]\d{0,3})(?:x\d{1,4})?")
NOT_FOR_ALL = "Not every player can see this"
LOCK = Markup('<span class="secret-link" role="img" aria-label="{0}" title="{0}">{1}</span>').format(
    NOT_FOR_ALL, icon("lock")
)
_SIZES = CompiledQuery(lambda: Picture.objects.filter(pk__in=IDS).values_list("pk", "width", "height"))


class Reader:
    """Draws the texts of one page for one member."""

    def __init__(self, access: Access) -> None:
        self.access, self.follower = access, Follower(access)

    def __call__(
        self, text: str, source: UUID | None = None, *, is_page: bool = False, anchors: bool = False
    ) -> Markup:
        """`source` is the id of what the text belongs to. With `anchors`, links can lead to its headings."""
        with page_budget():
            prose = Prose(self.access.game, self.follower, source, anchors=anchors)
            return prose.html(text, marks_secrets=is_page and self.access.is_gm)

    def expect(self, sources: Iterable[UUID]) -> str:
        """A template calls this before a list of texts, so that their links are looked up together."""
        self.follower.expect(sources)
        return ""


def render(access: Access, text: str, source: UUID | None = None, *, whole_page: bool = False) -> Markup:
    """Draw one text, which may be a page's."""
    is_page = bool(access.is_gm and source and Page.objects.filter(pk=source).exists())
    return Reader(access)(text, source, is_page=is_page, anchors=whole_page)


def render_story(opened: OpenCharacter, text: str, **signal: Any) -> Markup:
    """Answers a sheet's `prose_asked`. Outside a campaign, links reach only the rules."""
    if opened.table and "follower" not in vars(opened):
        # A story has several texts, so this is kept as the character's cached properties are.
        vars(opened)["follower"] = Follower(enter(opened.user, opened.table.pk))
    follower = vars(opened).get("follower")
    return Prose(opened.game, follower, opened.row.pk).html(text)


@dataclass
class Prose:
    game: AnyGame
    follower: Follower | None
    source: UUID | None = None
    anchors: bool = False
    is_embedded: bool = False
    found: dict[str, Target] = field(default_factory=dict)
    sizes: dict[UUID, tuple[int, int]] = field(default_factory=dict)

    @property
    def access(self) -> Access | None:
        return self.follower.access if self.follower else None

    def html(self, text: str, *, marks_secrets: bool = False) -> Markup:
        campaign = self.access.campaign.pk if self.access else None
        draft = draft_of(text, campaign, anchors=self.anchors, marks_secrets=marks_secrets)
        if self.follower and draft.links:
            self.found = self.follower.follow(self.source, {link.address for link in draft.links if link.address})
            if pictures := [target.id for target in self.found.values() if target.type == "picture"]:
                self.sizes = {key: (width, height) for key, width, height in _SIZES.all(ids=pictures)}
        return draft.filled(self._show)

    @cached_property
    def _books(self) -> list[Articles]:
        return linkable(self.game, self.access)

    def _show(self, link: WikiLink) -> Markup:
        if not link.address:
            return Markup('<a href="#{}">{}</a>').format(anchor(link.heading), link.words)
        if self.access and (target := self.found.get(link.address)):
            return self._picture(link, target) if target.type == "picture" else self._reached(link, target, self.access)
        if article := article_named(self._books, link.address):
            return self._rule(link, article)
        if PICTURE_NAME.search(link.address):
            return Markup('<span class="missing">No picture: {}</span>').format(link.address.rpartition("/")[2])
        if self.access is None:
            return Markup.escape(link.words)
        new = f"{url('world', self.access.campaign.pk)}?{urlencode({'new': link.address.split('/')[-1]})}"
        return Markup('<a class="missing" href="{}" title="Make this page">{}</a>').format(new, link.words)

    def _reached(self, link: WikiLink, target: Target, access: Access) -> Markup:
        if link.embed and not self.is_embedded and target.id != self.source and afford(STEPS_PER_CARD):
            inside = self._page(link, target, access) if target.type == "page" else cards.card_of(access, target)
            note = Markup('<p class="hint">{} {}</p>').format(icon("lock"), NOT_FOR_ALL) if target.secret else ""
            return Markup('<div class="embed">{}{}</div>').format(inside, note)
        href = f"{target.link}#{anchor(link.heading)}" if link.heading else target.link
        return self._link(href, link.words, f"type={target.type}&id={target.id}") + (LOCK if target.secret else "")

    def _page(self, link: WikiLink, target: Target, access: Access) -> Markup:
        stored = visible_rows(access, "page").values_list("text" if access.is_gm else "players_text", flat=True)
        text = cards.section(stored.get(pk=target.id), link.heading)
        inner = replace(self, source=target.id, anchors=False, is_embedded=True)
        title = Markup('<p class="eyebrow"><a href="{}">{}</a></p>').format(target.link, target.title)
        return title + inner.html(text, marks_secrets=access.is_gm)

    def _rule(self, link: WikiLink, article: Article) -> Markup:
        href = link_to_article(article, self.access.campaign.pk if self.access else None)
        if link.embed and afford(STEPS_PER_CARD):
            return Markup('<div class="embed">{}</div>').format(cards.rule_card(self.game, article, href))
        return self._link(href, link.words, urlencode({"rule": link.address}))

    def _link(self, href: str, words: str, about: str) -> Markup:
        if self.access is None:
            return Markup('<a href="{}">{}</a>').format(href, words)
        card = f"{url('link-card', self.access.campaign.pk)}?{about}"
        return Markup('<a href="%s" data-card="%s">%s</a>') % (href, card, words)

    def _picture(self, link: WikiLink, target: Target) -> Markup:
        if not link.embed:
            return Markup('<a href="{}">{}</a>').format(target.link, link.words)
        (width, height), size = self.sizes[target.id], SIZE.fullmatch(link.label)
        shown = int(size["width"]) if size else width
        words = (size["words"] if size else link.label) or PICTURE_NAME.sub("", link.address.rpartition("/")[2])
        picture = '<img src="{}" alt="{}" width="{}" height="{}" loading="lazy">'
        return Markup(picture).format(target.link, words, shown, max(height * shown // width, 1))
