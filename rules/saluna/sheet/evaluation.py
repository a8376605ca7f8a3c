"""A Saluna sheet, in the order that its numbers depend on each other."""

from rules.gear import Belongings, belongings, check_gear
from rules.saluna.catalog.effects import titled
from rules.saluna.catalog.types import SalunaRules
from rules.saluna.character import SalunaCharacter
from rules.saluna.sheet.abilities import Repertoire, evaluate_abilities
from rules.saluna.sheet.gear import evaluate_equipment, loadout_of
from rules.saluna.sheet.levels import evaluate_advances, evaluate_level
from rules.saluna.sheet.origins import PERIMETERS, evaluate_origins
from rules.saluna.sheet.pools import evaluate_pools
from rules.saluna.sheet.statuses import apply_states, checked_states, lend_slots
from rules.sheet import Sheet

GEAR_BONUSES: dict[str, str] = {key: titled(key) for key in PERIMETERS}


def repertoire_of(character: SalunaCharacter, gear: Belongings, rules: SalunaRules) -> Repertoire:
    return Repertoire(character.build.abilities, loadout_of(gear, character.gear, rules.catalog), rules.catalog)


def evaluate(character: SalunaCharacter, rules: SalunaRules) -> Sheet:
    sheet, gear = Sheet(), belongings(character.gear, rules.items)
    repertoire = repertoire_of(character, gear, rules)
    evaluate_level(sheet, character.build)
    evaluate_origins(sheet, character.build, rules.catalog)
    evaluate_advances(sheet, character.build)
    slots = sheet.stats["equipment_slots"].include(rules.house.extra("equipment_slots"))
    # Below none, a character would be over budget with nothing left to put away.
    slots.become("No fewer than none", max(slots.value, 0), "default")
    evaluate_abilities(sheet, repertoire)
    states = checked_states(sheet, character.play, rules.catalog)
    lend_slots(sheet, states)
    evaluate_equipment(sheet, repertoire)
    check_gear(sheet, gear, rules.items, GEAR_BONUSES)
    for project_id, project in character.play.projects.items():
        sheet.look_up(rules.items, project.item, f"play.projects.{project_id}", "item")
    apply_states(sheet, states, rules.house)
    evaluate_pools(sheet, character, repertoire, states)
    return sheet
