"""Soluna: pools of d6 against the challenges of twelve skills."""

from typing import Any

from rules.catalog import Chart
from rules.documents import Document, Path
from rules.fields import in_order
from rules.game import Game
from rules.sheet import Sheet
from rules.soluna.actions.playbook import SolunaPlaybook
from rules.soluna.builder.charts import charts
from rules.soluna.builder.guide import SolunaGuide
from rules.soluna.builder.suggester import SolunaSuggester
from rules.soluna.catalog.types import SolunaCatalog
from rules.soluna.character import SolunaCharacter
from rules.soluna.combat.calculators import BATTLE_EXP, CHECK, CRAFT, TASK
from rules.soluna.encounter.battle_rules import SolunaBattleRules
from rules.soluna.gm.homebrew import RECIPES
from rules.soluna.gm.stat_blocks import SolunaBlock
from rules.soluna.house_rules import SolunaHouseRules, SolunaRules
from rules.soluna.sheet.evaluation import evaluate, gear_bonuses
from rules.soluna.sheet.spending import spent
from rules.soluna.text import SolunaText


class Soluna(Game[SolunaCharacter, SolunaCatalog, SolunaHouseRules]):
    key = "soluna"
    name = "Soluna"
    description = "Train twelve skills, know the odds of every climb, bluff and theft, and craft your own gear."
    credit = "the Paper Computer Games wiki"
    accent = "gold"

    character_model = SolunaCharacter
    catalog_model = SolunaCatalog
    house_rules_model = SolunaHouseRules

    highlights = ("health", "strength_dice", "toughness_dice", "level", "mind_dice", "dexterity_dice")
    main_budgets = ("skill_points",)
    gear_kinds = {"weapon": "Weapon", "armor": "Armor", "shield": "Shield", "accessory": "Accessory", "item": "Item"}
    calculators = (CHECK, TASK, CRAFT, BATTLE_EXP)
    playbook = SolunaPlaybook
    battle_rules = SolunaBattleRules
    text_form = SolunaText
    suggester = SolunaSuggester
    recipes = RECIPES
    stat_blocks = {"stat-block": SolunaBlock}

    def __init__(self) -> None:
        self.gear_bonuses = gear_bonuses(self.ruleset().catalog)

    def evaluate(self, character: SolunaCharacter, ruleset: SolunaRules) -> Sheet:
        return evaluate(character, ruleset)

    def guide(self, character: SolunaCharacter, ruleset: SolunaRules, sheet: Sheet) -> SolunaGuide:
        return SolunaGuide(self, character, ruleset, sheet)

    def charts(self) -> list[Chart]:
        return charts(self.ruleset())

    def talents(self, character: SolunaCharacter, ruleset: SolunaRules) -> dict[str, list[str]]:
        build = character.build
        return {
            "Trained in": [skill.name for key, skill in ruleset.catalog.skills.items() if build.skills.get(key)],
            "Abilities": [each.name for _, each in in_order(build.abilities) if each.name],
        }

    def progress(self, character: SolunaCharacter, ruleset: SolunaRules) -> dict[Path, Any]:
        """The rest of what is earned is typed in, as the book's pages on races and abilities are lost."""
        earned, abilities = self.earned(character, ruleset), character.build.abilities
        mastery = {("build", "abilities", key, "exp"): each.exp for key, each in abilities.items() if each.exp}
        return {path: value for path, value in earned.items() if path[1] in ("exp", "advances")} | mastery

    def spent(self, character: SolunaCharacter, ruleset: SolunaRules, *, in_session: bool) -> Document:
        return spent(character.build)
