"""A Crystallix sheet, in the order that its numbers depend on each other."""

from rules.crystallix.catalog.formulas import character_terms
from rules.crystallix.catalog.types import CrystallixRules
from rules.crystallix.character import CrystallixCharacter
from rules.crystallix.conditions import Conditions
from rules.crystallix.move import Move
from rules.crystallix.sheet.attack_rules import evaluate_attacks, playable_moves
from rules.crystallix.sheet.chronomentia import check_quirks, evaluate_chronomentia
from rules.crystallix.sheet.gear import GEAR_BONUSES, armory, check_equipment
from rules.crystallix.sheet.pools import evaluate_pools
from rules.crystallix.sheet.skills import evaluate_skills
from rules.crystallix.sheet.spells import evaluate_spells
from rules.crystallix.sheet.stats import evaluate_derived, evaluate_exp, raw_value
from rules.crystallix.sheet.statuses import apply_statuses
from rules.fields import in_order
from rules.gear import belongings, check_gear
from rules.play.statuses import active_statuses
from rules.sheet import Budget, Sheet

BASE_ALLOCATION = 100


def evaluate(character: CrystallixCharacter, rules: CrystallixRules) -> Sheet:
    sheet, build, catalog = Sheet(), character.build, rules.catalog
    gear = belongings(character.gear, rules.items)
    weapons = armory(character.gear, gear)
    evaluate_exp(sheet, build)
    evaluate_derived(sheet, build.stats, gear, rules.house)

    allocation = sheet.budgets["allocation"] = Budget("Allocation Points").grant("Base", BASE_ALLOCATION)
    allocation.grant("Versatility", raw_value(build.stats, "versatility")).include(rules.house.extra("allocation"))
    evaluate_skills(sheet, build, rules)
    terms = character_terms(sheet.stats)
    moves = [Move.of(attack_id, attack, weapons, catalog) for attack_id, attack in in_order(build.attacks)]
    evaluate_attacks(sheet, moves, gear, terms, catalog)
    evaluate_spells(sheet, build, gear, terms, catalog)
    sheet.check_budget(allocation, "allocation", "Bench an attack, drop a rank or a spell, or raise Versatility.")
    if not any(move.attack.allocated for move in moves):
        sheet.note("unfinished", "attacks", "You have no attack allocated yet.")

    check_quirks(sheet, build)
    evaluate_chronomentia(sheet, build, catalog)
    check_gear(sheet, gear, rules.items, GEAR_BONUSES)
    check_equipment(sheet, character.gear, gear, weapons)

    conditions = Conditions(active_statuses(sheet, character.play, catalog.statuses))
    playable = playable_moves(moves)
    apply_statuses(sheet, build, playable, conditions, rules)
    evaluate_pools(sheet, character, playable, conditions, catalog)
    return sheet
