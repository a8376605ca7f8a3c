"""Evaluates one attack: its numbers, its benefit points and its problems."""

from rules.gear import Belongings
from rules.sheet import AttackSheet, Budget, Part, Sheet, Stat
from rules.systopia.catalog.types import SystopiaCatalog, SystopiaHouseRules, SystopiaRules
from rules.systopia.sheet.attack_rules import check_requirements
from rules.systopia.sheet.attacks import accuracy_bonuses, attack_numbers, difficulty
from rules.systopia.sheet.elements import check_element
from rules.systopia.sheet.move import Move
from rules.systopia.sheet.status_effects import StatusPrice, evaluate_status
from rules.wording import times


def evaluate_attack(sheet: Sheet, move: Move, gear: Belongings, rules: SystopiaRules) -> AttackSheet:
    """Reads the character's stats from the sheet, and adds problems and notes to it."""
    weapon_id = move.attack.weapon
    gone = f"{move.attack.title} uses a weapon that isn't in the inventory. Give it another, or none."
    weapon = sheet.look_up(gear, weapon_id, f"{move.path}.weapon", "weapon", gone) if weapon_id else None
    stats = attack_numbers(move, sheet, weapon)
    if sheet.has_room_for_problems:
        check_requirements(sheet, move, stats, rules)
    _check_elements(sheet, move, rules.catalog)

    status_price = StatusPrice()
    if move.has("status-effect"):
        status_price = evaluate_status(sheet, move, stats["damage"].value, rules.catalog)
        stats["status_dc"] = difficulty("Status DC", sheet, move.stat, accuracy_bonuses(move, weapon))
        stats["status_rounds"] = Stat("Status rounds").add("Base", rules.house.status_rounds, "default")

    budget = _benefit_points(move, status_price, rules.house)
    sheet.check_budget(budget, move.path, "Drop a benefit or add a drawback.")
    return AttackSheet(stats, budget)


def _benefit_points(move: Move, status: StatusPrice, house: SystopiaHouseRules) -> Budget:
    budget = Budget("Benefit points")
    budget.grant(f"{move.grade.name} grade" if move.special else f"{move.type.name} attack", move.grade.benefit_points)
    gains = []
    benefits, drawbacks = move.catalog.benefits, move.catalog.drawbacks
    for key, count in move.counts.items():
        if count < 0:
            gains.append(Part(times(f"{benefits[key].name} reversed", -count), -count))
        elif benefit := benefits.get(key):
            budget.spend(times(benefit.name, count), benefit.points * count)
        else:
            gains.append(Part(times(drawbacks[key].name, count), drawbacks[key].points * count))
    for cost in status.costs:
        budget.spend(cost.label, cost.value)
    gains += status.gains
    if move.has("sp-damage") and move.has("weak-attack") and move.has("no-damage"):
        gains.append(Part("With SP Damage, Weak Attack and No Damage count once", -1, "ruling"))
    gained = sum(gain.value for gain in gains)
    if house.drawback_cap is not None and gained > house.drawback_cap:
        gains.append(Part(f"Drawbacks give at most {house.drawback_cap}", house.drawback_cap - gained, "default"))
    return budget.include(gains)


def _check_elements(sheet: Sheet, move: Move, catalog: SystopiaCatalog) -> None:
    attack, extras = move.attack, move.count("extra-element")
    if attack.element:
        check_element(sheet, attack.element, f"{move.path}.element", catalog)
    elif extras or move.has("element"):
        sheet.note("missing_choice", f"{move.path}.element", "Choose the attack's element.")
    chosen = {place: key for place, key in attack.extra_elements.items() if int(place) <= extras}
    for place, key in chosen.items():
        check_element(sheet, key, f"{move.path}.extra_elements.{place}", catalog)
    if len(chosen) < extras:
        sheet.note("missing_choice", f"{move.path}.extra_elements", "Choose an element for each Extra Element.")
