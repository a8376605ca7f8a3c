from typing import Any

from questhall.http.patches import Patch
from sheets.builder.rendering import sheet_context
from sheets.builder.sheet_page import SheetPage
from sheets.characters.loading import OpenCharacter


def sheet(opened: OpenCharacter, query: Patch[Any]) -> dict[str, Any]:
    return sheet_context(SheetPage(opened, query.typed))
