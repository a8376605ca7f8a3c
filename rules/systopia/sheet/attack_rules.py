"""What one attack may take: its benefit points, its requirements and its status effect."""

from collections import Counter
from dataclasses import dataclass, field

from rules.fields import MAX_COUNT, in_order
from rules.gear import Belongings
from rules.sheet import AttackSheet, Budget, Part, Sheet, Stat
from rules.systopia.catalog.types import BenefitOrDrawback, StatusEffect, SystopiaCatalog
from rules.systopia.character import Effect
from rules.systopia.house_rules import SystopiaHouseRules, SystopiaRules
from rules.systopia.sheet.attacks import BuiltAttack, attack_numbers
from rules.systopia.sheet.stats import check_element
from rules.wording import counted, listed


@dataclass
class StatusPrice:
    """What a status's options cost and give. Its ranks are priced as an ordinary benefit."""

    costs: list[Part] = field(default_factory=list)
    gains: list[Part] = field(default_factory=list)


def evaluate_attack(sheet: Sheet, attack: BuiltAttack, gear: Belongings, rules: SystopiaRules) -> AttackSheet:
    """Work out one attack from the character's stats on the sheet, and add its problems and notes to that."""
    weapon = None
    if weapon_id := attack.design.weapon:
        gone = f"{attack.design.title} uses a weapon that isn't in the inventory. Give it another, or none."
        weapon = sheet.look_up(gear, weapon_id, f"{attack.path}.weapon", "weapon", gone)
    stats = attack_numbers(attack, sheet, weapon)
    if sheet.has_room_for_problems:
        _check_requirements(sheet, attack, stats, rules)
    _check_elements(sheet, attack, rules.catalog)
    if attack.counts and sheet.has_room_for_notes:
        _note_useless(sheet, attack, stats)

    status_price = StatusPrice()
    if attack.has_status:
        status_price = _evaluate_status(sheet, attack, stats["damage"].value, rules.catalog)
        stats["status_rounds"] = Stat("Status rounds").add("Base", rules.house.status_rounds, "default")

    budget = _benefit_points(attack, status_price, rules.house)
    sheet.check_budget(budget, attack.path, "Drop a benefit or add a drawback.")
    return AttackSheet(stats, budget)


# Book: Levels of Special Attacks.
# Ruling: reversed-benefits.
def _benefit_points(attack: BuiltAttack, status: StatusPrice, house: SystopiaHouseRules) -> Budget:
    budget = Budget("Benefit points")
    budget.grant(
        f"{attack.grade.name} grade" if attack.special else f"{attack.type.name} attack", attack.grade.benefit_points
    )
    costs, gains = [], []
    benefits, counts = attack.catalog.benefits, attack.counts
    for key, taken in attack.taken.items():
        if key in benefits and counts[key] > 0:
            costs.append(taken.price)
        else:
            gains.append(taken.price)
    budget.pay(costs + status.costs)
    gains += status.gains
    # Ruling: sp-damage-alone.
    if attack.has("sp-damage") and attack.has("weak-attack") and attack.has("no-damage"):
        gains.append(Part("With SP Damage, Weak Attack and No Damage count once", -1, "ruling"))
    if house.drawback_cap is not None and (gained := sum(gain.value for gain in gains)) > house.drawback_cap:
        gains.append(Part(f"Drawbacks give at most {house.drawback_cap}", house.drawback_cap - gained, "default"))
    return budget.include(gains)


def _check_elements(sheet: Sheet, attack: BuiltAttack, catalog: SystopiaCatalog) -> None:
    design, extras = attack.design, attack.extra_element_count
    if design.element:
        check_element(sheet, design.element, f"{attack.path}.element", catalog)
    elif extras or attack.has("element"):
        sheet.note("missing_choice", f"{attack.path}.element", "Choose the attack's element.")
    chosen = attack.extra_elements if extras else {}
    for place, key in chosen.items():
        check_element(sheet, key, f"{attack.path}.extra_elements.{place}", catalog)
    if len(chosen) < extras:
        sheet.note("missing_choice", f"{attack.path}.extra_elements", "Choose an element for each Extra Element.")


def count_range(entry: BenefitOrDrawback, attack: BuiltAttack) -> tuple[int, int]:
    most = entry.most if attack.special else entry.most_unless_special or entry.most
    return -MAX_COUNT if entry.reversed else 0, most


