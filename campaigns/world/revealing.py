"""Showing a page, or one of its secret passages, to its readers."""

from collections import Counter
from hashlib import sha256

from campaigns.access import Access
from campaigns.models import Page
from campaigns.shapes import View
from campaigns.world.operations import read_page
from campaigns.world.secrets import passage_spans, revealed, split
from campaigns.world.shapes import PageView
from campaigns.world.storing import fields_of, store
from questhall.http.errors import Conflict
from rules.fields import Model, Name


class PassageView(View):
    id: str
    """It comes from the passage's text, so it can't come to name another."""
    text: str
    """What revealing it would show."""


class PassageToReveal(Model):
    passage: Name


def list_passages(access: Access, page: Page) -> list[PassageView]:
    """List a page's secret passages."""
    return [
        PassageView(id=key, text=split(revealed(page.text[start:end])).players_text)
        for key, (start, end) in _passages(page).items()
    ]


def reveal_passage(access: Access, page: Page, asked: PassageToReveal) -> PageView:
    """Make a secret passage part of the page, and tell those who can read the page."""
    if asked.passage not in (passages := _passages(page)):
        raise Conflict("That passage has been changed or revealed since.", field="passage")
    before, (start, end) = fields_of(page), passages[asked.passage]
    page.text = page.text[:start] + revealed(page.text[start:end]) + page.text[end:]
    store(access, page, before, reveals_passage=True)
    return read_page(access, page)


def _passages(page: Page) -> dict[str, tuple[int, int]]:
    """Twins are told apart by their order. Revealing one changes the others' ids, so a second tap reveals nothing."""
    spans = passage_spans(page.text)
    twins, seen, found = Counter(page.text[start:end] for start, end in spans), Counter[str](), {}
    for start, end in spans:
        seen[words := page.text[start:end]] += 1
        found[sha256(f"{seen[words]}/{twins[words]} {words}".encode()).hexdigest()[:16]] = start, end
    return found
