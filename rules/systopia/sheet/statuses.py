"""What the statuses on a character do to their numbers. This comes last, so a status never makes a build illegal.

Book: Effects.
"""

from collections import Counter
from collections.abc import Mapping

from rules.gear import Belongings
from rules.modifiers import Modifiers, Source
from rules.play.statuses import active_statuses
from rules.sheet import Part, Sheet, Stat
from rules.systopia.catalog.modifiers import EVERY_ATTACK, HEADINGS, resistance_key, skill_key
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import SystopiaPlay
from rules.systopia.sheet.attacks import BuiltAttack, attack_damage
from rules.systopia.sheet.stats import mod, scale
from rules.wording import times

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
    sheet: Sheet, play: SystopiaPlay, attacks: Mapping[str, BuiltAttack], gear: Belongings, catalog: SystopiaCatalog
) -> None:
    if play.statuses:
        statuses = Modifiers(status_sources(sheet, play, catalog))
        mod_changes = _change_primary_stats(sheet, statuses, catalog)
        if mod_changes or not EVERY_ATTACK.isdisjoint(statuses):
            for attack in attacks.values():
                _change_attack(sheet, attack, gear, statuses, mod_changes)
        for key in statuses:
            if key not in catalog.stats and (stat := sheet.stats.get(key) or _new_stat(key, catalog)):
                sheet.stats[key] = statuses.apply(stat, key, sheet.stats)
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
def _change_primary_stats(sheet: Sheet, statuses: Modifiers, catalog: SystopiaCatalog) -> dict[str, Part]:
    """Change the four stats and what follows from them, and give the change in each mod."""
    mod_changes = {}
    for key in catalog.stats:
        if key in statuses or f"{key}_percent" in statuses:
            stat, before = sheet.stats[key], sheet[key]
            statuses.apply(stat, key, sheet.stats)
            scale(stat, statuses.apply(Stat(""), f"{key}_percent", sheet.stats))
            mod_changes[key] = change = Part(f"{stat.label} changed by a status", mod(stat.value) - mod(before))
            following = {f"{key}_mod": change.value}
            if key == "endurance":
                following["defense"] = change.value
            elif key == "agility":
                following |= {"evasion": change.value, "initiative": stat.value - before}
            for other, amount in following.items():
                sheet.stats[other].become(change.label, sheet[other] + amount)
    return mod_changes


def _change_attack(
    sheet: Sheet, attack: BuiltAttack, gear: Belongings, statuses: Modifiers, mod_changes: Mapping[str, Part]
) -> None:
    def modify(stat: Stat, key: str) -> Stat:
        return statuses.apply(stat, key, sheet.stats, attack.when)

    stats = sheet.attacks[attack.id].stats
    damage = stats["damage"]
    if mod_changes:
        damage.become(
            "Stats changed by a status", attack_damage(attack, sheet, gear.get(attack.design.weapon or "")).value
        )
    modify(damage, "damage")
    if "damage_percent" in statuses and not attack.heals:
        scale(damage, modify(Stat(""), "damage_percent"))
    damage.never_below(0)

    change = mod_changes.get(attack.stat)
    for key in ("accuracy", "dc", "status_dc"):
        if key in stats:
            modify(stats[key].include([change] if change and change.value else []), "accuracy")

    if statuses.forbidden_by("critical", attack.when):
        stats.pop("critical_from", None)
    if "knockback" in statuses and statuses.on("knockback", attack.when):
        stats.setdefault("knockback", Stat("Knockback"))
    for name, key, least in FLOORS:
        if key in statuses and name in stats:
            modify(stats[name], key).never_below(least)
