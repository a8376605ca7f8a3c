"""An attack's damage, accuracy, TP and SP, and the lesser numbers that its benefits and drawbacks bring."""

from collections.abc import Iterable, Mapping
from typing import get_args

from rules.arithmetic import divide_half_up
from rules.fields import in_order
from rules.gear import Belonging
from rules.modifiers import NO_MODIFIERS, Modifiers, Source
from rules.sheet import Sheet, Stat
from rules.systopia.catalog.modifiers import EVERY_ATTACK, StatKey
from rules.systopia.catalog.types import SystopiaCatalog, Taken
from rules.systopia.character import Attack, Effect, Status
from rules.systopia.sheet.stats import scale

# Ruling: range.
CLOSE = 1
DEFENDER = "defender"
NO_STATUS = Status()
PRIMARY_STATS = frozenset(f"{key}{end}" for key in get_args(StatKey) for end in ("", "_mod"))
FROM_PRIMARY_STATS = {"base_damage", "damage", "damage_percent", "accuracy", "shield_damage", "sp_damage"}
"""What the book's attacks work out from the four stats."""


class BuiltAttack:
    """An attack's design, joined to the catalog and to what modifies all of its owner's attacks."""

    def __init__(
        self, attack_id: str, design: Attack, catalog: SystopiaCatalog, from_character: Modifiers = NO_MODIFIERS
    ) -> None:
        self.id, self.path, self.design, self.catalog = attack_id, f"attacks.{attack_id}", design, catalog
        self.type = catalog.attack_types[design.type]
        self.special = self.type.family == "special"
        self.grade = catalog.grades[design.grade if self.special else "alpha"]
        self.stat: StatKey = design.uses if design.type == "normal" else self.type.stat
        self.when = (design.type, self.type.family)
        self.from_character = from_character

        self.counts: dict[str, int] = {}
        """The benefits and drawbacks that are in force. A reversed benefit's count is negative."""
        self.taken: dict[str, Taken] = {}
        groups = []
        for chosen, entries in ((design.benefits, catalog.benefits), (design.drawbacks, catalog.drawbacks)):
            for key, count in chosen.items():
                if key in entries and (count > 0 or (count < 0 and entries[key].reversed)):
                    self.counts[key] = count
                    taken = self.taken[key] = entries[key].taken(count)
                    if taken.modifiers is not NO_MODIFIERS:
                        groups.append(taken.modifiers)
        self.modifiers = Modifiers.joined([*groups, from_character]) if groups else from_character
        self.modified = self.modifiers.modified(self.when)
        """The stats that a modifier changes or forbids."""

        # The benefits that change what kind of attack this is.
        self.heals = self.has("healing")
        self.status_rank = self.count("status-effect")
        self.has_status = self.status_rank > 0
        self.is_area = self.has("area-effect")
        self.is_random = self.has("random-attack")

    def count(self, key: str) -> int:
        return self.counts.get(key, 0)

    def has(self, key: str) -> bool:
        return self.counts.get(key, 0) > 0

    def path_of(self, key: str) -> str:
        return f"{self.path}.{'benefits' if key in self.catalog.benefits else 'drawbacks'}.{key}"

    def modify(self, stat: Stat, key: str, sheet: Sheet) -> Stat:
        return self.modifiers.apply(stat, key, sheet.stats, self.when) if key in self.modified else stat

    def value(self, key: str, sheet: Sheet, base: int = 0) -> int:
        return self.modifiers.value(key, base, sheet.stats, self.when)

    def forbids(self, key: str) -> bool:
        # A stat that can be forbidden takes no other operation.
        return key in self.modified

    @property
    def always_lands(self) -> bool:
        return self.forbids("attack_roll")

    @property
    def is_defender(self) -> bool:
        return self.has(DEFENDER)

    @property
    def is_stationary(self) -> bool:
        return self.has("stationary")

    @property
    def reach(self) -> int | None:
        """How many spaces it reaches, or None for any distance."""
        return None if self.design.type == "ranged" or self.has("ranged") else CLOSE

    @property
    def extra_element_count(self) -> int:
        return self.count("extra-element")

    @property
    def extra_elements(self) -> dict[str, str]:
        """The elements that Extra Element pays for, by place."""
        return {
            place: key for place, key in self.design.extra_elements.items() if int(place) <= self.extra_element_count
        }

    @property
    def status(self) -> Status:
        return self.design.status or NO_STATUS

    # Ruling: status-targets.
    @property
    def status_target(self) -> str:
        return "area" if self.is_area else self.status.target

    def effects(self, *, positive: bool | None = None) -> list[Effect]:
        """List the status's effects that are in force, or only the positive or negative ones."""
        known = self.catalog.status_effects
        return [
            chosen
            for _, chosen in (in_order(self.status.effects) if self.has_status else ())
            if chosen.levels > 0 and chosen.effect in known and positive in (None, known[chosen.effect].positive)
        ]


