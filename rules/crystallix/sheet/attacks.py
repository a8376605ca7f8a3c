"""An attack's damage, accuracy and AGI, and what its modules and amplifying make of them."""

from collections.abc import Mapping
from itertools import chain

from rules.crystallix.amplifying import MULTIPLES, amplified_key, multiplied
from rules.crystallix.catalog.formulas import Terms, standing_of, term
from rules.crystallix.catalog.types import SplitNumber
from rules.crystallix.move import Move
from rules.crystallix.sheet.gear import SPLIT_NUMBERS
from rules.sheet import Stat
from rules.wording import counted, times

WHOLE_SHARE = 100
UNARMED_BONUS = 10
LONG_RANGE_PENALTY = 10
CROWD = 3
CROWD_PENALTY = 5
SUPER_AGI = 3
SUPER_FREE_AGI = 4


def module_key(module: str, number: str) -> str:
    return f"{module}:{number}"


def main_numbers(move: Move, stats: Mapping[str, Stat], terms: Terms) -> dict[str, Stat]:
    main, share = stats[move.main_stat], move.attack.damage_share
    return {**{key: split_number(move, key, share, main, terms) for key in SPLIT_NUMBERS}, "agi": _agi(move)}


def all_numbers(move: Move, stats: Mapping[str, Stat], terms: Terms) -> dict[str, Stat]:
    numbers = main_numbers(move, stats, terms)
    main, damage, accuracy = stats[move.main_stat], numbers["damage"], numbers["accuracy"]
    terms = {**terms, "main": term(main), "damage": term(damage), "accuracy": term(accuracy)}
    for module, copies in move.modules:
        for key, formula in chain(module.numbers.items(), () if move.is_self_buff else module.adds.items()):
            if formula.applies(copies, numbers["agi"].value):
                numbers[module_key(module.key, key)] = formula.for_copies(key, terms, copies)
    return numbers | spread_and_amplified(move, numbers)


def spread_and_amplified(move: Move, numbers: Mapping[str, Stat]) -> dict[str, Stat]:
    return {} if move.is_self_buff else _at_several_targets(move, numbers) | _amplified(move, numbers)


def split_number(move: Move, key: SplitNumber, damage_share: int, main: Stat, terms: Terms) -> Stat:
    """The attack's damage or accuracy, were this its split."""
    stat, attack = Stat(key.title()), move.attack
    if move.is_self_buff:
        return stat.add("A self-buff", 0)
    share = min(max(damage_share, 0), WHOLE_SHARE)
    share = WHOLE_SHARE if not move.has_split else share if key == "damage" else WHOLE_SHARE - share
    stat.add(f"{share}% of {main.label} {main}", share * main.value // WHOLE_SHARE, standing_of(main))
    for module, copies in move.modules:
        if key in module.adds:
            added = module.adds[key].for_copies(key, {**terms, "main": term(main)}, copies)
            stat.add(times(f"{module.name} module", copies), added.value, standing_of(added))
    if move.weapons:
        best = max(move.weapons, key=lambda weapon: weapon.bonuses[key])
        stat.add(best.title, best.bonuses[key])
    if not move.is_normal:
        return stat.become("Never below 0", max(stat.value, 0), "ruling")
    if not move.weapons and attack.unarmed_bonus == key:
        stat.add("Unarmed", UNARMED_BONUS)
    return stat.add("Long range", -LONG_RANGE_PENALTY) if attack.range == "long" else stat


def multiples(move: Move) -> list[int]:
    """How far the attack can be amplified."""
    return sorted({*MULTIPLES, *(multiple for module, _ in move.modules for multiple in module.amplifies)})


def _agi(move: Move) -> Stat:
    agi = Stat("AGI")
    if move.is_normal:
        return agi.add("A normal attack", 1)
    cost = sum(module.agi * copies for module, copies in move.modules)
    agi.add(counted(sum(copies for _, copies in move.modules), "module"), cost)
    if move.is_self_buff:
        agi.become("A self-buff's free module", max(cost - 1, 0), "ruling")
    if move.attack.type == "super":
        agi.become("A super's free modules", max(agi.value - SUPER_FREE_AGI, 0), "ruling").add("A super", SUPER_AGI)
    for module, _ in move.modules:
        if module.doubles_agi:
            agi.become(f"Doubled by {module.name}", 2 * agi.value)
    return agi


def _at_several_targets(move: Move, numbers: Mapping[str, Stat]) -> dict[str, Stat]:
    if move.targets < 2:
        return {}
    damage, accuracy, targets = numbers["damage"], numbers["accuracy"], counted(move.targets, "target")
    each = Stat(f"Damage to each of {targets}")
    shared = {
        "damage_each": each.add(f"Damage {damage} ÷ {targets}", damage.value // move.targets, standing_of(damage))
    }
    if move.is_normal and move.targets >= CROWD:
        aim = Stat(f"Accuracy at {CROWD} or more").include(accuracy.parts).add("Several targets", -CROWD_PENALTY)
        shared["accuracy_each"] = aim.become("Never below 0", max(aim.value, 0), "ruling")
    return shared


def _amplified(move: Move, numbers: Mapping[str, Stat]) -> dict[str, Stat]:
    """A normal multiplies either of its numbers; anything else, only its damage."""
    amplified: dict[str, Stat] = {}
    steps = multiples(move)
    for key in ("agi", *SPLIT_NUMBERS) if move.is_normal else ("agi", "damage"):
        amplified |= multiplied(key, numbers[key], steps)
    if move.is_normal and move.weapons:
        for multiple in steps:
            agi = amplified[amplified_key("agi", multiple)]
            agi.become("Doubled with a weapon", 2 * agi.value)
    return amplified
