"""Levels and mastery, for games in which each takes a flat 100 EXP."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction

from rules.documents import Document
from rules.play.actions import Action, Answers, Odds
from rules.play.actors import Scene
from rules.sheet import Standing, Stat
from rules.wording import number, signed

EXP_A_LEVEL = 100
MAX_LEVEL = 400
MASTERY = 100
"""An ability is mastered at this much EXP."""


def exp_for(level: int) -> int:
    return (level - 1) * EXP_A_LEVEL


def level_stat(exp: int, start_label: str, cap_standing: Standing = "book") -> Stat:
    exp = max(exp, 0)
    level = Stat("Level").add(start_label, 1)
    level.add(f"{number(exp)} EXP ÷ {EXP_A_LEVEL}, rounded down", exp // EXP_A_LEVEL)
    return level.become(f"Levels stop at {MAX_LEVEL}", min(level.value, MAX_LEVEL), cap_standing)


def level_patch(exp: int, level: int) -> Document | None:
    """Move a character with this EXP to a level, keeping their progress toward the next."""
    if not 1 <= level <= MAX_LEVEL:
        return None
    return {"build": {"exp": exp_for(level) + max(exp, 0) % EXP_A_LEVEL}}


def battle_exp(level: int, foe_levels: Iterable[int]) -> int:
    """Each foe is worth its level less the character's, and never less than nothing."""
    return sum(max(foe - level, 0) for foe in foe_levels)


def rival_levels(level: int, exp_then: int, exp_now: int) -> range:
    """List the levels that a rival gains while the party's average EXP rises so."""
    gained = exp_now // EXP_A_LEVEL - exp_then // EXP_A_LEVEL
    return range(level + 1, min(level + gained, MAX_LEVEL) + 1)


class RollHealthDice(Action):
    """Roll a health die for each of some levels, and record the faces in `build.advances`."""

    any_time = True
    sides: int
    health_label: str

    @abstractmethod
    def levels(self, answers: Answers) -> Sequence[int]: ...

    def odds(self, answers: Answers) -> Odds | None:
        return Odds(mean=Fraction(len(self.levels(answers)) * (self.sides + 1), 2), mean_of=self.health_label)

    def perform(self, scene: Scene, answers: Answers) -> None:
        levels = self.levels(answers)
        faces = scene.dice.roll(len(levels), self.sides)
        for level, face in zip(levels, faces, strict=True):
            scene.actor.write(("build", "advances", str(level), "health"), face)
        scene.conclude(signed(sum(faces)), total=sum(faces))
