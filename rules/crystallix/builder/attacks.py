"""The attack designer: the modules and weapons that an attack could take, and what each split would do."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from rules.crystallix.catalog.formulas import Terms
from rules.crystallix.catalog.modules import SPLIT_NUMBERS, Module
from rules.crystallix.catalog.types import AttackType, CrystallixCatalog
from rules.crystallix.character import CrystallixBuild
from rules.crystallix.combat.attack import SIDES, expected_damage, miss_line
from rules.crystallix.sheet.attack_rules import idle_reason, wrong_source
from rules.crystallix.sheet.attacks import (
    LONG_RANGE_PENALTY,
    UNARMED_BONUS,
    WHOLE_SHARE,
    BuiltAttack,
    all_numbers,
    module_key,
    split_number,
)
from rules.crystallix.sheet.gear import Weapon
from rules.documents import Document
from rules.fields import MAX_COUNT, next_order
from rules.options import Option, new_id, stat_changes
from rules.sheet import Sheet, Stat
from rules.wording import counted

MAIN_NUMBERS = ("damage", "accuracy", "agi")


class WeaponChoice(NamedTuple):
    weapon: Weapon
    linked: bool
    patch: Document
    """The patch that links the weapon, or unlinks it."""
    effects: list[str]


@dataclass(frozen=True)
class Designer:
    attack: BuiltAttack
    sheet: Sheet
    weapons: Mapping[str, Weapon]
    terms: Terms
    catalog: CrystallixCatalog

    unarmed_bonus = UNARMED_BONUS
    range_effects = {"close": "Beside you", "long": f"−{LONG_RANGE_PENALTY} to both"}

    @cached_property
    def numbers(self) -> dict[str, Stat]:
        """All of the attack's numbers, even if it is on the bench."""
        return all_numbers(self.attack, self.sheet.stats, self.terms)

    @property
    def main_numbers(self) -> list[tuple[str, Stat]]:
        return [(key, self.sheet.attacks[self.attack.id].stats[key]) for key in MAIN_NUMBERS]

    @property
    def shared_numbers(self) -> list[tuple[str, Stat]]:
        """The attack's numbers when it is aimed at several targets."""
        return [(key, self.numbers[key]) for key in ("damage_each", "accuracy_each") if key in self.numbers]

    @property
    def multiples(self) -> list[int]:
        return [] if self.attack.is_self_buff else self.attack.multiples

    @property
    def can_be_dodged(self) -> bool:
        return not self.attack.modifiers.forbidden_by("target_dodge")

    def module_numbers(self, module: Module) -> list[tuple[str, Stat]]:
        keys = (module_key(module.key, key) for key in (*module.shares, *module.numbers))
        return [(key, self.numbers[key]) for key in keys if key in self.numbers]

    def splits(self, dodge: int) -> "Splits":
        return Splits(self.attack, self.sheet.stats[self.attack.main_stat], max(dodge, 0))

    def patch(self, **fields: Any) -> Document:
        return {"build": {"attacks": {self.attack.id: fields}}}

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
        """Give a patch that unlinks whatever isn't a weapon, if there is any."""
        kept = [weapon.id for weapon in self.attack.weapons]
        return self.patch(weapons=kept) if set(self.attack.design.weapons) != set(kept) else None

    def _module_option(self, module: Module) -> Option:
        attack, copies = self.attack, self.attack.copies(module.key) + 1
        group = f"{module.family.title()} {'status effects' if module.inflicts else 'modules'}"
        option = Option(
            module.key, module.name, self.patch(modules={module.key: copies}), module.description, group=group
        )
        if attack.is_normal:
            option.unavailable = "A normal attack has no modules."
        elif copies > module.most:
            option.unavailable = (
                f"An attack takes it {'only once' if module.most == 1 else f'{module.most} times at most'}."
            )
        elif not module.suits(attack.design.source):
            option.unavailable = wrong_source(module)
        if option.unavailable:
            return option
        after = self._numbers_with(modules=attack.design.modules | {module.key: copies})
        extra, turn = after["agi"].value - self.numbers["agi"].value, self.sheet["agi"]
        option.cost = f"+{extra} AGI" if extra else "Free"
        shown = ["damage", "accuracy", *(module_key(module.key, key) for key in module.numbers)]
        option.effects = stat_changes(self.numbers, {key: after[key] for key in shown if key in after})
        option.caution = idle_reason(module, attack, copies)
        if extra and after["agi"].value > turn:
            option.caution = option.caution or f"That makes {after['agi']} AGI, and you have {turn} a turn."
        return option

    def _weapon_choice(self, weapon: Weapon) -> WeaponChoice:
        """A normal swaps its weapon. On anything else, the Weapon module comes and goes with the link."""
        attack, others = self.attack, [each.id for each in self.attack.weapons if each.id != weapon.id]
        linked = len(others) < len(attack.weapons)
        linking = [weapon.id] if attack.is_normal else [*others, weapon.id]
        chosen = others if linked else linking
        places = len(chosen) if linked else max(len(chosen), attack.weapon_places)
        copies = min(places, MAX_COUNT)
        patch = (
            self.patch(weapons=chosen)
            if attack.is_normal
            else self.patch(weapons=chosen, modules={"weapon": copies or None})
        )
        after = self._numbers_with(weapons=chosen, modules=attack.design.modules | {"weapon": copies})
        return WeaponChoice(
            weapon, linked, patch, stat_changes(self.numbers, {key: after[key] for key in MAIN_NUMBERS})
        )

    def _numbers_with(self, **changes: Any) -> dict[str, Stat]:
        attack = BuiltAttack.of(
            self.attack.id, self.attack.design.model_copy(update=changes), self.weapons, self.catalog
        )
        return all_numbers(attack, self.sheet.stats, self.terms)


