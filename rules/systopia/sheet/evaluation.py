"""A Systopia sheet, in the order that its numbers depend on each other."""

from rules.gear import belongings
from rules.modifiers import Modifiers
from rules.sheet import Part, Sheet
from rules.systopia.character import SystopiaCharacter
from rules.systopia.house_rules import EnemyRules, SystopiaRules
from rules.systopia.sheet.abilities import add_ability_numbers, character_sources, evaluate_abilities
from rules.systopia.sheet.attacks import built_attacks
from rules.systopia.sheet.gear import evaluate_gear
from rules.systopia.sheet.levels import MAX_ENEMY_LEVEL, MAX_LEVEL, evaluate_level, evaluate_super_bonuses
from rules.systopia.sheet.moveset import evaluate_moveset
from rules.systopia.sheet.pools import evaluate_pools
from rules.systopia.sheet.skills import evaluate_skills
from rules.systopia.sheet.stats import evaluate_primary_stats, evaluate_resistances, evaluate_secondary_stats
from rules.systopia.sheet.statuses import apply_statuses


def evaluate(character: SystopiaCharacter, rules: SystopiaRules) -> Sheet:
    sheet, build, catalog, house = Sheet(), character.build, rules.catalog, rules.house
    gear = belongings(character.gear, rules.items)
    sources = character_sources(character, catalog)
    modifiers = Modifiers(sources)
    attacks = built_attacks(build.attacks, catalog, sources)

    def extra(budget: str) -> list[Part]:
        return modifiers.parts(budget, sheet.stats) + house.extra(budget)

    evaluate_level(sheet, build, MAX_ENEMY_LEVEL if isinstance(rules, EnemyRules) else MAX_LEVEL)
    evaluate_primary_stats(sheet, build.stats, catalog, house.extra("power_points"))
    evaluate_abilities(sheet, build, catalog, house.extra("ability_points"))
    add_ability_numbers(sheet, sources, modifiers)
    evaluate_skills(sheet, build, modifiers, catalog, extra("skill_points"))
    evaluate_secondary_stats(sheet, modifiers, gear)
    evaluate_super_bonuses(sheet, build)
    evaluate_resistances(sheet, build, modifiers, catalog)
    evaluate_moveset(sheet, attacks, extra("move_points"), gear, rules)
    evaluate_gear(sheet, modifiers, gear, rules)
    evaluate_pools(sheet, character, catalog)
    apply_statuses(sheet, character.play, attacks, modifiers, gear, catalog)
    return sheet
