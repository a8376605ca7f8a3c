"""A campaign's Markdown as HTML for one member, with its links followed and its embeds drawn."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.urls import reverse
from markupsafe import Markup

from campaigns.access import Access, enter
from campaigns.homebrew.articles import link_to_article
from campaigns.links import cards
from campaigns.links.articles import Articles, article_named, linkable
from campaigns.links.following import follow
from campaigns.links.formatting import SECRET_ENDS, SECRET_STARTS, anchor, decorate, gather_links
from campaigns.links.sight import Target, visible_rows
from campaigns.models import Page, Picture
from campaigns.world.secrets import secret_spans, unwrapped
from questhall.http.figures import icon
from questhall.http.markdown import afford, as_html, as_typed, page_budget, parsed
from questhall.http.wikilinks import WikiLink
from rules.compendium import Article
from rules.game import AnyGame
from sheets.characters.loading import OpenCharacter

STEPS_PER_CARD = 5000
"""Of the page's budget for Markdown. Once that runs low, an embed is drawn as a link."""
STEPS_PER_PASSAGE = 200
PICTURE_NAME = re.compile(r"\.(png|jpe?g|gif|webp|svg|bmp|avif)$", re.IGNORECASE)
SIZE = re.compile(r"(?:(?P<words>.*)\|)?(?P<width>[1-9]\d{0,3})(?:x\d{1,4})?")
NOT_FOR_ALL = "Not every player can see this"
LOCK = Markup('<span class="secret-link" role="img" aria-label="{0}" title="{0}">{1}</span>').format(
    NOT_FOR_ALL, icon("lock")
)


def render(access: Access, text: str, source: UUID | None = None, *, whole_page: bool = False) -> Markup:
    """`source` is the id of what the text belongs to. With `whole_page`, links can lead to its headings."""
    has_secrets = access.is_gm and source and secret_spans(text) and Page.objects.filter(pk=source).exists()
    with page_budget():
        prose = Prose(access.game, access, source, anchors=whole_page)
        return prose.with_secrets(text) if has_secrets else prose.html(text)


def render_story(opened: OpenCharacter, text: str, **signal: Any) -> Markup:
    """Answers a sheet's `prose_asked`. Outside a campaign, links reach only the rules."""
    access = enter(opened.user, opened.table.pk) if opened.table else None
    return Prose(opened.game, access, opened.row.pk).html(text)