class Split(NamedTuple):
    share: int
    damage: int
    accuracy: int
    chance: Fraction
    expected: Fraction


@dataclass(frozen=True)
class Splits:
    """Every way to split an attack between damage and accuracy, and what each would do against one Dodge."""

    attack: BuiltAttack
    main: Stat
    dodge: int

    @cached_property
    def legal(self) -> list[Split]:
        """The splits that take neither number below 0, by rising damage share."""
        return [split for share in range(WHOLE_SHARE + 1) if (split := self.at(share))]

    @cached_property
    def current(self) -> Split | None:
        return next((split for split in self.legal if split.share == self.attack.design.damage_share), None)

    @cached_property
    def best(self) -> Split | None:
        """The split with the most expected damage. A tie goes to the current one, and then to the more accurate."""
        return max(self.legal, key=lambda split: (split.expected, split == self.current, -split.share), default=None)

    def at(self, share: int) -> Split | None:
        damage, accuracy = (split_number(self.attack, key, share, self.main).value for key in SPLIT_NUMBERS)
        if min(damage, accuracy) < 0:
            return None
        chance = Fraction(SIDES - miss_line(accuracy, self.dodge), SIDES)
        return Split(
            share,
            damage,
            accuracy,
            chance,
            expected_damage(accuracy, self.dodge, damage, self.attack.extra_hits_in_top),
        )


def new_attack_option(kind: AttackType, build: CrystallixBuild, sheet: Sheet) -> Option:
    """A new attack starts with the stronger source, and on the bench if there is no room for it."""
    fits = kind.allocation <= sheet.budgets["allocation"].left
    design: Document = {"name": "", "type": kind.key, "order": next_order(build.attacks)}
    design |= {"source": max(("magic", "tech"), key=sheet.__getitem__), "allocated": fits}
    option = Option(kind.key, kind.name, {"build": {"attacks": {new_id(): design}}}, kind.description)
    option.cost = counted(kind.allocation, "point")
    option.caution = "" if fits else "You haven't the Allocation Points, so it starts on the bench."
    return option
