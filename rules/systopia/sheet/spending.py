"""What a build has spent points on. A choice that is free, or kept and ignored, isn't part of it."""

from collections import Counter

from rules.documents import Document
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import SystopiaBuild
from rules.systopia.sheet.attacks import BuiltAttack, built_attacks


def spent(build: SystopiaBuild, catalog: SystopiaCatalog) -> Document:
    choices = {key: each.document() for key, each in build.ability_choices.items() if build.abilities.get(key, 0) > 0}
    attacks = {key: _spent_on(attack) for key, attack in built_attacks(build.attacks, catalog).items()}
    return build.model_dump(include={"stats", "skills", "abilities"}) | {"ability_choices": choices, "attacks": attacks}


def _spent_on(attack: BuiltAttack) -> Document:
    levels: Counter[str] = Counter()
    for chosen in attack.effects():
        levels[chosen.effect] += chosen.levels
    benefits = attack.catalog.benefits
    return {
        "type": attack.special,
        "grade": attack.grade.move_points,
        "benefits": {key: attack.count(key) for key in benefits if attack.has(key) and benefits[key].points},
        "status": {"effects": dict(levels)},
    }
