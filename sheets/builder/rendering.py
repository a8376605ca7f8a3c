"""The context for the sheet's templates, whether as a whole page or as fragments."""

from typing import Any

from questhall.http.errors import Refusal
from sheets.approval.tab import ReviewTab
from sheets.builder.damage_plot import DamagePlot
from sheets.builder.page_cache import PageCache
from sheets.builder.refusals import refusal_for_page
from sheets.builder.sheet_page import SheetPage
from sheets.builder.unchanged import Unchanged
from sheets.builder.widgets import Widgets
from sheets.comparing.tab import CompareTab
from sheets.history.tab import HistoryTab
from sheets.inventory.tab import GearTab
from sheets.play.tab import PlayTab
from sheets.suggestions.steps import GuideTab
from sheets.suggestions.tab import SuggestTab


def sheet_context(page: SheetPage, digests: str = "", refusal: Refusal | None = None) -> dict[str, Any]:
    """Make the context of the sheet's templates. A tab works nothing out until its template asks."""
    unchanged, suggestions = Unchanged(digests), SuggestTab(page)
    history = HistoryTab(page)
    return {
        "page": page,
        "refusal": refusal and refusal_for_page(page.stored, refusal),
        "widgets": Widgets(page, unchanged),
        "unchanged": unchanged,
        "uuid4": unchanged.new_key,
        "page_cache": PageCache(page, history, unchanged),
        "inventory": GearTab(page),
        "play": PlayTab(page),
        "history": history,
        "comparing": CompareTab(page, history),
        "damage_plot": DamagePlot(page),
        "standing": ReviewTab(page),
        "suggestions": suggestions,
        "guiding": GuideTab(suggestions),
    }
