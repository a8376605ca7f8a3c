"""A crafting project: its challenge, its cost, and what each day of work is likely to bring."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from pydantic import Field

from rules.arithmetic import round_up
from rules.documents import Document
from rules.fields import Amount, Key, Model, Number
from rules.odds import Calculator
from rules.options import Pick
from rules.sheet import Stat
from rules.soluna.catalog.types import Augment, BaseItem, SolunaRules
from rules.soluna.character import USUAL_TOOLS
from rules.soluna.combat.checks import Base, Check, Faces, Roll
from rules.soluna.combat.counts import Tallies, read_tallies
from rules.validation import Malformed
from rules.wording import number, times

PRICE_A_DAY = 100

T = TypeVar("T")


class CraftQuestion(Model):
    item: Key = Field(title="Base item", json_schema_extra={"section": "base_items"})
    toughness: Amount = 0
    """That armor or a shield is to give."""
    tools: Key = Field(USUAL_TOOLS, json_schema_extra={"section": "tools"})
    price: Amount | None = None
    """Of the finished item. Without it, the default prices are used."""
    base: Base
    """Your Craft dice."""
    bonus: Number = 0
    dice: Faces | None = None
    """The faces, if you have rolled for a day."""
    augments: Tallies = Field([], json_schema_extra={"section": "augments"})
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
class Project:
    item: BaseItem
    augments: list[Augment]
    misfits: dict[str, str]
    """Why each of the augments that were left out doesn't fit."""
    bonuses: dict[str, int]
    """As gear has them, for the finished item."""
    stats: dict[str, Stat]
    """`challenge`, `bonus`, `price`, `cost` and `days`."""
    check: Check

    def progress(self, total: int) -> int:
        """The days of work that a day's total earns."""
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
        """The work at its average pace, rounded up. None if setbacks keep up with progress."""
        pace = sum((days * chance for days, chance in self.progress_chances.items()), Fraction())
        return round_up(self.stats["days"].value / pace) if pace > 0 else None


def misfit(augment: Augment, item: BaseItem, others: Iterable[Augment]) -> str:
    """Why the augment can't go on the item beside the others. Empty if it can."""
    if augment.fits and not set(augment.fits) & set(item.types):
        return f"Fits only {augment.fits_in_words}."
    for other in others:
        if {augment.craft, other.craft} == {"magic", "nanobot"}:
            return f"Magic and nanobots can't share an item, and this has {other.name}."
        if other.key in augment.excludes:
            return f"Can't go with {other.name}."
    return ""


def plan(question: CraftQuestion, rules: SolunaRules) -> Project:
    catalog = rules.catalog
    item, tools = _named(catalog.base_items, question.item, "item"), _named(catalog.tools, question.tools, "tools")
    challenge = Stat("Challenge").add(item.name, item.challenge)
    bonuses: Counter[str] = Counter()
    if item.per_toughness and question.toughness:
        challenge.add(f"Toughness {number(question.toughness)}", item.per_toughness * question.toughness)
        bonuses["toughness"] += question.toughness

    fitted: list[Augment] = []
    misfits = {}
    for key, count in read_tallies(question.augments).items():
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
            bonuses.update({stat: bonus * count for stat, bonus in augment.bonuses.items()})

    bonus = Stat("Bonus", signed=True).add("Craft bonus", question.bonus).add(f"{tools.name} tools", tools.bonus)
    price = _price(question.price, item, challenge.value - item.challenge, rules)
    stats = {"challenge": challenge, "bonus": bonus, "price": price, "cost": _cost(price), "days": _days(price)}
    check = Check.against(challenge.value, Roll(question.base, bonus.value), rules)
    return Project(item, fitted, misfits, {key: value for key, value in bonuses.items() if value}, stats, check)


def _named(entries: Mapping[str, T], key: str, field: str) -> T:
    if key not in entries:
        raise Malformed({field: f"The workshop has no “{key}”."})
    return entries[key]


def _price(typed: int | None, item: BaseItem, added_challenge: int, rules: SolunaRules) -> Stat:
    price = Stat("Price ($)")
    if typed is not None:
        return price.add("As typed", typed)
    price.add(item.name, item.price, "default")
    if added_challenge:
        rate = rules.house.augment_price
        price.add(f"{number(added_challenge)} more challenge × ${number(rate)}", added_challenge * rate, "default")
    return price


def _cost(price: Stat) -> Stat:
    cost = Stat("Materials ($)").include(price.parts)
    return cost.become("Halved, rounded up", round_up(Fraction(price.value, 2)))


def _days(price: Stat) -> Stat:
    days = Stat("Work days").add(
        f"${price} ÷ ${PRICE_A_DAY}, rounded up",
        round_up(Fraction(price.value, PRICE_A_DAY)),
        "default" if price.rests_on_default else "book",
    )
    return days.become("At least a day", max(days.value, 1), "ruling")


def craft_odds(question: CraftQuestion, rules: SolunaRules) -> Document:
    project = plan(question, rules)
    if project.misfits:
        reasons = (f"{rules.catalog.augments[key].name}: {reason}" for key, reason in project.misfits.items())
        raise Malformed({"augments": " ".join(reasons)})
    answer: Document = {key: stat.value for key, stat in project.stats.items()} | project.check.document()
    answer |= {
        "double_chance": float(project.progress_chances[2]),
        "likely_days": project.likely_days,
        "bonuses": project.bonuses,
        "stats": {key: asdict(stat) for key, stat in project.stats.items()},
    }
    if question.dice is not None:
        total = project.check.roll.total(question.dice)
        result = project.check.result(total, project.stats["challenge"].value)
        answer["result"] = result._asdict() | {"progress": project.progress(total)}
    return answer


CRAFT = Calculator(
    "craft",
    "Craft",
    "The challenge, the cost of materials, the days of work and each day's chance. Unless you type the price, "
    "it and what follows from it are defaults.",
    CraftQuestion,
    craft_odds,
    example={"item": "melee-weapon", "augments": ["parrying"], "base": 4},
)