def built_attacks(
    designs: Mapping[str, Attack], catalog: SystopiaCatalog, sources: Iterable[Source] = ()
) -> dict[str, BuiltAttack]:
    """Join each attack to the catalog, and to those of the character's `sources` that modify attacks."""
    on_attacks = Modifiers(source for source in sources if any(each.stat in EVERY_ATTACK for each in source.modifiers))
    return {attack_id: BuiltAttack(attack_id, design, catalog, on_attacks) for attack_id, design in in_order(designs)}


# Book: Attack Types.
def attack_numbers(attack: BuiltAttack, sheet: Sheet, weapon: Belonging | None) -> dict[str, Stat]:
    """Work out an attack's numbers from the character's own, which are on the sheet."""
    stats = _damage_and_aim(attack, sheet, weapon)
    stats["tp"] = attack.modify(Stat("TP").add(f"{attack.type.name} attack", attack.type.tp), "tp_cost", sheet)
    stats["sp"] = _sp_cost(attack, sheet)
    _add_benefit_numbers(stats, attack, sheet)
    _add_dcs_and_other_damage(stats, attack, sheet, weapon)
    if attack.is_random:
        stats["random_die"] = Stat("Random move die").add(f"{attack.grade.name} grade", attack.grade.random_faces)
    _add_drawback_numbers(stats, attack, sheet)
    return stats


def numbers_from_stats(attack: BuiltAttack, sheet: Sheet, weapon: Belonging | None) -> dict[str, Stat]:
    """Work out at least those of an attack's numbers that rest on the four stats. With homebrew, any can."""
    if attack.modifiers.resting_on(PRIMARY_STATS) - FROM_PRIMARY_STATS:
        return attack_numbers(attack, sheet, weapon)
    stats = _damage_and_aim(attack, sheet, weapon)
    _add_dcs_and_other_damage(stats, attack, sheet, weapon)
    return stats


def _damage_and_aim(attack: BuiltAttack, sheet: Sheet, weapon: Belonging | None) -> dict[str, Stat]:
    stats = {"damage": attack_damage(attack, sheet, weapon)}
    if attack.type.spell:
        stats["dc"] = difficulty("DC", attack.stat, attack, sheet, weapon)
    else:
        stat_mod = sheet.stats[f"{attack.stat}_mod"]
        accuracy = Stat("Accuracy", signed=True).add(stat_mod.label, stat_mod.value)
        stats["accuracy"] = _modify_with_weapon(accuracy, "accuracy", attack, sheet, weapon)
    return stats


def attack_damage(attack: BuiltAttack, sheet: Sheet, weapon: Belonging | None, *, whole_base: bool = False) -> Stat:
    """Work out the damage. With `whole_base`, nothing modifies the attack type's own damage."""
    damage = Stat("Healing" if attack.heals else "Damage")
    if attack.type.adds_stat:
        stat = sheet.stats[attack.stat]
        damage.add(stat.label, stat.value)
    if attack.type.damage:
        damage.add(f"{attack.type.name} attack", attack.type.damage)
    if not whole_base:
        attack.modify(damage, "base_damage", sheet)
    _modify_with_weapon(damage, "damage", attack, sheet, weapon)
    if "damage_percent" in attack.modified and not attack.heals:
        scale(damage, attack.modify(Stat(""), "damage_percent", sheet))
    return damage


# Ruling: sp-damage-alone.
def sp_damage_basis(attack: BuiltAttack, sheet: Sheet, weapon: Belonging | None) -> Stat:
    """Work out the damage that SP Damage takes its share of."""
    return attack_damage(attack, sheet, weapon, whole_base=attack.has("no-damage"))


# Ruling: weapons-and-spells.
# Ruling: status-and-area-dcs.
def difficulty(label: str, stat: str, attack: BuiltAttack, sheet: Sheet, weapon: Belonging | None) -> Stat:
    stat_mod = sheet.stats[f"{stat}_mod"]
    dc = Stat(label).add("Base", 10).add(stat_mod.label, stat_mod.value)
    return _modify_with_weapon(dc, "accuracy", attack, sheet, weapon)


