"""Race and job: where the perimeters start."""

from collections.abc import Mapping
from typing import TypeVar, get_args

from rules.saluna.catalog.effects import PerimeterKey, RollBonus
from rules.saluna.catalog.types import Job, Race, SalunaCatalog, Trait
from rules.saluna.character import SalunaBuild
from rules.sheet import Sheet, Stat
from rules.wording import listed

PERIMETERS: tuple[PerimeterKey, ...] = get_args(PerimeterKey)
CHECKED: tuple[PerimeterKey, ...] = ("power", "toughness", "mind", "speed")
ROLL_BONUSES: dict[RollBonus, str] = {
    "attack_bonus": "Attack totals",
    "defense_bonus": "Defence totals",
    "magic_bonus": "Magic totals",
    "uncountered_bonus": "Against a counter",
}
RACE_CHOICES = {"human_bonus": "Choose the perimeter that gains +1.", "breath": "Choose your breath's element."}

OriginT = TypeVar("OriginT", Race, Job)


def evaluate_origins(sheet: Sheet, build: SalunaBuild, catalog: SalunaCatalog) -> None:
    for key in PERIMETERS:
        perimeter = catalog.perimeters[key]
        sheet.stats[key] = Stat(perimeter.name, remark=perimeter.description).add("Base", perimeter.start)
    for bonus, label in ROLL_BONUSES.items():
        sheet.stats[bonus] = Stat(label, signed=True, remark="Added once to the whole roll.")

    race, job = _chosen(sheet, catalog.races, build.race, "race"), _chosen(sheet, catalog.jobs, build.job, "job")
    if race:
        _evaluate_race_choice(sheet, build, race)
    _evaluate_traits(sheet, build, catalog)
    for key in CHECKED:
        label = f"{catalog.perimeters[key].name} checks"
        check = Stat(label, signed=True, remark="A job's part counts only outside battle.")
        sheet.stats[f"{key}_check"] = check.add(job.name, job.checks[key]) if job and key in job.checks else check

    title = " ".join(origin.name for origin in (race, job) if origin)
    sheet.headline = f"Level {sheet['level']} {title}".strip()


def traits_of(build: SalunaBuild, catalog: SalunaCatalog) -> tuple[str, ...]:
    race = catalog.races.get(build.race or "")
    return (*(race.traits if race else ()), *(trait.key for trait in extra_traits(build, catalog)))


def extra_traits(build: SalunaBuild, catalog: SalunaCatalog) -> list[Trait]:
    race = catalog.races.get(build.race or "")
    known = (key for key in dict.fromkeys(build.traits) if key in catalog.traits)
    return [catalog.traits[key] for key in known if not (race and key in race.traits)]


def _chosen(sheet: Sheet, entries: Mapping[str, OriginT], key: str | None, noun: str) -> OriginT | None:
    if key is None:
        sheet.note("missing_choice", noun, f"Choose a {noun}.")
        return None
    origin = sheet.look_up(entries, key, noun, noun)
    if origin:
        for perimeter, bonus in origin.bonuses.items():
            sheet.stats[perimeter].add(origin.name, bonus)
    return origin


def _evaluate_race_choice(sheet: Sheet, build: SalunaBuild, race: Race) -> None:
    if race.choice and getattr(build, race.choice) is None:
        sheet.note("missing_choice", race.choice, RACE_CHOICES[race.choice])
    if race.choice == "human_bonus" and build.human_bonus:
        sheet.stats[build.human_bonus].add(f"{race.name}'s choice", 1)


def _evaluate_traits(sheet: Sheet, build: SalunaBuild, catalog: SalunaCatalog) -> None:
    if unknown := next((key for key in build.traits if key not in catalog.traits), None):
        sheet.look_up(catalog.traits, unknown, "traits", "trait")
    if extra := [trait.name for trait in extra_traits(build, catalog)]:
        sheet.note("ask_gm", "traits", f"Your race doesn't give {listed(extra)}. Check that your GM allows it.")
    traits = traits_of(build, catalog)
    for trait in (catalog.traits[key] for key in traits):
        for key, bonus in trait.grants.items():
            sheet.stats[key].add(trait.name, bonus)
    if "luck" in traits:
        sheet.stats["luck"] = Stat("Sixes that an attacker rolls again").add("Luck", 1)