# Book: Benefits.
# Ruling: throw-attacks-tp.
def _check_requirements(sheet: Sheet, attack: BuiltAttack, stats: dict[str, Stat], rules: SystopiaRules) -> None:
    catalog, tp = rules.catalog, stats["tp"].value
    specials_only = rules.house.enforcement("specials_only")
    for section, noun, counts, entries in (
        (f"{attack.path}.benefits.", "benefit", attack.design.benefits, catalog.benefits),
        (f"{attack.path}.drawbacks.", "drawback", attack.design.drawbacks, catalog.drawbacks),
    ):
        for key, count in counts.items():
            entry = entries.get(key) or sheet.look_up(entries, key, section + key, noun)
            if entry is None or count == 0 or (count == 1 and attack.special and entry.suits_any_special):
                continue
            if count != 1:
                sheet.check_range(section + key, entry.name, count, *count_range(entry, attack))
            if count > 0 and (entry.types or not attack.special):
                _check_type(sheet, attack, entry, section + key, specials_only)
            if count > 0 and (tp < entry.least_tp or entry.needs or entry.excludes):
                _check_companions(sheet, attack, entry, section + key, tp, catalog)
    _check_accurate(sheet, attack, tp)
    _check_no_damage(sheet, attack, catalog)
    _check_gauge(sheet, attack)
    sheet.check_range(f"{attack.path}.damage", "Damage", stats["damage"].value, 0)
    sheet.check_range(f"{attack.path}.tp", "TP", tp, 1)


def _check_type(
    sheet: Sheet, attack: BuiltAttack, entry: BenefitOrDrawback, path: str, specials_only: bool | None
) -> None:
    if entry.types:
        if attack.design.type not in entry.types:
            sheet.problem("not_allowed", path, f"{entry.name} is only for {listed(entry.types)} attacks.")
    elif entry.for_specials_by_default:
        sheet.default_restriction(specials_only, path, f"By default, {entry.name} is for specials.")


def _check_companions(
    sheet: Sheet, attack: BuiltAttack, entry: BenefitOrDrawback, path: str, tp: int, catalog: SystopiaCatalog
) -> None:
    if entry.least_tp and tp < entry.least_tp:
        message = f"{entry.name} needs an attack of {entry.least_tp} TP or more."
        sheet.problem("prerequisite", path, message, size=entry.least_tp - tp, rule="tp")
    if not all(map(attack.has, entry.needs)):
        missing = [catalog.benefit_or_drawback(key).name for key in entry.needs if not attack.has(key)]
        sheet.problem("prerequisite", path, f"{entry.name} needs {listed(missing)}.", size=len(missing))
    for key in entry.excludes:
        if attack.has(key):
            message = f"{entry.name} can't be combined with {catalog.benefit_or_drawback(key).name}."
            sheet.problem("not_allowed", path, message, rule=key)


def _note_useless(sheet: Sheet, attack: BuiltAttack, stats: dict[str, Stat]) -> None:
    """Note each benefit or drawback that is legal on this attack, but can't do anything."""
    catalog = attack.catalog
    is_harmless = stats["damage"].value <= 0 and "sp_damage" not in stats and not attack.is_random
    is_a_shield = attack.has("deflect-shield") or attack.has("absorb-shield")
    never_hits = is_a_shield or attack.heals or (attack.has_status and attack.status_target in ("self", "ally"))
    if is_a_shield and attack.effects(positive=False):
        sheet.note("no_effect", f"{attack.path}.status.effects", "A shield never hits, so it gives no foe a status.")
    for key, taken in attack.taken.items():
        if not taken.can_be_useless:
            continue
        entry, reason = taken.entry, ""
        if entry.useless_with and (others := [other for other in entry.useless_with if attack.has(other)]):
            reason = f"with {catalog.benefit_or_drawback(others[0]).name}"
        elif entry.needs_a_hit and never_hits:
            reason = "on a move that never hits a foe"
        elif entry.needs_damage and is_harmless:
            reason = "on an attack with no damage"
        elif key == "accurate" and attack.always_lands and not _has_another_roll(attack):
            reason = "on an attack that never rolls"
        if reason:
            sheet.note("no_effect", attack.path_of(key), f"{entry.name} does nothing {reason}.")


def _has_another_roll(attack: BuiltAttack) -> bool:
    """Tell whether accuracy counts for anything besides the roll to hit."""
    has_check = "boosted_jump_checks" in attack.modified or "tumble_checks" in attack.modified
    return has_check or bool(attack.effects(positive=False)) or (attack.is_area and not attack.heals)


def _check_accurate(sheet: Sheet, attack: BuiltAttack, tp: int) -> None:
    path, count = f"{attack.path}.benefits.accurate", attack.count("accurate")
    if count > 0 and tp > 2 and attack.reach is not None:
        message = "Accurate needs an attack of 2 TP or less, or a ranged one."
        sheet.problem("prerequisite", path, message, size=(tp - 2) * count)
    if count < 0 and attack.always_lands:
        message = "Accurate can't be reversed on a Throw Attack or Healing, which never roll."
        sheet.problem("not_allowed", path, message, size=-count)


# Book: Drawbacks.
def _check_no_damage(sheet: Sheet, attack: BuiltAttack, catalog: SystopiaCatalog) -> None:
    if (
        attack.has("no-damage")
        and not attack.has("weak-attack")
        and attack.design.type in catalog.drawbacks["weak-attack"].types
    ):
        message = f"On a {attack.design.type} attack, No Damage needs Weak Attack."
        sheet.problem("prerequisite", f"{attack.path}.drawbacks.no-damage", message)


