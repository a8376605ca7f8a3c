"""How far a move reaches, and what about a real target changes the result."""

from collections.abc import Iterable
from typing import Any

from rules.fields import in_order
from rules.play.actors import Actor, Combatant
from rules.systopia.character import SystopiaCharacter
from rules.systopia.sheet.elements import resistance_key
from rules.systopia.sheet.move import Move

Someone = Combatant[Any] | Actor[Any]

CLOSE = 1
ELEMENT_CHANGES = ("element-change", "element-change-negative")


def reach_of(move: Move) -> int | None:
    return None if move.attack.type == "ranged" or move.has("ranged") else CLOSE


def elements_of(user: SystopiaCharacter, move: Move) -> list[str]:
    """The latest Element Change replaces the move's own."""
    for _, active in reversed(in_order(user.play.statuses)):
        if active.status in ELEMENT_CHANGES and active.choice and active.rounds != 0:
            return [active.choice]
    extras = (key for place, key in move.attack.extra_elements.items() if int(place) <= move.count("extra-element"))
    return [key for key in (move.attack.element, *extras) if key]


def resistance_to(target: Someone, elements: Iterable[str]) -> int:
    """Of several elements, the one that they resist least counts."""
    stats = target.sheet.stats
    return min((stats[key].value for key in map(resistance_key, elements) if key in stats), default=0)


def check_bonus(who: Someone, stat: str) -> int:
    chosen = who.character.build.ability_choices.get("enhanced-check")
    enhanced = chosen and chosen.stat == stat and "check_bonus" in who.sheet.stats
    return who.sheet[f"{stat}_mod"] + (who.sheet["check_bonus"] if enhanced else 0)


def own_critical(target: Someone) -> dict[str, int]:
    critical = target.sheet.stats.get("critical_damage_taken")
    return {"critical_multiplier": critical.value} if critical else {}


def weak_points(user: SystopiaCharacter, move: Move, faces: Iterable[Move | None], target: Someone) -> dict[str, int]:
    """Answers that no ask covers. Each face of a Random Attack has elements of its own."""
    return {
        "resistance": resistance_to(target, elements_of(user, move)),
        "evasion_tier": target.character.build.abilities.get("evasion", 0),
        **own_critical(target),
        **{f"resistance.{face.id}": resistance_to(target, elements_of(user, face)) for face in faces if face},
    }
