"""The web page on which a page of the world is written."""

from django.db.models import Q
from pydantic import ConfigDict

from campaigns.access import Access
from campaigns.models import LinkName, Page
from campaigns.pages import Context, frame
from campaigns.world.branches import pages_under
from campaigns.world.reading import SUMMARY, ancestors_of, parent_titles, text_seen, visible_pages
from campaigns.world.storing import version_seen
from rules.collation import folded
from rules.fields import Model, Name

MOST_PARENTS = 8


class ParentSearch(Model):
    model_config = ConfigDict(extra="ignore")

    under: Name = ""
    """Part of the title of a page to move this one under."""


def page_editor(access: Access, page: Page, asked: ParentSearch) -> Context:
    """It is drawn again after every save, so it leaves out the links and backlinks."""
    fields = {name: getattr(page, name) for name in ("id", "title", "kind", "tags", "aliases", "shown_to")}
    return frame(access) | {
        "edited": fields | {"text": text_seen(access, page), "version": version_seen(access, page)},
        "kinds": dict(Page.Kind.choices),
        "above": ancestors_of(access, page),
        "under": asked.under,
        "parents": _parents(access, page, asked.under.strip()) if asked.under.strip() else [],
    }


def _parents(access: Access, page: Page, typed: str) -> list[tuple[Page, str]]:
    """Find pages to go under, each with the title of its own parent. Folders have no link names, and come first."""
    named = LinkName.objects.filter(campaign=access.campaign, key__contains=folded(typed) or typed).values("target")
    matching = visible_pages(access).filter(Q(title__icontains=typed) | Q(pk__in=named))
    below = {page.pk, *(key for key, _, _ in pages_under(access, page))}
    exact, folder = Q(title__iexact=typed), Q(kind=Page.Kind.FOLDER)
    best = matching.alias(exact=exact, folder=folder).order_by("-exact", "-folder", "sort_name")
    found = [each for each in best.only(*SUMMARY)[: MOST_PARENTS + len(below)] if each.pk not in below][:MOST_PARENTS]
    within = parent_titles(access, [each.pk for each in found])
    return [(each, within.get(each.pk, "")) for each in found]
