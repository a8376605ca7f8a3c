"""Race, job and traits."""

from collections.abc import Mapping

from rules.catalog import EntryT
from rules.documents import Document
from rules.modifiers import Source
from rules.saluna.catalog.modifiers import SalunaModifier
from rules.saluna.catalog.types import Race, SalunaCatalog, Trait
from rules.saluna.character import SalunaBuild
from rules.saluna.sheet.stats import sources_of
from rules.sheet import Sheet
from rules.wording import listed

RACE_CHOICES = {"human_bonus": "Choose the perimeter that gains +1.", "breath": "Choose your breath's element."}
OWN_ELEMENT: dict[str, Document] = {
    "absorbs": {"operation": "multiply", "value": -1},
    "ignores": {"operation": "forbid"},
}


# Book: Races.
# Book: Jobs.
def origin_sources(build: SalunaBuild, catalog: SalunaCatalog) -> list[Source]:
    race, job = catalog.races.get(build.race or ""), catalog.jobs.get(build.job or "")
    sources = sources_of([race, job, *(catalog.traits[key] for key in traits_of(build, catalog))])
    return sources + _affinity(build, catalog) if build.element or build.weak_to else sources


# Book: Elemental Affinity.
# Ruling: affinity.
def _affinity(build: SalunaBuild, catalog: SalunaCatalog) -> list[Source]:
    element = catalog.elements.get(build.element or "")
    weaknesses = {build.weak_to, element and element.weak_to} & catalog.elements.keys()
    modifiers: list[Document] = [{"stat": "weakness", "when": key} for key in sorted(map(str, weaknesses))]
    if element and (own := OWN_ELEMENT.get(build.own_element or "absorbs")):
        modifiers.append({"stat": "elemental_damage", "when": element.key, **own})
    return [
        Source(f"{element.name} affinity" if element else "Weakness", [SalunaModifier(**each) for each in modifiers])
    ]


def evaluate_origins(sheet: Sheet, build: SalunaBuild, catalog: SalunaCatalog) -> None:
    race, job = _chosen(sheet, catalog.races, build.race, "race"), _chosen(sheet, catalog.jobs, build.job, "job")
    if race:
        _evaluate_race_choice(sheet, build, race)
    _check_traits(sheet, build, catalog)
    for path, key in (("element", build.element), ("weak_to", build.weak_to)):
        if key and sheet.look_up(catalog.elements, key, path, "element"):
            sheet.note("ask_gm", path, "No race has an element or a weakness. Check that your GM allows it.")
    title = " ".join(origin.name for origin in (race, job) if origin)
    sheet.headline = f"Level {sheet['level']} {title}".strip()


def traits_of(build: SalunaBuild, catalog: SalunaCatalog) -> tuple[str, ...]:
    race = catalog.races.get(build.race or "")
    return (*(race.traits if race else ()), *(trait.key for trait in extra_traits(build, catalog)))


def extra_traits(build: SalunaBuild, catalog: SalunaCatalog) -> list[Trait]:
    race = catalog.races.get(build.race or "")
    known = (key for key in dict.fromkeys(build.traits) if key in catalog.traits)
    return [catalog.traits[key] for key in known if not (race and key in race.traits)]


def _chosen(sheet: Sheet, entries: Mapping[str, EntryT], key: str | None, noun: str) -> EntryT | None:
    if key is None:
        sheet.note("missing_choice", noun, f"Choose a {noun}.")
        return None
    return sheet.look_up(entries, key, noun, noun)


# Book: Human Bonuses.
def _evaluate_race_choice(sheet: Sheet, build: SalunaBuild, race: Race) -> None:
    if race.choice and getattr(build, race.choice) is None:
        sheet.note("missing_choice", race.choice, RACE_CHOICES[race.choice])
    if race.choice == "human_bonus" and build.human_bonus:
        sheet.stats[build.human_bonus].add(f"{race.name}'s choice", 1)


def _check_traits(sheet: Sheet, build: SalunaBuild, catalog: SalunaCatalog) -> None:
    if unknown := next((key for key in build.traits if key not in catalog.traits), None):
        sheet.look_up(catalog.traits, unknown, "traits", "trait")
    if extra := [trait.name for trait in extra_traits(build, catalog)]:
        sheet.note("ask_gm", "traits", f"Your race doesn't give {listed(extra)}. Check that your GM allows it.")
