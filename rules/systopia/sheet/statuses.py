"""What the statuses on a character do to their numbers. This comes last, so a status never makes a build illegal.

Book: Effects.
"""

from collections import Counter
from collections.abc import Mapping
from typing import get_args

from rules.gear import Belonging, Belongings
from rules.modifiers import Modifiers, Source
from rules.play.statuses import active_statuses
from rules.sheet import Sheet, Stat
from rules.systopia.catalog.modifiers import EVERY_ATTACK, HEADINGS, BuildStat, resistance_key, skill_key
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import SystopiaPlay
from rules.systopia.sheet.attacks import BuiltAttack, damage_die, numbers_from_stats, sp_damage_basis
from rules.systopia.sheet.stats import mod, scale
from rules.wording import listed, times

DAMAGE_CHANGED = "Damage changed by a status"
# An attack's number, the stat that modifies it, and the least that a status can leave.
FLOORS = (
    ("knockback", "knockback", 0),
    ("critical_from", "critical_from", 1),
    ("tp", "tp_cost", 1),
    ("sp", "sp_cost", 0),
)


def status_sources(sheet: Sheet, play: SystopiaPlay, catalog: SystopiaCatalog) -> list[Source]:
    """List the statuses in force. The levels of one status add up, to its cap, however many entries hold them."""
    levels: Counter[tuple[str, str]] = Counter()
    for active, effect in active_statuses(sheet, play, catalog.status_effects):
        levels[effect.key, (active.choice or "") if effect.choice else ""] += active.levels
    sources = []
    for (key, choice), count in levels.items():
        effect = catalog.status_effects[key]
        if effect.choice and choice not in (catalog.stats if effect.choice == "stat" else catalog.elements):
            sheet.note("missing_choice", "play.statuses", f"Choose the {effect.choice} for {effect.name}.")
            continue
        chosen = {"stat_percent": f"{choice}_percent", "resistance": resistance_key(choice)} if choice else {}
        modifiers = [each.aimed_at(chosen[each.stat]) if each.stat in chosen else each for each in effect.modifiers]
        count = min(count, effect.most)
        sources.append(Source(times(effect.name, count), modifiers, count))
    return sources


def apply_statuses(
    sheet: Sheet,
    play: SystopiaPlay,
    attacks: Mapping[str, BuiltAttack],
    modifiers: Modifiers,
    gear: Belongings,
    catalog: SystopiaCatalog,
) -> None:
    """`modifiers` are those of abilities and gear, which the sheet already has."""
    if play.statuses:
        statuses = Modifiers(status_sources(sheet, play, catalog))
        cause = _change_primary_stats(sheet, statuses, modifiers, catalog)
        if cause or not EVERY_ATTACK.isdisjoint(statuses):
            for attack in attacks.values():
                stats, weapon = sheet.attacks[attack.id].stats, gear.get(attack.design.weapon or "")
                for key, stat in numbers_from_stats(attack, sheet, weapon).items() if cause else ():
                    # A combo's follow-up has had its SP waived.
                    if key != "sp":
                        stats[key].become(cause, stat.value)
                modify_attack(stats, attack, sheet, weapon, statuses)
        for key in statuses:
            if key not in catalog.stats and (own := sheet.stats.get(key) or _new_stat(key, catalog)):
                sheet.stats[key] = statuses.apply(own, key, sheet.stats)
    # Book: Drawbacks.
    if play.notes.stationary and sheet["agility_mod"] > 0:
        sheet.stats["evasion"].add("Stationary", -sheet["agility_mod"])


def _new_stat(key: str, catalog: SystopiaCatalog) -> Stat | None:
    """Start a number that the sheet has only because a status modifies it."""
    if key in HEADINGS:
        label, unit = HEADINGS[key]
        return Stat(label, unit=unit)
    skills = catalog.skills.values() if key.endswith("_skill") else ()
    return next((Stat(f"{skill.name} roll", signed=True) for skill in skills if skill_key(skill.key) == key), None)


# Ruling: stat-statuses.
def _change_primary_stats(sheet: Sheet, statuses: Modifiers, modifiers: Modifiers, catalog: SystopiaCatalog) -> str:
    """Change the four stats and the character's numbers that follow from them. Give a label for that, if any did."""
    changed = [key for key in catalog.stats if key in statuses or f"{key}_percent" in statuses]
    if not changed:
        return ""
    cause = f"{listed([sheet.stats[key].label for key in changed])} changed by a status"
    before = _from_primary_stats(sheet, modifiers)
    for key in changed:
        stat = statuses.apply(sheet.stats[key], key, sheet.stats)
        scale(stat, statuses.apply(Stat(""), f"{key}_percent", sheet.stats))
        sheet.stats[f"{key}_mod"].become(cause, mod(stat.value))
    for key, value in _from_primary_stats(sheet, modifiers).items():
        sheet.stats[key].become(cause, sheet[key] + value - before[key])
    return cause


def _from_primary_stats(sheet: Sheet, modifiers: Modifiers) -> dict[str, int]:
    """Work out the share of each number that rests on the four stats, as an aura's damage does."""
    bases = {"defense": sheet["endurance_mod"], "evasion": sheet["agility_mod"], "initiative": sheet["agility"]}
    keys = [key for key in (*bases, *modifiers) if key in sheet.stats and key not in get_args(BuildStat)]
    return {key: bases.get(key, 0) + sum(part.value for part in modifiers.parts(key, sheet.stats)) for key in keys}


def modify_attack(
    stats: dict[str, Stat], attack: BuiltAttack, sheet: Sheet, weapon: Belonging | None, statuses: Modifiers
) -> None:
    """Apply the statuses that name an attack's numbers to them, and to the numbers that follow from its damage."""
    damage = modified_damage(stats["damage"], attack, sheet, statuses)
    if "damage_die" in stats:
        stats["damage_die"].become(DAMAGE_CHANGED, damage_die(damage.value))
    if "sp_damage" in stats:
        basis = modified_damage(sp_damage_basis(attack, sheet, weapon), attack, sheet, statuses)
        stats["sp_damage"].become(DAMAGE_CHANGED, attack.value("sp_damage", sheet, basis.value))
    for key in ("accuracy", "dc", "status_dc", "area_dc"):
        if key in stats:
            statuses.apply(stats[key], "accuracy", sheet.stats, attack.when)
    if statuses.forbidden_by("critical", attack.when):
        stats.pop("critical_from", None)
    if "knockback" in statuses and statuses.on("knockback", attack.when):
        stats.setdefault("knockback", Stat("Knockback"))
    for name, key, least in FLOORS:
        if key in statuses and name in stats:
            statuses.apply(stats[name], key, sheet.stats, attack.when).never_below(least)


def modified_damage(damage: Stat, attack: BuiltAttack, sheet: Sheet, statuses: Modifiers) -> Stat:
    statuses.apply(damage, "damage", sheet.stats, attack.when)
    if "damage_percent" in statuses and not attack.heals:
        scale(damage, statuses.apply(Stat(""), "damage_percent", sheet.stats, attack.when))
    return damage.never_below(0)
