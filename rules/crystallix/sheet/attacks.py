"""An attack's damage, accuracy and AGI, and what its modules and amplifying make of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import itemgetter
from typing import Self

from rules.crystallix.catalog.formulas import Terms, term, values
from rules.crystallix.catalog.modules import SPLIT_NUMBERS, Module, SplitNumber
from rules.crystallix.catalog.types import CrystallixCatalog, Requirement
from rules.crystallix.character import Attack
from rules.crystallix.sheet.gear import Weapon
from rules.modifiers import NO_MODIFIERS, Modifiers, Source
from rules.sheet import Stat
from rules.wording import counted

# Book: Normal Attacks.
WHOLE_SHARE = 100
UNARMED_BONUS = 10
LONG_RANGE_PENALTY = 10
CROWD = 3
CROWD_PENALTY = 5
# Book: Super Attacks.
SUPER_AGI = 3
SUPER_FREE_AGI = 4
# Book: Special Attacks.
MULTIPLES = (2, 4)
MOST_MULTIPLE = 20


@dataclass(frozen=True, slots=True)
class BuiltAttack:
    """An attack's design, joined to the catalog and to its owner's weapons."""

    id: str
    design: Attack
    modules: list[tuple[Module, int]]
    """The modules that count, each with its copies. A normal has none."""
    weapons: list[Weapon]
    modifiers: Modifiers
    weapon_places: int

    @classmethod
    def of(cls, attack_id: str, design: Attack, weapons: Mapping[str, Weapon], catalog: CrystallixCatalog) -> Self:
        known, linked = catalog.modules, [weapons[key] for key in dict.fromkeys(design.weapons) if key in weapons]
        if design.type == "normal":
            return cls(attack_id, design, [], linked, NO_MODIFIERS, weapon_places=1)
        modules = [(known[key], copies) for key, copies in design.modules.items() if copies > 0 and key in known]
        modifiers = Modifiers.joined(module.modifiers_for(copies) for module, copies in modules if module.modifiers)
        return cls(attack_id, design, modules, linked, modifiers, modifiers.value("weapon_places"))

    @property
    def title(self) -> str:
        return self.design.title

    @property
    def path(self) -> str:
        return f"attacks.{self.id}"

    @property
    def is_normal(self) -> bool:
        return self.design.type == "normal"

    @property
    def is_self_buff(self) -> bool:
        return self.design.self_buff and not self.is_normal

    @property
    def has_split(self) -> bool:
        return self.design.type != "super" and not self.is_self_buff

    @property
    def is_close(self) -> bool:
        return self.design.range == "close" if self.is_normal else self.modifiers.value("long_range") <= 0

    # Book: Normal Attacks.
    @property
    def carries_its_user(self) -> bool:
        return self.is_normal and not self.is_close and not self.weapons

    @property
    def heals(self) -> bool:
        return any("healing" in module.numbers for module, _ in self.modules)

    @property
    def module_count(self) -> int:
        return sum(map(itemgetter(1), self.modules))

    @property
    def main_stat(self) -> str:
        return "normal" if self.is_normal else self.design.source

    @property
    def targets(self) -> int:
        return self.design.targets if self.is_normal else self.modifiers.value("targets", 1)

    @property
    def extra_hits_in_top(self) -> tuple[int, ...]:
        return tuple(percent for module, copies in self.modules for percent in module.extra_hits_in_top[:copies])

    @property
    def multiples(self) -> list[int]:
        """How far the attack can be amplified."""
        return sorted({*MULTIPLES, *(multiple for module, _ in self.modules for multiple in module.amplifies)})

    def requirement(self, catalog: CrystallixCatalog) -> Requirement | None:
        return catalog.requirements.get(self.design.requirement or "") if self.design.type == "super" else None

    def copies(self, module: str) -> int:
        return 0 if self.is_normal else max(self.design.modules.get(module, 0), 0)

    def modifiers_at_the_roll(self, stats: Mapping[str, Stat]) -> Modifiers:
        """Join its modifiers to each module's own numbers, which are worked out after its damage and accuracy."""
        sources = []
        for module, copies in self.modules:
            if module.modifiers:
                numbers = dict.fromkeys(module.numbers, 0) | values(module_numbers(module, stats))
                sources.append(Source(module.name, module.modifiers, copies, numbers))
        return Modifiers(sources)


def module_key(module: str, number: str) -> str:
    return f"{module}:{number}"


def amplified_key(key: str, multiple: int) -> str:
    return f"{key}_x{multiple}"


def module_numbers(module: Module, stats: Mapping[str, Stat]) -> dict[str, Stat]:
    """Pick one module's numbers out of an attack's."""
    return {key: stat for key in module.numbers if (stat := stats.get(module_key(module.key, key)))}


def main_numbers(attack: BuiltAttack, stats: Mapping[str, Stat]) -> dict[str, Stat]:
    main, share = stats[attack.main_stat], attack.design.damage_share
    return {**{key: split_number(attack, key, share, main) for key in SPLIT_NUMBERS}, "agi": _agi(attack)}


def all_numbers(attack: BuiltAttack, stats: Mapping[str, Stat], terms: Terms) -> dict[str, Stat]:
    numbers = main_and_module_numbers(attack, stats, terms)
    return numbers | spread_and_amplified(attack, numbers)