def _check_gauge(sheet: Sheet, attack: BuiltAttack) -> None:
    gauge, overdrive = attack.count("increase-gauge"), attack.count("overdrive-attack")
    if gauge and gauge != overdrive:
        message = "Increase Gauge must be taken exactly as many times as Overdrive Attack."
        sheet.problem("prerequisite", f"{attack.path}.benefits.increase-gauge", message, size=abs(gauge - overdrive))


# Book: Status Effect Benefit.
# Ruling: status-targets.
def target_obstacle(attack: BuiltAttack, target: str, damage: int) -> str:
    if target == "area":
        return "" if attack.is_area else "Targeting an area needs Area Effect."
    if target == "enemy" or attack.heals or (attack.type.spell and damage <= 0):
        return ""
    return "Only a spell with no damage, or a Healing attack, can target you or an ally."


# Book: Status Effect Benefit.
def no_save_obstacle(attack: BuiltAttack) -> str:
    return "Only an attack that rolls to hit can deny a save." if attack.type.spell or attack.always_lands else ""


# Book: Status Effect Benefit.
# Ruling: status-ranks.
def _evaluate_status(sheet: Sheet, attack: BuiltAttack, damage: int, catalog: SystopiaCatalog) -> StatusPrice:
    status, path, target = attack.status, f"{attack.path}.status", attack.status_target
    if reason := target_obstacle(attack, target, damage):
        sheet.problem("prerequisite" if target == "area" else "not_allowed", f"{path}.target", reason)

    effects = [
        (f"{path}.effects.{effect_id}", chosen, effect)
        for effect_id, chosen in in_order(status.effects)
        if (effect := sheet.look_up(catalog.status_effects, chosen.effect, f"{path}.effects.{effect_id}", "effect"))
    ]
    levels: Counter[str] = Counter()
    for _, chosen, effect in effects:
        levels[effect.key] += max(chosen.levels, 0)
    for effect_path, chosen, effect in effects:
        sheet.check_range(
            effect_path, effect.name, levels[effect.key] if chosen.levels > 0 else chosen.levels, 0, effect.most
        )
        if chosen.levels > 0:
            _check_effect(sheet, attack, effect_path, effect, levels, catalog)
            _check_choice(sheet, effect_path, chosen, effect, catalog)
    _check_ranks(sheet, attack, levels.total())

    negative = sum(count for key, count in levels.items() if not catalog.status_effects[key].positive)
    price = StatusPrice()
    if status.also_self and target != "self" and levels.total():
        mostly_negative = negative > levels.total() - negative
        (price.gains if mostly_negative else price.costs).append(Part("The status includes you", 1))
    if negative:
        _price_save_and_break(sheet, attack, price)
    return price


def _check_ranks(sheet: Sheet, attack: BuiltAttack, filled: int) -> None:
    rank, path = attack.status_rank, f"{attack.path}.status.effects"
    if filled > rank:
        message = f"A rank {rank} status holds {counted(rank, 'effect')}, not {filled}. Add a rank, or drop an effect."
        sheet.problem("over_budget", path, message, size=filled - rank)
    elif filled < rank:
        sheet.note("missing_choice", path, f"The status has room for {counted(rank - filled, 'more effect')}.")


# Book: Effects.
def _check_effect(
    sheet: Sheet, attack: BuiltAttack, path: str, effect: StatusEffect, levels: Counter[str], catalog: SystopiaCatalog
) -> None:
    target = attack.status_target
    # Ruling: status-on-yourself.
    is_for_the_user = effect.positive and attack.status.also_self
    if target != "area" and effect.positive == (target == "enemy") and not is_for_the_user:
        suits = "yourself or an ally" if effect.positive else "an enemy"
        sheet.problem("not_allowed", path, f"{effect.name} can only target {suits}.", rule="target")
    if effect.unbreakable and attack.status.break_roll != "none":
        sheet.problem("not_allowed", path, f"{effect.name} allows no break roll.", rule="break")
    if levels[effect.key] > 1 and not effect.has_levels:
        sheet.note("no_effect", path, f"A second level of {effect.name} does nothing.")
    for key in effect.needs:
        if not levels[key]:
            sheet.problem("prerequisite", path, f"{effect.name} needs {catalog.status_effects[key].name}.", rule=key)


def _check_choice(sheet: Sheet, path: str, chosen: Effect, effect: StatusEffect, catalog: SystopiaCatalog) -> None:
    if effect.choice and not getattr(chosen, effect.choice):
        sheet.note("missing_choice", f"{path}.{effect.choice}", f"Choose the {effect.choice} for {effect.name}.")
    elif effect.choice == "element" and chosen.element:
        check_element(sheet, chosen.element, f"{path}.element", catalog)


def _price_save_and_break(sheet: Sheet, attack: BuiltAttack, price: StatusPrice) -> None:
    status, path = attack.status, f"{attack.path}.status.save"
    if status.save is None:
        sheet.note("missing_choice", path, "Choose the save against the status.")
    elif status.save == "none":
        price.costs.append(Part("No save against the status", 1))
        if reason := no_save_obstacle(attack):
            sheet.problem("not_allowed", path, reason)
    if status.break_roll != "none":
        price.gains.append(Part("The status can be broken", 1))
