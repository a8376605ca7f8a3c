"""`/rule`. It needs no account, as the compendium is public."""

from questhall.discord.commands.callers import Caller
from questhall.discord.commands.choosing import (
    Candidate,
    Suggestions,
    meant,
    suggested,
    usual_campaign,
    usual_character,
)
from questhall.discord.responses import MOST_SUGGESTIONS, said
from questhall.http.discord import cut, embed, escaped
from questhall.http.errors import NotFound
from rules.compendium import Article, chapters
from rules.documents import Document
from rules.registry import games
from sheets.games.operations import search_compendium
from sheets.models import Character

MOST_OTHERS, LONGEST_SEARCH = 4, 200


def rule(caller: Caller, search: str, game: str = "", private: bool = False) -> Document:
    found = _picked(search) or _search(caller, search, game)
    if not found:
        raise NotFound(f"The compendium has nothing for “{cut(search, 60)}”. Try fewer words.")
    article, others = found[0], [_candidate(each).label for each in found[1 : 1 + MOST_OTHERS]]
    judgement = f"\nIn a fight, the GM decides: {article.judgement}" if article.judgement else ""
    card = embed(
        escaped(article.name),
        escaped(article.description + judgement),
        url=f"{caller.address('chapter', article.system, article.section)}#entry-{article.key}",
        fields=[(escaped(label), escaped(words)) for label, words in article.facts],
        author=_candidate(article).hint,
        footer=f"Also: {'; '.join(others)}" if others else "",
    )
    return said(embeds=[card], private=private)


def suggest_rules(caller: Caller, typed: str) -> Suggestions:
    found = map(_candidate, _search(caller, typed, caller.typed("game"))[:MOST_SUGGESTIONS])
    return [(each.label, each.key) for each in found]


def suggest_games(caller: Caller, typed: str) -> Suggestions:
    return suggested(_games(), typed)


def _picked(value: str) -> list[Article]:
    """Find the article of a suggestion's value."""
    system, _, rest = value.partition("/")
    section, _, key = rest.partition("/")
    chapter = chapters(games()[system]).get(section) if system in games() else None
    return [each for each in chapter.articles if each.key == key] if chapter else []


def _search(caller: Caller, words: str, game: str) -> list[Article]:
    """Search the game that is named. With none, search the caller's own, and then all if that has nothing."""
    # A suggestion's label is searched for by its name, game and section.
    words = words[:LONGEST_SEARCH].replace("·", " ")
    system = meant(game, "game", _games()) if game else _usual_game(caller)
    found = caller.call(search_compendium, search=words, system=system)
    return caller.call(search_compendium, search=words) if system and not (found or game) else found


def _usual_game(caller: Caller) -> str:
    if caller.link is None:
        return ""
    system = Character.objects.filter(pk__in=[usual_character(caller)]).values_list("system", flat=True).first()
    return system or (campaign.system if (campaign := usual_campaign(caller)) else "")


def _games() -> list[Candidate[str]]:
    return [Candidate(key, game.name, "", key) for key, game in games().items()]


def _candidate(article: Article) -> Candidate[Article]:
    key = f"{article.system}/{article.section}/{article.key}"
    return Candidate(key, article.name, f"{games()[article.system].name} · {article.section_title}", article)
