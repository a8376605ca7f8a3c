"""What equipping something, or putting it away, would change."""

from dataclasses import dataclass
from typing import Any

from rules.character import Character
from rules.documents import Document
from rules.game import AnyGame
from rules.gear import Belonging, Belongings, equipped
from rules.options import stat_changes
from rules.ruleset import Ruleset
from rules.sheet import Sheet
from rules.wording import listed, number


@dataclass(frozen=True)
class Difference:
    patch: Document
    effects: list[str]
    obstacle: str
    """This names the rule that the change would break."""
    replaces: str = ""
    """This names the gear that the patch puts away to make room."""


def can_equip(thing: Belonging) -> bool:
    return (
        thing.kind != "item" or bool(thing.bonuses) or thing.entry.equipped or bool(thing.item and thing.item.is_held)
    )


def equip_difference(
    game: AnyGame, character: Character, ruleset: Ruleset[Any, Any], sheet: Sheet, gear: Belongings, gear_id: str
) -> Difference:
    """Preview equipping an item or putting it away. If it won't fit beside others of its kind, preview a swap."""

    def preview(states: dict[str, bool], replaces: str = "") -> Difference:
        entries = {key: character.gear[key].model_copy(update={"equipped": on}) for key, on in states.items()}
        after = game.evaluate(character.model_copy(update={"gear": character.gear | entries}), ruleset)
        obstacle = " ".join(problem.message for problem in after.worse_than(sheet))
        patch = {"gear": {key: {"equipped": on} for key, on in states.items()}}
        return Difference(patch, _effects(sheet, after), obstacle, replaces)

    belonging = gear[gear_id]
    plain = preview({gear_id: not belonging.entry.equipped})
    same_kind = [] if belonging.entry.equipped else equipped(gear, belonging.kind)
    if not plain.obstacle or not same_kind:
        return plain
    swap = preview(
        {gear_id: True} | {other.id: False for other in same_kind}, listed([other.name for other in same_kind])
    )
    return plain if swap.obstacle else swap


def _effects(before: Sheet, after: Sheet) -> list[str]:
    effects = stat_changes(before.stats, after.stats)
    effects += [
        f"{budget.label} left {number(before.budgets[key].left)} → {number(budget.left)}"
        for key, budget in after.budgets.items()
        if key in before.budgets and before.budgets[key].left != budget.left
    ]
    return effects
