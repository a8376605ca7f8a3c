"""Suggesting how to spend EXP."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from math import inf, log

from rules.crystallix.builder.search import Search
from rules.crystallix.builder.suggested_spells import learnable
from rules.crystallix.catalog.modules import PowerSource
from rules.crystallix.character import Attack, KnownSpell, Stats
from rules.crystallix.sheet.stats import MOST_RAW, derivations, raw_value
from rules.documents import Document, combine
from rules.suggesting.suggester import Candidate

STATS = tuple(Stats.model_fields)
FOOTING = 7
"""Health, Agility and the attack stat each get one part in this many of all EXP, before any move is chosen."""
STEPS, ROUND_NUMBER = 12, 5
LONGER_STEPS = (0, 10, 20, 30, 50, 70)
"""More AGI is often worth nothing until it amplifies a move once more, so Agility also tries going further."""
WHY = {
    "health": "Health gives hit points, the damage that you can take before you fall.",
    "flux": "Flux is a store of luck that you spend to bend a roll, as the game master allows.",
    "agility": "Agility lets you act sooner, and gives the agility points (AGI) that pay for each turn's moves.",
    "versatility": "Versatility gives the Allocation Points that pay for attacks, spells and skills.",
    "magic": "Magic sets the damage and accuracy of your spells and magic attacks.",
    "tech": "Tech sets the damage and accuracy of your gadgets and tech attacks.",
    "dodge": "Dodge makes enemies miss, and a miss deals only a part of its damage.",
    "react": "React gives the points with which you block or parry a few blows in each battle.",
}


def find_footing(search: Search) -> None:
    """No move has any worth without a stat to attack with. Unless one is begun, try both with all that each opens."""
    stats = search.build.stats
    source: PowerSource = "magic" if stats.magic >= stats.tech else "tech"
    if max(stats.magic, stats.tech) <= 0:
        source = "magic" if search.build.spells or _promise(search, "magic") >= _promise(search, "tech") else "tech"
    for candidate in _footing(search, source):
        search.take(candidate)


def spend_exp(search: Search) -> None:
    step = _rounded_up(search.left("exp") // STEPS)

    @cache
    def best_of(stat: str, raw: int, sizes: tuple[int, ...]) -> Candidate:
        options = [_raising(search, stat, points) for points in sizes]
        return max(options, key=lambda each: search.gain(each)[0] / each.cost) if sizes[1:] else options[0]

    def offers() -> Iterator[Candidate]:
        for stat in STATS:
            if points := _improvements(search, stat, search.left("exp")):
                wanted = [step + more for more in LONGER_STEPS] if stat == "agility" else [step]
                sizes = {next((each for each in points if each >= size), points[-1]) for size in wanted}
                yield best_of(stat, raw_value(search.build.stats, stat), tuple(sorted(sizes)))

    has_enough_for_all = search.left("exp") >= sum(_room(search, stat) for stat in STATS)
    if not has_enough_for_all:
        search.spend(offers)
    for _ in STATS:
        rest = {stat: min(search.left("exp"), _room(search, stat)) for stat in STATS}
        options = [_raising(search, stat, points) for stat, points in rest.items() if points > 0]
        search.choose(options[:1] if has_enough_for_all else options)


def uses(search: Search) -> Iterator[Candidate]:
    for stat in STATS:
        if points := _improvements(search, stat, search.left("exp")):
            yield _raising(search, stat, points[-1], f"{raw_value(search.build.stats, stat)} → ")


def _footing(search: Search, source: PowerSource) -> Sequence[Candidate]:
    level, left, steps = _rounded_up(search.build.exp // FOOTING), search.left("exp"), []
    for stat in (source, "health", "agility"):
        if points := _improvements(search, stat, min(level - raw_value(search.build.stats, stat), left)):
            left -= points[-1]
            steps.append(_raising(search, stat, points[-1]))
    return steps


def _promise(search: Search, source: PowerSource) -> float:
    """Score a footing as if it had two plain specials, and every spell that it could learn."""
    patch: Document = reduce(combine, (each.patch for each in _footing(search, source)), {})
    if (trial := search.trial(patch)) is None:
        return -inf
    attacks = {
        key: Attack(type="special", source=source, damage_share=70, modules={"damage": 1, key: 1})
        for key in ("accurate", "range")
    }
    sketch = search.sketch(trial, attacks=attacks, spells={each.key: KnownSpell() for each in learnable(search, trial)})
    return search.score_with(sketch, search.sparring.moves(sketch)) + log(search.liking(source))


def _improvements(search: Search, stat: str, exp: int) -> list[int]:
    """List the amounts of EXP, up to this much, that would each just reach a better number on the sheet."""
    raw, amounts = raw_value(search.build.stats, stat), range(1, min(exp, _room(search, stat)) + 1)
    scales = [each.scale for each in derivations(search.ruleset.house) if each.raw == stat]
    if not scales:
        return list(amounts)
    values = [[scale.at(raw + points) for scale in scales] for points in range(len(amounts) + 1)]
    return [points for points in amounts if values[points] > values[points - 1]]


def _raising(search: Search, stat: str, points: int, before: str = "") -> Candidate:
    raw = raw_value(search.build.stats, stat) + points
    patch = {"build": {"stats": {stat: raw}}}
    return Candidate(f"build.stats.{stat}", f"{stat.title()} {before}{raw}", patch, WHY[stat], points)


def _room(search: Search, stat: str) -> int:
    return max(MOST_RAW - raw_value(search.build.stats, stat), 0)


def _rounded_up(points: int) -> int:
    return (points // ROUND_NUMBER + 1) * ROUND_NUMBER
