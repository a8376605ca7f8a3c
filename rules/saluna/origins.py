"""Race and job: where the perimeters start."""

from collections.abc import Mapping
from typing import TypeVar, get_args

from rules.saluna.build import SalunaBuild
from rules.saluna.catalog_types import Job, Race, SalunaCatalog
from rules.saluna.effects import PerimeterKey, RollBonus
from rules.sheet import Sheet, Stat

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
    own = (key for key in build.traits if key in catalog.traits)
    return tuple(dict.fromkeys((*(race.traits if race else ()), *own)))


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
    for key in build.traits:
        sheet.look_up(catalog.traits, key, "traits", "trait")
    traits = traits_of(build, catalog)
    for trait in (catalog.traits[key] for key in traits):
        for key, bonus in trait.grants.items():
            sheet.stats[key].add(trait.name, bonus)
    if "luck" in traits:
        sheet.stats["luck"] = Stat("Sixes that an attacker rolls again").add("Luck", 1)
