"""Crystallix: EXP poured into eight stats, and attacks built from modules."""

from typing import Any

from rules.catalog import Chart
from rules.crystallix.allocation import allocated
from rules.crystallix.battle import CrystallixBattle
from rules.crystallix.build import CrystallixCharacter
from rules.crystallix.catalog_types import CrystallixCatalog, CrystallixRules
from rules.crystallix.charts import charts
from rules.crystallix.combat import ATTACK
from rules.crystallix.equipment import GEAR_BONUSES, GEAR_KINDS
from rules.crystallix.evaluation import evaluate
from rules.crystallix.guide import CrystallixGuide
from rules.crystallix.homebrew import RECIPES
from rules.crystallix.house_rules import CrystallixHouseRules
from rules.crystallix.playbook import CrystallixPlaybook
from rules.crystallix.spells import is_granted_by_gm
from rules.crystallix.stat_blocks import CrystallixBlock, Vehicle
from rules.crystallix.text_form import CrystallixText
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
    battle_rules = CrystallixBattle
    text_form = CrystallixText
    recipes = RECIPES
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

    def spent(self, character: CrystallixCharacter, ruleset: CrystallixRules, *, in_session: bool) -> Document:
        """Allocation Points move freely between game sessions."""
        stats = {"stats": character.build.stats.document()}
        return stats | allocated(character.build, ruleset.catalog) if in_session else stats


GAME = Crystallix()
