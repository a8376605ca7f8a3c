from pydantic import ConfigDict

from campaigns.access import Access
from campaigns.homebrew.articles import link_to_article
from campaigns.links.articles import article_named, linkable
from campaigns.links.cards import card_of, rule_card
from campaigns.links.sight import PAGE_NAMES, targets
from campaigns.pages import Context
from rules.fields import Model, Name, Text
from sheets.characters.shapes import Id


class CardQuery(Model):
    model_config = ConfigDict(extra="ignore")

    type: Name = ""
    id: Id | None = None
    rule: Text = ""


def link_card(access: Access, query: CardQuery) -> Context:
    """What a link shows on a hover or a tap."""
    if article := article_named(linkable(access.game, access), query.rule):
        return {"card": rule_card(access.game, article, link_to_article(article, access.campaign.pk))}
    if query.id and query.type in PAGE_NAMES and (found := targets(access, [(query.type, query.id)])):
        return {"card": card_of(access, found[query.id])}
    return {"card": None}
