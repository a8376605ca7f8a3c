"""A Systopia sheet, in the order that its numbers depend on each other."""

from rules.gear import belongings, check_gear
from rules.sheet import Sheet
from rules.systopia.catalog.types import EnemyRules, SystopiaRules
from rules.systopia.character import SystopiaCharacter
from rules.systopia.sheet.abilities import evaluate_abilities
from rules.systopia.sheet.elements import evaluate_resistances
from rules.systopia.sheet.levels import MAX_ENEMY_LEVEL, MAX_LEVEL, evaluate_level, evaluate_stats
from rules.systopia.sheet.moveset import evaluate_moveset, moves_of
from rules.systopia.sheet.pools import evaluate_pools
from rules.systopia.sheet.skills import evaluate_skills
from rules.systopia.sheet.stats import evaluate_carrying, evaluate_super_bonuses, evaluate_vitals
from rules.systopia.sheet.statuses import apply_statuses

GEAR_BONUSES = {"accuracy": "Accuracy", "damage": "Damage", "defense": "Defense", "evasion": "Evasion"}


def evaluate(character: SystopiaCharacter, rules: SystopiaRules) -> Sheet:
    sheet, build, catalog = Sheet(), character.build, rules.catalog
    gear = belongings(character.gear, rules.items)
    evaluate_level(sheet, build, MAX_ENEMY_LEVEL if isinstance(rules, EnemyRules) else MAX_LEVEL)
    evaluate_stats(sheet, build.stats, catalog, rules.house.extra("power_points"))
    grants = evaluate_abilities(sheet, build, catalog, rules.house.extra("ability_points"))
    for budget in ("skill_points", "move_points"):
        grants[budget] += rules.house.extra(budget)
    evaluate_skills(sheet, build, grants, catalog)
    evaluate_vitals(sheet, grants, gear)
    evaluate_super_bonuses(sheet, build)
    evaluate_resistances(sheet, build, catalog)
    moves = moves_of(build.attacks, catalog)
    evaluate_moveset(sheet, moves, grants["move_points"], gear, rules)
    check_gear(sheet, gear, rules.items, GEAR_BONUSES)
    evaluate_carrying(sheet, grants, gear, rules.house)
    evaluate_pools(sheet, character, catalog)
    apply_statuses(sheet, character, moves, gear, catalog)
    return sheet
