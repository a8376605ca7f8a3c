"""Rolling the health die for a level that has none yet."""

from collections.abc import Iterator, Sequence

from rules.advancement import RollHealthDice
from rules.play.actions import Action, Answers, Odds
from rules.play.rolling import MAX_DICE
from rules.sheet import Sheet
from rules.soluna.catalog.types import SolunaCatalog
from rules.soluna.character import SolunaBuild
from rules.soluna.sheet.levels import die_to_roll, levels_named, unrolled_levels


class RollHealth(RollHealthDice):
    group, health_label = "Level up", "health"

    def __init__(self, key: str, unrolled: list[int], sides: int | None) -> None:
        self.key, self.name = f"level-up.{key}", f"Health for {levels_named(unrolled)}"
        self.unrolled, self.sides = unrolled, sides or 0
        self.description = f"Adds a d{sides} to your health for each level." if sides else ""

    def obstacle(self, answers: Answers) -> str:
        return "" if self.sides else "Your health die isn't known. It goes under Origin, on the Build tab."

    def levels(self, answers: Answers) -> Sequence[int]:
        return self.unrolled

    def odds(self, answers: Answers) -> Odds | None:
        return super().odds(answers) if self.sides else None


def level_up_actions(build: SolunaBuild, sheet: Sheet, catalog: SolunaCatalog) -> Iterator[Action]:
    unrolled, sides = unrolled_levels(sheet["level"], build), die_to_roll(build, catalog)
    if unrolled:
        yield RollHealth("next", unrolled[:1], sides)
    if len(unrolled) > 1:
        yield RollHealth("all", unrolled[:MAX_DICE], sides)
