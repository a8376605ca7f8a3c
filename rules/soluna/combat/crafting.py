"""A crafting project: its challenge, its cost, and what each day of work is likely to bring."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from pydantic import Field

from rules.arithmetic import round_up
from rules.dice import MAX_POOL
from rules.dice_pools import DiceCount, DicePool
from rules.fields import Amount, Key, Model, Number, in_order
from rules.options import Pick
from rules.sheet import Sheet, Stat
from rules.soluna.catalog.types import Augment, BaseItem
from rules.soluna.character import USUAL_TOOLS, Commission, SolunaCharacter
from rules.soluna.combat.checks import Check, Faces, roll_of
from rules.soluna.combat.counts import KeyCounts, read_counts, write_counts
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.gear import why_not_fitted
from rules.validation import Malformed
from rules.wording import counted, number, times

# Book: Craft.
PRICE_A_DAY = 100

T = TypeVar("T")


class CraftQuestion(Model):
    item: Key = Field(title="Base item", json_schema_extra={"section": "base_items"})
    toughness: Amount = 0
    """That armor or a shield is to give."""
    tools: Key = Field(USUAL_TOOLS, json_schema_extra={"section": "tools"})
    price: Amount | None = None
    """Of the finished item. Without it, the default prices are used."""
    base: DiceCount
    """Your Craft dice."""
    bonus: Number = 0
    dice: Faces | None = None
    """The faces, if you have rolled for a day."""
    augments: KeyCounts = Field([], json_schema_extra={"section": "augments"})
    """With a count for one that repeats: `slot:3`."""

    @staticmethod
    def picks(typed: Mapping[str, str], rules: SolunaRules) -> dict[str, list[Pick]]:
        """The augments that fit the item that the calculator's page is showing."""
        item = rules.catalog.base_items.get(typed.get("item", ""))
        fitting = [each for each in rules.catalog.augments.values() if item and not misfit(each, item, ())]
        return {
            "augments": [
                Pick(
                    each.key,
                    f"{each.name} ({each.worth})",
                    usual_count=1 if each.repeats else None,
                    count_label=f"Copies of {each.name}",
                )
                for each in fitting
            ]
        }


@dataclass(frozen=True)
class ProjectPlan:
    item: BaseItem
    augments: list[Augment]
    misfits: dict[str, str]
    """Why each of the augments that were left out doesn't fit."""
    bonuses: dict[str, int]
    """The finished item's gear bonuses."""
    stats: dict[str, Stat]
    """`challenge`, `bonus`, `price`, `cost` and `days`."""
    check: Check

    # Book: Craft.
    # Ruling: a-double-day.
    def progress(self, total: int) -> int:
        """Work out the days of work that a day's total earns."""
        challenge = self.stats["challenge"].value
        result = self.check.result(total, challenge)
        if result.success:
            return 2 if total >= 2 * challenge else 1
        return -1 if result.extreme_failure else 0

    @cached_property
    def progress_chances(self) -> dict[int, Fraction]:
        chances: defaultdict[int, Fraction] = defaultdict(Fraction)
        for total, chance in self.check.roll.chances().items():
            chances[self.progress(total)] += chance
        return {days: chances[days] for days in (2, 1, 0, -1)}

    @property
    def likely_days(self) -> int | None:
        """Divide the work by its average pace, rounding up. It is None if setbacks keep up with progress."""
        pace = sum((days * chance for days, chance in self.progress_chances.items()), Fraction())
        return round_up(self.stats["days"].value / pace) if pace > 0 else None


def misfit(augment: Augment, item: BaseItem, others: Iterable[Augment]) -> str:
    return why_not_fitted(augment, item.types, others)


