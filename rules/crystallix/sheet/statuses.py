"""What the modifiers of statuses and gear do to the numbers. This follows every check, so no build becomes illegal."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple, Self

from rules.character import ActiveStatus, GearEntry
from rules.crystallix.catalog.modifiers import StatusModifier
from rules.crystallix.catalog.types import CrystallixCatalog, Spell, Status
from rules.crystallix.character import CrystallixBuild, CrystallixStatus
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.attacks import MULTIPLES, BuiltAttack, spread_and_amplified, tuned
from rules.crystallix.sheet.gear import first_to_drop, gear_sources
from rules.crystallix.sheet.spells import DAMAGES, spell_key, with_casting_costs
from rules.fields import in_order
from rules.gear import Belonging, belongings
from rules.modifiers import Modifiers, Source
from rules.sheet import Part, Sheet, Stat
from rules.wording import number, signed

SHEET_STATS = ("hp", "agi", "actions", "block_points", "parry_points", "stagger")
DISARM = "disarm"
LOST_WITH_GEAR = ("agi", "actions", "block_points", "parry_points", "dodge")


class StatusInForce(NamedTuple):
    active: ActiveStatus
    status: Status

    @property
    def numbers(self) -> dict[str, int]:
        """Its strength: what was stored with it, or else the catalog's."""
        stored = self.active.numbers if isinstance(self.active, CrystallixStatus) else {}
        return {key: stored.get(key, usual) for key, usual in self.status.numbers.items()}

    @property
    def is_curable(self) -> bool:
        return self.status.bad and not (isinstance(self.active, CrystallixStatus) and self.active.unremovable)

    @property
    def source(self) -> Source:
        numbers = self.numbers
        modifiers = [_with_strength_in_label(each, numbers) for each in self.status.modifiers]
        return Source(self.status.name, modifiers, self.active.levels, numbers)


# Book: Normal Modules.
class Statuses:
    """The statuses on one character. A status never stacks with itself: the latest entry of each counts."""

    def __init__(self, active: Iterable[tuple[ActiveStatus, Status]]) -> None:
        self._all = [StatusInForce(*each) for each in active]
        self._latest = {each.status.key: each for each in self._all}

    @classmethod
    def of(cls, statuses: Mapping[str, ActiveStatus], catalog: CrystallixCatalog) -> Self:
        known = catalog.statuses
        entries = (active for _, active in in_order(statuses) if active.status in known and active.rounds != 0)
        return cls((active, known[active.status]) for active in entries)

    def __iter__(self) -> Iterator[StatusInForce]:
        return iter(self._latest.values())

    def __len__(self) -> int:
        return len(self._latest)

    def get(self, key: str) -> StatusInForce | None:
        return self._latest.get(key)

    def of_attack(self, key: str, attack_id: str) -> ActiveStatus | None:
        return next((each for each, _ in self._all if (each.status, each.choice) == (key, attack_id)), None)

    def number(self, key: str, name: str) -> int:
        """Give one of a status's numbers, or 0 if it isn't in force."""
        return self._latest[key].numbers[name] if key in self._latest else 0


class CharacterModifiers(Modifiers):
    """The modifiers of a character's equipped gear and statuses."""

    __slots__ = ("dropped",)

    def __init__(self, statuses: Statuses, gear: Mapping[str, GearEntry], rules: CrystallixRules) -> None:
        self.dropped: Belonging | None = None
        """The gear that Disarm has knocked away."""
        if disarm := statuses.get(DISARM):
            carried = belongings(gear, rules.items)
            self.dropped = dropped = carried.get(disarm.active.choice or "") or first_to_drop(carried)
            gear = {key: entry for key, entry in gear.items() if not dropped or key != dropped.id}
        super().__init__(chain(gear_sources(gear, rules), (each.source for each in statuses)))

    def parts(self, key: str, stats: Mapping[str, Stat] = {}, when: Collection[str] = ()) -> list[Part]:
        """A status with no strength is left out of a breakdown."""
        return [part for part in super().parts(key, stats, when) if part.value] if key in self else []


