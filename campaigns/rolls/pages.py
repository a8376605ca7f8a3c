from collections.abc import Sequence
from typing import Any

from campaigns.access import Access
from campaigns.pages import Context, PageQuery, frame, paged
from campaigns.rolls.foes import made_by_foes
from campaigns.rolls.operations import roll_view, visible_rolls
from questhall.http.paging import Listing
from sheets.models import LoggedRoll


def rolls(access: Access, query: PageQuery) -> Context:
    def show(page: Sequence[LoggedRoll]) -> list[dict[str, Any]]:
        by_foes = made_by_foes(access, page)
        return [dict(roll_view(access, each), by_foe=each.pk in by_foes) for each in page]

    return frame(access) | paged(Listing(visible_rolls(access), "-id", show), query)
