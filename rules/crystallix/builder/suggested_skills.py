"""Suggesting skills. They go by what the character has a talent for."""

from collections.abc import Iterator

from rules.crystallix.builder.search import Search
from rules.crystallix.catalog.types import Skill
from rules.crystallix.sheet.skills import MOST_RANKS, RANK_COST, skill_key
from rules.suggesting.suggester import Candidate
from rules.wording import counted

CRAFTS = {"engineering": ("tech",), "spellcraft": ("magic",), "magitek": ("magic", "tech")}
"""These skills suit a character who has those stats, whichever stat they roll."""


def train(search: Search, count: int | None, *, ranks: int) -> None:
    """Raise the skills that suit best to this many ranks, or as near as the points allow."""
    for skill in _by_talent(search)[:count]:
        for candidate in _raising(search, skill, ranks):
            search.take(candidate, measuring=False)


def uses(search: Search) -> Iterator[Candidate]:
    for skill in _by_talent(search):
        yield from _raising(search, skill, MOST_RANKS)


def _by_talent(search: Search) -> list[Skill]:
    def talent(skill: Skill) -> float:
        stats = CRAFTS.get(skill.key, (skill_key(skill.key),))
        return min(search.now.sheet[stat] for stat in stats) * search.liking(skill.key)

    return sorted(search.shortlist(search.ruleset.catalog.skills.values()), key=talent, reverse=True)


def _raising(search: Search, skill: Skill, most: int) -> Iterator[Candidate]:
    had = max(search.build.skills.get(skill.key, 0), 0)
    ranks = min(most, had + search.left("allocation") // RANK_COST)
    if ranks > had:
        name, why = f"{skill.name}, {counted(ranks, 'rank')}", f"{skill.description} Each rank adds 1 to the skill."
        yield Candidate(f"build.skills.{skill.key}", name, {"build": {"skills": {skill.key: ranks}}}, why.strip())
