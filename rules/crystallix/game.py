"""What Crystallix gives the rest of Questhall."""

from typing import Any

from rules.catalog import Chart
from rules.crystallix.actions.playbook import CrystallixPlaybook
from rules.crystallix.builder.charts import charts
from rules.crystallix.builder.guide import CrystallixGuide
from rules.crystallix.builder.suggester import CrystallixSuggester
from rules.crystallix.catalog.types import CrystallixCatalog
from rules.crystallix.character import CrystallixCharacter
from rules.crystallix.combat.calculators import ATTACK
from rules.crystallix.encounter.battle_rules import CrystallixBattleRules
from rules.crystallix.gm.homebrew import RECIPES
from rules.crystallix.gm.stat_blocks import CrystallixBlock, Vehicle
from rules.crystallix.house_rules import CrystallixHouseRules, CrystallixRules
from rules.crystallix.sheet.evaluation import evaluate
from rules.crystallix.sheet.gear import GEAR_BONUSES, GEAR_KINDS
from rules.crystallix.sheet.spells import is_granted_by_gm
from rules.crystallix.sheet.spending import spent
from rules.crystallix.text import CrystallixText
from rules.documents import Document, Path
from rules.game import Game
from rules.sheet import Sheet


class Crystallix(Game[CrystallixCharacter, CrystallixCatalog, CrystallixHouseRules]):
    key = "crystallix"
    name = "Crystallix"
    description = (
        "Pour 300 EXP into eight stats, build attacks from magic and tech modules, and settle it all on a d100."
    )
    credit = "Super Smash Quest"
    accent = "amethyst"

    character_model = CrystallixCharacter
    catalog_model = CrystallixCatalog
    house_rules_model = CrystallixHouseRules

    highlights = ("hp", "agi", "actions", "dodge", "parry_points", "block_points")
    main_budgets = ("exp", "allocation")
    gear_kinds = GEAR_KINDS
    gear_bonuses = GEAR_BONUSES
    calculators = (ATTACK,)
    playbook = CrystallixPlaybook
    battle_rules = CrystallixBattleRules
    text_form = CrystallixText
    suggester = CrystallixSuggester
    recipes = RECIPES
    bookkeeping = ("play.notes",)
    stat_blocks = {"stat-block": CrystallixBlock, "vehicle": Vehicle}

    def evaluate(self, character: CrystallixCharacter, ruleset: CrystallixRules) -> Sheet:
        return evaluate(character, ruleset)

    def guide(self, character: CrystallixCharacter, ruleset: CrystallixRules, sheet: Sheet) -> CrystallixGuide:
        return CrystallixGuide(self, character, ruleset, sheet)

    def earned(self, character: CrystallixCharacter, ruleset: CrystallixRules) -> dict[Path, Any]:
        """Knowing a World-Destroying spell is earned. Where it is kept is the player's choice."""
        earned, catalog = super().earned(character, ruleset), ruleset.catalog
        for key, spell in catalog.spells.items():
            if key in character.build.spells and is_granted_by_gm(spell, catalog):
                earned["build", "spells", key] = True
        return earned

    def progress(self, character: CrystallixCharacter, ruleset: CrystallixRules) -> dict[Path, Any]:
        """Quirks need a GM's leave, but the player writes them."""
        return {path: value for path, value in self.earned(character, ruleset).items() if path != ("build", "quirks")}

    def charts(self) -> list[Chart]:
        return charts(self.ruleset())

    # Book: Allocating Attacks.
    def spent(self, character: CrystallixCharacter, ruleset: CrystallixRules, *, in_session: bool) -> Document:
        """Allocation Points move freely between game sessions."""
        stats = {"stats": character.build.stats.document()}
        return stats | spent(character.build, ruleset.catalog) if in_session else stats
