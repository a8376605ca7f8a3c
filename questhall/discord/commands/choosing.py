"""From what was typed to the thing meant. It may be a suggestion's value, or any text at all."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar
from uuid import UUID

from campaigns.models import Campaign
from questhall.discord.commands.callers import Caller
from questhall.discord.responses import LONGEST_SUGGESTION
from questhall.http.discord import cut
from questhall.http.errors import BadInput
from rules.collation import folded, matches, search_words
from rules.registry import games
from rules.wording import listed
from sheets.characters.loading import own_characters
from sheets.models import Character

MOST_NAMED, LONGEST_NAME = 8, 60

T = TypeVar("T")
Suggestions = list[tuple[str, str]]


class Candidate(NamedTuple, Generic[T]):
    key: str
    name: str
    hint: str
    thing: T

    @property
    def label(self) -> str:
        name = cut(self.name, LONGEST_NAME)
        return cut(f"{name} · {self.hint}" if self.hint else name, LONGEST_SUGGESTION)

    @property
    def value(self) -> str:
        return self.key[-LONGEST_SUGGESTION:]


def suggested(candidates: Iterable[Candidate[T]], typed: str) -> Suggestions:
    found = [each for each in candidates if matches(typed, f"{each.name} {each.hint}")]
    return [(each.label, each.value) for each in sorted(found, key=lambda each: not matches(typed, each.name))]


def meant(typed: str, noun: str, *groups: Sequence[Candidate[T]]) -> T:
    """Find the one thing that has this value, this name or these words. Where two match as well, an earlier group wins.

    Discord sends a suggestion's label in place of its value once the user has edited the command.
    """
    name = folded(typed)
    tests = (
        lambda each: typed == each.value,
        lambda each: name in (folded(each.name), folded(each.label)),
        lambda each: bool(search_words(typed)) and matches(typed, each.name),
    )
    for test in tests:
        for group in groups:
            found = list(filter(test, group))
            if len(found) > 1:
                raise BadInput(f"Which {noun}: {some_of(found)}? Pick one from the list as you type.")
            if found:
                return found[0].thing
    others = f" There is {some_of(groups[0], 'and')}." if groups[0] else ""
    raise BadInput(f"There is no {noun} “{cut(typed, LONGEST_NAME)}”.{others}")


def some_of(candidates: Sequence[Candidate[T]], conjunction: str = "or") -> str:
    counts = Counter(each.name for each in candidates)
    names = [each.label if counts[each.name] > 1 else cut(each.name, LONGEST_NAME) for each in candidates[:MOST_NAMED]]
    return listed([*names, "more"] if len(candidates) > MOST_NAMED else names, conjunction)


def own(caller: Caller) -> list[Candidate[UUID]]:
    rows = own_characters(caller.user).filter(system__in=games()).order_by("sort_name", "pk")
    return [
        Candidate(str(key), name, campaign or games()[system].name, key)
        for key, name, campaign, system in rows.values_list("pk", "name", "table__name", "system")
    ]


def fellows(caller: Caller) -> list[Candidate[UUID]]:
    """List the others in the caller's parties. Each operation's row says what the caller may do with them."""
    rows = Character.objects.filter(table__seats__user=caller.user, is_npc=False, binned_at=None)
    found = rows.exclude(owner=caller.user).order_by("sort_name", "pk").values_list("pk", "name", "table__name")
    return [Candidate(str(key), name, campaign, key) for key, name, campaign in found]


def usual_character(caller: Caller) -> UUID | None:
    """Find the character that the caller chose with `/character`, or else their only one."""
    ids = [each.thing for each in own(caller)]
    if caller.link and caller.link.character_id in ids:
        return caller.link.character_id
    return ids[0] if len(ids) == 1 else None


def character_meant(caller: Caller, typed: str) -> UUID:
    if typed:
        return meant(typed, "character", own(caller), fellows(caller))
    if usual := usual_character(caller):
        return usual
    if several := own(caller):
        raise BadInput(f"Which character: {some_of(several)}? Add the character option, or choose one with /character.")
    raise BadInput("You have no character. Make one in Questhall, or name one of the party in the character option.")


def suggest_characters(caller: Caller, typed: str) -> Suggestions:
    return suggested(own(caller), typed) + suggested(fellows(caller), typed)


def campaigns(caller: Caller) -> list[Candidate[Campaign]]:
    rows = Campaign.objects.filter(seats__user=caller.user, system__in=games()).defer("homebrew", "house_rules")
    return [Candidate(str(row.pk), row.name, games()[row.system].name, row) for row in rows.order_by("name", "pk")]


def usual_campaign(caller: Caller) -> Campaign | None:
    """Find the campaign of the caller's usual character, or else their only one that isn't archived."""
    rows = [each.thing for each in campaigns(caller)]
    table = Character.objects.filter(pk__in=[usual_character(caller)]).values_list("table", flat=True).first()
    likely = [row for row in rows if row.pk == table] or [row for row in rows if not row.archived] or rows
    return likely[0] if len(likely) == 1 else None


def campaign_meant(caller: Caller, typed: str) -> Campaign:
    if typed:
        return meant(typed, "campaign", campaigns(caller))
    if usual := usual_campaign(caller):
        return usual
    if several := campaigns(caller):
        raise BadInput(f"Which campaign: {some_of(several)}? Add the campaign option.")
    raise BadInput("You aren't in a campaign. Ask a GM for an invite.")


def suggest_campaigns(caller: Caller, typed: str) -> Suggestions:
    return suggested(campaigns(caller), typed)
