"""What Mimic can copy, and taking the copy.

Book: Abilities.
Ruling: mimic.
"""

from typing import Any

from rules.documents import differences
from rules.play.actors import Actor
from rules.stat_blocks import within_limits
from rules.systopia.character import CopiedAttack, Mimicry
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.moves import Move
from rules.systopia.combat.targets import is_ever_declared
from rules.systopia.sheet.abilities import held_abilities

MIMIC = "mimic"
MOST_CHOICES = 40
# These rest on other attacks, or on counts that are kept for a whole mission.
NOT_COPIED = ("combo", "random-attack", "limited-uses", "overdrive-attack", "increase-gauge")


def copyable(foe: Fighter) -> dict[str, str]:
    """Name each attack and ability of a foe that could be copied, by the value of the GM's choice."""
    return {value: name for value, (name, _) in _copies(foe).items()}


def copy_from(mimic: Actor[Any], foe: Fighter, choice: str) -> str:
    """Replace whatever was copied before, and name the new copy. An empty string means that the foe has lost it."""
    name, copy = _copies(foe).get(choice, ("", None))
    if copy:
        before: Mimicry | None = mimic.character.play.mimicry
        for change in differences(before.document() if before else None, copy.document(), ("play", "mimicry")):
            mimic.write(change.path, change.after)
    return name


def _copies(foe: Fighter) -> dict[str, tuple[str, Mimicry]]:
    copies = []
    for ability, rank, chosen in held_abilities(foe.character, foe.catalog):
        if ability.applied == "engine":
            copies.append(
                (f"ability-{ability.key}", ability.name, Mimicry(ability=ability.key, rank=rank, choice=chosen))
            )
    for move in list(foe.traits.moves.values())[:MOST_CHOICES]:
        if is_ever_declared(foe, move):
            copies.append((f"attack-{move.id}", move.title, _copy_of(move)))
    return {value: (name, copy) for value, name, copy in copies}


def _copy_of(move: Move) -> Mimicry:
    design, bonuses = move.attack.design, move.weapon.bonuses if move.weapon else {}
    fields: dict[str, Any] = {name: getattr(design, name) for name in CopiedAttack.model_fields} | {"name": move.title}
    for section in ("benefits", "drawbacks"):
        fields[section] = {key: count for key, count in fields[section].items() if key not in NOT_COPIED}
    kept = {key: within_limits(bonuses[key]) for key in ("accuracy", "damage") if key in bonuses}
    return Mimicry(attack=CopiedAttack(**fields), bonuses=kept)
