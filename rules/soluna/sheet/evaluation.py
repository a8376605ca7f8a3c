"""A Soluna sheet, in the order that its numbers depend on each other."""

from rules.gear import belongings, check_gear
from rules.sheet import Sheet
from rules.soluna.actions.crafting import check_projects
from rules.soluna.catalog.types import SolunaCatalog, SolunaRules
from rules.soluna.character import SolunaCharacter
from rules.soluna.sheet.abilities import evaluate_abilities
from rules.soluna.sheet.feats import evaluate_feats
from rules.soluna.sheet.hardness import evaluate_hardness
from rules.soluna.sheet.levels import evaluate_health, evaluate_level
from rules.soluna.sheet.skills import evaluate_skills
from rules.soluna.sheet.stats import evaluate_perimeters, gather_additions
from rules.soluna.sheet.statuses import add_perimeter_damage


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
