"""Choices that a character could make next, each with its cost and effect worked out."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.catalog import Item
from rules.character import GearEntry
from rules.documents import Document
from rules.fields import next_order
from rules.sheet import Problem, Stat
from rules.wording import number, signed


@dataclass(slots=True)
class Option:
    key: str
    name: str
    patch: Document
    """Applying this merge patch to the character takes the option."""
    description: str = ""
    cost: str = ""
    effects: list[str] = field(default_factory=list)
    unavailable: str = ""
    """This says why the option can't be taken, and is empty if it can."""
    caution: str = ""
    group: str = ""
    judgement: str = ""
    """This says what a GM will decide in a fight, if the engine can't apply all of the option."""

    @property
    def is_unavailable(self) -> bool:
        return bool(self.unavailable)


class Choice(NamedTuple):
    """One value that a field could take."""

    value: str
    label: str
    unavailable: str = ""


class Pick(NamedTuple):
    """One key that a calculator's list can hold, for its page to offer by name."""

    key: str
    label: str
    group: str = ""
    """Picks that share this label exclude each other."""
    required: bool = False
    """If this is set, one pick of the group must be made."""
    usual_count: int | None = None
    """This is None for a pick that takes no count."""
    count_label: str = "How many"


def new_id() -> str:
    """Make an id for a new entry. It is random, so that two tabs adding an entry at once don't collide."""
    return secrets.token_hex(4)


def stat_changes(before: Mapping[str, Stat], after: Mapping[str, Stat]) -> list[str]:
    """Describe each stat that changed, as in "Damage 39 → 44"."""
    return [
        f"{stat.label} {before[key]} → {stat}" if key in before else f"{stat.label} {stat}"
        for key, stat in after.items()
        if key not in before or before[key].value != stat.value
    ]


def obstacle(new_problems: list[Problem]) -> str:
    """Say why an option is unavailable. Overspending doesn't count, as points may be freed afterwards."""
    return " ".join(problem.message for problem in new_problems if problem.code != "over_budget")


def shortfall(cost: int, left: int) -> str:
    return f"That is {number(cost - left)} more than you have left." if cost > 0 and cost > left else ""


def gear_options(
    gear: Mapping[str, GearEntry], wares: Mapping[str, Item], kinds: Mapping[str, str], bonuses: Mapping[str, str]
) -> list[Option]:
    """Offer custom gear of each kind, then every item in the catalog."""
    order = next_order(gear)
    custom = [
        Option(kind, f"Custom {name.lower()}", {"gear": {new_id(): {"kind": kind, "order": order}}}, group="Your own")
        for kind, name in kinds.items()
    ]
    return custom + [
        Option(
            item.key,
            item.name,
            {"gear": {new_id(): {"item": item.key, "order": order}}},
            description=item.description,
            cost="" if item.price is None else f"Price {number(item.price)}",
            effects=[f"{bonuses.get(key, key)} {signed(bonus)}" for key, bonus in item.bonuses.items()],
            group=kinds.get(item.kind, item.kind),
        )
        for item in wares.values()
    ]
