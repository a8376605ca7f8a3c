"""Rolling the health die for a level that has none yet."""

from collections.abc import Iterator
from fractions import Fraction

from rules.play.actions import Action, Answers, Odds
from rules.play.actors import Scene
from rules.play.rolling import MAX_DICE
from rules.sheet import Sheet
from rules.soluna.catalog.types import SolunaCatalog
from rules.soluna.character import SolunaBuild
from rules.soluna.sheet.levels import die_to_roll, levels_named, unrolled_levels
from rules.wording import signed


class RollHealth(Action):
    group, any_time = "Level up", True

    def __init__(self, key: str, levels: list[int], sides: int | None) -> None:
        self.key, self.name = f"level-up.{key}", f"Health for {levels_named(levels)}"
        self.levels, self.sides = levels, sides or 0
        self.description = f"Adds a d{sides} to your health for each level." if sides else ""

    def obstacle(self, answers: Answers) -> str:
        return "" if self.sides else "Your health die isn't known. It goes under Origin, on the Build tab."

    def odds(self, answers: Answers) -> Odds | None:
        return Odds(mean=Fraction(len(self.levels) * (self.sides + 1), 2), mean_of="health") if self.sides else None

    def perform(self, scene: Scene, answers: Answers) -> None:
        faces = scene.dice.roll(len(self.levels), self.sides)
        for level, face in zip(self.levels, faces, strict=True):
            scene.actor.write(("build", "advances", str(level), "health"), face)
        scene.conclude(signed(sum(faces)), total=sum(faces))


def level_up_actions(build: SolunaBuild, sheet: Sheet, catalog: SolunaCatalog) -> Iterator[Action]:
    unrolled, sides = unrolled_levels(sheet["level"], build), die_to_roll(build, catalog)
    if unrolled:
        yield RollHealth("next", unrolled[:1], sides)
    if len(unrolled) > 1:
        yield RollHealth("all", unrolled[:MAX_DICE], sides)
