"""What all of a campaign's pages share. Each shows what the API's operations give, so it holds no secret."""

from collections.abc import Sequence
from typing import Annotated, Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from pydantic import ConfigDict, Field

from campaigns.access import Access
from campaigns.expeditions import fights_under_way
from campaigns.home.operations import read_campaign
from campaigns.links.rendering import Reader
from campaigns.models import Encounter
from questhall.http.paging import Listing
from rules.fields import Model, Name

Context = dict[str, Any]
A_PAGE = 20
SHEETS_A_PAGE = 12
MOST_FIGHTS_SHOWN = 4


class PageQuery(Model):
    """The query string of a campaign's page."""

    model_config = ConfigDict(extra="ignore")

    page: Annotated[int, Field(ge=1, le=100_000)] = 1
    open: Name = ""


def frame(access: Access) -> Context:
    shared = {
        "access": access,
        "campaign": read_campaign(access),
        "game": access.game,
        "linked": Reader(access),
    }
    return shared | {"fights": _fights(access) if access.campaign.in_encounter else []}


def _fights(access: Access) -> list[Encounter]:
    """List the running encounters that the user's characters are in or, if there is none, the first few of all."""
    running = fights_under_way(access.campaign)
    if len(running) < 2:
        return running
    own = {str(key) for key in access.campaign.characters.filter(owner=access.user).values_list("pk", flat=True)}
    return [each for each in running if own & each.state["units"].keys()] or running[:MOST_FIGHTS_SHOWN]


def paged(listing: Listing[Any], query: PageQuery) -> Context:
    rows = listing.part((query.page - 1) * A_PAGE, query.page * A_PAGE + 1)
    return {"rows": rows[:A_PAGE], "page_number": query.page, "has_more": len(rows) > A_PAGE}


def numbered(rows: Sequence[Any] | QuerySet[Any], query: PageQuery, size: int = A_PAGE) -> Context:
    """Take one page of a list that is cheap to sort but costly to show. A page past the end gives the last."""
    page = Paginator(rows, size).get_page(query.page)
    return {"rows": list(page), "page": page}
