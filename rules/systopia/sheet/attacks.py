"""An attack's damage, accuracy, TP and SP, and the lesser numbers that its benefits and drawbacks bring."""

from fractions import Fraction

from rules.arithmetic import percent_of, round_half_up
from rules.gear import Belonging
from rules.sheet import Part, Sheet, Stat
from rules.systopia.sheet.move import Move
from rules.wording import times


def attack_numbers(move: Move, hero: Sheet, weapon: Belonging | None) -> dict[str, Stat]:
    """`hero` holds the character's own stats."""
    bonuses = accuracy_bonuses(move, weapon)
    stats = {"damage": attack_damage(move, hero, weapon)}
    if move.type.spell:
        stats["dc"] = difficulty("DC", hero, move.stat, bonuses)
    else:
        main_mod = hero.stats[f"{move.stat}_mod"]
        stats["accuracy"] = Stat("Accuracy", signed=True).add(main_mod.label, main_mod.value).include(bonuses)
    stats["tp"] = _each(Stat("TP").add(f"{move.type.name} attack", move.type.tp), move, "fast-attack", -1)
    stats["sp"] = _sp(move, hero)
    return stats | _from_benefits(move, hero, weapon, stats) | _from_drawbacks(move, hero)


def accuracy_bonuses(move: Move, weapon: Belonging | None) -> list[Part]:
    return _each(Stat(""), move, "accurate", 2).parts + _weapon_bonus(weapon, "accuracy")


def difficulty(label: str, hero: Sheet, stat: str, bonuses: list[Part]) -> Stat:
    stat_mod = hero.stats[f"{stat}_mod"]
    return Stat(label).add("Base", 10).add(stat_mod.label, stat_mod.value).include(bonuses)


def _each(stat: Stat, move: Move, key: str, value: int, detail: str = "") -> Stat:
    """Add `value` for each count of a benefit or drawback."""
    if count := move.count(key):
        name = move.catalog.modifier(key).name + (" reversed" if count < 0 else "")
        stat.add(times(name, abs(count)) + detail, value * count)
    return stat


def _weapon_bonus(weapon: Belonging | None, key: str) -> list[Part]:
    return [Part(weapon.name, weapon.bonuses[key])] if weapon and weapon.bonuses.get(key) else []


def attack_damage(move: Move, hero: Sheet, weapon: Belonging | None, *, weakened: bool = True) -> Stat:
    damage = Stat("Healing" if move.has("healing") else "Damage")
    if move.type.adds_stat:
        damage.add(hero.stats[move.stat].label, hero[move.stat])
    if move.type.damage:
        damage.add(f"{move.type.name} attack", move.type.damage)
    if weakened and move.has("weak-attack"):
        damage.add("Weak Attack", -15)
    if weakened and move.has("no-damage"):
        damage.become("No Damage", 0)
    _each(damage, move, "extra-damage", 5)
    if move.has("magical"):
        damage.add("Magical: Mental ÷ 4, rounded", round_half_up(Fraction(hero["mental"], 4)))
    if move.has("thrown-projectile"):
        damage.add("Thrown Projectile: Strength mod", hero["strength_mod"])
    damage.include(_weapon_bonus(weapon, "damage"))
    if move.has("grab"):
        damage.become("Grab halves it, rounded", round_half_up(Fraction(damage.value, 2)))
    return damage


def _sp(move: Move, hero: Sheet) -> Stat:
    label, base = (f"{move.grade.name} grade", move.grade.sp) if move.special else (f"{move.type.name} attack", 0)
    sp = Stat("SP").add(label, base)
    _each(sp, move, "extra-sp-cost", round_half_up(percent_of(5, hero["sp"])), ": 5% of SP, rounded")
    return sp.become("Doubled for a spell", 2 * sp.value) if move.type.spell else sp


def _from_benefits(move: Move, hero: Sheet, weapon: Belonging | None, main: dict[str, Stat]) -> dict[str, Stat]:
    stats = {}
    if not move.has("dull-attack") and (move.has("critical-attack") or not move.type.spell):
        critical = _each(Stat("Critical from").add("Base", 20), move, "critical-attack", -1)
        stats["critical_from"] = critical.become("A d20 starts at 1", max(critical.value, 1))
    if move.type.knockback or move.has("high-knockback"):
        knockback = Stat("Knockback").add(f"{move.type.name} attack", move.type.knockback)
        stats["knockback"] = _each(knockback, move, "high-knockback", 1)
    if move.has("flurry"):
        stats["strikes"] = _each(Stat("Strikes", remark="Each costs the SP again.").add("Base", 1), move, "flurry", 1)
    if move.has("throw-attack"):
        stats["tp_paid"] = Stat("TP paid").include(main["tp"].parts).become("Throw Attack", 0, "ruling")
    if move.has("area-effect"):
        stat = "mental" if move.stat == "mental" else "strength"
        stats["area_dc"] = difficulty("Area DC", hero, stat, accuracy_bonuses(move, weapon))
    if move.has("damage-shield"):
        stats["shield_damage"] = Stat("Shield damage").add("Base", 5).add("Mental mod", hero["mental_mod"])
    if move.has("sp-damage"):
        drain = Stat("SP damage").include(attack_damage(move, hero, weapon, weakened=not move.has("no-damage")).parts)
        stats["sp_damage"] = drain.become("A fifth, rounded", round_half_up(Fraction(drain.value, 5)))
    if move.has("random-damage"):
        die = Stat("Damage die", remark="Roll two of these.").include(main["damage"].parts)
        stats["damage_die"] = die.become("To the nearest 10", 10 * round_half_up(Fraction(die.value, 10)))
    if move.has("random-attack"):
        stats["random_die"] = Stat("Random move die").add(f"{move.grade.name} grade", move.grade.random_faces)
    return stats


def _from_drawbacks(move: Move, hero: Sheet) -> dict[str, Stat]:
    stats = {}
    if move.has("hp-cost"):
        share = round_half_up(percent_of(5, hero["hp"]))
        stats["hp_cost"] = _each(Stat("HP cost"), move, "hp-cost", share, ": 5% of HP, rounded")
    if count := move.count("limited-uses"):
        stats["uses"] = Stat("Uses a mission").add(times("Limited Uses", count), max(4 - count, 1))
    if move.has("overdrive-attack"):
        stats["overdrive_damage"] = _each(Stat("Damage to unlock"), move, "overdrive-attack", 1000)
        stats["overdrive_gauge"] = _each(Stat("Gauge").add("Base", 1000), move, "increase-gauge", 200)
    if count := move.count("self-debuff"):
        debuff = Stat(f"{hero.stats[move.stat].label} lost", unit="%", remark="For three rounds.")
        stats["self_debuff"] = debuff.add(times("Self-Debuff", count), 20 if count == 1 else 60)
    return stats
