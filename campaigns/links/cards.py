"""The card that stands for something in a preview or an embed. It is made from the reader's own view of it."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

from django.template import engines
from markupsafe import Markup

from campaigns.access import Access
from campaigns.bestiary.operations import read_npc
from campaigns.clans.operations import read_clan
from campaigns.home.party import party_members, party_rows
from campaigns.links.sight import Target, visible_rows
from campaigns.missions.operations import read_mission
from campaigns.world.secrets import split
from campaigns.world_maps.reading import summaries
from questhall.http.markdown import plain_text
from rules.collation import folded
from rules.compendium import Article
from rules.game import AnyGame

LONGEST_EXCERPT = 280
MOST_HEADINGS = 2000
HEADING = re.compile(r"^(#{1,6}) +(.*)$", re.MULTILINE)


def card_of(access: Access, target: Target) -> Markup:
    rows = visible_rows(access, target.type).filter(pk=target.id)
    shown: dict[str, Any] = {}
    match target.type:
        case "page":
            page = rows.defer("text").get()
            shown = {"kind": page.kind, "excerpt": excerpt(page.players_text)}
        case "character":
            shown = {"member": party_members(access, party_rows(access, [target.id]))[0]}
        case "npc":
            shown = {"npc": read_npc(access, rows.get())}
        case "mission":
            shown = {"mission": read_mission(access, rows.get())}
        case "world_map":
            shown = {"picture": summaries(access, list(rows))[0].picture}
        case "clan":
            shown = {"clan": read_clan(access, rows.get())}
    return _drawn(shown | {"access": access, "game": access.game, "target": target})


def rule_card(game: AnyGame, article: Article, link: str) -> Markup:
    return _drawn({"game": game, "article": article, "link": link})


def excerpt(text: str) -> str:
    words = plain_text(text[: 4 * LONGEST_EXCERPT])
    return words if len(words) <= LONGEST_EXCERPT else f"{words[:LONGEST_EXCERPT].rpartition(' ')[0]}…"


def section(text: str, heading: str) -> str:
    """Take the part of a text under one heading, or all of it if it has no such heading."""
    if not heading:
        return text
    # A heading in a secret passage mustn't cut the passage's marks off.
    plain, wanted = split(text).players_text, folded(heading)
    found = list(islice(HEADING.finditer(plain), MOST_HEADINGS))
    start = next((each for each in found if folded(each[2]) == wanted), None)
    if start is None:
        return text
    later = (each.start() for each in found if each.start() > start.start() and len(each[1]) <= len(start[1]))
    return plain[start.start() : next(later, None)]


def _drawn(context: Mapping[str, Any]) -> Markup:
    return Markup(engines["jinja2"].get_template("campaigns/links/card.html").render(dict(context)))
