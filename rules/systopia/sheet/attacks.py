"""An attack's damage, accuracy, TP and SP, and the lesser numbers that its benefits and drawbacks bring."""

from fractions import Fraction

from rules.arithmetic import round_half_up
from rules.gear import Belonging
from rules.sheet import Sheet, Stat
from rules.systopia.sheet.modifiers import scale
from rules.systopia.sheet.move import Move


# Book: Attack Types.
def attack_numbers(move: Move, sheet: Sheet, weapon: Belonging | None) -> dict[str, Stat]:
    """Work out an attack's numbers from the character's own, which are on the sheet."""
    stats = {"damage": attack_damage(move, sheet, weapon)}
    if move.type.spell:
        stats["dc"] = difficulty("DC", move.stat, move, sheet, weapon)
    else:
        stat_mod = sheet.stats[f"{move.stat}_mod"]
        accuracy = Stat("Accuracy", signed=True).add(stat_mod.label, stat_mod.value)
        stats["accuracy"] = _modify_with_weapon(accuracy, "accuracy", move, sheet, weapon)
    stats["tp"] = move.modify(Stat("TP").add(f"{move.type.name} attack", move.type.tp), "tp_cost", sheet)
    stats["sp"] = _sp_cost(move, sheet)
    _add_benefit_numbers(stats, move, sheet, weapon)
    _add_drawback_numbers(stats, move, sheet)
    return stats


def attack_damage(move: Move, sheet: Sheet, weapon: Belonging | None, *, whole_base: bool = False) -> Stat:
    """Work out the damage. With `whole_base`, nothing modifies the attack type's own damage."""
    damage = Stat("Healing" if move.heals else "Damage")
    if move.type.adds_stat:
        damage.add(sheet.stats[move.stat].label, sheet[move.stat])
    if move.type.damage:
        damage.add(f"{move.type.name} attack", move.type.damage)
    if not whole_base:
        move.modify(damage, "base_damage", sheet)
    _modify_with_weapon(damage, "damage", move, sheet, weapon)
    if "damage_percent" in move.modified and not move.heals:
        scale(damage, move.modify(Stat(""), "damage_percent", sheet))
    return damage


# Ruling: weapons-and-spells.
# Ruling: status-and-area-dcs.
def difficulty(label: str, stat: str, move: Move, sheet: Sheet, weapon: Belonging | None) -> Stat:
    stat_mod = sheet.stats[f"{stat}_mod"]
    dc = Stat(label).add("Base", 10).add(stat_mod.label, stat_mod.value)
    return _modify_with_weapon(dc, "accuracy", move, sheet, weapon)


def _modify_with_weapon(stat: Stat, key: str, move: Move, sheet: Sheet, weapon: Belonging | None) -> Stat:
    if not (weapon and weapon.bonuses.get(key)):
        return move.modify(stat, key, sheet)
    stat.include(move.modifiers.parts(key, sheet.stats, move.when)).add(weapon.name, weapon.bonuses[key])
    return move.modifiers.adjust(stat, key, sheet.stats, move.when)


# Book: Levels of Special Attacks.
def _sp_cost(move: Move, sheet: Sheet) -> Stat:
    label, base = (f"{move.grade.name} grade", move.grade.sp) if move.special else (f"{move.type.name} attack", 0)
    sp = move.modify(Stat("SP").add(label, base), "sp_cost", sheet)
    return sp.become("Doubled for a spell", 2 * sp.value) if move.type.spell else sp


# Book: Benefits.
def _add_benefit_numbers(stats: dict[str, Stat], move: Move, sheet: Sheet, weapon: Belonging | None) -> None:
    def add(key: str, start: Stat) -> None:
        stats[key] = move.modify(start, key, sheet)

    modified = move.modified
    if not move.forbids("critical") and (not move.type.spell or move.has("critical-attack")):
        add("critical_from", critical := Stat("Critical from").add("Base", 20))
        critical.become("A d20 starts at 1", max(critical.value, 1))
    if move.type.knockback or "knockback" in modified:
        add("knockback", Stat("Knockback").add(f"{move.type.name} attack", move.type.knockback))
    if "strikes" in modified:
        add("strikes", Stat("Strikes", remark="Each costs the SP again.").add("Base", 1))
    if "tp_paid" in modified:
        add("tp_paid", Stat("TP paid").include(stats["tp"].parts))
    if move.is_area:
        stats["area_dc"] = difficulty("Area DC", "mental" if move.stat == "mental" else "strength", move, sheet, weapon)
    if "shield_damage" in modified:
        add("shield_damage", Stat("Shield damage"))
    if "sp_damage" in modified:
        # Ruling: sp-damage-alone.
        damage = attack_damage(move, sheet, weapon, whole_base=move.has("no-damage"))
        add("sp_damage", Stat("SP damage").include(damage.parts))
    if move.has("random-damage"):
        die = Stat("Damage die", remark="Roll two of these.").include(stats["damage"].parts)
        stats["damage_die"] = die.become("To the nearest 10", damage_die(die.value))
    if move.is_random:
        stats["random_die"] = Stat("Random move die").add(f"{move.grade.name} grade", move.grade.random_faces)


# Book: Benefits.
def damage_die(damage: int) -> int:
    """Give the sides of each die that Random Damage rolls."""
    return 10 * round_half_up(Fraction(damage, 10))


# Book: Drawbacks.
def _add_drawback_numbers(stats: dict[str, Stat], move: Move, sheet: Sheet) -> None:
    for key, label in (("hp_cost", "HP cost"), ("uses", "Uses a mission"), ("overdrive_damage", "Damage to unlock")):
        if key in move.modified:
            stats[key] = move.modify(Stat(label), key, sheet)
    if "overdrive_damage" in stats:
        stats["overdrive_gauge"] = move.modify(Stat("Gauge").add("Base", 1000), "overdrive_gauge", sheet)
    if "self_debuff" in move.modified:
        debuff = Stat(f"{sheet.stats[move.stat].label} lost", unit="%", remark="For three rounds.")
        stats["self_debuff"] = move.modify(debuff, "self_debuff", sheet)
