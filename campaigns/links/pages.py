from pydantic import ConfigDict

from campaigns.access import Access
from campaigns.links.cards import card_of, rule_card, rule_named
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
    if article := rule_named(access.game, query.rule):
        return {"card": rule_card(access.game, article)}
    if query.id and query.type in PAGE_NAMES and (found := targets(access, [(query.type, query.id)])):
        return {"card": card_of(access, found[query.id])}
    return {"card": None}
