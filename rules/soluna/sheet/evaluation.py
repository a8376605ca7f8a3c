"""A Soluna sheet, in the order that its numbers depend on each other."""

from rules.gear import belongings, check_gear
from rules.play.statuses import active_statuses
from rules.sheet import Sheet
from rules.soluna.catalog.types import SolunaCatalog
from rules.soluna.character import SolunaCharacter, SolunaPlay
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.abilities import evaluate_abilities
from rules.soluna.sheet.gear import check_augments, working_gear
from rules.soluna.sheet.hardness import evaluate_hardness
from rules.soluna.sheet.levels import evaluate_health, evaluate_level
from rules.soluna.sheet.skills import evaluate_skills
from rules.soluna.sheet.stats import (
    evaluate_derived_stats,
    evaluate_fight_stats,
    evaluate_perimeters,
    gather_additions,
    modify,
)
from rules.soluna.sheet.statuses import modifiers_in_force


def gear_bonuses(catalog: SolunaCatalog) -> dict[str, str]:
    return {"health": "Health"} | {key: entry.name for key, entry in catalog.rollable.items()}


def evaluate(character: SolunaCharacter, rules: SolunaRules) -> Sheet:
    sheet, build, catalog = Sheet(), character.build, rules.catalog
    gear = belongings(character.gear, rules.items)
    evaluate_level(sheet, build)
    working = working_gear(gear, build, catalog)
    evaluate_hardness(sheet, gear, working, catalog)
    check_augments(sheet, gear, build, catalog)
    if build.size:
        sheet.look_up(catalog.sizes, build.size, "size", "size")
    evaluate_health(sheet, build, working)
    additions = gather_additions(sheet, build, working, catalog)
    actives = (active for active, _ in active_statuses(sheet, character.play, catalog.statuses))
    modifiers = modifiers_in_force(actives, working, catalog)
    sheet.pool("health", modify(sheet.stats["health"], "health", modifiers), character.play.health, refills=None)
    evaluate_perimeters(sheet, build, additions, modifiers, catalog)
    evaluate_skills(sheet, build, additions, modifiers, rules)
    evaluate_derived_stats(sheet, modifiers)
    evaluate_fight_stats(sheet, character.play, modifiers)
    evaluate_abilities(sheet, build, catalog)
    check_projects(sheet, character.play, catalog)
    check_gear(sheet, gear, rules.items, gear_bonuses(catalog))

    alignment = catalog.alignments.get(build.alignment or "")
    words = (f"Level {sheet['level']}", build.race.strip(), alignment and alignment.name)
    sheet.headline = " ".join(word for word in words if word)
    return sheet


def check_projects(sheet: Sheet, play: SolunaPlay, catalog: SolunaCatalog) -> None:
    for project_id, commission in play.projects.items():
        path = f"play.projects.{project_id}"
        sheet.look_up(catalog.base_items, commission.item, f"{path}.item", "base item")
        sheet.look_up(catalog.tools, commission.tools, f"{path}.tools", "kind of tools")
        for key in commission.augments:
            sheet.look_up(catalog.augments, key, f"{path}.augments", "augment")
