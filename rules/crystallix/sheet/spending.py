"""What Allocation Points are tied up in while a game session runs. Book: Allocating Attacks."""

from rules.crystallix.catalog.types import CrystallixCatalog
from rules.crystallix.character import Attack, CrystallixBuild
from rules.documents import Document

IN_A_BOOK, MEMORIZED = 1, 2
"""As numbers that may not fall, these let a spell be learned from a book, but not put away or swapped for another."""


def spent(build: CrystallixBuild, catalog: CrystallixCatalog) -> Document:
    own_skills = {key: skill for key, skill in build.own_skills.items() if skill.ranks > 0}
    return {
        "skills": build.skills,
        "own_skills": {key: {"ranks": skill.ranks, "stat": skill.stat} for key, skill in own_skills.items()},
        "spells": {key: {"stored": IN_A_BOOK if spell.stored else MEMORIZED} for key, spell in build.spells.items()},
        "attacks": {key: _attack(attack, catalog) for key, attack in build.attacks.items() if attack.allocated},
    }


def _attack(attack: Attack, catalog: CrystallixCatalog) -> Document:
    """Its type counts as its cost, so a new attack, which starts as a normal, can still become a dearer one."""
    return {
        "allocated": True,
        "type": catalog.attack_types[attack.type].allocation,
        "modules": {} if attack.type == "normal" else attack.modules,
        "requirement": attack.requirement if attack.type == "super" else None,
    }
