"""What statuses do to the numbers. This comes after every check, so a status never makes a build illegal."""

from collections.abc import Iterable, Mapping

from rules.crystallix.catalog.types import CrystallixRules
from rules.crystallix.character import CrystallixBuild
from rules.crystallix.conditions import Conditions
from rules.crystallix.move import Move
from rules.crystallix.sheet.attacks import spread_and_amplified
from rules.crystallix.sheet.spells import DAMAGES, spell_key, with_casting_costs
from rules.sheet import Sheet, Stat
from rules.wording import number, signed


def apply_statuses(
    sheet: Sheet, build: CrystallixBuild, moves: Iterable[Move], conditions: Conditions, rules: CrystallixRules
) -> None:
    if not conditions:
        return
    _shift_own_stats(sheet, conditions, rules.house.dodge.cap)
    turn = sheet.stats["agi"]
    for move in moves:
        shift_attack(move, sheet.attacks[move.id].stats, conditions, turn.value)
    for key, spell in rules.catalog.spells.items():
        if key in build.spells:
            numbers = sheet.attacks[spell_key(key)].stats
            shift_accuracy(numbers, conditions)
            for damage in DAMAGES:
                if damage in numbers:
                    shift_damage(numbers[damage], conditions)
            with_casting_costs(spell, build.spells[key].stored, turn, numbers)
            _hasten(numbers, conditions, "spell_agi_percent", turn.value)


def shift_attack(move: Move, numbers: dict[str, Stat], conditions: Conditions, turn: int) -> None:
    if not move.is_self_buff:
        shift_accuracy(numbers, conditions)
        if not move.is_normal and move.attack.source != "magic":
            numbers["damage"].include(conditions.parts("tech_damage_bonus"))
        shift_damage(numbers["damage"], conditions)
        numbers |= spread_and_amplified(move, numbers)
    _hasten(numbers, conditions, "attack_agi_percent", turn)
    for agi in _costs(numbers):
        _floor(agi.include(conditions.parts("attack_agi_added")))


def shift_accuracy(numbers: Mapping[str, Stat], conditions: Conditions) -> None:
    if accuracy := numbers.get("accuracy"):
        shift_by_percent(accuracy.include(conditions.parts("accuracy_bonus")), conditions, "accuracy_percent")


def shift_damage(damage: Stat, conditions: Conditions) -> Stat:
    _floor(damage.include(conditions.parts("damage_bonus")))
    for part in conditions.parts("damage_percent"):
        damage.become(f"{part.label}: × {number(part.value)}%", damage.value * part.value // 100)
    return _floor(damage)


def shift_by_percent(stat: Stat, conditions: Conditions, key: str) -> Stat:
    """What is gained or lost is the fraction that rounds down."""
    _floor(stat)
    for part in conditions.parts(key):
        size = stat.value * abs(part.value) // 100
        _floor(stat.add(f"{part.label}: {signed(part.value)}%", size if part.value > 0 else -size))
    return stat


def _shift_own_stats(sheet: Sheet, conditions: Conditions, most_dodge: int | None) -> None:
    dodge = sheet.stats["dodge"].include(conditions.parts("dodge_bonus"))
    if most_dodge is not None:
        dodge.become(f"At most {number(most_dodge)}", min(dodge.value, most_dodge))
    shift_by_percent(dodge, conditions, "dodge_percent")
    if status := conditions.denying("dodge"):
        dodge.become(f"{status.name}: no dodging", 0)
    for part in conditions.parts("actions_drained"):
        _floor(sheet.stats["actions"].add(part.label, -part.value))
    if "stagger" in sheet.stats:
        _floor(sheet.stats["stagger"].include(conditions.parts("stagger_bonus")))


def _hasten(numbers: Mapping[str, Stat], conditions: Conditions, key: str, turn: int) -> None:
    """Whatever takes exactly a whole turn needs a second dose."""
    for each in conditions.having(key):
        for agi in _costs(numbers):
            if agi.value > 1 and (agi.value != turn or each.active.levels > 1):
                agi.become(each.status.name, max(agi.value * each.number(key) // 100, 1))


def _costs(numbers: Mapping[str, Stat]) -> list[Stat]:
    return [stat for key, stat in numbers.items() if key == "agi" or key.startswith("agi_x")]


def _floor(stat: Stat) -> Stat:
    return stat.become("Never below 0", max(stat.value, 0), "ruling")
