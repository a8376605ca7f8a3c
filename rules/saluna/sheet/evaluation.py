"""A Saluna sheet, in the order that its numbers depend on each other."""

from rules.gear import belongings, check_gear
from rules.modifiers import Modifiers
from rules.saluna.catalog.effects import titled
from rules.saluna.catalog.modifiers import PERIMETERS
from rules.saluna.character import SalunaCharacter
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.abilities import abilities_of, check_abilities
from rules.saluna.sheet.gear import evaluate_gear, evaluate_slots, start_weapon_stats
from rules.saluna.sheet.levels import evaluate_advances, evaluate_level
from rules.saluna.sheet.notes import note_idle_choices
from rules.saluna.sheet.origins import evaluate_origins, origin_sources
from rules.saluna.sheet.pools import evaluate_pools
from rules.saluna.sheet.stats import (
    SLOTS,
    add_modifiers,
    adjust_stat,
    adjustments,
    finish_stats,
    house_numbers,
    start_stats,
)
from rules.saluna.sheet.statuses import check_break_counters, checked_statuses, status_sources
from rules.sheet import Sheet

GEAR_BONUSES: dict[str, str] = {key: titled(key) for key in PERIMETERS}


def evaluate(character: SalunaCharacter, rules: SalunaRules) -> Sheet:
    sheet, build, catalog = Sheet(), character.build, rules.catalog
    gear = belongings(character.gear, rules.items)
    abilities = abilities_of(character, gear, rules)
    loadout, origins, acquired = abilities.loadout, origin_sources(build, catalog), abilities.sources
    lasting, when, numbers = origins + acquired, loadout.circumstances, house_numbers(rules.house)

    evaluate_level(sheet, build)
    start_stats(sheet, catalog)
    start_weapon_stats(sheet, loadout)
    add_modifiers(sheet, Modifiers(origins), when, numbers)
    evaluate_origins(sheet, build, catalog)
    evaluate_advances(sheet, build)
    add_modifiers(sheet, Modifiers(acquired), when, numbers)
    check_abilities(sheet, abilities)

    slots = sheet.stats[SLOTS].include(rules.house.extra(SLOTS))
    # Below none, a character would be over budget with nothing left to put away.
    slots.become("No fewer than none", max(slots.value, 0), "default")
    statuses = checked_statuses(sheet, character.play, catalog, lasting, when)
    passing = status_sources(statuses)
    # A status lends its slots before the build is checked, or nothing could fill them.
    slots.include(Modifiers(passing).parts(SLOTS, numbers, when))
    evaluate_gear(sheet, loadout, abilities.working, catalog)
    # A status can only add slots, so no status here can cause a problem in the build.
    adjusting = adjustments(lasting + passing)
    adjust_stat(sheet, SLOTS, adjusting, when, numbers)
    evaluate_slots(sheet, loadout, abilities.working, abilities.in_slots)
    check_gear(sheet, gear, rules.items, GEAR_BONUSES)
    for project_id, project in character.play.projects.items():
        sheet.look_up(rules.items, project.item, f"play.projects.{project_id}", "item")

    check_break_counters(sheet, statuses)
    # One at a time, so that a breakdown lists break counters and songs in the order that they came.
    for source in passing:
        add_modifiers(sheet, Modifiers([source]), when, numbers, but=SLOTS)
    finish_stats(sheet, adjusting, when, numbers)
    evaluate_pools(sheet, character, abilities, statuses)
    note_idle_choices(sheet, abilities, gear, statuses)
    return sheet