def main_and_module_numbers(attack: BuiltAttack, stats: Mapping[str, Stat], terms: Terms) -> dict[str, Stat]:
    numbers = main_numbers(attack, stats)
    if not attack.modules:
        return numbers
    main, damage, accuracy = stats[attack.main_stat], numbers["damage"], numbers["accuracy"]
    terms = {**terms, "main": term(main), "damage": term(damage), "accuracy": term(accuracy)}
    is_self_buff, agi = attack.is_self_buff, numbers["agi"].value
    for module, copies in attack.modules:
        for key, formula in (module.numbers if is_self_buff else module.numbers_and_shares).items():
            if formula.applies(copies, agi):
                numbers[module_key(module.key, key)] = formula.for_copies(key, terms, copies)
    return numbers


def spread_and_amplified(attack: BuiltAttack, numbers: Mapping[str, Stat], up_to: int = 0) -> dict[str, Stat]:
    if attack.is_self_buff:
        return {}
    return _at_several_targets(attack, numbers) | _amplified(attack, numbers, tuned(attack.multiples, up_to))


# Book: Rune Magic.
def tuned(multiples: Iterable[int], up_to: int) -> list[int]:
    """Add the multiples in between that Inguz opens."""
    return sorted({*multiples, *range(2, min(up_to, MOST_MULTIPLE) + 1)})


def multiples_in(numbers: Mapping[str, Stat]) -> list[int]:
    return [by for by in range(2, MOST_MULTIPLE + 1) if amplified_key("agi", by) in numbers]


# Book: Normal Attacks.
# Book: Special Attacks.
def split_number(attack: BuiltAttack, key: SplitNumber, damage_share: int, main: Stat) -> Stat:
    """Work out the attack's damage or accuracy, were this its split."""
    stat, design, stats = Stat(key.title()), attack.design, {"main": main}
    if attack.is_self_buff:
        return stat.add("A self-buff", 0)
    share = WHOLE_SHARE
    if attack.has_split:
        damage_share = min(max(damage_share, 0), WHOLE_SHARE)
        share = damage_share if key == "damage" else WHOLE_SHARE - damage_share
    stat.add(f"{share}% of {main.label} {main}", share * main.value // WHOLE_SHARE, main.standing())
    if attack.is_normal:
        _add_best_weapon(stat, attack, key)
        if not attack.weapons and design.unarmed_bonus == key:
            stat.add("Unarmed", UNARMED_BONUS)
        return stat.add("Long range", -LONG_RANGE_PENALTY) if design.range == "long" else stat
    stat.include(attack.modifiers.parts(key, stats))
    _add_best_weapon(stat, attack, key)
    return attack.modifiers.adjust(stat, key, stats).never_below(0, "ruling")


def multiplied(key: str, stat: Stat, multiples: Iterable[int]) -> dict[str, Stat]:
    words, standing = f"{stat.label} {stat}", stat.standing()
    return {
        amplified_key(key, by): Stat(f"{stat.label} ×{by}").add(f"{words} × {by}", stat.value * by, standing)
        for by in multiples
    }


def _add_best_weapon(stat: Stat, attack: BuiltAttack, key: SplitNumber) -> None:
    if attack.weapons:
        best = max(attack.weapons, key=lambda weapon: weapon.bonuses[key])
        stat.add(best.title, best.bonuses[key])


# Book: Special Attacks.
# Ruling: self-buffs.
# Ruling: a-supers-agi.
def _agi(attack: BuiltAttack) -> Stat:
    agi = Stat("AGI")
    if attack.is_normal:
        return agi.add("A normal attack", 1)
    cost = sum(module.agi * copies for module, copies in attack.modules)
    agi.add(counted(attack.module_count, "module"), cost)
    if attack.is_self_buff:
        agi.become("A self-buff's free module", max(cost - 1, 0), "ruling")
    if attack.design.type == "super":
        agi.become("A super's free modules", max(agi.value - SUPER_FREE_AGI, 0), "ruling").add("A super", SUPER_AGI)
    return attack.modifiers.apply(agi, "agi").never_below(0, "ruling")


# Book: Normal Attacks.
def _at_several_targets(attack: BuiltAttack, numbers: Mapping[str, Stat]) -> dict[str, Stat]:
    count = attack.targets
    if count < 2:
        return {}
    damage, accuracy, targets = numbers["damage"], numbers["accuracy"], counted(count, "target")
    each = Stat(f"Damage to each of {targets}")
    shared = {"damage_each": each.add(f"Damage {damage} ÷ {targets}", damage.value // count, damage.standing())}
    if attack.is_normal and count >= CROWD:
        aim = Stat(f"Accuracy at {CROWD} or more").include(accuracy.parts).add("Several targets", -CROWD_PENALTY)
        shared["accuracy_each"] = aim.never_below(0, "ruling")
    return shared


# Book: Normal Attacks.
# Book: Special Attacks.
def _amplified(attack: BuiltAttack, numbers: Mapping[str, Stat], multiples: list[int]) -> dict[str, Stat]:
    """A normal multiplies either of its numbers; anything else, only its damage."""
    amplified: dict[str, Stat] = {}
    for key in ("agi", *SPLIT_NUMBERS) if attack.is_normal else ("agi", "damage"):
        amplified |= multiplied(key, numbers[key], multiples)
    if attack.is_normal and attack.weapons:
        for multiple in multiples:
            agi = amplified[amplified_key("agi", multiple)]
            agi.become("Doubled with a weapon", 2 * agi.value)
    return amplified
