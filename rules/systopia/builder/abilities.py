"""The price and effect of each ability's next rank."""

from rules.options import Option, shortfall
from rules.sheet import Sheet
from rules.systopia.catalog.types import Ability
from rules.systopia.sheet.abilities import ability_cost, highest_rank
from rules.wording import counted


def next_rank_cost(ability: Ability, rank: int) -> int | None:
    return ability_cost(rank + 1) - ability_cost(rank) if rank < highest_rank(ability) else None


def ability_option(ability: Ability, rank: int, sheet: Sheet) -> Option:
    cost, budgets = next_rank_cost(ability, rank), sheet.budgets
    option = Option(ability.key, ability.name, {"build": {"abilities": {ability.key: rank + 1}}}, ability.description)
    option.judgement = ability.judgement or ""
    if cost is None:
        option.unavailable = "Already at its highest tier."
        return option
    option.cost = f"Costs {counted(cost, 'point')}"
    option.effects = [f"Rank {rank + 1}: {ability.effect(rank + 1)}"]
    option.caution = shortfall(cost, budgets["ability_points"].left)
    if ability.innate and budgets["innate_points"].left < 1:
        option.unavailable = "Adapted and Hyper share your first five points, and those are spent."
    return option
