"""What the statuses on a character do to their numbers. This comes last, so a status never makes a build illegal."""

from collections import defaultdict
from collections.abc import Mapping

from rules.arithmetic import percent_of, round_half_up
from rules.gear import Belongings
from rules.play.statuses import active_statuses
from rules.sheet import Part, Sheet, Stat
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import SystopiaCharacter
from rules.systopia.sheet.attacks import attack_damage
from rules.systopia.sheet.elements import resistance_key
from rules.systopia.sheet.levels import mod
from rules.systopia.sheet.move import Move
from rules.wording import times

# For a status that changes a number which the sheet doesn't have yet.
NEW_STATS = {
    "hp_regen": "HP regained a round",
    "sp_regen": "SP regained a round",
    "jump_skill": "Jump roll",
    "tumble_skill": "Tumble roll",
}
ATTACK_EFFECTS = ("accuracy", "knockback", "damage_percent")


def apply_statuses(
    sheet: Sheet, character: SystopiaCharacter, moves: Mapping[str, Move], gear: Belongings, catalog: SystopiaCatalog
) -> None:
    effects = _effects(sheet, character, catalog)
    mods = _shift_stats(sheet, effects, catalog)
    if mods or any(key in effects for key in ATTACK_EFFECTS):
        for move in moves.values():
            _shift_attack(sheet, move, gear, effects, mods)
    for key, parts in effects.items():
        if key in NEW_STATS:
            sheet.stats.setdefault(key, Stat(NEW_STATS[key], signed=key.endswith("skill")))
        if key in sheet.stats:
            sheet.stats[key].include(parts)
    if character.play.notes.stationary and sheet["agility_mod"] > 0:
        sheet.stats["evasion"].add("Stationary", -sheet["agility_mod"])


def _effects(sheet: Sheet, character: SystopiaCharacter, catalog: SystopiaCatalog) -> dict[str, list[Part]]:
    """By what they change. Levels of one status add up, to its cap, however many entries hold them."""
    levels: dict[tuple[str, str], int] = defaultdict(int)
    for active, effect in active_statuses(sheet, character.play, catalog.status_effects):
        levels[effect.key, (active.choice or "") if effect.choice else ""] += active.levels
    effects = defaultdict(list)
    for (key, choice), count in levels.items():
        effect = catalog.status_effects[key]
        if effect.choice and choice not in (catalog.stats if effect.choice == "stat" else catalog.elements):
            sheet.note("missing_choice", "play.statuses", f"Choose the {effect.choice} for {effect.name}.")
            continue
        count = min(count, effect.most)
        for target, each in effect.per_level.items():
            target = {"stat_percent": f"{choice}_percent", "resistance": resistance_key(choice)}.get(target, target)
            effects[target].append(Part(times(effect.name, count), each * count))
    return dict(effects)


def _shift_stats(sheet: Sheet, effects: Mapping[str, list[Part]], catalog: SystopiaCatalog) -> dict[str, Part]:
    """Gives the change in each mod. The most HP and SP stay as they are."""
    mods = {}
    for key in catalog.stats:
        if parts := effects.get(f"{key}_percent"):
            stat, stat_mod = sheet.stats[key], sheet.stats[f"{key}_mod"]
            before = stat.value
            _scale(stat, parts)
            mods[key] = change = Part(f"{stat.label} changed by a status", mod(stat.value) - mod(before))
            stat_mod.become(change.label, stat_mod.value + change.value)
            for derived in {"endurance": ["defense"], "agility": ["evasion"]}.get(key, []):
                sheet.stats[derived].become(change.label, sheet[derived] + change.value)
            if key == "agility":
                sheet.stats["initiative"].become(change.label, sheet["initiative"] + stat.value - before)
    return mods


def _scale(stat: Stat, percents: list[Part]) -> None:
    percent = max(sum(part.value for part in percents), -100)
    label = f"{', '.join(part.label for part in percents)}: {percent:+}%, rounded".replace("-", "−")
    stat.become(label, round_half_up(percent_of(100 + percent, stat.value)))


def _shift_attack(
    sheet: Sheet, move: Move, gear: Belongings, effects: Mapping[str, list[Part]], mods: Mapping[str, Part]
) -> None:
    stats = sheet.attacks[move.id].stats
    damage = stats["damage"]
    if mods:
        shifted = attack_damage(move, sheet, gear.get(move.attack.weapon or ""))
        damage.become("Stats changed by a status", shifted.value)
    if "damage_percent" in effects and not move.has("healing"):
        _scale(damage, effects["damage_percent"])
    damage.become("Never below 0", max(damage.value, 0))
    aim = [part for part in (mods.get(move.stat), *effects.get("accuracy", ())) if part and part.value]
    for key in ("accuracy", "dc", "status_dc"):
        if key in stats:
            stats[key].include(aim)
    if "knockback" in effects:
        knockback = stats.setdefault("knockback", Stat("Knockback")).include(effects["knockback"])
        knockback.become("Never below 0", max(knockback.value, 0))
