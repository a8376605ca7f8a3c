"""The rules that a link can name: the compendium's entries, and then a campaign's homebrew."""

from collections.abc import Sequence
from functools import cache

from campaigns.access import Access
from campaigns.homebrew.articles import homebrew_index
from rules.collation import folded
from rules.compendium import Article, chapters
from rules.game import AnyGame

RULES = "Rules"


class Articles:
    def __init__(self, articles: Sequence[Article]) -> None:
        self.by_name = [(folded(each.name), each) for each in articles]
        self.by_address = {
            folded(folder + each.name): each
            for each in reversed(articles)
            for folder in ("", f"{RULES}/", f"{each.section_title}/", f"{RULES}/{each.section_title}/")
        }


def linkable(game: AnyGame, access: Access | None) -> list[Articles]:
    own = [homebrew_index(access, Articles)] if access and access.campaign.homebrew else []
    return [_compendium(game), *own]


def article_named(books: Sequence[Articles], address: str) -> Article | None:
    """Find an entry by its name, alone or after `Rules/`, `Homebrew/` or its chapter's title."""
    key = folded(address)
    return next((book.by_address[key] for book in books if key in book.by_address), None)


@cache
def _compendium(game: AnyGame) -> Articles:
    return Articles([article for chapter in chapters(game).values() for article in chapter.articles])
