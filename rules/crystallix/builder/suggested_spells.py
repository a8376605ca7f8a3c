"""Suggesting spells."""

from collections.abc import Iterable

from rules.crystallix.builder.search import WORTHWHILE, CrystallixTrial, Search
from rules.crystallix.builder.sparring import Moves
from rules.crystallix.builder.spelling_out import spelt_out
from rules.crystallix.catalog.types import Spell
from rules.crystallix.character import KnownSpell
from rules.crystallix.sheet.skills import RANK_COST
from rules.crystallix.sheet.spells import is_granted_by_gm, spell_key
from rules.suggesting.suggester import Candidate

MOST_AT_ONCE, SPARES, CHEAP = 6, 2, 5
A_CONCERN = 0.1
"""A role gets a spare spell only for a measure that it weighs this much."""


def learn_the_best(search: Search, kept: int) -> None:
    """Learn whichever spell adds most, again and again, but keep this many Allocation Points."""
    offered = _usable(search)
    for _ in range(MOST_AT_ONCE):
        fighter, spare = search.now.fighter, search.left("allocation") - kept
        have = search.sparring.moves(fighter)
        now = search.score_with(fighter, have)
        gains = [
            (gain, spell, moves)
            for spell, moves in offered
            if spell.allocation <= spare and (gain := search.score_with(fighter, have.plus(moves)) - now) >= WORTHWHILE
        ]
        if not gains:
            return
        _, best, _ = max(gains, key=lambda each: each[0] * search.liking(each[1].key))
        search.take(learning(search, best))
        offered = [(spell, moves) for _, spell, moves in gains if spell is not best]


def learn_spares(search: Search) -> None:
    """A spell can be deleted or resisted, so learn the next best for the role's chief concerns."""
    weights, offered, fighter = search.role.weights, _usable(search), search.now.fighter
    aims = [key for key in ("healing", "hindering", "crowd", "damage") if weights.get(key, 0) >= A_CONCERN]
    for aim in sorted(aims, key=lambda key: -weights[key])[:SPARES]:
        worth = [
            (search.sparring.measure(fighter, moves, [aim])[aim] * search.liking(spell.key), spell)
            for spell, moves in offered
            if spell.key not in search.build.spells and spell.allocation <= search.left("allocation") - RANK_COST
        ]
        best, spell = max(worth, key=lambda each: each[0], default=(0, None))
        if spell and best > 0:
            search.take(learning(search, spell))


def handy(search: Search) -> list[Spell]:
    """List the spells whose use isn't to hurt, heal or power up, with the dear ones last."""
    spells = [
        spell
        for spell, moves in _usable(search)
        if not moves.power_up
        and not any(option.worth.get("damage") or option.worth.get("healing") for option in moves.options)
    ]
    return sorted(spells, key=lambda each: each.allocation > CHEAP)


def learn_some(search: Search, spells: Iterable[Spell], count: int, *, stored: bool = False) -> None:
    """Learn the first few of these that there are points, or room in a spellbook, for."""
    for spell in spells:
        can_have = spell.allocation <= search.left("allocation") or search.left("spellbook") > 0
        if count > 0 and can_have and spell.key not in search.build.spells:
            count -= search.take(learning(search, spell, stored=stored), measuring=False)


def learnable(search: Search, trial: CrystallixTrial) -> list[Spell]:
    catalog, build, budgets = search.ruleset.catalog, trial.character.build, trial.sheet.budgets
    return search.shortlist(
        each
        for each in catalog.spells.values()
        if build.stats.magic > 0
        and each.key not in build.spells
        and not is_granted_by_gm(each, catalog)
        and (each.allocation <= budgets["allocation"].left or budgets["spellbook"].left > 0)
    )


def learning(search: Search, spell: Spell, *, stored: bool = False) -> Candidate:
    stored = stored or spell.allocation > search.left("allocation")
    patch = {"build": {"spells": {spell.key: {"stored": stored}}}}
    return Candidate(f"build.spells.{spell.key}", spell.name, patch, spelt_out(spell.description), spell.allocation)


def _usable(search: Search) -> list[tuple[Spell, Moves]]:
    """List the spells that could be learnt, and cast at anyone within a turn, with no GM to ask."""
    spells = [each for each in learnable(search, search.now) if not each.judgement and not each.needs]
    sketch = search.sketch(search.now, spells={each.key: KnownSpell() for each in spells})
    sheet = sketch.sheet
    quick = [each for each in spells if sheet.attacks[spell_key(each.key)].stats["agi"].value <= sheet["agi"]]
    return [(each, search.sparring.spell(sketch, each.key)) for each in quick]
