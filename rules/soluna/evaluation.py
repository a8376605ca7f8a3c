"""A Soluna sheet, in the order that its numbers depend on each other."""

from rules.gear import belongings, check_gear
from rules.sheet import Sheet
from rules.soluna.abilities import evaluate_abilities
from rules.soluna.build import SolunaCharacter
from rules.soluna.catalog_types import SolunaCatalog, SolunaRules
from rules.soluna.feats import evaluate_feats
from rules.soluna.hardness import evaluate_hardness
from rules.soluna.levels import evaluate_health, evaluate_level
from rules.soluna.perimeters import evaluate_perimeters, gather_additions
from rules.soluna.projects import check_projects
from rules.soluna.skills import evaluate_skills
from rules.soluna.statuses import add_perimeter_damage


def gear_bonuses(catalog: SolunaCatalog) -> dict[str, str]:
    return {"health": "Health"} | {key: entry.name for key, entry in catalog.rollable.items()}


def evaluate(character: SolunaCharacter, rules: SolunaRules) -> Sheet:
    sheet, build, catalog = Sheet(), character.build, rules.catalog
    gear = belongings(character.gear, rules.items)
    evaluate_level(sheet, build)
    working = evaluate_hardness(sheet, gear, catalog)
    evaluate_health(sheet, build, working)
    sheet.pool("health", sheet.stats["health"], character.play.health, refills=None)
    additions = gather_additions(sheet, build, working, catalog)
    add_perimeter_damage(sheet, character.play, additions, catalog)
    evaluate_perimeters(sheet, build, additions, catalog)
    evaluate_skills(sheet, build, additions, rules)
    evaluate_feats(sheet)
    evaluate_abilities(sheet, build, catalog)
    check_projects(sheet, character.play, catalog)
    check_gear(sheet, gear, rules.items, gear_bonuses(catalog))

    alignment = catalog.alignments.get(build.alignment or "")
    words = (f"Level {sheet['level']}", build.race.strip(), alignment and alignment.name)
    sheet.headline = " ".join(word for word in words if word)
    return sheet
