"""Levels, and the health and perimeter that each one brings."""

from rules.advancement import EXP_A_LEVEL, MAX_LEVEL, exp_for, level_stat
from rules.gear import Belongings, equipped_bonuses
from rules.sheet import Sheet, Stat
from rules.soluna.catalog.types import HealthDie, SolunaCatalog
from rules.soluna.character import Advance, Origin, SolunaBuild
from rules.wording import listed

# Book: Leveling (Soluna).
PERIMETER_EVERY = 4
MOST_SIDES = 1000
MOST_LEVELS_NAMED = 4
USUAL_ORIGIN, NO_ADVANCE = Origin(), Advance()


def raises_perimeter(level: int) -> bool:
    return level % PERIMETER_EVERY == 0


def advances_to(level: int, build: SolunaBuild) -> dict[int, Advance]:
    """Give an advance for each level gained, chosen or not. Any above the level are ignored."""
    return {gained: build.advances.get(str(gained), NO_ADVANCE) for gained in range(2, level + 1)}


# Ruling: starting-values.
def from_origin(label: str, origin: Origin, key: str) -> Stat:
    """Start a stat from the origin, which is a default until the player types their own."""
    return Stat(label).add("Origin", getattr(origin, key), "default" if origin == USUAL_ORIGIN else "book")


def evaluate_level(sheet: Sheet, build: SolunaBuild) -> None:
    sheet.check_range("exp", "EXP", build.exp, 0)
    level = sheet.stats["level"] = level_stat(build.exp, "Start")
    if level.value < MAX_LEVEL:
        sheet.stats["exp_next"] = Stat("EXP for the next level").add(
            f"Level {level} × {EXP_A_LEVEL}", exp_for(level.value + 1)
        )


# Book: Leveling (Soluna).
def evaluate_health(sheet: Sheet, build: SolunaBuild, gear: Belongings) -> None:
    sheet.check_range("origin.health", "Starting health", build.origin.health, 1)
    if build.health_die is not None:
        sheet.check_range("health_die", "The health die's sides", build.health_die, 1, MOST_SIDES)
    health, most = from_origin("Health", build.origin, "health"), health_die(build) or MOST_SIDES
    unrolled = []
    for level, advance in advances_to(sheet["level"], build).items():
        if advance.health is None:
            unrolled.append(level)
        else:
            sheet.check_range(f"advances.{level}.health", f"Level {level}'s health roll", advance.health, 1, most)
            health.add(f"Level {level} roll", advance.health)
    sheet.stats["health"] = health.include(equipped_bonuses(gear, "health"))
    if unrolled:
        sheet.note("missing_choice", "advances", f"Roll health for {levels_named(unrolled)}.")
    if "1" in build.advances and build.advances["1"].health is not None:
        sheet.problem("not_allowed", "advances.1.health", "Level 1 has no health roll: its health is the origin's.")


def health_die(build: SolunaBuild) -> int | None:
    return build.health_die if build.health_die and 1 <= build.health_die <= MOST_SIDES else None


def racial_die(build: SolunaBuild, catalog: SolunaCatalog) -> HealthDie | None:
    """Find the race's die, if it is known. "Vaara elf" counts as Vaara."""
    words = build.race.casefold().split()
    return next((die for die in catalog.health_dice.values() if die.name.casefold() in words), None)


def die_to_roll(build: SolunaBuild, catalog: SolunaCatalog) -> int | None:
    racial = racial_die(build, catalog)
    return health_die(build) or (racial.sides if racial else None)


def unrolled_levels(level: int, build: SolunaBuild) -> list[int]:
    return [gained for gained, advance in advances_to(level, build).items() if advance.health is None]


def perimeter_advances(sheet: Sheet, build: SolunaBuild, catalog: SolunaCatalog) -> dict[int, str]:
    """Find the perimeter that each level raises."""
    raised, unchosen = {}, []
    for level in range(1, sheet["level"] + 1):
        advance, path = build.advances.get(str(level)), f"advances.{level}.perimeter"
        if advance is None or advance.perimeter is None:
            unchosen += [level] if raises_perimeter(level) else []
        elif not raises_perimeter(level):
            sheet.problem("not_allowed", path, f"Only every 4th level raises a perimeter. Clear level {level}'s.")
        elif sheet.look_up(catalog.perimeters, advance.perimeter, path, "perimeter"):
            raised[level] = advance.perimeter
    if unchosen:
        sheet.note("missing_choice", "advances", f"Choose a perimeter to raise at {levels_named(unchosen)}.")
    return raised


def levels_named(levels: list[int]) -> str:
    named = [str(level) for level in levels[:MOST_LEVELS_NAMED]]
    others = [f"{len(levels) - len(named)} more"] if len(levels) > len(named) else []
    return f"level{'s' if len(levels) > 1 else ''} {listed(named + others)}"
