"""A Crystallix sheet, in the order that its numbers depend on each other."""

from rules.crystallix.catalog.formulas import character_terms
from rules.crystallix.character import CrystallixBuild, CrystallixCharacter
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.attack_rules import evaluate_attacks, playable_attacks
from rules.crystallix.sheet.attacks import BuiltAttack, spread_and_amplified
from rules.crystallix.sheet.chronomentia import evaluate_chronomentia
from rules.crystallix.sheet.gear import GEAR_BONUSES, check_equipment, weapons_of
from rules.crystallix.sheet.pools import evaluate_pools
from rules.crystallix.sheet.skills import evaluate_skills
from rules.crystallix.sheet.spells import evaluate_spells
from rules.crystallix.sheet.stats import evaluate_derived, evaluate_exp, raw_value
from rules.crystallix.sheet.statuses import CharacterModifiers, Statuses, apply_modifiers
from rules.fields import in_order
from rules.gear import belongings, check_gear
from rules.play.statuses import active_statuses
from rules.sheet import Budget, Sheet

# Book: Allocating Attacks.
BASE_ALLOCATION = 100


def evaluate(character: CrystallixCharacter, rules: CrystallixRules) -> Sheet:
    sheet, build, catalog = Sheet(), character.build, rules.catalog
    gear = belongings(character.gear, rules.items)
    weapons = weapons_of(character.gear, gear)
    evaluate_exp(sheet, build)
    evaluate_derived(sheet, build.stats, gear, rules.house)

    allocation = sheet.budgets["allocation"] = Budget("Allocation Points").grant("Base", BASE_ALLOCATION)
    allocation.grant("Versatility", raw_value(build.stats, "versatility")).include(rules.house.extra("allocation"))
    evaluate_skills(sheet, build, rules)
    terms = character_terms(sheet.stats)
    attacks = [BuiltAttack.of(attack_id, design, weapons, catalog) for attack_id, design in in_order(build.attacks)]
    evaluate_attacks(sheet, attacks, gear, terms, catalog)
    evaluate_spells(sheet, build, gear, terms, catalog)
    sheet.check_budget(allocation, "allocation", "Bench an attack, drop a rank or a spell, or raise Versatility.")
    if not any(attack.design.allocated for attack in attacks):
        sheet.note("unfinished", "attacks", "You have no attack allocated yet.")

    _check_quirks(sheet, build)
    evaluate_chronomentia(sheet, build, catalog)
    check_gear(sheet, gear, rules.items, GEAR_BONUSES)
    check_equipment(sheet, character.gear, gear, weapons)

    statuses = Statuses(active_statuses(sheet, character.play, catalog.statuses))
    modifiers = CharacterModifiers(statuses, character.gear, rules)
    playable = playable_attacks(attacks)
    if statuses or any(modifiers):
        apply_modifiers(sheet, build, playable, modifiers, rules)
    else:
        for attack in playable:
            numbers = sheet.attacks[attack.id].stats
            numbers |= spread_and_amplified(attack, numbers)
    evaluate_pools(sheet, character, playable, statuses, modifiers, catalog)
    return sheet


# Book: Quirks.
def _check_quirks(sheet: Sheet, build: CrystallixBuild) -> None:
    for quirk_id, quirk in in_order(build.quirks):
        if not (quirk.pro.strip() and quirk.con.strip()):
            sheet.note("missing_choice", f"quirks.{quirk_id}", "A quirk needs both a pro and a con.")
