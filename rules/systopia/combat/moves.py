"""Whatever can be thrown at someone, with its numbers as they stand: an attack, a face of one, or an item."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property

from rules.character import GearEntry
from rules.fields import MAX_COUNT
from rules.gear import Belonging
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import Attack, Effect
from rules.systopia.sheet.attacks import BuiltAttack
from rules.systopia.sheet.moveset import links_from

# A face comes up after these have had their effect on the Random Attack itself.
LEFT_OFF_A_FACE = ("random-attack", "combo", "fast-attack", "status-effect")


class Move:
    def __init__(self, attack: BuiltAttack, numbers: Mapping[str, int], weapon: Belonging | None = None) -> None:
        self.attack, self.numbers, self.weapon = attack, numbers, weapon
        self.id, self.title, self.has, self.reach = attack.id, attack.design.title, attack.has, attack.reach
        self.damage = max(numbers["damage"], 0)
        self.sp_basis = self.damage
        """SP Damage takes its share of this."""
        self.is_item = False
        self.is_area = attack.is_area
        self.bursts = False
        """It is aimed at nobody, and everyone in its blast rolls to escape, friend or foe."""
        self.elements = [key for key in (attack.design.element, *attack.extra_elements.values()) if key]
        self.good, self.bad = (_added_up(attack.effects(positive=positive)) for positive in (True, False))

    # Ruling: status-targets.
    @cached_property
    def is_friendly(self) -> bool:
        """Tell whether it is aimed at an ally, or at nobody."""
        attack = self.attack
        if attack.heals:
            return True
        if attack.status_target == "area":
            return not self.damage and bool(self.good) and not self.bad
        return attack.has_status and attack.status_target in ("self", "ally")

    @property
    def is_for_its_user(self) -> bool:
        return self.is_friendly and self.attack.status_target == "self" and not self.attack.heals

    @cached_property
    def follow_ups(self) -> list[str]:
        return [link.target for link in links_from(self.attack) if link.field == "combo"]

    # Ruling: deflecting.
    def returned(self, accuracy: int, damage: int) -> "Move":
        """Make the move that goes back at its owner, with one roll to hit whatever it was."""
        move = copy(self)
        kept = {key: value for key, value in self.numbers.items() if key in ("status_dc", "knockback", "sp_damage")}
        move.numbers = kept | {"accuracy": accuracy, "damage": damage, "critical_from": 20}
        move.damage, move.sp_basis, move.is_area, move.weapon = damage, max(damage, self.sp_basis), False, None
        return move


def _added_up(effects: Sequence[Effect]) -> list[Effect]:
    """Join the ranks that hold the same effect into one, with all their levels."""
    joined: dict[tuple[str, str | None, str | None], Effect] = {}
    for each in effects:
        if earlier := joined.get(key := (each.effect, each.stat, each.element)):
            joined[key] = earlier.model_copy(update={"levels": min(earlier.levels + each.levels, MAX_COUNT)})
        else:
            joined[key] = each
    return list(joined.values())


# Ruling: random-faces.
def face_design(whole: BuiltAttack, face: BuiltAttack, catalog: SystopiaCatalog) -> Attack:
    """Design the attack that a face comes to, which has the Random Attack's benefits and drawbacks too."""
    sections: dict[str, dict[str, int]] = {"benefits": {}, "drawbacks": {}}
    for key in {**face.counts, **whole.counts}:
        entry, is_benefit = catalog.benefit_or_drawback(key), key in catalog.benefits
        inherited = 0 if key in LEFT_OFF_A_FACE else whole.count(key)
        if key != "random-attack" and (count := face.count(key) + inherited):
            sections["benefits" if is_benefit else "drawbacks"][key] = max(min(count, entry.most), -MAX_COUNT)
    own, outer = face.design, whole.design
    effects = [*face.effects(), *whole.effects()]
    status = None
    if effects:
        sections["benefits"]["status-effect"] = 1
        by_place = {f"e{place}": each.model_copy(update={"order": place}) for place, each in enumerate(effects)}
        status = (face if face.effects() else whole).status.model_copy(update={"effects": by_place})
    elements = [*face.extra_elements.values(), *whole.extra_elements.values()]
    return own.model_copy(
        update={
            **sections,
            "element": own.element or outer.element,
            "extra_elements": {str(place): key for place, key in enumerate(elements, 1)},
            "weapon": own.weapon or outer.weapon,
            "status": status,
        }
    )


def bonus_weapon(name: str, bonuses: Mapping[str, int]) -> Belonging:
    """Make a weapon that stands for the bonuses of a move that is on no sheet."""
    return Belonging("", name, "weapon", bonuses, GearEntry())