def apply_modifiers(
    sheet: Sheet,
    build: CrystallixBuild,
    attacks: Iterable[BuiltAttack],
    modifiers: CharacterModifiers,
    rules: CrystallixRules,
) -> None:
    if (dropped := modifiers.dropped) and dropped.equipped:
        for key in LOST_WITH_GEAR:
            if bonus := dropped.bonuses.get(key):
                sheet.stats[key].add(f"Without {dropped.name}", -bonus).never_below(0, "ruling")
    for key in SHEET_STATS:
        if key in modifiers and key in sheet.stats:
            modify(sheet.stats[key], modifiers, key)
    _modify_dodge(sheet.stats["dodge"], modifiers, rules.house.dodge.cap)
    turn = sheet.stats["agi"]
    for attack in attacks:
        modify_attack(attack, sheet.attacks[attack.id].stats, modifiers)
    for key, known in build.spells.items():
        if spell := rules.catalog.spells.get(key):
            modify_spell(spell, known.stored, sheet.attacks[spell_key(key)].stats, modifiers, turn)


def modify_attack(attack: BuiltAttack, numbers: dict[str, Stat], modifiers: CharacterModifiers) -> None:
    """Apply the modifiers to an attack's numbers, and add its amplified forms, which follow from the result."""
    if not attack.is_self_buff:
        modify_accuracy(numbers, modifiers)
        modify_damage(numbers["damage"], modifiers, is_tech=not attack.is_normal and attack.design.source != "magic")
    numbers |= spread_and_amplified(attack, numbers, modifiers.value("amplify_up_to"))
    for name, stat in numbers.items():
        if name == "agi" or name.startswith("agi_x"):
            modify_cost(stat, modifiers, "attack_agi")


# Ruling: what-is-an-attack.
def modify_spell(
    spell: Spell, stored: bool, numbers: dict[str, Stat], modifiers: CharacterModifiers, turn: Stat
) -> dict[str, Stat]:
    def modified(agi: Stat) -> Stat:
        for key in ("spell_agi", "other_attack_agi") if "accuracy" in numbers else ("spell_agi",):
            modify_cost(agi, modifiers, key, full_turn=spell.agi == "full-turn")
        return agi

    modify_accuracy(numbers, modifiers)
    for damage in DAMAGES:
        if damage in numbers and not spell.capped:
            modify_damage(numbers[damage], modifiers)
    multiples = tuned(MULTIPLES, modifiers.value("amplify_up_to"))
    return with_casting_costs(spell, stored, turn, numbers, multiples, modified)


def modify_damage(damage: Stat, modifiers: CharacterModifiers, *, is_tech: bool = False) -> Stat:
    return modify(damage.include(modifiers.parts("tech_damage") if is_tech else ()), modifiers, "damage")


def modify_accuracy(numbers: Mapping[str, Stat], modifiers: CharacterModifiers) -> None:
    if accuracy := numbers.get("accuracy"):
        apply_percentages(modify(accuracy, modifiers, "accuracy"), modifiers, "accuracy_percent")


def modify(stat: Stat, modifiers: CharacterModifiers, key: str) -> Stat:
    """Apply one stat's modifiers. It stops at 0 before it is multiplied, and again afterwards."""
    if key in modifiers:
        modifiers.adjust(stat.include(modifiers.parts(key)).never_below(0, "ruling"), key)
    return stat.never_below(0, "ruling")


# Ruling: rounding.
def apply_percentages(stat: Stat, modifiers: CharacterModifiers, key: str) -> Stat:
    """What is gained or lost is the fraction that rounds down."""
    for part in modifiers.parts(key):
        size = stat.value * abs(part.value) // 100
        stat.add(f"{part.label}: {signed(part.value)}%", size if part.value > 0 else -size).never_below(0, "ruling")
    return stat


# Ruling: the-changelog.
def _modify_dodge(dodge: Stat, modifiers: CharacterModifiers, cap: int | None) -> None:
    modify(dodge, modifiers, "dodge")
    if cap is not None:
        dodge.become(f"At most {number(cap)}", min(dodge.value, cap))
    apply_percentages(dodge, modifiers, "dodge_percent")
    if name := modifiers.forbidden_by("dodge"):
        dodge.become(f"{name}: no dodging", 0)


# Book: Items.
def modify_cost(agi: Stat, modifiers: CharacterModifiers, key: str, *, full_turn: bool = False) -> Stat:
    """A full-turn spell is shortened only by a second dose."""
    for modifier, source in modifiers.on(f"{key}_percent"):
        if agi.value > 1 and (not full_turn or source.copies > 1):
            percent = modifier.amount(source.copies, source.numbers[modifier.of] if modifier.of else 1)
            agi.become(source.name, max(agi.value * percent // 100, 1))
    return modify(agi, modifiers, key)


def _with_strength_in_label(modifier: StatusModifier, numbers: Mapping[str, int]) -> StatusModifier:
    if modifier.of is None or "{strength}" not in modifier.label:
        return modifier
    return modifier.model_copy(update={"label": modifier.label.replace("{strength}", number(numbers[modifier.of]))})
