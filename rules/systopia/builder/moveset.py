"""Helps to lay out the attacks: adding, filling in, linking and removing them."""

from typing import NamedTuple

from rules.documents import Document, combine, patch_at
from rules.fields import next_order
from rules.options import Choice, Option, new_id, shortfall
from rules.sheet import Sheet
from rules.systopia.catalog.types import Family, Grade, Slot, SystopiaCatalog
from rules.systopia.character import SystopiaCharacter
from rules.systopia.sheet.modifiers import character_sources
from rules.systopia.sheet.move import Move, moves_of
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
    """The patch that makes a new move for this place."""


class MovesetGuide:
    def __init__(self, character: SystopiaCharacter, catalog: SystopiaCatalog, sheet: Sheet) -> None:
        self.build, self.catalog, self.sheet = character.build, catalog, sheet
        self.moves = moves_of(self.build.attacks, catalog, character_sources(character, catalog))
        self.created = created_by(self.moves)
        self.own = [move for move in self.moves.values() if move.id not in self.created]
        self.missing = missing_slots(self.own, catalog)

    def groups(self) -> dict[str, list[Move | Slot]]:
        """List each family of attacks in slot order, with the required slots that are empty."""
        rank = {key: place for place, key in enumerate(self.catalog.slots)}

        def slot_order(row: Move | Slot) -> int:
            return rank.get(row.key if isinstance(row, Slot) else row.attack.slot or "", len(rank))

        groups: dict[str, list[Move | Slot]] = {}
        for family, name in GROUPS.items():
            rows: list[Move | Slot] = [move for move in self.own if move.type.family == family]
            groups[name] = sorted(rows + [slot for slot in self.missing if slot.family == family], key=slot_order)
        return groups | {"Linked moves": [self.moves[attack_id] for attack_id in self.created]}

    def options(self) -> list[Option]:
        fill = [Option("missing", "All the missing attacks", self.fill_in(), cost="Free")] if self.missing else []
        slots = [self.new_attack(slot.family, slot) for slot in free_slots(self.own, self.catalog)]
        return [*fill, *slots, self.new_attack("special")]

    def new_attack(self, family: Family, slot: Slot | None = None) -> Option:
        name = slot.name if slot else "Extra special"
        # Until it is named it goes by its slot, so the first name typed has nothing to run into.
        attack: Document = {"name": "", "type": self._best_type(family), "order": next_order(self.build.attacks)}
        if slot:
            attack["slot"] = slot.key
        if slot and slot.key.endswith("-throw"):
            attack["benefits"] = {"throw-attack": 1}
        extra = family == "special" and sum(move.special for move in self.own) >= FREE_SPECIALS
        cost = EXTRA_SPECIAL_COST if extra else 0
        return Option(
            slot.key if slot else "extra-special",
            name,
            {"build": {"attacks": {new_id(): attack}}},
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

    def link_places(self, move: Move, field: LinkField) -> list[LinkPlace]:
        found = []
        for place in map(str, places(move, field)):
            grade, attack_id = highest_grade(move, field, place, self.catalog), new_id()
            name = f"Follow-up {place}" if field == "combo" else f"Result {place}"
            attack = {
                "name": name,
                "type": move.attack.type,
                "grade": grade.key,
                "order": next_order(self.build.attacks),
            }
            patch = {"build": {"attacks": {attack_id: attack, move.id: {field: {place: attack_id}}}}}
            found.append(LinkPlace(place, grade, patch))
        return found

    def slot_choices(self, move: Move) -> list[Choice]:
        holders = {other.attack.slot: other.attack.title for other in self.own if other is not move}
        return [
            Choice(slot.key, slot.name, f"holds {holders[slot.key]}" if slot.key in holders else "")
            for slot in self.catalog.slots.values()
        ]

    def link_choices(self, move: Move) -> list[Choice]:
        looping = self._leading_to(move)
        return [
            Choice(other.id, other.attack.title, "leads back here" if other.id in looping else "")
            for other in self.moves.values()
            if other is not move
        ]

    def _leading_to(self, move: Move) -> set[str]:
        openers: dict[str, list[str]] = {}
        for other in self.moves.values():
            for link in links_from(other):
                openers.setdefault(link.target, []).append(other.id)
        found, waiting = set(), [move.id]
        while waiting:
            found.add(current := waiting.pop())
            waiting += openers.pop(current, [])
        return found

    def _best_type(self, family: Family) -> str:
        """Pick the type that leans on the character's highest stat."""
        types = [entry for entry in self.catalog.attack_types.values() if entry.family == family]
        return max(types, key=lambda entry: self.sheet[entry.stat]).key
