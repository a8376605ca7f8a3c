"""Helps to lay out the attacks: adding, filling in, linking and removing them."""

from typing import NamedTuple

from rules.documents import Document, combine, patch_at
from rules.fields import next_order
from rules.options import Choice, Option, new_id, shortfall
from rules.sheet import Sheet
from rules.systopia.catalog.types import Family, Grade, Slot, SystopiaCatalog
from rules.systopia.character import SystopiaCharacter
from rules.systopia.sheet.abilities import character_sources
from rules.systopia.sheet.attacks import BuiltAttack, built_attacks
from rules.systopia.sheet.moveset import (
    EXTRA_SPECIAL_COST,
    FREE_SPECIALS,
    LinkField,
    created_by,
    free_slots,
    highest_grade,
    links_from,
    missing_slots,
    places,
)
from rules.wording import counted

GROUPS = {"special": "Specials", "smash": "Smashes", "normal": "Normals"}


class LinkPlace(NamedTuple):
    place: str
    grade: Grade
    create: Document
    """The patch that makes a new attack for this place."""


class MovesetGuide:
    def __init__(self, character: SystopiaCharacter, catalog: SystopiaCatalog, sheet: Sheet) -> None:
        self.build, self.catalog, self.sheet = character.build, catalog, sheet
        self.attacks = built_attacks(self.build.attacks, catalog, character_sources(character, catalog))
        self.created = created_by(self.attacks)
        self.own = [attack for attack in self.attacks.values() if attack.id not in self.created]
        self.missing = missing_slots(self.own, catalog)

    def groups(self) -> dict[str, list[BuiltAttack | Slot]]:
        """List each family of attacks in slot order, with the required slots that are empty."""
        rank = {key: place for place, key in enumerate(self.catalog.slots)}

        def slot_order(row: BuiltAttack | Slot) -> int:
            return rank.get(row.key if isinstance(row, Slot) else row.design.slot or "", len(rank))

        groups: dict[str, list[BuiltAttack | Slot]] = {}
        for family, name in GROUPS.items():
            rows: list[BuiltAttack | Slot] = [attack for attack in self.own if attack.type.family == family]
            groups[name] = sorted(rows + [slot for slot in self.missing if slot.family == family], key=slot_order)
        return groups | {"Linked moves": [self.attacks[attack_id] for attack_id in self.created]}

    def options(self) -> list[Option]:
        fill = [Option("missing", "All the missing attacks", self.fill_in(), cost="Free")] if self.missing else []
        slots = [self.new_attack(slot.family, slot) for slot in free_slots(self.own, self.catalog)]
        return [*fill, *slots, self.new_attack("special")]

    def new_attack(self, family: Family, slot: Slot | None = None) -> Option:
        name = slot.name if slot else "Extra special"
        # Until it is named it goes by its slot, so the first name typed has nothing to run into.
        design: Document = {"name": "", "type": self._best_type(family), "order": next_order(self.build.attacks)}
        if slot:
            design["slot"] = slot.key
        if slot and slot.key.endswith("-throw"):
            design["benefits"] = {"throw-attack": 1}
        extra = family == "special" and sum(attack.special for attack in self.own) >= FREE_SPECIALS
        cost = EXTRA_SPECIAL_COST if extra else 0
        return Option(
            slot.key if slot else "extra-special",
            name,
            {"build": {"attacks": {new_id(): design}}},
            cost=f"Costs {counted(cost, 'move point')}" if cost else "Free",
            caution=shortfall(cost, self.sheet.budgets["move_points"].left),
            group=GROUPS[family],
        )

    def fill_in(self) -> Document:
        """Make plain legal attacks for the missing slots, with their benefit points left for the player to spend."""
        attacks = {
            new_id(): {
                "name": slot.plain_name,
                "description": slot.plain_description,
                "slot": slot.key,
                "type": self._best_type(slot.family),
                "order": next_order(self.build.attacks),
            }
            for slot in self.missing
        }
        return {"build": {"attacks": attacks}}

    def removal(self, attack_id: str) -> Document:
        """Remove the attack, and every link to it."""
        attacks: Document = {attack_id: None}
        for other_id, other in self.build.attacks.items():
            for field in ("combo", "random_moves"):
                for place, target in getattr(other, field).items():
                    if target == attack_id and other_id != attack_id:
                        attacks = combine(attacks, patch_at((other_id, field, place), None))
        return {"build": {"attacks": attacks}}

    def link_places(self, attack: BuiltAttack, field: LinkField) -> list[LinkPlace]:
        found = []
        for place in map(str, places(attack, field)):
            grade, attack_id = highest_grade(attack, field, place, self.catalog), new_id()
            name = f"Follow-up {place}" if field == "combo" else f"Result {place}"
            design = {
                "name": name,
                "type": attack.design.type,
                "grade": grade.key,
                "order": next_order(self.build.attacks),
            }
            patch = {"build": {"attacks": {attack_id: design, attack.id: {field: {place: attack_id}}}}}
            found.append(LinkPlace(place, grade, patch))
        return found

    def slot_choices(self, attack: BuiltAttack) -> list[Choice]:
        holders = {other.design.slot: other.design.title for other in self.own if other is not attack}
        return [
            Choice(slot.key, slot.name, f"holds {holders[slot.key]}" if slot.key in holders else "")
            for slot in self.catalog.slots.values()
        ]

    def link_choices(self, attack: BuiltAttack) -> list[Choice]:
        looping = self._leading_to(attack)
        return [
            Choice(other.id, other.design.title, "leads back here" if other.id in looping else "")
            for other in self.attacks.values()
            if other is not attack
        ]

    def _leading_to(self, attack: BuiltAttack) -> set[str]:
        openers: dict[str, list[str]] = {}
        for other in self.attacks.values():
            for link in links_from(other):
                openers.setdefault(link.target, []).append(other.id)
        found, waiting = set(), [attack.id]
        while waiting:
            found.add(current := waiting.pop())
            waiting += openers.pop(current, [])
        return found

    def _best_type(self, family: Family) -> str:
        """Pick the type that leans on the character's highest stat."""
        types = [entry for entry in self.catalog.attack_types.values() if entry.family == family]
        return max(types, key=lambda entry: self.sheet[entry.stat]).key