def _modify_with_weapon(stat: Stat, key: str, attack: BuiltAttack, sheet: Sheet, weapon: Belonging | None) -> Stat:
    if not (weapon and weapon.bonuses.get(key)):
        return attack.modifiers.apply(stat, key, sheet.stats, attack.when)
    stat.include(attack.modifiers.parts(key, sheet.stats, attack.when)).add(weapon.name, weapon.bonuses[key])
    return attack.modifiers.adjust(stat, key, sheet.stats, attack.when)


# Book: Levels of Special Attacks.
def _sp_cost(attack: BuiltAttack, sheet: Sheet) -> Stat:
    label, base = (
        (f"{attack.grade.name} grade", attack.grade.sp) if attack.special else (f"{attack.type.name} attack", 0)
    )
    sp = attack.modify(Stat("SP").add(label, base), "sp_cost", sheet)
    return sp.become("Doubled for a spell", 2 * sp.value) if attack.type.spell else sp


# Book: Benefits.
def _add_benefit_numbers(stats: dict[str, Stat], attack: BuiltAttack, sheet: Sheet) -> None:
    modified = attack.modified
    if not attack.forbids("critical") and (not attack.type.spell or attack.has("critical-attack")):
        critical = attack.modify(Stat("Critical from").add("Base", 20), "critical_from", sheet)
        stats["critical_from"] = critical.become("A d20 starts at 1", max(critical.value, 1))
    if attack.type.knockback or "knockback" in modified:
        knockback = Stat("Knockback").add(f"{attack.type.name} attack", attack.type.knockback)
        stats["knockback"] = attack.modify(knockback, "knockback", sheet)
    if "strikes" in modified:
        strikes = Stat("Strikes", remark="Each costs the SP again.").add("Base", 1)
        stats["strikes"] = attack.modify(strikes, "strikes", sheet)
    if "tp_paid" in modified:
        paid = stats["tp_paid"] = attack.modify(stats["tp"].copy("TP paid"), "tp_paid", sheet)
        # Ruling: throw-attacks-tp.
        if (slower := -attack.count("fast-attack")) > 0:
            paid.add("Fast Attack reversed", slower, "ruling")


# Book: Benefits.
def _add_dcs_and_other_damage(
    stats: dict[str, Stat], attack: BuiltAttack, sheet: Sheet, weapon: Belonging | None
) -> None:
    modified, dc = attack.modified, stats.get("dc")
    if attack.has_status:
        stats["status_dc"] = dc.copy("Status DC") if dc else difficulty("Status DC", attack.stat, attack, sheet, weapon)
    if attack.is_area:
        stat = "mental" if attack.stat == "mental" else "strength"
        same = stats.get("status_dc", dc) if stat == attack.stat else None
        stats["area_dc"] = same.copy("Area DC") if same else difficulty("Area DC", stat, attack, sheet, weapon)
    if "shield_damage" in modified:
        stats["shield_damage"] = attack.modify(Stat("Shield damage"), "shield_damage", sheet)
    if "sp_damage" in modified:
        drained = sp_damage_basis(attack, sheet, weapon).copy("SP damage", "Before Defense and resistance.")
        stats["sp_damage"] = attack.modify(drained, "sp_damage", sheet)
    if attack.has("random-damage"):
        die = stats["damage"].copy("Damage die", "Roll two of these.")
        stats["damage_die"] = die.become("To the nearest 10", damage_die(die.value))


# Book: Benefits.
def damage_die(damage: int) -> int:
    """Give the sides of each die that Random Damage rolls."""
    return 10 * divide_half_up(damage, 10)


# Book: Drawbacks.
def _add_drawback_numbers(stats: dict[str, Stat], attack: BuiltAttack, sheet: Sheet) -> None:
    for key, label in (("hp_cost", "HP cost"), ("uses", "Uses a mission"), ("overdrive_damage", "Damage to unlock")):
        if key in attack.modified:
            stats[key] = attack.modify(Stat(label), key, sheet)
    if "overdrive_damage" in stats:
        stats["overdrive_gauge"] = attack.modify(Stat("Gauge").add("Base", 1000), "overdrive_gauge", sheet)
    if "self_debuff" in attack.modified:
        debuff = Stat(f"{sheet.stats[attack.stat].label} lost", unit="%", remark="For three rounds.")
        stats["self_debuff"] = attack.modify(debuff, "self_debuff", sheet)
