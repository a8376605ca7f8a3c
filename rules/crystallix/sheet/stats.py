"""EXP, the eight raw stats that it buys, and what is derived from them."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from rules.crystallix.catalog.formulas import rate_in_words, scaled_down
from rules.crystallix.catalog.types import StatKey
from rules.crystallix.character import CrystallixBuild, Stats
from rules.crystallix.house_rules import CrystallixHouseRules, Scale
from rules.gear import Belongings, equipped_bonuses
from rules.sheet import Budget, Part, Sheet, Standing, Stat
from rules.wording import number

# Book: Description of Stats.
MOST_RAW = 300
# Ruling: the-changelog.
PARRY_POINTS = Scale(rate="1/25")

LABELS = {
    "hp": "HP",
    "stagger": "Stagger",
    "flux": "Flux",
    "agi": "AGI",
    "actions": "Actions",
    "magic": "Magic",
    "tech": "Tech",
    "normal": "Normal",
    "magitek": "Magitek",
    "dodge": "Dodge",
    "uncanny_dodge": "Uncanny Dodge",
    "parry_points": "Parry points",
    "block_points": "Block points",
}


class Derivation(NamedTuple):
    key: str
    raw: StatKey
    scale: Scale
    standing: Standing = "default"

    @property
    def label(self) -> str:
        return LABELS[self.key]

    @property
    def raw_name(self) -> str:
        return f"Raw {self.raw.title()}" if self.raw in LABELS else self.raw.title()

    @property
    def formula(self) -> str:
        return self.scale.in_words(self.raw_name)


class Step(NamedTuple):
    """The next improvement: this many more raw points give this gain."""

    points: int
    gain: int


def derivations(house: CrystallixHouseRules) -> Iterator[Derivation]:
    """List the stats that come straight from a raw one."""
    yield Derivation("hp", "health", house.hp)
    if house.stagger:
        yield Derivation("stagger", "health", house.stagger)
    yield Derivation("flux", "flux", house.flux)
    yield Derivation("agi", "agility", house.agi)
    yield Derivation("actions", "agility", house.actions)
    yield Derivation("magic", "magic", house.magic)
    yield Derivation("tech", "tech", house.tech)
    yield Derivation("dodge", "dodge", house.dodge)
    if house.uncanny_dodge:
        yield Derivation("uncanny_dodge", "dodge", house.uncanny_dodge)
    yield Derivation("parry_points", "react", PARRY_POINTS, "book")
    yield Derivation("block_points", "react", house.block_points)


# Ruling: gear-and-caps.
def raw_value(stats: Stats, key: str) -> int:
    """A stat below 0 is a problem, and counts as 0."""
    raw: int = getattr(stats, key)
    return max(raw, 0)


def next_step(derivation: Derivation, stats: Stats, gear: Belongings) -> Step | None:
    """Find the next improvement, if any raw value up to the limit brings one."""
    raw = raw_value(stats, derivation.raw)
    bonus = sum(part.value for part in equipped_bonuses(gear, derivation.key))
    now, higher = derivation.scale.at(raw, bonus), range(raw + 1, MOST_RAW + 1)
    place = bisect_right(higher, now, key=lambda value: derivation.scale.at(value, bonus))
    return Step(place + 1, derivation.scale.at(higher[place], bonus) - now) if place < len(higher) else None


# Book: Step 2: Assigning Stats.
def evaluate_exp(sheet: Sheet, build: CrystallixBuild) -> None:
    sheet.headline = f"{number(build.exp)} EXP"
    sheet.check_range("exp", "EXP", build.exp, 0)
    budget = sheet.budgets["exp"] = Budget("EXP").grant("Earned", max(build.exp, 0))
    for key, raw in build.stats:
        sheet.check_range(f"stats.{key}", key.title(), raw, 0, MOST_RAW)
        budget.spend(key.title(), raw_value(build.stats, key))
    sheet.check_budget(budget, "stats", "Lower a stat.")
    if budget.left > 0 and any(raw < MOST_RAW for _, raw in build.stats):
        sheet.note("unspent", "stats", f"{number(budget.left)} EXP still to spend on stats.")


def evaluate_derived(sheet: Sheet, stats: Stats, gear: Belongings, house: CrystallixHouseRules) -> None:
    for each in derivations(house):
        raw = raw_value(stats, each.raw)
        source = Part(f"{each.raw_name} {number(raw)}", raw, each.standing)
        sheet.stats[each.key] = _scaled(each.key, each.scale, source, gear)

    magic, tech = sheet.stats["magic"], sheet.stats["tech"]
    # Book: Normal Attacks.
    higher = max(magic, tech, key=lambda stat: stat.value)
    source = Part(f"{higher.label}, the higher of Magic and Tech", higher.value, higher.standing())
    sheet.stats["normal"] = _scaled("normal", Scale(), source, gear)
    source = Part(f"(Magic {magic} + Tech {tech})", magic.value + tech.value, "default")
    sheet.stats["magitek"] = _scaled("magitek", house.magitek, source, gear)

    # Book: Stage 1: The Initiative.
    # Ruling: initiative.
    initiative = Stat("Initiative die", remark="Roll a die with this many sides. The highest goes first.")
    initiative.add("Agility", raw_value(stats, "agility"))
    sheet.stats["initiative"] = initiative.become("At least 1", max(initiative.value, 1), "ruling")


# Ruling: gear-and-caps.
def _scaled(key: str, scale: Scale, source: Part, gear: Belongings) -> Stat:
    stat, bonuses = Stat(LABELS[key]), equipped_bonuses(gear, key)
    if scale.base:
        stat.add("Base", scale.base, source.standing)
    stat.add(source.label + rate_in_words(scale.rate), scaled_down(source.value, scale.rate), source.standing)
    stat.include(bonuses)
    limited = scale.at(source.value, sum(part.value for part in bonuses))
    if limited > stat.value:
        return stat.become("Never below 0", limited, "ruling")
    return stat.become(f"At most {number(limited)}", limited, source.standing)
