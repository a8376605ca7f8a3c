"""Markdown that is being written, as it will read."""

from uuid import UUID

from campaigns.access import Access
from campaigns.links.rendering import Prose, render
from campaigns.links.sight import targets
from campaigns.models import Link
from campaigns.shapes import View
from campaigns.world.shapes import PageText
from questhall.http.markdown import page_budget
from rules.fields import Model
from sheets.characters.loading import game_named
from sheets.characters.shapes import Id


class UnsavedText(Model):
    text: PageText = ""
    source: Id | None = None
    """What the text belongs to. Its links then follow what has been renamed, and a page's secrets are marked."""


class DrawnText(View):
    html: str


def preview_text(access: Access, asked: UnsavedText) -> DrawnText:
    """Draw Markdown as you would read it in this campaign. Nothing is stored."""
    return DrawnText(html=render(access, asked.text, _if_seen(access, asked.source)))


def preview_rules_text(system: str, asked: UnsavedText) -> DrawnText:
    """Draw Markdown outside any campaign, where links reach only the game's rules."""
    with page_budget():
        return DrawnText(html=Prose(game_named(system), None).html(asked.text))


def _if_seen(access: Access, source: UUID | None) -> UUID | None:
    """Naming a hidden text mustn't show where its links lead."""
    if source is None:
        return None
    kind = Link.objects.filter(campaign=access.campaign, source=source).values_list("source_type", flat=True).first()
    return source if targets(access, [(kind or "page", source)]) else None