@dataclass
class Prose:
    game: AnyGame
    access: Access | None
    source: UUID | None = None
    anchors: bool = False
    is_embedded: bool = False
    found: dict[str, Target] = field(default_factory=dict)
    sizes: dict[UUID, tuple[int, int]] = field(default_factory=dict)

    def html(self, text: str) -> Markup:
        return self._drawn([_without_marks(text)])[0]

    def with_secrets(self, text: str) -> Markup:
        """Draw a page for a GM, marking exactly what players don't get."""
        text = _without_marks(text)
        pieces, plain, position = [], "", 0
        for start, end in secret_spans(text):
            passage = text[start:end]
            plain, position = plain + text[position:start], end
            is_own_line = not plain.rpartition("\n")[2].strip() and not text[end : end + 80].partition("\n")[0].strip()
            if (is_own_line or "\n" in passage) and afford(STEPS_PER_PASSAGE):
                pieces += [plain, unwrapped(passage)]
                plain = ""
            else:
                plain += f"{SECRET_STARTS}{unwrapped(passage)}{SECRET_ENDS}"
        box = Markup('<div class="secret"><p class="eyebrow">GM only</p>{}</div>')
        drawn = enumerate(self._drawn([*pieces, plain + text[position:]]))
        whole = Markup().join(box.format(html) if place % 2 else html for place, html in drawn)
        # Marks are left over in a link's words, and in a text that was too costly to format.
        return whole.replace(SECRET_STARTS, "%%").replace(SECRET_ENDS, "%%")

    @cached_property
    def _books(self) -> list[Articles]:
        return linkable(self.game, self.access)

    def _drawn(self, texts: list[str]) -> list[Markup]:
        """Draw the pieces of one text, looking up all their links at once."""
        pieces = [(text, parsed(text)) for text in texts]
        self._look_up({link.address for _, tokens in pieces for link in gather_links(tokens or []) if link.address})
        for _, tokens in pieces:
            decorate(tokens or [], self._show, self.access and self.access.campaign.pk, anchors=self.anchors)
        return [as_typed(text) if tokens is None else as_html(tokens) for text, tokens in pieces]

    def _look_up(self, addresses: set[str]) -> None:
        if self.access and (wanted := addresses - self.found.keys()):
            reached = follow(self.access, [(self.source, address) for address in wanted])
            self.found |= {address: target for (_, address), target in reached.items()}
            if pictures := [target.id for target in reached.values() if target.type == "picture"]:
                rows = Picture.objects.filter(pk__in=pictures).values_list("pk", "width", "height")
                self.sizes |= {key: (width, height) for key, width, height in rows}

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
        new = f"{reverse('world', args=[self.access.campaign.pk])}?{urlencode({'new': link.address.split('/')[-1]})}"
        return Markup('<a class="missing" href="{}" title="Make this page">{}</a>').format(new, link.words)

    def _reached(self, link: WikiLink, target: Target, access: Access) -> Markup:
        if link.embed and not self.is_embedded and target.id != self.source and afford(STEPS_PER_CARD):
            inside = self._page(link, target, access) if target.type == "page" else cards.card_of(access, target)
            note = Markup('<p class="hint">{} {}</p>').format(icon("lock"), NOT_FOR_ALL) if target.secret else ""
            return Markup('<div class="embed">{}{}</div>').format(inside, note)
        href = f"{target.link}#{anchor(link.heading)}" if link.heading else target.link
        return self._link(href, link.words, {"type": target.type, "id": target.id}) + (LOCK if target.secret else "")

    def _page(self, link: WikiLink, target: Target, access: Access) -> Markup:
        stored = visible_rows(access, "page").values_list("text" if access.is_gm else "players_text", flat=True)
        text = cards.section(stored.get(pk=target.id), link.heading)
        inner = replace(self, source=target.id, anchors=False, is_embedded=True, found={})
        title = Markup('<p class="eyebrow"><a href="{}">{}</a></p>').format(target.link, target.title)
        return title + (inner.with_secrets(text) if access.is_gm else inner.html(text))

    def _rule(self, link: WikiLink, article: Article) -> Markup:
        href = link_to_article(article, self.access.campaign.pk if self.access else None)
        if link.embed and afford(STEPS_PER_CARD):
            return Markup('<div class="embed">{}</div>').format(cards.rule_card(self.game, article, href))
        return self._link(href, link.words, {"rule": link.address})

    def _link(self, href: str, words: str, about: dict[str, Any]) -> Markup:
        if self.access is None:
            return Markup('<a href="{}">{}</a>').format(href, words)
        card = f"{reverse('link-card', args=[self.access.campaign.pk])}?{urlencode(about)}"
        return Markup('<a href="{}" data-card="{}">{}</a>').format(href, card, words)

    def _picture(self, link: WikiLink, target: Target) -> Markup:
        if not link.embed:
            return Markup('<a href="{}">{}</a>').format(target.link, link.words)
        (width, height), size = self.sizes[target.id], SIZE.fullmatch(link.label)
        shown = int(size["width"]) if size else width
        words = (size["words"] if size else link.label) or PICTURE_NAME.sub("", link.address.rpartition("/")[2])
        picture = '<img src="{}" alt="{}" width="{}" height="{}" loading="lazy">'
        return Markup(picture).format(target.link, words, shown, max(height * shown // width, 1))


def _without_marks(text: str) -> str:
    return text.replace(SECRET_STARTS, " ").replace(SECRET_ENDS, " ")
