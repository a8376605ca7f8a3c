"""What the attack designer asks about one attack: the modules and weapons that it could take."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from rules.crystallix.catalog.formulas import Terms
from rules.crystallix.catalog.types import CrystallixCatalog, Module
from rules.crystallix.move import Move
from rules.crystallix.sheet.attack_rules import idle_reason, wrong_source
from rules.crystallix.sheet.attacks import LONG_RANGE_PENALTY, UNARMED_BONUS, all_numbers, module_key, multiples
from rules.crystallix.sheet.gear import Weapon
from rules.crystallix.splits import Splits
from rules.documents import Document
from rules.fields import MAX_COUNT
from rules.options import Option, stat_changes
from rules.sheet import Sheet, Stat

MAIN_NUMBERS = ("damage", "accuracy", "agi")


class WeaponChoice(NamedTuple):
    weapon: Weapon
    linked: bool
    patch: Document
    """Links it, or unlinks it."""
    effects: list[str]


@dataclass(frozen=True)
class Designer:
    move: Move
    sheet: Sheet
    weapons: Mapping[str, Weapon]
    terms: Terms
    catalog: CrystallixCatalog

    unarmed_bonus = UNARMED_BONUS
    range_effects = {"close": "Beside you", "long": f"−{LONG_RANGE_PENALTY} to both"}

    @cached_property
    def numbers(self) -> dict[str, Stat]:
        """In full, even for an attack on the bench."""
        return all_numbers(self.move, self.sheet.stats, self.terms)

    @property
    def main_numbers(self) -> list[tuple[str, Stat]]:
        return [(key, self.sheet.attacks[self.move.id].stats[key]) for key in MAIN_NUMBERS]

    @property
    def shared_numbers(self) -> list[tuple[str, Stat]]:
        """For a swing at several targets."""
        return [(key, self.numbers[key]) for key in ("damage_each", "accuracy_each") if key in self.numbers]

    @property
    def multiples(self) -> list[int]:
        return [] if self.move.is_self_buff else multiples(self.move)

    @property
    def can_be_dodged(self) -> bool:
        return not any("dodge" in module.denies for module, _ in self.move.modules)

    def module_numbers(self, module: Module) -> list[tuple[str, Stat]]:
        keys = (module_key(module.key, key) for key in (*module.adds, *module.numbers))
        return [(key, self.numbers[key]) for key in keys if key in self.numbers]

    def splits(self, dodge: int) -> Splits:
        return Splits(self.move, self.sheet.stats[self.move.main_stat], self.terms, max(dodge, 0))

    def patch(self, **fields: Any) -> Document:
        return {"build": {"attacks": {self.move.id: fields}}}

    def module_options(self) -> list[Option]:
        return [self._module_option(module) for module in self.catalog.modules.values()]

    def requirement_options(self) -> list[Option]:
        return [
            Option(key, each.name, self.patch(requirement=key), each.description)
            for key, each in self.catalog.requirements.items()
        ]

    def weapon_choices(self) -> list[WeaponChoice]:
        return [self._weapon_choice(weapon) for weapon in self.weapons.values()]

    def without_lost_weapons(self) -> Document | None:
        """None if every id that the attack names is a weapon."""
        kept = [weapon.id for weapon in self.move.weapons]
        return self.patch(weapons=kept) if set(self.move.attack.weapons) != set(kept) else None

    def _module_option(self, module: Module) -> Option:
        move, copies = self.move, self.move.copies(module.key) + 1
        group = f"{module.family.title()} {'status effects' if module.inflicts else 'modules'}"
        option = Option(
            module.key, module.name, self.patch(modules={module.key: copies}), module.description, group=group
        )
        if move.is_normal:
            option.unavailable = "A normal attack has no modules."
        elif copies > module.most:
            option.unavailable = (
                f"An attack takes it {'only once' if module.most == 1 else f'{module.most} times at most'}."
            )
        elif not module.suits(move.attack.source):
            option.unavailable = wrong_source(module)
        if option.unavailable:
            return option
        after = self._numbers_with(modules=move.attack.modules | {module.key: copies})
        extra, turn = after["agi"].value - self.numbers["agi"].value, self.sheet["agi"]
        option.cost = f"+{extra} AGI" if extra else "Free"
        shown = ["damage", "accuracy", *(module_key(module.key, key) for key in module.numbers)]
        option.effects = stat_changes(self.numbers, {key: after[key] for key in shown if key in after})
        option.caution = idle_reason(module, move)
        if extra and after["agi"].value > turn:
            option.caution = option.caution or f"That makes {after['agi']} AGI, and you have {turn} a turn."
        return option

    def _weapon_choice(self, weapon: Weapon) -> WeaponChoice:
        """A normal swaps its weapon. On anything else, the Weapon module comes and goes with the link."""
        move, others = self.move, [each.id for each in self.move.weapons if each.id != weapon.id]
        linked = len(others) < len(move.weapons)
        chosen = others if linked else [weapon.id] if move.is_normal else [*others, weapon.id]
        places = len(chosen) if linked else max(len(chosen), move.weapon_places)
        copies = min(places, MAX_COUNT)
        patch = (
            self.patch(weapons=chosen)
            if move.is_normal
            else self.patch(weapons=chosen, modules={"weapon": copies or None})
        )
        after = self._numbers_with(weapons=chosen, modules=move.attack.modules | {"weapon": copies})
        return WeaponChoice(
            weapon, linked, patch, stat_changes(self.numbers, {key: after[key] for key in MAIN_NUMBERS})
        )

    def _numbers_with(self, **changes: Any) -> dict[str, Stat]:
        move = Move.of(self.move.id, self.move.attack.model_copy(update=changes), self.weapons, self.catalog)
        return all_numbers(move, self.sheet.stats, self.terms)
