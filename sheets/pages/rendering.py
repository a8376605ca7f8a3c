"""The context for the sheet's templates, whether as a whole page or as fragments."""

from typing import Any

from questhall.http.errors import Refusal
from sheets.pages.gear import GearTab
from sheets.pages.history import HistoryTab
from sheets.pages.play import PlayTab
from sheets.pages.refusals import refusal_for_page
from sheets.pages.review import ReviewTab
from sheets.pages.sheet import SheetPage
from sheets.pages.unchanged import Unchanged
from sheets.pages.widgets import Widgets


def sheet_context(page: SheetPage, digests: str = "", refusal: Refusal | None = None) -> dict[str, Any]:
    """The tabs work nothing out until their template asks."""
    return {
        "page": page,
        "refusal": refusal and refusal_for_page(page.stored, refusal),
        "widgets": Widgets(page),
        "unchanged": Unchanged(digests),
        "inventory": GearTab(page),
        "play": PlayTab(page),
        "history": HistoryTab(page),
        "standing": ReviewTab(page),
    }