# Book: Craft.
def plan(question: CraftQuestion, rules: SolunaRules) -> ProjectPlan:
    catalog = rules.catalog
    item, tools = _named(catalog.base_items, question.item, "item"), _named(catalog.tools, question.tools, "tools")
    challenge = Stat("Challenge").add(item.name, item.challenge)
    bonuses: Counter[str] = Counter()
    if item.per_toughness and question.toughness:
        challenge.add(f"Toughness {number(question.toughness)}", item.per_toughness * question.toughness)
        bonuses["toughness"] += question.toughness

    fitted: list[Augment] = []
    misfits = {}
    for key, count in read_counts(question.augments).items():
        augment = _named(catalog.augments, key, "augments")
        if not count:
            continue
        if reason := misfit(augment, item, fitted) or (
            "Counts only once." if count > 1 and not augment.repeats else ""
        ):
            misfits[key] = reason
        else:
            fitted.append(augment)
            challenge.add(times(augment.name, count), augment.challenge * count)
            bonuses.update(augment.gear_bonuses(count))

    bonus = Stat("Bonus", signed=True).add("Craft bonus", question.bonus).add(f"{tools.name} tools", tools.bonus)
    price = _price(question.price, item, challenge.value - item.challenge, rules)
    stats = {"challenge": challenge, "bonus": bonus, "price": price, "cost": _cost(price), "days": _days(price)}
    check = Check.against(challenge.value, DicePool(question.base, bonus.value), rules)
    return ProjectPlan(item, fitted, misfits, {key: value for key, value in bonuses.items() if value}, stats, check)


def _named(entries: Mapping[str, T], key: str, field: str) -> T:
    if key not in entries:
        raise Malformed({field: f"The workshop has no “{key}”."})
    return entries[key]


# Ruling: prices-of-base-items.
def _price(typed: int | None, item: BaseItem, added_challenge: int, rules: SolunaRules) -> Stat:
    price = Stat("Price ($)")
    if typed is not None:
        return price.add("As typed", typed)
    price.add(item.name, item.price, "default")
    if added_challenge:
        rate = rules.house.augment_price
        price.add(f"{number(added_challenge)} more challenge × ${number(rate)}", added_challenge * rate, "default")
    return price


# Book: Craft.
def _cost(price: Stat) -> Stat:
    cost = Stat("Materials ($)").include(price.parts)
    return cost.become("Halved, rounded up", round_up(Fraction(price.value, 2)))


# Book: Craft.
# Ruling: a-day-at-least.
def _days(price: Stat) -> Stat:
    days = Stat("Work days").add(
        f"${price} ÷ ${PRICE_A_DAY}, rounded up",
        round_up(Fraction(price.value, PRICE_A_DAY)),
        price.standing(),
    )
    return days.become("At least a day", max(days.value, 1), "ruling")


@dataclass(frozen=True)
class ProjectUnderWay:
    """A project under way, joined to the catalog."""

    id: str
    commission: Commission
    project: ProjectPlan | None
    """None if the catalog has lost something that it names."""

    @property
    def name(self) -> str:
        return self.project.item.name if self.project else self.commission.item

    @property
    def augments(self) -> str:
        fitted = self.project.augments if self.project else []
        return " · ".join(times(augment.name, self.commission.augments[augment.key]) for augment in fitted)

    @property
    def days(self) -> Stat:
        days = Stat("Work days").include(self.project.stats["days"].parts if self.project else ())
        return days.become("Extreme failures", days.value + self.commission.days_added)

    @property
    def chance(self) -> Fraction | None:
        """Give the chance of a day's success, with the tools that the project was started with."""
        return self.project.check.chance if self.project and self.project.check.roll.base <= MAX_POOL else None

    @property
    def progress(self) -> str:
        return f"{number(self.commission.days_done)} of {counted(self.days.value, 'day')}"


def projects_of(character: SolunaCharacter, sheet: Sheet, rules: SolunaRules) -> list[ProjectUnderWay]:
    roll = roll_of(sheet, "craft")
    return [ProjectUnderWay(key, each, _plan(each, roll, rules)) for key, each in in_order(character.play.projects)]


def _plan(commission: Commission, roll: DicePool, rules: SolunaRules) -> ProjectPlan | None:
    # Unchecked, as a pool too large for exact odds can still be rolled.
    question = CraftQuestion.model_construct(
        item=commission.item,
        toughness=commission.toughness,
        tools=commission.tools,
        price=commission.price,
        base=roll.base,
        bonus=roll.bonus,
        augments=write_counts(commission.augments),
    )
    try:
        return plan(question, rules)
    except Malformed:
        return None
