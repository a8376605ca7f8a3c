"""What a build has spent points on. A choice that is free, or kept and ignored, isn't part of it."""

from collections import Counter

from rules.documents import Document
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import SystopiaBuild
from rules.systopia.sheet.move import Move, moves_of


def spent_points(build: SystopiaBuild, catalog: SystopiaCatalog) -> Document:
    choices = {key: each.document() for key, each in build.ability_choices.items() if build.abilities.get(key, 0) > 0}
    attacks = {key: _spent_on(move) for key, move in moves_of(build.attacks, catalog).items()}
    return build.model_dump(include={"stats", "skills", "abilities"}) | {"ability_choices": choices, "attacks": attacks}


def _spent_on(move: Move) -> Document:
    levels: Counter[str] = Counter()
    for chosen in move.effects():
        levels[chosen.effect] += chosen.levels
    benefits = move.catalog.benefits
    return {
        "type": move.special,
        "grade": move.grade.move_points,
        "benefits": {key: move.count(key) for key in benefits if move.has(key) and benefits[key].points},
        "status": {"effects": dict(levels)},
    }
