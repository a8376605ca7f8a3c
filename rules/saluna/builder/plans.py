"""A whole set of choices, which the search can still change its mind about."""

from dataclasses import dataclass, replace

from rules.saluna.builder.candidates import Candidates, Equipment
from rules.saluna.catalog.modifiers import ROLLED_PERIMETERS
from rules.saluna.catalog.types import Ability
from rules.saluna.sheet.stats import SLOTS
from rules.suggesting.suggester import Candidate


@dataclass(frozen=True)
class Plan:
    race: tuple[Candidate, ...] = ()
    """The race and its own choice."""
    job: tuple[Candidate, ...] = ()
    dice: tuple[int, ...] = (0,) * len(ROLLED_PERIMETERS)
    """How many advances go to each perimeter that is rolled."""
    mastered: tuple[str, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    """The most important comes first."""

    @property
    def in_training(self) -> list[Ability]:
        return [each.ability for each in self.equipment if each.ability]

    def equipping(self, equipment: Equipment) -> "Plan":
        return replace(self, equipment=(*self.equipment, equipment))

    def mastering(self, keys: list[str]) -> "Plan":
        equipment = tuple(each for each in self.equipment if not (each.ability and each.ability.key in keys))
        return replace(self, mastered=(*self.mastered, *keys), equipment=equipment)

    def moving(self, count: int, source: int, target: int) -> "Plan":
        """Move some advances from one perimeter to another."""
        dice = list(self.dice)
        dice[source], dice[target] = dice[source] - count, dice[target] + count
        return replace(self, dice=tuple(dice))


def slot_advances(candidates: Candidates, slots_lacking: int, range_lacking: int) -> list[Candidate]:
    """Take the slots that are needed, then the Casting Range that is wanted, and then spare slots."""
    levels = candidates.slot_levels
    needed = max(slots_lacking, 0)
    ranged = needed + max(range_lacking, 0)
    shares = {SLOTS: levels[:needed] + levels[ranged:], "casting_range": levels[needed:ranged]}
    return [candidates.advances(key, share) for key, share in shares.items() if share]


def dice_advances(candidates: Candidates, dice: tuple[int, ...]) -> list[Candidate]:
    """Deal the levels out evenly, as a character who had played through them would have."""
    turns = sorted(((step + 0.5) / count, place) for place, count in enumerate(dice) for step in range(count))
    shares: dict[str, list[int]] = {}
    for level, (_, place) in zip(candidates.dice_levels, turns, strict=False):
        shares.setdefault(ROLLED_PERIMETERS[place], []).append(level)
    return [candidates.advances(key, share) for key, share in shares.items()]
